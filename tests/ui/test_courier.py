import discord
import pytest

SEND = "POST", "/channels/*/messages"


def nonces(table):
    return [r.json["nonce"] for r in table.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]


async def spend_elsewhere(table, *notes):
    chat = table.guild.create_text_channel("chat")
    for note in notes:
        await table.player("company spend", amount=1, note=note, channel=chat)


async def test_a_server_error_is_retried_in_order_under_one_nonce(ravens):
    ravens.env.inject_error(*SEND, status=503, times=3)
    await spend_elsewhere(ravens, "First", "Second")
    assert len(ravens.posted()) == 2
    await ravens.env.advance_time(3600)
    assert [card.text.splitlines()[1] for card in ravens.posted()[2:]] == ["First", "Second"]
    first, second = dict.fromkeys(nonces(ravens))
    assert nonces(ravens) == [first] * 4 + [second]


async def test_a_card_outlasts_an_outage_of_hours(ravens):
    ravens.env.inject_error(*SEND, status=503, times=12)
    await spend_elsewhere(ravens, "Ale")
    await ravens.env.advance_time(6 * 3600)
    assert sum("Ale" in card for card in ravens.posted()) == 1


async def test_a_card_outlasts_a_restart(ravens):
    ravens.env.inject_error(*SEND, status=503)
    await spend_elsewhere(ravens, "Ale")
    await ravens.restart()
    assert sum("Ale" in card for card in ravens.posted()) == 1


async def test_a_failed_reply_goes_through_the_outbox(ravens):
    ravens.env.inject_error("POST", "/interactions/*/callback", status=503)
    await ravens.player("company spend", amount=1, note="Ale")
    assert sum("Ale" in card for card in ravens.posted()) == 1
    assert ravens.treasury() == 4999


async def test_a_lost_permission_parks_the_card_and_the_gm_is_told(ravens):
    attempts = 7  # the first, five retries, and the GM's command
    ravens.env.inject_error(*SEND, status=403, code=50013, times=attempts)
    await spend_elsewhere(ravens, "Ale")
    await ravens.env.advance_time(7 * 86_400)
    assert len(nonces(ravens)) == attempts - 1
    assert "Stuck" not in await ravens.player("campaign show")

    assert "1 card cannot be posted" in await ravens.gm("campaign show")
    [warning] = ravens.gm.last.followups
    assert warning.ephemeral and "Send Messages" in warning.embeds[0].description

    await ravens.gm("clock")
    assert not ravens.gm.last.followups
    assert "Ale" in ravens.posted()[-1]


async def test_undo_drops_a_card_that_was_never_sent(ravens):
    ravens.env.inject_error(*SEND, status=503)
    await spend_elsewhere(ravens, "Zymurgy")
    await ravens.gm("gm undo")
    await ravens.env.advance_time(3600)
    assert not any("Zymurgy" in card for card in ravens.posted())


async def test_a_tick_reaches_an_archived_thread(table):
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(
        name="game", type=discord.ChannelType.public_thread
    )
    [handle] = table.channel.threads
    await table.gm("campaign start", channel=handle)
    await table.gm("campaign schedule", mode="auto", every="1h", channel=handle)
    await thread.edit(archived=True)
    await table.env.advance_time(3601)
    assert table.posted(handle)[-1].title == "A deluke passes"


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 200000), (403, 240000), (413, 40005)])
async def test_a_card_that_discord_rejects_for_good_gives_way_to_a_stand_in(ravens, status, code):
    ravens.env.inject_error(*SEND, status=status, code=code)
    await spend_elsewhere(ravens, "Blocked", "Second")
    stand_in, second = ravens.posted()[2:]
    assert "#3 cannot be shown" in stand_in and "Blocked" not in stand_in and "Second" in second
    assert "Blocked" in await ravens.rival.press(stand_in, "Open it")


@pytest.mark.parametrize(("status", "code", "times"), [(400, 50035, 2), (404, 10008, 1)])
async def test_nor_does_a_rejected_stand_in_or_a_deleted_twin_block_the_next(ravens, status, code, times):
    ravens.env.inject_error(*SEND, status=status, code=code, times=times)
    await spend_elsewhere(ravens, "First", "Second")
    assert [card.text.splitlines()[1] for card in ravens.posted()[2:]] == ["Second"]
    assert ravens.sql("SELECT * FROM outbox") == []


async def test_a_locked_thread_is_no_fault_of_the_card(ravens):
    ravens.env.inject_error(*SEND, status=400, code=50083)
    await spend_elsewhere(ravens, "Ale")
    await ravens.env.advance_time(60)
    assert "Ale" in ravens.posted()[-1]
