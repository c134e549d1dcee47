"""Sellsword: a Discord bot that runs mercenary companies."""

import sys

from bot.aliases import Finder

sys.meta_path.insert(0, Finder())
