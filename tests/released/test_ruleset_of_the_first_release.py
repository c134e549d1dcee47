"""A ruleset that was written to the first release's manual, and lies where that said, loads and plays."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
KEPT = Path(__file__).parent / "0.1.0" / "ruleset"

PLAY = """
import asyncio, pathlib, simcord
from bot.client import create_bot
from tests.archives import exported
from tests.harness import ScriptedDice, Table

async def play():
    home = pathlib.Path("home")
    async with simcord.run(create_bot(home)) as env:
        try:
            table = Table(env, home, ScriptedDice())
            await table.gm("campaign start", ruleset="camp")
            await table.player("company found", name="The Owls")
            print(await table.player("hire", role="Cook"))
            digest = await table.gm("gm advance")
            print(digest, await table.player.press(digest, "Feast"), await table.player("inbox"))
            await table.gm("campaign set", setting="patience", value="2")
            elsewhere = table.guild.create_text_channel("elsewhere")
            print(await table.gm("campaign restore", file=await exported(table), channel=elsewhere))
        finally:
            await env.bot.close()

asyncio.run(play())
"""

# The first release let a kind be extended in two steps, and time pass with a GM's powers.
MORE = """
from bot.rules.access import require_captain

class Camper(Merc):
    tired: bool = False

class Cook(Camper):
    pots: int = 2

class Captained(Camping):
    def time_passed(self, game, since, digest):
        for company in game.companies():
            require_captain(game, company)
            digest.news(company, f"{game.serving(company.id)[0].pots} pots boil.")
        super().time_passed(game, since, digest)

RULESET = Captained()
"""


def test_it_loads_and_plays(tmp_path):
    for folder in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "tests", tmp_path / "tests", ignore=shutil.ignore_patterns("released", "test_*"))
    shutil.copytree(KEPT / "camp", tmp_path / "bot" / "rules" / "camp")
    shutil.copytree(KEPT / "data" / "camp", tmp_path / "data" / "camp")
    with (tmp_path / "bot" / "rules" / "camp" / "ruleset.py").open("a") as ruleset:
        ruleset.write(MORE)
    played = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", PLAY], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert played.returncode == 0, played.stderr
    for words in (
        "Wren pitches a tent",
        "A night passes",
        "2 pots boil.",
        "The Owls: feast again?",
        "The fire burns low.",
        "Treasury 86 beads",
        "The Camp campaign is restored",
    ):
        assert words in played.stdout
