"""Rows that are not worth a look, in a repository whose source shows it to be grown and whole."""

from collections.abc import Sequence

from nextlib.catalogue import Library
from nextlib.ranking import thresholds
from nextlib.ranking.list_rules import ListRule
from nextlib.ranking.source import Candidate
from nextlib.ranking.stack import Stack
from nextlib.ranking.switches import replaced_by


def sparing_rules(stack: Stack, k: int, novelty: float) -> tuple[ListRule, ...]:
    """A list without its source may be unfinished, and whoever asks for many rows or niche ones gets them."""
    is_grown = stack.repository_size >= thresholds.GROWN
    if stack.code is None or not is_grown or novelty or k > thresholds.SHORT_LIST:
        return ()
    from nextlib.ranking.code.doubts import Doubts

    doubts = Doubts(stack, stack.code)

    def long_shot(
        candidate: Candidate, entry: Library, above: Sequence[Library], stack: Stack, k: int
    ) -> str | None:
        if candidate.chance is None:
            return None
        has_a_reason = candidate.sign or replaced_by(candidate, stack)
        if not has_a_reason and candidate.chance < thresholds.LEAST_CHANCE:
            return "hardly any such project adopts it; a larger -k lists it"
        doubt = doubts.about(entry)
        if doubt.chance <= max(candidate.chance, thresholds.BEARABLE_DOUBT if has_a_reason else 0):
            return None
        cause = f", as {doubt.cause}" if doubt.cause else ""
        return f"it is likelier to be wrong here than to be adopted{cause}; a larger -k lists it"

    return (long_shot,)
