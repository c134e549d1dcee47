"""The tables that earlier releases shipped, as `shipped/` keeps them."""

import gzip
import tomllib
from importlib.resources import files

from bot.upgrades.saved import Json


def released_tables(ruleset: str, stored_format: int) -> Json:
    packed = files(__package__).joinpath("shipped", f"format{stored_format}", f"{ruleset}.toml.gz")
    return tomllib.loads(gzip.decompress(packed.read_bytes()).decode()) if packed.is_file() else {}
