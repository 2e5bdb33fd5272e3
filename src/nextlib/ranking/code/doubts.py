"""How likely a row that passes every rule is to be wrong all the same. Graded lists taught the weights."""

import json
import math
from functools import cache, cached_property
from pathlib import Path
from string import digits
from typing import NamedTuple

from nextlib.catalogue import Library
from nextlib.catalogue.layout import own_words, words_of
from nextlib.ranking import thresholds
from nextlib.ranking.code.codebase import Codebase
from nextlib.ranking.relations import is_tool, needs
from nextlib.ranking.stack import Stack

WEIGHTS = Path(__file__).parents[2] / "data" / "doubts.json"
OWN_RECORD = "its own record"
_SAID = {
    OWN_RECORD: "it has often been wrong for other projects",
    "installed": "the lock file installs it already",
    "required": "one of the project's libraries requires it",
    "wrapped": "one of the project's libraries is named after it",
    "same purpose": "the project has a library of its kind",
    "same job": "the project has a library for its job",
    "file for its job": "a file's name suggests that the code does its job",
    "indirect host": "the project does not declare its host",
    "add-on for an old stack": "its host may be too old for it",
}


class Doubt(NamedTuple):
    chance: float
    cause: str | None


class Doubts:
    def __init__(self, stack: Stack, code: Codebase) -> None:
        self._stack, self._code = stack, code

    def about(self, entry: Library) -> Doubt:
        weights = _weights()
        odds = {name: weights["signs"].get(name, 0) * value for name, value in self.signs(entry).items()}
        odds[OWN_RECORD] = weights[entry.ecosystem].get(entry.name, 0)
        cause = max((name for name in odds if name in _SAID), key=odds.__getitem__)
        return Doubt(1 / (1 + math.exp(-sum(odds.values()))), _SAID[cause] if odds[cause] > 0 else None)

    def signs(self, entry: Library) -> dict[str, float]:
        """Each is scaled to about one."""
        return {
            "any": 1,
            entry.ecosystem: 1,
            **self._of_project,
            **_of_library(entry),
            **self._of_both(entry),
        }

    def _of_both(self, entry: Library) -> dict[str, float]:
        stack, purpose, words = self._stack, entry.purpose, set(own_words(entry.name))
        replaced = stack.succeeded_by.get(entry.name, ())
        alike = stack.serving.get(purpose.name, ()) if purpose else ()
        is_served = any(each.name not in replaced for each in alike)
        return {
            "successor": bool(replaced),
            "installed": entry.name in stack.locked,
            "required": any(entry.name in each.requires for each in stack.entries.values()),
            "wrapped": bool(words) and any(map(words.issubset, self._names)),
            "same purpose": is_served,
            "same job": bool(is_served and purpose and not purpose.is_broad),
            "file for its job": bool(purpose and self._code.path_words.intersection(words_of(purpose.name))),
            "indirect host": any(stack.used.isdisjoint(stack.hosts.matching(each)) for each in needs(entry)),
            "add-on for an old stack": bool(needs(entry)) * self._datedness,
        }

    @cached_property
    def _of_project(self) -> dict[str, float]:
        stack = self._stack
        explained = sum(each.purpose is not None for each in stack.entries.values())
        return {
            "libraries of unknown purpose": 5 * (1 - explained / max(len(stack.used), 1)),
            "part of a repository": len(set(stack.elsewhere) - stack.used) > thresholds.HANDFUL,
            "has a lock file": bool(stack.locked),
        }

    @cached_property
    def _datedness(self) -> float:
        retired = sum(each.retirement is not None for each in self._stack.entries.values())
        return 6 * retired / (len(self._stack.used) + thresholds.HANDFUL)

    @cached_property
    def _names(self) -> list[set[str]]:
        """The words of each library's name. A fork often adds a number to it."""
        return [{*own_words(name), *own_words(name.rstrip(digits))} for name in self._stack.used]


def _of_library(entry: Library) -> dict[str, float]:
    return {
        "applications": math.log1p(entry.applications) / 2,
        "known rivals": math.log1p(len(entry.unless)),
        "tool": is_tool(entry),
        "for tests": bool(entry.purpose and entry.purpose.is_test),
    }


@cache
def _weights() -> dict[str, dict[str, float]]:
    """Log odds: of each sign, and under an ecosystem's name, of each library."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
