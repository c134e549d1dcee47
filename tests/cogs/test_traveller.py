import random
import re

import pytest

from bot.demo import sandbox, scene
from tests.harness import Card


async def test_gm_commands_refuse_a_player(table):
    await table.gm("campaign start", ruleset="traveller")
    await table.player("company found", name="Iron Lances")
    sector = "rim.tab", b"Name\tUWP\nKestrel\tA788899-C\n"
    assert "GM" in await table.player.refused("traveller world", name="Kestrel", uwp="A788899-C")
    assert "GM" in await table.player.refused("traveller sector", file=sector)
    assert "GM" in await table.player.refused("traveller payout", revenue=1_000)


async def test_every_suggested_value_is_accepted(table):
    await table.gm("campaign start", ruleset="traveller")
    await table.player("company found", name="Iron Lances")
    for option, count in {"pay": 8, "pace": 3, "trait": 4}.items():
        values = await table.player.suggested("traveller recruit", option)
        assert len(values) == count
        for value in values:
            await table.player("traveller recruit", role="Rifleman", **{option: value})
            await table.gm("gm undo")
    await table.gm("gm enlist", company="Iron Lances", role="Sniper")
    assert await table.player.suggested("traveller casualty", "role") == ["Sniper", "Everyone"]
    assert await table.player.suggested("traveller promote", "rank", "lieu") == ["Lieutenant", "Lieutenant Colonel"]


async def test_another_rulesets_campaign_refuses_the_commands(ravens):
    assert "Traveller" in await ravens.player.refused("traveller drive")
    assert await ravens.player.suggested("traveller promote", "rank") == []


class Ones(random.Random):
    def randint(self, low, high):
        return low


async def test_the_demo_scene_reaches_its_payout_on_the_worst_dice(tmp_path, capsys):
    async with sandbox(tmp_path, "traveller", Ones()) as demo:
        await demo.perform(scene("traveller"))
        assert not any(Card(message).refused for message in demo.channel.history())
    assert "9 shares of" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("ruleset", "foreign"),
    [("traveller", r"deluke|\buke|settlement|\bmercs?\b"), ("whq", r"deluke|\buke|treasury|captain|\bmercs?\b")],
)
async def test_help_and_cards_speak_the_games_own_words(table, ruleset, foreign):
    await table.gm("campaign start", ruleset=ruleset)
    cards = [await table.player("company found", name="Vik"), await table.player("company show")]
    cards += [await table.player("help", topic=topic) for topic in await table.player.suggested("help", "topic")]
    cards.append(await table.player.refused("company spend", amount=10**9, note="A ship"))
    cards.append(await table.player.refused("company remove", user=table.player))
    for card in cards:
        prose = re.sub(r"/\w+( \w+)?|Help: \w+", "", card.text)
        assert not re.findall(foreign, prose, re.IGNORECASE), card
