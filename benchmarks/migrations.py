"""How often `alternatives` lists where a library's users really went, when it is not told.

    python benchmarks/migrations.py DATA HISTORY [--half tuning|reported] [--release SRC] [--misses] [--fit]

Each library of DATA/catalogue/migrations.csv.gz is asked about with all of its own moves taken away. Other
libraries' moves stay. The weights are fitted on one half of the libraries: report the other.
"""

import argparse
import csv
import gzip
import json
import os
import subprocess
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from fitting import Choice, print_fitted

from nextlib.advice import Advisor, Question
from nextlib.advice.alternatives import ranked
from nextlib.advice.choices import fit_in_place_of
from nextlib.advice.situation import Situation, situation_in
from nextlib.advice.substitutes import candidates
from nextlib.catalogue import Library
from nextlib.ecosystems import ECOSYSTEMS, normalise
from nextlib.ranking import thresholds
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.likeness import likeness
from nextlib.ranking.merit import is_current
from nextlib.ranking.precedents import Precedents, todays_name
from nextlib.ranking.relations import major_line
from nextlib.usage.tables import read_usage

HALVES = ("tuning", "reported")
PENALTY, ROWS = 0.5, 5
COUNTINGS = ("Answered", "Any target", "Main target", "Pairs", "By count", "Live pairs", "By product")
UNBOUNDED = ("Answered", "By product")
"""Rows that are no true target can score on these, so the true targets are no ceiling."""
RELEASED_ECOSYSTEMS = ("pypi", "maven")
ASK_THE_RELEASE = f"""
import json, sys
from nextlib.cli.advising import open_advisor
advisor = open_advisor(None, False)
answers = [advisor.alternatives(name, home, {ROWS}).to_json() for home, name in json.load(sys.stdin)]
print(json.dumps([[row["library"] for row in answer["alternatives"]] for answer in answers]))
"""

Migrations = dict[tuple[str, str], dict[str, int]]
Answers = dict[tuple[str, str], list[str]]


