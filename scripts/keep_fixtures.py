"""Keep an export and a guild's file of each ruleset, in today's formats, for later versions to go on opening.

Run `python -m scripts.keep_fixtures` for a release. It writes `tests/released/<version>/`, and leaves the
folders of other versions alone.
"""

import asyncio
import gzip
import random
import tempfile
import tomllib
from pathlib import Path

from bot.demo import Beat, sandbox, scene
from bot.rules.ruleset import rulesets
from bot.store.guilds import Guilds
from bot.store.schema import read_only, snapshot

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"
SCENES = RELEASED / "scenes"


def further(ruleset: str) -> list[Beat]:
    """What follows the demo's scene, to leave as many kinds of record under way as the ruleset has."""
    script = SCENES / f"{ruleset}.toml"
    beats = tomllib.loads(script.read_text(encoding="utf-8"))["beats"] if script.exists() else []
    return [Beat.model_validate(beat) for beat in beats]


async def play(ruleset: str, home: Path) -> dict[str, bytes]:
    """The two files, by name."""
    house_rules = SCENES / f"{ruleset}-rules.toml"
    async with sandbox(home, ruleset, random.Random(1)) as table:
        await table.perform([*scene(ruleset), *further(ruleset)])
        if house_rules.exists():
            await table.gm.slash(table.channel, "campaign rules", file=(house_rules.name, house_rules.read_bytes()))
        await table.gm.slash(table.channel, "campaign schedule", mode="remind", at="18:00", timezone="Europe/Oslo")
        await table.gm.slash(table.channel, "campaign pause")
        card = (await table.gm.slash(table.channel, "campaign export")).response
        assert card
        export = await card.attachments[0].read()
    guilds = Guilds(home)
    [guild] = guilds.stored()
    async with read_only(guilds.path(guild)) as db:
        await snapshot(db, home / "copy")
    database = gzip.compress((home / "copy").read_bytes(), mtime=0)
    return {f"{ruleset}.jsonl.gz": export, f"{ruleset}.sqlite3.gz": database}


def main() -> None:
    folder = RELEASED / tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    folder.mkdir(exist_ok=True)
    for ruleset in rulesets():
        with tempfile.TemporaryDirectory() as home:
            for name, content in asyncio.run(play(ruleset, Path(home))).items():
                (folder / name).write_bytes(content)
    print(f"\nKept in {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
