from bot.rules.ruleset import rulesets

HOUR = 3600
PURSES = {"middenhjem": "₡5,000", "traveller": "Cr", "whq": "500 gold"}


async def test_a_campaign_of_each_ruleset_keeps_its_own_schedule_in_one_guild(table):
    hours = {"whq": 2, "middenhjem": 3, "traveller": 6}
    channels = {key: table.guild.create_text_channel(key) for key in rulesets()}
    for key, channel in channels.items():
        await table.gm("campaign start", ruleset=key, channel=channel)
        assert PURSES[key] in await table.player("company found", name="The Ravens", channel=channel)
        await table.gm("campaign schedule", mode="auto", every=f"{hours[key]}h", channel=channel)
    for _ in range(6):
        await table.env.advance_time(HOUR + 1)
    expected = {"whq": ["A day passes"] * 3, "middenhjem": ["A deluke passes"] * 2, "traveller": ["A week passes"]}
    for key, channel in channels.items():
        assert [card.title for card in table.posted(channel)[3:]] == expected[key]
        await table.player("whq alehouse", channel=channel, refused=key != "whq")
    assert (await table.player("clock", channel=channels["whq"])).title == "Day 4"