def read_migrations(data: Path, half: str) -> Migrations:
    """Rows without a count are someone's suggestion, not a move."""
    found: Migrations = defaultdict(dict)
    with gzip.open(data / "catalogue" / "migrations.csv.gz", "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            old, new = (normalise(row["ecosystem"], row[end]) for end in ("from", "to"))
            if row["count"] and half_of(old) == half:
                found[row["ecosystem"], old][new] = int(row["count"])
    return found


def read_swaps(history: Path, situations: dict[str, Situation], half: str) -> Migrations:
    """The catalogue's moves of the libraries in a dated usage table."""
    records = read_usage(history)
    found: Migrations = defaultdict(dict)
    for ecosystem, old in sorted(set(zip(records.ecosystem, records.library, strict=True))):
        if half_of(old) == half and (entry := situations[ecosystem].knowledge.get(old)):
            for move in entry.moves:
                if move.source == "applications":
                    found[ecosystem, old][move.library] = move.count
    return found


def half_of(name: str) -> str:
    return HALVES[zlib.crc32(name.encode()) % 2]


def untold(name: str, situation: Situation) -> Library:
    return replace(situation.knowledge.get(name) or situation.knowledge.blank(name), moves=())


def todays_answers(migrations: Migrations, situations: dict[str, Situation]) -> Answers:
    found = {}
    for ecosystem, old in migrations:
        situation = situations[ecosystem]
        asked = untold(old, situation)
        rows = ranked(asked, situation, fit_in_place_of(asked, situation))
        found[ecosystem, old] = [each.entry.name for each in rows[:ROWS]]
    return found


def released_answers(migrations: Migrations, source: Path) -> Answers:
    """Release 0.1.0 knows no moves, so nothing needs taking away."""
    asked = [key for key in migrations if key[0] in RELEASED_ECOSYSTEMS]
    done = subprocess.run(
        [sys.executable, "-c", ASK_THE_RELEASE],
        input=json.dumps(asked),
        env=os.environ | {"PYTHONPATH": str(source)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return dict(zip(asked, json.loads(done.stdout), strict=True))


def best_answers(migrations: Migrations, situations: dict[str, Situation]) -> Answers:
    """The true targets, as far as they can be offered and the rows hold them."""
    found = {}
    for (ecosystem, old), targets in migrations.items():
        live = [new for new in targets if is_live(new, situations[ecosystem].knowledge)]
        found[ecosystem, old] = sorted(live, key=targets.__getitem__, reverse=True)[:ROWS]
    return found


def is_live(name: str, knowledge: Knowledge) -> bool:
    entry = knowledge.get(name)
    return entry is not None and is_current(entry)


def product_of(name: str, knowledge: Knowledge) -> str:
    entry = knowledge.get(name := todays_name(name, knowledge))
    return (entry.part_of or major_line(entry)[0]) if entry else name


def shares(migrations: Migrations, answers: Answers, knowledge: Knowledge) -> list[float]:
    """A share for each of COUNTINGS."""
    libraries, pairs = [], []
    for key, targets in migrations.items():
        rows = answers[key]
        products = {product_of(row, knowledge) for row in rows}
        libraries.append(
            (bool(rows), any(new in rows for new in targets), max(targets, key=targets.get) in rows)
        )
        pairs += [
            (new in rows, count, is_live(new, knowledge), product_of(new, knowledge) in products)
            for new, count in targets.items()
        ]
    hits, counts, live, as_product = np.array(pairs).T
    by_count, of_live = hits @ counts / counts.sum(), hits @ live / max(live.sum(), 1)
    return [*np.mean(libraries, axis=0), hits.mean(), by_count, of_live, as_product.mean()]


def print_scores(
    migrations: Migrations, answers: dict[str, Answers], situations: dict[str, Situation]
) -> None:
    print("| Ecosystem | Libraries, pairs | Answers |", " | ".join(COUNTINGS), "|")
    print("|---" * (3 + len(COUNTINGS)) + "|")
    for ecosystem, situation in situations.items():
        own = {key: targets for key, targets in migrations.items() if key[0] == ecosystem}
        for title, given in answers.items():
            if own and own.keys() <= given.keys():
                cells = " | ".join(
                    "" if title == "ceiling" and counting in UNBOUNDED else f"{share:.1%}"
                    for counting, share in zip(
                        COUNTINGS, shares(own, given, situation.knowledge), strict=True
                    )
                )
                print(f"| {ecosystem} | {len(own)}, {sum(map(len, own.values()))} | {title} | {cells} |")


def print_misses(migrations: Migrations, answers: Answers, situations: dict[str, Situation]) -> None:
    for (ecosystem, old), targets in migrations.items():
        rows = answers[ecosystem, old]
        for new, count in targets.items():
            if new not in rows and is_live(new, situations[ecosystem].knowledge):
                print(old, "->", new, count, "but", *rows)


def choices(migrations: Migrations, situations: dict[str, Situation]) -> Iterator[list[Choice]]:
    """A list for each move. Successors go first whatever the weights."""
    for (ecosystem, name), targets in migrations.items():
        old = untold(name, situations[ecosystem])
        entries = {each.entry.name: each.entry for each in candidates(old, situations[ecosystem].knowledge)}
        settled = (name, *(old.retirement.successors if old.retirement else ()))
        precedents = Precedents(old, situations[ecosystem].knowledge)
        signs = {
            new: likeness(old, entry) | precedents.signs(entry)
            for new, entry in entries.items()
            if is_current(entry) and new not in settled
        }
        yield from ([(signs[new], new == target) for new in signs] for target in targets)


def fit_weights(published: Migrations, swaps: Migrations, situations: dict[str, Situation]) -> None:
    """Only a whole library of the same purpose is counted as a swap, so swaps say nothing of the others."""
    countable = [
        [(signs, is_right) for signs, is_right in each if signs["shared purpose"] and not signs["part"]]
        for each in choices(swaps, situations)
    ]
    tables = {"LIKENESS_WEIGHTS": thresholds.LIKENESS_WEIGHTS}
    print_fitted(tables, [*choices(published, situations), *countable], PENALTY)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("history", type=Path, help="the dated usage table that the catalogue was built from")
    parser.add_argument("--half", choices=HALVES, default="tuning")
    parser.add_argument("--release", type=Path, metavar="SRC", help="release 0.1.0's source, to score it too")
    parser.add_argument("--misses", action="store_true", help="print each live target that is not listed")
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    if arguments.half == "reported" and (arguments.misses or arguments.fit):
        parser.error("--misses and --fit are for the tuning half")
    resources = Advisor(local_settings=False).resources
    places = {ecosystem: situation_in(resources, Question(), ecosystem) for ecosystem in ECOSYSTEMS}
    sources = {
        "Published migrations": read_migrations(arguments.data, arguments.half),
        "Applications' swaps": read_swaps(arguments.history, places, arguments.half),
    }
    if arguments.fit:
        fit_weights(*sources.values(), places)
    for title, moves in {} if arguments.fit else sources.items():
        print(f"\n{title}\n")
        given = {"0.1.0": released_answers(moves, arguments.release)} if arguments.release else {}
        given |= {"now": todays_answers(moves, places), "ceiling": best_answers(moves, places)}
        if arguments.misses:
            print_misses(moves, given["now"], places)
        print_scores(moves, given, places)
