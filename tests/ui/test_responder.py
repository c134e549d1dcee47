from bot.ui import drawing, responder

EDIT = "PATCH", "/webhooks/*/messages/@original"


def picture_of(card):
    files = card.message.attachments
    assert bool(files) == bool(card.embed.image.url)
    return [file.description for file in files]


async def test_a_picture_follows_its_card_with_its_description(table):
    card = await table.gm("campaign start", world=True)
    [description] = picture_of(card)
    assert not card.private and "Eikby" in description
    assert (await card.message.attachments[0].read()).startswith(b"\x89PNG")
    first_responses = [request.json for request in table.env.http_requests if request.path.endswith("/callback")]
    assert not any(response["data"].get("attachments") for response in first_responses)


async def test_a_picture_survives_the_outbox_and_a_restart(ravens):
    chat = ravens.guild.create_text_channel("chat")
    preview = await ravens.gm("campaign world", channel=chat)
    ravens.env.inject_error("POST", "/channels/*/messages", status=503)
    copy = await ravens.gm.press(preview, "Begin with this map")
    assert "comes alive" not in ravens.posted()[-1]
    await ravens.restart()
    posted = ravens.posted()[-1]
    assert "comes alive" in posted and picture_of(posted) == picture_of(copy) != []
    assert await posted.message.attachments[0].read() == await copy.message.attachments[0].read()


async def test_a_picture_that_cannot_be_drawn_or_attached_leaves_the_card_whole(ravens, expect_errors, monkeypatch):
    ravens.env.inject_error(*EDIT, status=413, code=40005)
    chart = await ravens.player("company chart")
    assert "The Ravens" in chart and not picture_of(chart)
    preview = await ravens.gm("campaign world", channel=ravens.guild.create_text_channel("chat"))
    ravens.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await ravens.gm.press(preview, "Begin with this map")
    assert "comes alive" in ravens.posted()[-1] and not picture_of(ravens.posted()[-1])
    expect_errors("Cannot draw")
    monkeypatch.setattr(drawing, "draw", lambda picture: 1 / 0)
    undrawn = await ravens.player("map")
    assert "Eikby" in undrawn and not picture_of(undrawn)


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


async def test_a_deletion_whose_export_does_not_arrive_loses_its_button(ravens):
    ravens.env.inject_error(*EDIT, status=400, times=1)
    question = await ravens.gm("campaign delete")
    assert not question.message.attachments and not question.buttons
    assert ravens.gm.last.followups[-1].embeds[0].title == "The upload failed"
