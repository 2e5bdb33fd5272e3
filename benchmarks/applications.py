"""How well the default list foresees what real applications adopt, beside release 0.1.0 and the most used.

    python benchmarks/applications.py DATA TRAINING TESTED [--release CHECKOUT] [--keep FOLDER]
        [--beginnings TABLE]

TRAINING and TESTED are dated usage tables of different owners' applications. The starters are built from
DATA and TRAINING once for each query date. Set NEXTLIB_CATALOGUE to a catalogue built without TESTED.
"""

import argparse
import json
import logging
import math
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

from starters.material import Material, gather, write_starters
from starters.ranker import Schedule, teach
from tables import print_markdown

from nextlib.advice import Advisor
from nextlib.ecosystems import ECOSYSTEMS
from nextlib.evaluation.adoption import Answer, adoption_figures, advised_answer, most_used, recalls, years
from nextlib.evaluation.splits import shuffled
from nextlib.evaluation.trials import percent
from nextlib.usage.history import YEAR, Step, snapshots, steps
from nextlib.usage.records import Records
from nextlib.usage.tables import read_usage

FIRST_DATE, K, HIDDEN_SHARE = "2023-07-01", 10, 0.2
TODAY = "today"
TITLES = (*(record.title for record in ECOSYSTEMS.values()), "All")
SIZES = ((1, 4), (5, 8), (9, 20))
CHANCES = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 1)
ASK_RELEASE = """
import json, sys, nextlib
advisor = nextlib.Advisor()
answers = [advisor.recommend(*question) for question in json.load(sys.stdin)]
json.dump([[row.library for row in answer] for answer in answers], sys.stdout)
"""


def queries_of(tested: Records) -> list[Step]:
    return [step for step in years(tested) if step.date >= FIRST_DATE and step.date[5:] in ("01-01", "07-01")]


def build(materials: Sequence[Material], dates: Sequence[str], folder: Path) -> None:
    """For each date, tables and a ranker that know nothing later."""
    lessons = [lesson for material in materials for lesson in material.lessons()]
    write_starters(folder / TODAY, materials, teach(lessons, Schedule()))
    for date in dates:
        logging.info("building the starters of %s", date)
        past = [lesson for lesson in lessons if lesson.known_by <= date]
        write_starters(folder / date, materials, teach(past, Schedule()), date)


def fill_ins(tested: Records) -> Iterator[Step]:
    """Each application's last list with a fifth hidden, as if it then adopted that fifth."""
    for (project, ecosystem), (*_, last) in snapshots(tested).items():
        count = max(1, round(HIDDEN_SHARE * len(last.libraries)))
        hidden = frozenset(shuffled(last.libraries, project)[:count])
        yield Step(project, ecosystem, TODAY, TODAY, last.libraries - hidden, hidden, frozenset())


def popular(training: Records, queries: Sequence[Step]) -> list[Answer]:
    series, orders = snapshots(training), {}
    for ecosystem, date in {(step.ecosystem, step.date) for step in queries}:
        pasts = (
            [each for each in lists if each.date <= date]
            for key, lists in series.items()
            if key[1] == ecosystem
        )
        users = Counter(name for past in pasts if past for name in sorted(past[-1].libraries))
        orders[ecosystem, date] = [name for name, _ in users.most_common(500)]
    return [
        Answer(s, [name for name in orders[s.ecosystem, s.date] if name not in s.had][:K]) for s in queries
    ]


