"""Names for the files that the bot hands out."""

import re

from bot.rules.text import fold


def stem(name: str) -> str:
    """`The Long Winter` as `the-long-winter`. Empty, if the name has no Latin letter or digit."""
    return "-".join(re.findall("[a-z0-9]+", " ".join(map(fold, name.split()))))
