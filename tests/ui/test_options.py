async def labels(person, command, option, typed="", **filled):
    return [c["name"] for c in await person.actor.autocomplete(person.table.channel, command, option, typed, **filled)]


async def test_a_label_that_is_sent_as_the_value_means_its_value(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Gaute")
    [own], [gms] = (await labels(ravens.player, "merc show", "merc")), await labels(ravens.gm, "merc show", "merc")
    assert own == "Gaute · Scout"
    for label in (own, gms, "Gaute · Scout · The Ravens", "gaute · Scout"):
        assert (await ravens.player("merc show", merc=label)).title == "Gaute #1"

    [label] = await labels(ravens.gm, "gm settlement", "name")
    for size in ("village", "city"):  # by the second time, the label is out of date
        assert (await ravens.gm("gm settlement", name=label, size=size)).title == "Eikby has changed"

    [setting] = await labels(ravens.gm, "campaign set", "setting", "honour")
    assert await ravens.gm.suggested("campaign set", "value", setting=setting) == ["on", "off"]
    assert "is now on" in await ravens.gm("campaign set", setting=setting, value="on")


async def test_a_name_may_have_a_dot_of_its_own(ravens):
    for name in ("Tor · Ulv", "Tor"):
        await ravens.gm("gm enlist", company="The Ravens", role="scout", name=name)
    for typed in ("Tor · Ulv", "Tor · Ulv · Scout"):
        assert (await ravens.player("merc show", merc=typed)).title == "Tor · Ulv #1"
    assert "is on the map" in await ravens.gm("gm settlement", name="Nes · Ytre")
    assert await ravens.player.suggested("merc show", "merc", "Ulv") == ["Tor · Ulv"]
