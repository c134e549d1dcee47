import pytest

from tests.rulesets.traveller.play import LANCES

ZERO = "C667544-9"


@pytest.fixture
async def lances(table):
    """The player leads the Iron Lances on Landfall, whose DMs are all 0, with Admin 1 and no Int or Soc DM."""
    await table.gm("campaign start", ruleset="traveller")
    await table.gm("traveller world", name="Landfall", uwp=ZERO)
    await table.player("company found", name=LANCES)
    return table
