"""Keep a release's guild files, exports and tables, for later versions to go on opening.

Run `python -m scripts.keep_fixtures`. It writes `tests/released/<version>/`, and copies the tables to
`bot/upgrades/shipped/` if their format is new. It never replaces a file that is there.
"""

import asyncio
import gzip
import json
import random
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.demo import Beat, sandbox, scene
from bot.formats.house_rules_writer import write_rules
from bot.rules.records import KINDS
from bot.rules.ruleset import rulesets
from bot.store.guilds import Guilds
from bot.upgrades import FORMAT
from bot.upgrades.released_tables import released_tables

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"
SCENES = RELEASED / "scenes"
SHIPPED = ROOT / "bot" / "upgrades" / "shipped" / f"format{FORMAT}"
SEEDS = range(1, 31)
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def _beats(name: str) -> list[Beat]:
    script = SCENES / f"{name}.toml"
    beats = tomllib.loads(script.read_text(encoding="utf-8"))["beats"] if script.exists() else []
    return [Beat.model_validate(beat) for beat in beats]


def games() -> dict[str, str]:
    """Each ruleset, and Middenhjem's living world beside its plain game, with the ruleset that each is played in."""
    return {key: key for key in rulesets()} | {"world": "middenhjem"}


def kept_games() -> dict[str, str]:
    """The games of which a release keeps a campaign. The living world's saga is over, so another is in mid-war."""
    return games() | {"saga": "middenhjem"}


def opening(game: str) -> list[Beat]:
    return _beats(f"{game}-opening") or scene(games()[game])


def further(game: str) -> list[Beat]:
    """What follows the opening, to leave much under way. Tests play this too, so it must be quick."""
    return _beats(game)


def ending(game: str) -> list[Beat]:
    """What only a kept campaign goes on to, so that it holds every kind of record that its game has."""
    return _beats(f"{game}-ending")


async def play(game: str, home: Path, seed: int) -> dict[str, bytes]:
    """Play a game's scenes, and return its export and its guild file by name."""
    house_rules = SCENES / f"{game}-rules.toml"
    async with sandbox(home, kept_games()[game], random.Random(seed)) as table:
        await table.perform([*opening(game), *further(game), *ending(game)])
        if house_rules.exists():
            file = house_rules.name, house_rules.read_bytes()
            preview = await table.gm.slash(table.channel, "campaign rules", file=file)
            assert preview.response
            await table.gm.click(preview.response, label="Apply them")
        await table.gm.slash(table.channel, "campaign gm", role=table.gm.guild.roles["Keepers"])
        await table.gm.slash(table.channel, "campaign schedule", mode="remind", at="18:00", timezone="Europe/Oslo")
        await table.gm.slash(table.channel, "campaign pause")
        card = (await table.gm.slash(table.channel, "campaign export")).response
        assert card
        export = await card.attachments[0].read()
    guilds = Guilds(home)
    [guild] = guilds.stored()
    database = gzip.compress(guilds.path(guild).read_bytes(), mtime=0)  # the bot has closed it, so it is whole
    return {f"{game}.jsonl.gz": export, f"{game}.sqlite3.gz": database}


def lacks(files: dict[str, bytes]) -> Iterator[str]:
    """Name all that a release's exports should hold, and do not."""
    exports = {game: gzip.decompress(files[f"{game}.jsonl.gz"]).splitlines() for game in kept_games()}
    lines = {game: [json.loads(line) for line in export] for game, export in exports.items()}

    def bodies(game: str, kind: str) -> list[Any]:
        return [line["body"] for line in lines[game] if line["type"] == "record" and line["kind"] == kind]

    for ruleset in (None, *rulesets()):
        played = [game for game, its in kept_games().items() if ruleset in (None, its)]
        past = ("past:battle", "past:job") if ruleset == "middenhjem" else ()
        for kind in (*KINDS[ruleset], *past):
            if not any(bodies(game, kind) for game in played):
                yield f"a record of the kind {kind} ({ruleset or 'any game'})"
    for game in "middenhjem", "saga":
        if not any(battle["stage"] == "fighting" and battle["rounds"] for battle in bodies(game, "battle")):
            yield f"a battle that is a round old ({game})"


def campaigns() -> dict[str, bytes]:
    """Play every game. Dice decide some records, such as the annals, so this tries seeds until nothing is lacking."""
    for seed in SEEDS:
        files: dict[str, bytes] = {}
        for game in kept_games():
            with tempfile.TemporaryDirectory() as home:
                files |= asyncio.run(play(game, Path(home), seed))
        if not (lacking := list(lacks(files))):
            return files
        print(f"\nSeed {seed} left out {', '.join(lacking)}.")
    raise SystemExit(f"Nothing was kept. Add what is left out to a scene in {SCENES.relative_to(ROOT)}.")


def main() -> None:
    folder = RELEASED / VERSION
    files = {}
    for key, ruleset in rulesets().items():
        tables = write_rules(ruleset)
        if (kept := released_tables(key, FORMAT)) and kept != tomllib.loads(tables.decode()):
            raise SystemExit(f"The tables of {key} have changed since format {FORMAT} was released. Raise the format.")
        files[folder / f"{key}-tables.toml.gz"] = files[SHIPPED / f"{key}.toml.gz"] = gzip.compress(tables, mtime=0)
    files |= {folder / name: content for name, content in campaigns().items()}
    for path, content in files.items():
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
    print(f"\nKept in {folder.relative_to(ROOT)} and {SHIPPED.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
