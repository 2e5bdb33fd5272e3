"""Usage lags behind a new major line, but whoever starts on a library today should start on that."""

from collections.abc import Iterable, Iterator

from nextlib.ranking import thresholds
from nextlib.ranking.merit import is_old_line
from nextlib.ranking.rules import judge
from nextlib.ranking.source import Candidate
from nextlib.ranking.stack import Stack


def with_new_lines(ranking: Iterable[Candidate], stack: Stack) -> Iterator[Candidate]:
    """Each goes just before its old line. This is lazy, as few of the candidates are ever looked up."""
    seen = set()
    for candidate in ranking:
        for each in filter(None, (_new_line(candidate, stack), candidate)):
            if each.library not in seen:
                seen.add(each.library)
                yield each


def _new_line(candidate: Candidate, stack: Stack) -> Candidate | None:
    is_by_usage = candidate.source == "starter" and not candidate.sign  # code calls for just that line
    old = stack.knowledge.get(candidate.library) if is_by_usage else None
    if not (old and old.retirement and is_old_line(old)) or old.name in stack.replaced:
        return None
    new = stack.knowledge.get(old.retirement.successor or "")
    if new is None or new.adopted < thresholds.NEW_LINE_LEAD * max(old.adopted, 1):
        return None
    newer = candidate._replace(library=new.name, in_place_of=old.name)
    return None if judge(candidate, old, stack) or judge(newer, new, stack) else newer
