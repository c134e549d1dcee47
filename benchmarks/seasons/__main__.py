"""Play seeded sagas, and print each measure of the living world's balance beside its target.

python -m benchmarks.seasons [--seeds 100] [--first 0] [--ukes 6] [--jobs 2] [trial ...]
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from benchmarks.seasons import sagas
from benchmarks.seasons.trials import TRIALS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.seasons", description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="trial", help=", ".join(TRIALS))
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--ukes", type=int, default=6)
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    args = parser.parse_args()
    if unknown := [name for name in args.trials if name not in TRIALS]:
        parser.error(f"no trial is called {unknown[0]}")
    print(f"| Trial | Measure | Result | Target | Met |\n|{' --- |' * 5}")
    with ProcessPoolExecutor(args.jobs) as pool:

        @cache
        def play(*players: sagas.Player) -> list[sagas.Played]:
            return list(pool.map(partial(sagas.play, players, args.ukes), range(args.first, args.first + args.seeds)))

        for name in args.trials or TRIALS:
            for row in TRIALS[name](play):
                met = "" if not row.target else "yes" if row.met else "NO"
                print(f"| {name} | {row.measure} | {row.result} | {row.target} | {met} |", flush=True)


if __name__ == "__main__":
    main()
