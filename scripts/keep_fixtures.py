"""Keep a release's guild files, exports and tables, for later versions to go on opening.

Run `python -m scripts.keep_fixtures`. It writes `tests/released/<version>/`, and never replaces a file that is there.
"""

import asyncio
import gzip
import random
import tempfile
import tomllib
from pathlib import Path

from bot.demo import Beat, sandbox, scene
from bot.formats.house_rules_writer import write_rules
from bot.rules.ruleset import rulesets
from bot.store.guilds import Guilds

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"
SCENES = RELEASED / "scenes"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def _beats(name: str) -> list[Beat]:
    script = SCENES / f"{name}.toml"
    beats = tomllib.loads(script.read_text(encoding="utf-8"))["beats"] if script.exists() else []
    return [Beat.model_validate(beat) for beat in beats]


def games() -> dict[str, str]:
    """Each ruleset, and Middenhjem's living world beside its plain game, with the ruleset that each is played in."""
    return {key: key for key in rulesets()} | {"world": "middenhjem"}


def opening(game: str) -> list[Beat]:
    return _beats(f"{game}-opening") or scene(games()[game])


def further(game: str) -> list[Beat]:
    """What follows the opening, to leave as many kinds of record under way as the game has."""
    return _beats(game)


async def play(game: str, home: Path) -> dict[str, bytes]:
    """The two files, by name."""
    house_rules = SCENES / f"{game}-rules.toml"
    async with sandbox(home, games()[game], random.Random(1)) as table:
        await table.perform([*opening(game), *further(game)])
        if house_rules.exists():
            file = house_rules.name, house_rules.read_bytes()
            preview = await table.gm.slash(table.channel, "campaign rules", file=file)
            assert preview.response
            await table.gm.click(preview.response, label="Apply them")
        await table.gm.slash(table.channel, "campaign schedule", mode="remind", at="18:00", timezone="Europe/Oslo")
        await table.gm.slash(table.channel, "campaign pause")
        card = (await table.gm.slash(table.channel, "campaign export")).response
        assert card
        export = await card.attachments[0].read()
    guilds = Guilds(home)
    [guild] = guilds.stored()
    database = gzip.compress(guilds.path(guild).read_bytes(), mtime=0)  # the bot has closed it, so it is whole
    return {f"{game}.jsonl.gz": export, f"{game}.sqlite3.gz": database}


def main() -> None:
    folder = RELEASED / VERSION
    folder.mkdir(exist_ok=True)
    files = {}
    for key, ruleset in rulesets().items():
        files[f"{key}-tables.toml.gz"] = gzip.compress(write_rules(ruleset), mtime=0)
    for game in games():
        with tempfile.TemporaryDirectory() as home:
            files |= asyncio.run(play(game, Path(home)))
    for name, content in files.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(content)
    print(f"\nKept in {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
