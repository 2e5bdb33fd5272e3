"""Jobs that code does by hand, or leaves undone, each with the library for it. Model-labelled."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from nextlib.ranking.code.text import Text
from nextlib.ranking.roster import Roster
from nextlib.ranking.source import Sign

TABLES = Path(__file__).parents[2] / "data" / "chores"
MOST_PLACES = 999
"""Bounds the look for block comments."""
Part = Literal["product", "tests"]


@dataclass(frozen=True)
class Chore:
    library: str
    says: str
    """A clause that the places complete."""
    patterns: Sequence[str]
    part: Part = "product"
    least: int = 1
    """The places that make it a habit worth a library."""
    beside: Sequence[Sequence[str]] = ()
    """The project has one of each group. As `unless`, they are names, patterns or `purpose:NAME`."""
    unless: Sequence[str] = ()
    settled_by: Sequence[str] = ()
    """Patterns that show, anywhere in that part of the code, that the job is done another way."""

    def applies(self, present: Roster) -> bool:
        return all(map(present.matching, self.beside)) and not present.matching(self.unless)


@cache
def chores_in(ecosystem: str) -> list[Chore]:
    rows = tomllib.loads((TABLES / f"{ecosystem}.toml").read_text("utf-8"))["chore"]
    return [Chore(**row) for row in rows]


def shown(chore: Chore, parts: Mapping[Part, Text]) -> Sign | None:
    text = parts[chore.part]
    starts = sorted({match.start() for pattern in chore.patterns for match in text.matches(pattern)})
    starts = [start for start in starts[:MOST_PLACES] if not text.is_commented_out(start)]
    if len(starts) < chore.least or any(any(text.matches(pattern)) for pattern in chore.settled_by):
        return None
    paths = [text.source_at(start).path for start in starts]
    busiest = Counter(paths).most_common(1)[0][0]
    place = text.place(starts[paths.index(busiest)])
    where = f"in {len(starts):,} places, such as" if len(starts) > 1 else "at"
    return Sign(f"{chore.says} {where} {place}", place)
