import pytest

from bot.rules.report import File
from bot.ui import responder

PICTURE = File(name="chart.png", content=b"\x89PNG")
EDIT = "PATCH", "/webhooks/*/messages/@original"


@pytest.fixture
def illustrated(ravens):
    async def illustrate(report, reader):
        return [PICTURE]

    ravens.env.bot.runner.renderer.illustrate = illustrate
    return ravens


def picture_of(card):
    names = [file.filename for file in card.message.attachments]
    assert bool(names) == bool(card.embed.image.url)
    return names


async def test_a_picture_follows_its_card_and_goes_with_one_from_the_outbox(illustrated):
    table, chat = illustrated, illustrated.guild.create_text_channel("chat")
    public = await table.player("company spend", amount=1, note="Ale")
    assert not public.private and picture_of(public) == ["chart.png"]
    copy = await table.player("company spend", amount=1, note="Mead", channel=chat)
    assert picture_of(copy) == picture_of(table.posted()[-1]) == ["chart.png"]
    first_responses = [request.json for request in table.env.http_requests if request.path.endswith("/callback")]
    assert not any(response["data"].get("attachments") for response in first_responses)


async def test_a_picture_that_cannot_be_drawn_or_attached_leaves_the_card_whole(illustrated, expect_errors):
    table, chat = illustrated, illustrated.guild.create_text_channel("chat")
    table.env.inject_error(*EDIT, status=413, code=40005)
    await table.player("company spend", amount=1, note="Ale")
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.player("company spend", amount=1, note="Mead", channel=chat)
    expect_errors("Cannot draw")
    table.env.bot.runner.renderer.illustrate = lambda report, reader: 1 / 0
    await table.player("company spend", amount=1, note="Wine")
    assert [(card.text.splitlines()[1], picture_of(card)) for card in table.posted()[2:]] == [
        (note, []) for note in ("Ale", "Mead", "Wine")
    ]


async def test_files_that_one_message_cannot_take_come_in_more_and_a_lost_one_is_named(ravens, monkeypatch):
    monkeypatch.setattr(responder, "_BYTES_A_MESSAGE", 1)
    ravens.env.inject_error(*EDIT, status=503)
    await ravens.player("company export")
    ledger, warning = ravens.player.last.followups
    assert ledger.ephemeral and [file.filename for file in ledger.attachments] == ["the-ravens-ledger.csv"]
    assert warning.ephemeral and "the-ravens-roster.csv" in warning.embeds[0].description


async def test_a_private_card_that_discord_rejects_is_owned_up_to(ravens):
    ravens.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    assert "#3 cannot be shown" in await ravens.player("roll", dice="3d", private=True)


async def test_a_public_menu_is_reset_after_each_choice_even_a_refused_one(ravens):
    founded = ravens.posted()[-1]
    await ravens.player.choose(founded, "Whom", "Scout")
    await ravens.rival.choose(founded, "Whom", "Scout", refused=True)
    edits = [r for r in ravens.env.http_requests if r.method == "PATCH" and r.path.endswith(str(founded.message.id))]
    after = next(card for card in ravens.posted() if card.message.id == founded.message.id)
    assert len(edits) == 2
    assert (after.text, after.buttons) == (founded.text, founded.buttons)
    await ravens.gm("gm undo")
    assert "🎲" in await ravens.player.choose(after, "Whom", "Scout")
