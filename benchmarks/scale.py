"""Time and memory of `train` and `--batch` on a tenth of a usage table, all of it, and three times it."""

import argparse
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tables import print_markdown

import nextlib
from nextlib.evaluation.splits import shuffled
from nextlib.usage.records import Records
from nextlib.usage.tables import read_usage, write_usage

BATCH_PROJECTS = 10_000


def sample(records: Records, projects: int) -> Records:
    kept = set(shuffled(records.project, 0)[:projects])
    return records.take([row for row, project in enumerate(records.project) if project in kept])


def tripled(records: Records) -> Records:
    """Two more of each project, with its rare libraries renamed and a third of the rest redrawn."""
    users, rng = Counter(records.library), random.Random(0)
    rows = dict.fromkeys(zip(records.project, records.library, strict=True))
    for copy in (1, 2):
        for project, library in zip(records.project, records.library, strict=True):
            drawn = rng.choice(records.library) if users[library] > 20 and rng.random() < 1 / 3 else library
            rows[f"{project}~{copy}", drawn if users[drawn] > 20 else f"x{copy}{drawn}"] = None
    return Records(records.source, [project for project, _ in rows], [library for _, library in rows])


def run(*words: object) -> tuple[float, float, float]:
    """A whole command's wall seconds, processor seconds and peak GB."""
    # From a fork server, since a child's peak memory starts from its parent's.
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(_run, words)


def _run(*words: object) -> tuple[float, float, float]:
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "nextlib", "-q", *map(str, words)], stdout=subprocess.DEVNULL
    )
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"nextlib {words[0]} failed")
    return time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 2**20


def query_milliseconds(model: nextlib.Model, records: Records) -> float:
    queries: dict[str, list[str]] = {}
    for project, library in zip(records.project, records.library, strict=True):
        queries.setdefault(project, []).append(library)
    times = []
    for libraries in list(queries.values())[:200]:
        started = time.process_time()
        model.recommend(libraries)
        times.append(1000 * (time.process_time() - started))
    return statistics.median(times)


def measure(whole: Records, folder: Path) -> Iterator[list[str]]:
    table, asked, file = folder / "usage.csv", folder / "asked.csv", folder / "model.nextlib"
    for name, make in (
        ("a tenth", lambda: sample(whole, len(set(whole.project)) // 10)),
        ("all", lambda: whole),
        ("three times", lambda: tripled(whole)),
    ):
        write_usage(records := make(), table)
        write_usage(questions := sample(records, BATCH_PROJECTS), asked)
        wall, processor, peak = run("train", table, "-o", file, "--no-report-card")
        batch_wall, batch_processor, _ = run(
            "recommend", "--model", file, "--batch", asked, "--format", "csv"
        )
        model, count = nextlib.load(file), len(set(questions.project))
        part = model.recommender()
        yield [
            f"{name}: {part.counts.projects:,} x {len(part.libraries):,}",
            f"{processor:.0f} ({wall:.0f})",
            f"{peak:.2f}",
            f"{file.stat().st_size / 1e6:.0f}",
            f"{query_milliseconds(model, questions):.1f}",
            f"{count / batch_processor:,.0f} ({count / batch_wall:,.0f})",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("usage", type=Path)
    header = [
        "projects x libraries",
        "train, CPU s (wall)",
        "peak, GB",
        "file, MB",
        "query, ms",
        "batch per CPU s (wall)",
    ]
    with tempfile.TemporaryDirectory() as folder:
        print_markdown(header, measure(read_usage(parser.parse_args().usage), Path(folder)))


if __name__ == "__main__":
    main()
