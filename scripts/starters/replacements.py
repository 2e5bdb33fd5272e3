"""The published facts about replaced libraries, made ready for look-up."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from nextlib.advice.retirements import NEW_LINE

from .corpora import Project, read_rows

OPINIONS = ("alternative", "unneeded")
MOST_SUCCESSORS = 3
STILL_WIDELY_USED = 15
"""Recent families. An old name that has as many, and twice its successor's, is an older major line."""


def write_replacements(data: Path, ecosystem: str, projects: Sequence[Project], path: Path) -> None:
    facts = [
        row
        for row in read_rows(data, "corpora/replacements")
        if row["ecosystem"] == ecosystem and row["kind"] not in OPINIONS
    ]
    if not facts:
        return
    seen = Counter(library for project in projects for library in project.libraries)
    recent = defaultdict(set)
    for project in projects:
        for library in project.libraries if project.is_recent else ():
            recent[library].add(project.family)
            recent[_group(library)].add(project.family)

    entries = {}
    # Whole groups come first, so that a fact about one of their libraries overrules them.
    for fact in sorted(facts, key=lambda fact: not fact["library"].endswith(":*")):
        library, kind = fact["library"], fact["kind"]
        successors = sorted(_successors(fact["successor"]), key=lambda name: -seen[name])[:MOST_SUCCESSORS]
        if kind == "renamed" and successors:
            old, new = len(recent[library]), len(recent[successors[0]])
            kind = NEW_LINE if old >= max(STILL_WIDELY_USED, 2 * new) else kind
        entries[library] = (kind, " ".join(successors), fact["source"])
        if library.endswith(":*") and successors:
            # Only where both names have been seen: a move may rename the artifacts too.
            for name in seen:
                if _group(name) == library and (moved := successors[0][:-1] + name.partition(":")[2]) in seen:
                    entries[name] = (kind, moved, fact["source"])
    # The groups of one product move together, and the rarer ones cannot show it alone.
    staying = {
        _product(library) for library, (kind, *_) in entries.items() if kind == NEW_LINE and "*" in library
    }
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("library", "kind", "successors", "source"))
        for library, (kind, *rest) in sorted(entries.items()):
            writer.writerow((library, NEW_LINE if _product(library) in staying else kind, *rest))


def _successors(text: str) -> list[str]:
    """Of a pattern such as ee{8,9,10}, the last choice is the current one."""
    current = re.sub(r"\{(?:\w+,)*(\w+)\}", r"\1", text)
    names = re.split(r"\||, otherwise | or ", current)
    return [name for name in names if name and name != "removed:removed"]


def _group(library: str) -> str:
    return f"{library.partition(':')[0]}:*"


def _product(library: str) -> str:
    return ".".join(library.partition(":")[0].split(".")[:3])