def released(checkout: Path, queries: Sequence[Step]) -> list[Answer]:
    answer = subprocess.run(
        [sys.executable, "-c", ASK_RELEASE],
        input=json.dumps([(sorted(step.had), step.ecosystem) for step in queries]),
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return [Answer(*pair) for pair in zip(queries, json.loads(answer.stdout), strict=True)]


def per_ecosystem(
    cell: Callable[[list], object], items: Sequence, step: Callable = lambda each: each.step
) -> list:
    parts = ([each for each in items if step(each).ecosystem == ecosystem] for ecosystem in ECOSYSTEMS)
    return [cell(part) if part else "" for part in (*parts, list(items))]


def recall_row(title: str, answers: Sequence[Answer]) -> list[object]:
    found = recalls(answers, K)
    cells = per_ecosystem(lambda part: f"{percent(recalls(part, K)):.1f}", answers)
    return [title, *cells, f"±{196 * stdev(found) / math.sqrt(len(found)):.1f}"]


def report(
    training: Records, tested: Records, queries: list[Step], folder: Path, release: Path | None
) -> None:
    advisors = {path.name: Advisor(starters=path, local_settings=False) for path in folder.iterdir()}

    def advised(steps: Sequence[Step], novelty: float = 0.0, date: str | None = None) -> list[Answer]:
        return [advised_answer(advisors[date or step.date], step, K, novelty) for step in steps]

    def ask(step: Step, **options: bool) -> object:
        return advisors[step.date].recommend(sorted(step.had), step.ecosystem, K, **options)

    def recall_rows(steps: Sequence[Step], default: Sequence[Answer]) -> Iterator[list[object]]:
        yield ["Applications", *per_ecosystem(lambda part: len(recalls(part, K)), default), ""]
        yield recall_row("Most used by the other applications", popular(training, steps))
        if release:
            yield recall_row("Release 0.1.0, default list", released(release, steps))
        yield recall_row("Default list", default)
        yield recall_row(
            "Unfiltered", [Answer(s, [row.library for row in ask(s, unfiltered=True)]) for s in steps]
        )

    default, novel, today = advised(queries), advised(queries, 0.5), advised(queries, date=TODAY)
    more = [recall_row("Default list, novelty 0.5", novel), recall_row("Default list, not rewound", today)]
    print_markdown(("Adoption, recall@10", *TITLES, "95%"), [*recall_rows(queries, default), *more])

    head, active = most_used(training), [answer for answer in default if answer.step.adopted]
    figures = [
        ("Rows adopted, %", "precision", default),
        ("Strong rows adopted, %", "strong_adopted", default),
        ("Strong rows a query", "strong_per_query", default),
        ("Strong rows adopted, in years with an adoption, %", "strong_adopted", active),
        ("Strong rows a query, in those years", "strong_per_query", active),
        ("Strong rows adopted, not rewound, %", "strong_adopted", today),
        ("Strong rows a query, not rewound", "strong_per_query", today),
        ("Hits outside the 200 most used, %", "tail_hits", default),
        ("The same at novelty 0.5", "tail_hits", novel),
    ]
    rows = (
        [title, *per_ecosystem(lambda part, name=name: adoption_figures(part, K, head)[name], answers)]
        for title, name, answers in figures
    )
    print_markdown(("", *TITLES), [["Queries", *per_ecosystem(len, default)], *rows])

    chances = [
        (row.chance, row.library in step.adopted) for step in queries for row in ask(step) if row.chance
    ]
    bands = [
        (low, high, [each for each in chances if low < each[0] <= high]) for low, high in pairwise(CHANCES)
    ]
    print_markdown(
        ("Chance", "Rows", "Mean chance, %", "Adopted, %"),
        (
            [f"{low} to {high}", len(band), *map(percent, zip(*band, strict=True))]
            for low, high, band in bands
            if band
        ),
    )

    masked = list(fill_ins(tested))
    whole = [replace(step, had=step.had | step.adopted) for step in masked]
    unknown = [(step, len(ask(step).unknown) / len(step.had)) for step in whole]
    shares = per_ecosystem(
        lambda part: f"{100 * fmean(each[1] for each in part):.1f}", unknown, lambda each: each[0]
    )
    rows = [*recall_rows(masked, advised(masked)), ["Unknown libraries, %", *shares, ""]]
    print_markdown(("Fill-in, recall@10", *TITLES, "95%"), rows)


def report_beginnings(beginnings: Records, tested: Records, folder: Path, release: Path | None) -> None:
    """Each distinct small list of a project's first weeks, against its list on its first birthday."""
    advisor, projects = Advisor(starters=folder / TODAY, local_settings=False), set(tested.project)
    early = {
        (step.project, step.had): step
        for step in steps(beginnings, YEAR)
        if step.project in projects and step.days > YEAR - 60
    }
    rows = []
    for fewest, most in SIZES:
        queries = [step for step in early.values() if fewest <= len(step.had) <= most]
        theirs = released(release, queries) if release else []
        ours = adoption_figures([advised_answer(advisor, step, K, 0) for step in queries], K, frozenset())
        before = adoption_figures(theirs, K, frozenset())["precision"] if theirs else ""
        figures = [ours[name] for name in ("precision", "strong_per_query", "strong_adopted")]
        rows.append([f"{fewest} to {most}", len(queries), before, *figures])
    header = "Release 0.1.0", "Default list", "Strong rows a query", "Strong rows adopted"
    print_markdown(("Libraries; rows adopted, %", "Lists", *header), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("data", "training", "tested"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--release", type=Path, help="a checkout of 0.1.0")
    parser.add_argument("--keep", type=Path, help="build the starters here, or reuse those that it holds")
    parser.add_argument("--beginnings", type=Path, help="from collect_applications.py --beginnings")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    training, tested = read_usage(arguments.training), read_usage(arguments.tested)
    if both := set(training.project) & set(tested.project):
        parser.error(f"{min(both)} is in both tables")
    queries = queries_of(tested)
    dates = sorted({step.date for step in queries})
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        if not all((folder / date).is_dir() for date in dates):
            build(gather(arguments.data, training, set(tested.project)), dates, folder)
        report(training, tested, queries, folder, arguments.release)
        if arguments.beginnings:
            report_beginnings(read_usage(arguments.beginnings), tested, folder, arguments.release)


if __name__ == "__main__":
    main()
