"""Advice that a developer would act on: filters, reasons, alternatives and the bundled starters."""

from collections.abc import Iterable

from nextlib.advice.advisor import Advisor
from nextlib.advice.results import Advice, Alternative, Alternatives, Suggestion, results_json

__all__ = [
    "Advice",
    "Advisor",
    "Alternative",
    "Alternatives",
    "Suggestion",
    "alternatives",
    "recommend",
    "results_json",
]

_STARTERS_ALONE = Advisor()


def recommend(
    libraries: Iterable[str],
    ecosystem: str | None = None,
    k: int = 10,
    novelty: float = 0.0,
    *,
    unfiltered: bool = False,
    ignore: Iterable[str] = (),
) -> Advice:
    """What a project with these libraries should look at next, from the bundled starters."""
    return _STARTERS_ALONE.recommend(libraries, ecosystem, k, novelty, unfiltered=unfiltered, ignore=ignore)


def alternatives(library: str, ecosystem: str | None = None, k: int = 10) -> Alternatives:
    """Libraries that do the same job, from the bundled tables and starters."""
    return _STARTERS_ALONE.alternatives(library, ecosystem, k)
