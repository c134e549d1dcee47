"""Keep a release's guild files, exports, tables and import paths, for later versions to go on opening.

Run `python -m scripts.keep_fixtures`. It writes `tests/released/<version>/`, and never replaces a file that is there.
"""

import ast
import asyncio
import gzip
import json
import random
import tempfile
import tomllib
from pathlib import Path

from bot.demo import Beat, sandbox, scene
from bot.formats.house_rules import write_shipped
from bot.rules.ruleset import rulesets
from bot.store.guilds import Guilds
from bot.store.schema import read_only, snapshot

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"
SCENES = RELEASED / "scenes"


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
    return {f"{game}.jsonl.gz": export, f"{game}.sqlite3.gz": database}


def _public_names(source: Path) -> list[str]:
    names = []
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.append(name)
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                names.append(name)
    return sorted({name for name in names if not name.startswith("_")})


def modules() -> bytes:
    """What each module defines, as JSON with a line for each."""
    lines = []
    for source in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        path = ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if source.stem != "__main__":
            lines.append(f"{json.dumps(path)}: {json.dumps(_public_names(source))}")
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def main() -> None:
    folder = RELEASED / tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    folder.mkdir(exist_ok=True)
    files = {"modules.json": modules()}
    for key, ruleset in rulesets().items():
        files[f"{key}-tables.toml.gz"] = gzip.compress(write_shipped(ruleset), mtime=0)
    for game in games():
        with tempfile.TemporaryDirectory() as home:
            files |= asyncio.run(play(game, Path(home)))
    for name, content in files.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(content)
    print(f"\nKept in {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
