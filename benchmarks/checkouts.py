"""What reading a checkout adds to a bare list of libraries, in the adoption protocol.

    python benchmarks/checkouts.py CLONES TESTED STARTERS

CLONES holds each clone of the dated table TESTED as OWNER/NAME. STARTERS is the folder that
applications.py --keep wrote. Set NEXTLIB_CATALOGUE as for that script.
"""

import argparse
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from applications import FIRST_DATE, TITLES, K, per_ecosystem, queries_of, recall_row
from tables import print_markdown

from nextlib.advice import Advisor, Question
from nextlib.base.errors import NextlibError
from nextlib.base.progress import track
from nextlib.base.workers import in_parallel
from nextlib.collect.history import dated
from nextlib.evaluation.adoption import Answer, adoption_figures, advised_answer
from nextlib.evaluation.trials import percent
from nextlib.manifests.code import Code
from nextlib.manifests.git import Git
from nextlib.manifests.revision import Revision
from nextlib.usage.history import Step
from nextlib.usage.tables import read_usage

LIST, MANIFESTS, SOURCE = "A bare list", "A checkout's manifests", "A checkout with its source"
IMPORTS, CHORES = "Rows for an undeclared import", "Rows for a job done by hand"


def readings(git: Git, commit: str, step: Step, advisor: Advisor) -> Iterator[tuple[str, Answer]]:
    """No ecosystem is named, since that would get rows for a docs site too."""
    project = Revision(git, commit, commit).project(finds_implied=True)
    yield LIST, advised_answer(advisor, step, K, 0)
    for title, read in ((MANIFESTS, replace(project, code=Code())), (SOURCE, project)):
        answers = advisor.advise(Question(read, k=K))
        rows = [row for answer in answers if answer.ecosystem == step.ecosystem for row in answer]
        yield title, Answer(step, [row.library for row in rows], [row.library for row in rows if row.strong])
    for title in (IMPORTS, CHORES):
        shown = (row for row in rows if row.place and ("no manifest" in row.reason) == (title == IMPORTS))
        yield title, Answer(step, [row.library for row in shown])


def answers_for(clone: Path, steps: Sequence[Step], starters: Path) -> list[tuple[str, Answer]]:
    """A date on which the whole checkout cannot be read is left out of every row."""
    logging.disable(logging.WARNING)
    found = []
    with Git(clone) as git:
        commits = dated(git.mainline(git.commit("HEAD")), int(FIRST_DATE[:4]))
        for step in steps:
            advisor = Advisor(starters=starters / step.date, local_settings=False)
            with suppress(NextlibError):
                found += list(readings(git, commits[step.date], step, advisor))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("clones", "tested", "starters"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    steps, answers = defaultdict(list), defaultdict(list)
    for step in queries_of(read_usage(arguments.tested)):
        steps[step.project].append(step)
    calls = [(arguments.clones / project, own, arguments.starters) for project, own in steps.items()]
    for found in track(in_parallel(answers_for, calls, -1), "asking", len(calls)):
        for title, answer in found:
            answers[title].append(answer)

    ways = (LIST, MANIFESTS, SOURCE)
    print_markdown(("Recall@10", *TITLES, "95%"), (recall_row(title, answers[title]) for title in ways))
    for name in ("precision", "strong_adopted", "strong_per_query"):
        cells = (
            per_ecosystem(
                lambda part, name=name: adoption_figures(part, K, frozenset())[name], answers[title]
            )
            for title in ways
        )
        print_markdown((name, *TITLES), ([title, *row] for title, row in zip(ways, cells, strict=True)))
    hits = {
        title: [name in answer.step.adopted for answer in listed for name in answer.libraries]
        for title, listed in answers.items()
    }
    print_markdown(
        ("", "Rows", "Adopted, %"), ([title, len(hit), percent(hit)] for title, hit in hits.items())
    )


if __name__ == "__main__":
    main()
