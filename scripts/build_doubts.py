"""Fit the weights by which `recommend` doubts a row, from labels/graded.tsv.

    python scripts/build_doubts.py CHECKOUTS

CHECKOUTS holds each graded project as OWNER/NAME, at its commit in benchmarks/applications.csv.
Build the catalogue first.
"""

import argparse
import csv
import json
import logging
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from nextlib.advice import Advisor, Question
from nextlib.advice.listing import applications_of
from nextlib.advice.situation import situations
from nextlib.base.progress import track
from nextlib.base.workers import in_parallel
from nextlib.ecosystems import ECOSYSTEMS
from nextlib.ranking.code.doubts import WEIGHTS, Doubts

GRADED = Path(__file__).parents[1] / "labels" / "graded.tsv"
FREEDOM, OWN_SCALE = 0.2, 4.0
"""The inverse of the penalty, and how much less a library's own weight feels it."""
LEAST_WEIGHT, FOLDS = 0.05, 8


class Row(NamedTuple):
    project: str
    ecosystem: str
    library: str
    signs: dict[str, float]
    is_wrong: bool


def rows_of(checkout: Path, lists: list[dict[str, str]]) -> list[Row]:
    """Those that the rules have since learned to drop count too: the next project will hold their like."""
    logging.disable(logging.WARNING)
    graded = {(each["ecosystem"], each["module"] or None): each for each in lists}
    rows = []
    for situation in situations(Advisor(local_settings=False).resources, Question.about(checkout)):
        for application in applications_of(situation):
            stack = situation.stacks.of(application.libraries, application.module)
            grades = graded.get((situation.ecosystem, application.module))
            if grades and stack.code:
                doubts, wrong = Doubts(stack, stack.code), grades["wrong"].split()
                for name, entry in stack.knowledge.many([*grades["not_wrong"].split(), *wrong]).items():
                    rows.append(
                        Row(grades["project"], entry.ecosystem, name, doubts.signs(entry), name in wrong)
                    )
    return rows


def fitted(rows: list[Row]) -> dict[str, dict[str, float]]:
    columns = DictVectorizer(dtype=np.float32)
    signs = columns.fit_transform(
        {
            **{("signs", name): value for name, value in row.signs.items()},
            (row.ecosystem, row.library): OWN_SCALE,
        }
        for row in rows
    )
    signs.indices, signs.indptr = signs.indices.astype(np.int32), signs.indptr.astype(np.int32)
    is_wrong, model = np.array([row.is_wrong for row in rows]), LogisticRegression(C=FREEDOM, max_iter=1000)
    projects = [row.project for row in rows]
    unseen = cross_val_predict(
        model, signs, is_wrong, groups=projects, cv=GroupKFold(FOLDS), method="decision_function"
    )
    print(f"{len(rows):,} rows of {len(set(projects)):,} projects, {is_wrong.sum()} wrong")
    print(f"area under the ROC curve, for projects left out: {roc_auc_score(is_wrong, unseen):.2f}")

    model.fit(signs, is_wrong)
    weights: dict[str, dict[str, float]] = {table: {} for table in ("signs", *ECOSYSTEMS)}
    for (table, name), weight in zip(columns.feature_names_, model.coef_[0].tolist(), strict=True):
        if table == "signs":
            weights[table][name] = round(weight + (float(model.intercept_[0]) if name == "any" else 0), 2)
        elif abs(weight * OWN_SCALE) >= LEAST_WEIGHT:
            weights[table][name] = round(weight * OWN_SCALE, 2)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    checkouts, lists = parser.parse_args().checkouts, defaultdict(list)
    with GRADED.open(encoding="utf-8", newline="") as file:
        for each in csv.DictReader(file, delimiter="\t"):
            lists[each["project"]].append(each)
    calls = [(checkouts / project, own) for project, own in lists.items()]
    rows = [row for found in track(in_parallel(rows_of, calls, -1), "reading", len(calls)) for row in found]
    WEIGHTS.write_text(json.dumps(fitted(sorted(rows, key=lambda row: row[:3])), indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
