"""How long the random tests go on. `TEST_ROUNDS=10 pytest` makes each about ten times as long."""

import os

ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))
