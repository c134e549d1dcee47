"""Names for the files that the bot hands out."""

import re

from bot.rules.text import fold


def stem(name: str) -> str:
    """Turn `The Long Winter` into `the-long-winter`. A name with no Latin letter or digit gives an empty stem."""
    return "-".join(re.findall("[a-z0-9]+", " ".join(map(fold, name.split()))))
