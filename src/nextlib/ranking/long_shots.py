"""Rows that are not worth a look, in a repository whose source shows it to be grown and whole."""

from collections.abc import Sequence

from nextlib.catalogue import Library
from nextlib.ranking import thresholds
from nextlib.ranking.list_rules import ListRule
from nextlib.ranking.source import Candidate
from nextlib.ranking.stack import Stack


def is_strict(stack: Stack, k: int, novelty: float) -> bool:
    """A list without its source may be unfinished, and whoever asks for many rows or niche ones gets them."""
    is_grown = max(stack.size, stack.whole) >= thresholds.GROWN
    return stack.code is not None and is_grown and not novelty and k <= thresholds.SHORT_LIST


def is_a_long_shot(candidate: Candidate, stack: Stack) -> bool:
    chance = candidate.chance
    return chance is not None and chance < thresholds.LEAST_CHANCE and not _has_a_reason(candidate, stack)


def doubting_rules(stack: Stack) -> tuple[ListRule, ...]:
    if stack.code is None:
        return ()
    from nextlib.ranking.code.doubts import Doubts

    doubts = Doubts(stack, stack.code)

    def doubtful(
        candidate: Candidate, entry: Library, above: Sequence[Library], stack: Stack, k: int
    ) -> str | None:
        # A long shot keeps its place until the list is cut, or all that follow it would be judged too.
        if candidate.chance is None or is_a_long_shot(candidate, stack):
            return None
        doubt = doubts.about(entry)
        if doubt.chance <= max(candidate.chance, thresholds.BEARABLE_DOUBT * _has_a_reason(candidate, stack)):
            return None
        cause = f", as {doubt.cause}" if doubt.cause else ""
        return f"it is likelier to be wrong here than to be adopted{cause}; a larger -k lists it"

    return (doubtful,)


def _has_a_reason(candidate: Candidate, stack: Stack) -> bool:
    return candidate.sign is not None or candidate.library in stack.replaced
