"""Measures whether disguised copies are found among programs that were written apart.

python benchmarks/look_alikes.py [FOLDER ...] [--seeds 20]     by default the tests' corpus
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from disguises import SHORT, honest_alike, independent_programs, shared_round, trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--seeds", type=int, default=20)
    args = parser.parse_args()
    files = [
        file for folder in args.folders for file in sorted(folder.glob("*.py"))
    ] or independent_programs()
    start = time.perf_counter()
    outcomes = [trial(files, seed) for seed in range(args.seeds)]
    found, false = [each.found for each in outcomes], [len(each.false_groups) for each in outcomes]
    for group in sorted({group for each in outcomes for group in each.false_groups}):
        print("false:", *group)
    print(f"{len(files)} programs and 10 copies, {(time.perf_counter() - start) / args.seeds:.2f} s a class")
    print(f"copies found: {sum(found)} of {10 * args.seeds}; at worst {min(found)} of 10")
    print(f"false groups: {sum(false) / args.seeds:.1f} a class; at worst {max(false)}")
    for name in SHORT:
        for sharers in (2, 4, 8):
            outcomes = shared_round(name, sharers)
            found, false = sum(each.found for each in outcomes), sum(len(e.false_groups) for e in outcomes)
            print(
                f"{name}, one program handed in by {sharers}: found {found} of {len(outcomes)}, {false} false"
            )
    groups = [len(honest_alike(size, seed)) for size in (5, 12, 30) for seed in range(args.seeds)]
    print(f"short programs built alike, in their own words: {sum(groups)} groups in {len(groups)} classes")


if __name__ == "__main__":
    main()
