"""The candidates that an application's own code calls for."""

from collections.abc import Iterator, Sequence

from nextlib.ranking import thresholds
from nextlib.ranking.code.codebase import Codebase
from nextlib.ranking.rules import judge
from nextlib.ranking.source import Candidate, Sign
from nextlib.ranking.stack import Stack
from nextlib.ranking.switches import replaced_by


def with_offers(ranking: Sequence[Candidate], stack: Stack, code: Codebase, k: int) -> list[Candidate]:
    """They go first, so that a list of k holds them, and their rivals give way."""
    if not (room := int(k * thresholds.CODE_SHARE)):
        return list(ranking)
    offers = _Offers(ranking, stack, code)
    found: dict[str, Candidate] = {}
    for offer in (*offers.undeclared(), *offers.chores()):
        found.setdefault(offer.library, offer)
    best = sorted(found.values(), key=lambda each: -(each.chance or 0))[:room]
    names, score = {each.library for each in best}, ranking[0].score if ranking else 0.0
    return [*(each._replace(score=score) for each in best), *(c for c in ranking if c.library not in names)]


class _Offers:
    def __init__(self, ranking: Sequence[Candidate], stack: Stack, code: Codebase) -> None:
        self._ranked = {each.library: each for each in ranking}
        self._stack, self._code = stack, code

    def undeclared(self) -> Iterator[Candidate]:
        """Only well-used names: a module that a build writes may have the name of anyone's package."""
        for name, spot in self._code.missing.items():
            entry = self._stack.knowledge.get(name)
            is_known = (
                entry and entry.applications >= thresholds.FEWEST_OF_AN_IMPORT and not entry.is_plumbing
            )
            if is_known and not self._is_installed_as_an_edition(name):
                sign = Sign(f"your code imports it at {spot}, but no manifest asks for it", str(spot))
                yield from self._offer(name, sign, thresholds.IMPORT_CHANCE)

    def _is_installed_as_an_edition(self, name: str) -> bool:
        """As `psycopg2` is by `psycopg2-binary`."""
        installed = self._stack.locked if self._stack.can_use_indirect else ()
        return name not in installed and any(each.startswith(f"{name}-") for each in installed)

    def chores(self) -> Iterator[Candidate]:
        for chore in self._code.chores:
            is_open = chore.library not in self._stack.used and chore.applies(self._stack.present)
            if is_open and (sign := self._code.shows(chore)):
                yield from self._offer(chore.library, sign, thresholds.CHORE_CHANCE)

    def _offer(self, name: str, sign: Sign, gain: float) -> Iterator[Candidate]:
        """A replacement has a better reason already."""
        ranked = self._ranked.get(name) or Candidate(name, 0.0, "starter")
        offer = ranked._replace(chance=(ranked.chance or 0) + gain, sign=sign)
        entry = self._stack.knowledge.get(name)
        if entry and not (replaced_by(offer, self._stack) or judge(offer, entry, self._stack)):
            yield offer
