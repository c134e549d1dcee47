import discord

from tests.harness import Table


async def thread_in(table, name):
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(
        name=name, type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    return next(handle for handle in table.channel.threads if handle.id == thread.id)


async def test_before_a_campaign_there_are_dice_and_help_and_no_file(table):
    table.dice.script(3, 5)
    assert (await table.player("roll", dice="2d6+1")).title == "2d6+1: 9"
    assert "/campaign start" in await table.player("help")
    assert "/campaign start" in await table.player.refused("hire", role="scout")
    assert "Manage Server" in await table.player.refused("campaign start")
    assert not table.path.exists()


async def test_the_opening_card_leads_to_a_first_roll_by_buttons_alone(table):
    opening = await table.gm("campaign start", name="Winter")
    assert "at most 60" in await table.player.press(opening, "Found", answer="x" * 61, refused=True)
    founded = await table.player.press(opening, "Found", answer="The Ravens")
    assert "🎲" in await table.player.choose(founded, "Whom", "Archer")
    assert "has a campaign already" in await table.gm.refused("campaign start")


async def test_a_command_in_its_game_channel_makes_one_call_and_a_read_writes_nothing(ravens):
    calls = len(ravens.env.http_requests)
    await ravens.player("hire", role="scout")
    assert len(ravens.env.http_requests) == calls + 1
    before = ravens.dump()
    for command in ("roster", "company show", "company ledger", "log", "clock", "campaign show", "sheet show", "help"):
        assert (await ravens.player(command)).private
    assert ravens.dump() == before


async def test_from_elsewhere_the_card_goes_to_the_game_channel(ravens):
    copy = await ravens.player("company spend", amount=5, note="Ale", channel=ravens.guild.create_text_channel("chat"))
    assert copy.private
    assert ravens.posted()[-1].text == copy.text


async def test_a_thread_belongs_to_its_channel_unless_it_has_a_campaign(ravens):
    side, other = await thread_in(ravens, "side"), await thread_in(ravens, "other")
    await ravens.gm("campaign start", name="Side story", channel=other)
    assert not (await ravens.player("company spend", amount=5, note="Ale", channel=side)).private
    assert (await ravens.player("campaign show", channel=other)).title == "Side story"


async def test_two_campaigns_and_two_guilds_never_see_each_other(ravens):
    second, chat = ravens.guild.create_text_channel("second"), ravens.guild.create_text_channel("chat")
    await ravens.gm("campaign start", channel=second)
    await ravens.player.refused("roster", channel=second)
    await ravens.player("company found", name="The Ravens", channel=second)
    await ravens.player("company spend", amount=7, note="Zymurgy", channel=second)
    assert (ravens.treasury(campaign=1), ravens.treasury(campaign=2)) == (5000, 4993)
    assert "No entry" in await ravens.player("log", search="zymurgy")
    assert f"<#{ravens.channel.id}> or <#{second.id}>" in await ravens.player.refused("roster", channel=chat)

    abroad = Table(ravens.env, ravens.home, ravens.dice)
    assert "no campaign" in await abroad.player.refused("roster")
    await abroad.gm("campaign start")
    assert "Ravens" not in await abroad.gm("campaign show")


async def test_a_caller_must_see_the_game_channel(table):
    hidden = table.guild.create_text_channel(
        "hidden", overwrites={table.rival.actor: discord.PermissionOverwrite(view_channel=False)}
    )
    await table.gm("campaign start", channel=hidden)
    await table.player("company found", name="The Ravens")
    assert "cannot see" in await table.rival.refused("log")
    assert await table.rival.suggested("company found", "settlement") == []


async def test_gms_are_named_by_user_or_role_and_a_manager_is_not_one(ravens):
    admin = ravens.seat(
        "admin", ravens.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    )
    await admin.refused("gm advance")
    keepers = ravens.guild.create_role("Keepers")
    assert not (await admin("campaign gm", role=keepers)).private
    await ravens.seat("keeper", keepers)("gm advance")
    await ravens.gm("campaign gm", role=keepers, remove=True)
    assert "needs a GM" in await ravens.gm.refused("campaign gm", user=ravens.gm, remove=True)


async def test_a_campaign_moves_to_another_channel(ravens):
    second, new = ravens.guild.create_text_channel("second"), ravens.guild.create_text_channel("new")
    await ravens.gm("campaign rename", name="Winter")
    await ravens.gm("campaign start", channel=second)
    await ravens.gm.refused("campaign channel", channel=new)
    assert not (await ravens.gm("campaign channel", campaign="winter", channel=new)).private
    assert "The Ravens" in await ravens.player("campaign show", channel=new)


async def test_deleting_asks_first_and_old_buttons_never_reach_the_next_campaign(ravens):
    opening = ravens.posted()[0]
    await ravens.gm.press(await ravens.gm("campaign delete"), "Delete")
    assert ravens.sql(
        "SELECT count(*) FROM records UNION SELECT count(*) FROM journal UNION SELECT count(*) FROM ledger"
    ) == [(0,)]
    await ravens.gm("campaign start")
    assert "deleted" in await ravens.gm.press(opening, "Daily auto", refused=True)


async def test_secrets_stay_with_the_gm(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    note = await ravens.gm("gm note", merc="Runa", text="Zealot of Xul")
    roll = await ravens.gm("roll", dice="3d", label="Xul listens", private=True)
    assert note.private and roll.private
    assert "Xul" in await ravens.gm("merc show", merc="Runa")
    assert "Zealot" in await ravens.gm("log", search="xul")
    seen = [
        await ravens.player("merc show", merc="Runa"),
        await ravens.player("log"),
        await ravens.player.refused("log", search=f"#{note.entry}"),
        await ravens.gm("gm undo"),
    ]
    assert not any("Xul" in card or "note" in card for card in seen)
    assert "No entry" in await ravens.player("log", search="zealot")
    assert await ravens.player.suggested("gm note", "merc") == []


async def test_settlements_are_added_and_removed(ravens):
    assert "Village" in await ravens.gm("gm settlement", name="Nes", size="village")
    assert "no use for the option “land”" in await ravens.gm.refused("gm settlement", name="Nes", land="Empire")
    await ravens.gm("gm move", company="The Ravens", settlement="nes")
    assert "The Ravens" in await ravens.gm.refused("gm settlement", name="Nes", remove=True)
    await ravens.gm.press(await ravens.gm("gm settlement", name="Eikby", remove=True), "Remove")
    assert await ravens.gm.suggested("gm move", "settlement", company="The Ravens") == ["Nes"]


async def test_the_log_and_the_ledger_page_back_to_their_first_line(ravens):
    for n in range(22):
        await ravens.player("company spend", amount=1, note=f"Round {n:02}")
    for command, first in (("log", "campaign begins"), ("company ledger", "Starting purse")):
        card = await ravens.player(command)
        text = card.text
        while "Older ▶" in card.buttons:
            card = await ravens.player.press(card, "Older")
            text += card.text
        assert first in text
        assert all(text.count(f"Round {n:02}") == 1 for n in range(22))


async def test_every_table_and_help_topic_opens(ravens):
    for command, option in (("table", "name"), ("help", "topic")):
        names = await ravens.player.suggested(command, option)
        assert len(names) > 10
        for name in names:
            assert (await ravens.player(command, **{option: name})).raw


async def test_a_private_thread_hides_its_campaign_from_those_outside_it(table):
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(name="secret")
    for person in (table.gm, table.player):
        await thread.add_user(discord.Object(person.id))
    await table.gm("campaign start", channel=table.channel.threads[0])
    await table.player("log")
    assert "cannot see" in await table.rival.refused("log")


async def test_a_gm_moves_a_campaign_whose_channel_is_gone(ravens):
    new = ravens.guild.create_text_channel("new")
    await ravens.env.bot.get_channel(ravens.channel.id).delete()
    assert "channel is gone" in await ravens.player.refused("roster", channel=new)
    await ravens.gm("campaign channel", channel=new)
    await ravens.player("roster", channel=new)


async def test_a_setting_that_is_turned_off_does_not_read_as_on(ravens):
    assert "Players may add" in await ravens.gm("campaign set", setting="honour_system", value="on")
    assert "Players may add" not in await ravens.gm("campaign set", setting="honour_system", value="off")
