import pytest

from bot.rules.ruleset import rulesets
from bot.rules.tables import chapter


@pytest.fixture
def rolls():
    rulesets()
    return chapter("middenhjem", "rolls")


@pytest.mark.parametrize(
    ("target", "passes", "critical_successes", "critical_failures"),
    [
        (1, 4, [3, 4], range(11, 19)),
        (6, 6, [3, 4], [16, 17, 18]),
        (14, 14, [3, 4], [17, 18]),
        (15, 15, [3, 4, 5], [17, 18]),
        (16, 16, [3, 4, 5, 6], [18]),
        (25, 16, [3, 4, 5, 6], [18]),
    ],
)
def test_successes_and_criticals(rolls, target, passes, critical_successes, critical_failures):
    totals = range(3, 19)
    assert [total for total in totals if rolls.passes(total, target)] == list(range(3, passes + 1))
    assert [total for total in totals if rolls.is_critical(total, target)] == [*critical_successes, *critical_failures]


@pytest.mark.parametrize(("target", "ways"), [(3, 4), (10, 108), (13, 181), (16, 212), (20, 212)])
def test_the_chance_is_exact(rolls, target, ways):
    assert rolls.chance(target) == ways / 216
