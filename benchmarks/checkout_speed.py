"""A whole `nextlib recommend` in real checkouts, whose source it searches, beside release 0.1.0.

python benchmarks/checkout_speed.py OLD/src CHECKOUT...
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tables import print_markdown

OURS, ROUNDS = str(Path(__file__).parents[1] / "src"), 3


def seconds(source: str, checkout: str) -> float | None:
    start = time.perf_counter()
    command = [sys.executable, "-m", "nextlib", "recommend", checkout]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": source}, capture_output=True, check=False)
    return None if done.returncode else time.perf_counter() - start


def main() -> None:
    release, *checkouts = sys.argv[1:]
    times = []
    for checkout in checkouts:
        rounds = [(seconds(OURS, checkout), seconds(release, checkout)) for _ in range(ROUNDS)]
        if all(map(all, rounds)):
            times.append([median(side) for side in zip(*rounds, strict=True)])
    rows = (
        [title, round(1000 * pick(ours for ours, _ in times)), f"{pick(a / b for a, b in times):.2f}"]
        for title, pick in (("Median", median), ("Worst", max))
    )
    print_markdown((f"{len(times)} checkouts that both read", "Milliseconds", "To the release"), rows)


if __name__ == "__main__":
    main()
