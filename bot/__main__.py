"""`python -m bot` is the `sellsword` command."""

import sys

from bot.cli import main

sys.exit(main())
