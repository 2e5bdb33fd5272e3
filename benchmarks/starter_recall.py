"""Each starter's recall at 10 on recent families that it was trained without, beside most-popular's.

    python benchmarks/starter_recall.py TABLES

TABLES is what `scripts/build_starters.py --tables` writes. A fifth of the families with a recent project
are held out whole. Up to five recent projects of each are tested, with 30% of their libraries hidden.
A small corpus repeats this on other fifths.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from tables import print_markdown

from nextlib.advice.sources import STARTERS
from nextlib.evaluation.metrics import Judged
from nextlib.evaluation.splits import HIDDEN_SHARE, Fold, Split, hide, shuffled
from nextlib.model import Model, load, train
from nextlib.usage.records import Records
from nextlib.usage.tables import read_usage

RECENT, K = 2025, 10
FEWEST_LIBRARIES, TESTED_PER_FAMILY, ENOUGH_PROJECTS = 3, 5, 1000


def recent_fold(records: Records, fifth: int) -> Fold:
    families, sizes = records.family or [], Counter(records.project)
    recent = defaultdict(set)
    for project, family, year in zip(records.project, families, records.year or (), strict=True):
        if year >= RECENT and sizes[project] >= FEWEST_LIBRARIES:
            recent[family].add(project)
    held_out = set(shuffled(recent)[fifth::5])
    tested = {project for family in held_out for project in shuffled(recent[family])[:TESTED_PER_FAMILY]}
    rows = [
        row
        for row, project in enumerate(records.project)
        if project in tested or families[row] not in held_out
    ]
    kept = records.take(rows)
    split = hide(
        replace(kept, fold=[1 if project in tested else 2 for project in kept.project]), HIDDEN_SHARE, 0
    )
    return Split(records.source, split).folds([1])[0]


def recalls(model: Model, fold: Fold) -> list[float]:
    known = defaultdict(list)
    for project, library in zip(fold.queries.project, fold.queries.library, strict=True):
        known[project].append(library)
    lists = {project: [row.library for row in model.recommend(known[project], K)] for project in fold.hidden}
    return list(100 * Judged(fold, lists, K).per_project["recall_all"])


def measure(table: Path) -> list[object]:
    ecosystem = table.name.partition(".")[0]
    bundled, records = load(STARTERS / f"{ecosystem}.nextlib"), read_usage(table)
    families, ours, popular = 0, [], []
    for fifth in range(5):
        fold = recent_fold(records, fifth)
        families += len(set(fold.queries.family or ()))
        ours += recalls(train(fold.training, bundled.method, bundled.config), fold)
        popular += recalls(train(fold.training, "popularity"), fold)
        if len(ours) >= ENOUGH_PROJECTS:
            break
    return [ecosystem, families, len(ours), f"{fmean(ours):.1f}", f"{fmean(popular):.1f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", type=Path)
    header = ("Starter", "Families held out", "Projects tested", "Recall", "Most-popular's")
    print_markdown(header, map(measure, sorted(parser.parse_args().tables.glob("*.csv.gz"))))
