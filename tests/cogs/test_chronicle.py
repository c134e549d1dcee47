"""The chronicle's lines, its pages and its recap."""

from bot.actions import retelling
from bot.rules.events import Weight
from bot.rules.text import plain
from bot.ui.store_actions import chronicle
from tests.cogs.test_stories import tell
from tests.rulesets.middenhjem.world.worlds import world

DAY = 24 * 60 * 60


def test_a_march_folds_into_the_deed_that_it_led_to():
    game = world()
    game.events.clear()
    for kind, text in (
        ("marched", "arrived at Eikby."),
        ("marched", "arrived at Tussehola."),
        ("battle", "beat the trolls."),
        ("earned", "earned ₡900."),
        ("marched", "arrived at Nordhov."),
    ):
        game.tell(kind, 1, text, Weight.DEED)
    [period] = retelling.periods(game, game.events, named=False)
    assert [plain(line).partition(" · ")[2] for line in period.lines] == [
        "Arrived at Tussehola. Beat the trolls.",
        "Earned ₡900.",
        "Arrived at Nordhov.",
    ]


async def test_a_player_writes_for_their_company_and_a_gm_for_everyone(ravens, monkeypatch):
    gm, player = ravens.gm, ravens.player
    await ravens.rival.refused("chronicle", write="I have no company")
    await ravens.rival("company found", name="The Wolves")
    await ravens.rival.refused("chronicle", company="The Ravens", write="They ran")
    assert not (await player("chronicle", write="We swore an oath.")).private
    await gm.press(await gm("chronicle"), "Add a line", answer="Winter came.")
    assert "The Ravens: We swore an oath." in await player("chronicle")
    wolves = await player("chronicle", company="The Wolves")
    assert "Winter came." in wolves and "oath" not in wolves and "Add a line…" not in wolves.buttons
    monkeypatch.setattr(chronicle, "ON_THE_CARD", 2)
    latest = await player("chronicle")
    earlier = await player.press(latest, "Earlier")
    assert "founded" not in latest and "founded" in earlier and "oath" not in earlier
    await tell(ravens, {"title": "Thaw", "choices": ""})
    assert "Thaw" in await player("chronicle")
    for undone in "Thaw", "Winter came.":
        await gm("gm undo")
        assert undone not in await player("chronicle")
    assert "oath" in await player("chronicle")


async def test_the_recap_begins_with_the_last_night_of_play(ravens):
    async def night(name):
        for number in range(6):
            await ravens.player("chronicle", write=f"{name} {number}.")

    await night("First night")
    await ravens.env.advance_time(7 * DAY)
    await night("Second night")
    await ravens.env.advance_time(3 * DAY)
    await ravens.player("chronicle", write="A stray thought.")
    await ravens.env.advance_time(4 * DAY)
    await night("Tonight")
    recap = await ravens.gm.press(await ravens.gm("chronicle"), "Recap")
    assert "Tonight 5." in recap and "First night" not in recap
    assert recap.text.index("Second night 0.") < recap.text.index("A stray thought.")
