"""Libraries in good health that applications are leaving, in numbers and one way, for a rival."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nextlib.catalogue import Library
from nextlib.catalogue.library import Move
from nextlib.ranking import thresholds
from nextlib.ranking.relations import are_rivals, is_framework
from nextlib.ranking.source import Candidate, Switch
from nextlib.ranking.stack import Stack


def with_switches(ranking: Sequence[Candidate], stack: Stack) -> list[Candidate]:
    """Mark each candidate that would take the place of some of the project's libraries."""
    routes = defaultdict(list)
    for old in stack.in_use.values():
        for move in _ways_out(old, stack):
            routes[move.library].append((old.name, move))
    switches = {name: _switch(ways) for name, ways in routes.items() if name not in stack.replaced}
    return [
        each._replace(switch=switches[each.library]) if each.library in switches else each for each in ranking
    ]


def replaced_by(candidate: Candidate, stack: Stack) -> tuple[str, ...]:
    """The project's libraries that would go if it came, by a switch or by succession."""
    if candidate.switch:
        return candidate.switch.libraries
    return tuple(stack.succeeded_by.get(candidate.library, ()))


def _switch(ways: Sequence[tuple[str, Move]]) -> Switch:
    ways = sorted(ways, key=lambda way: (-way[1].count, way[0]))
    return Switch(tuple(name for name, _ in ways), ways[0][1].count, ways[0][1].of)


def _ways_out(old: Library, stack: Stack) -> Iterator[Move]:
    """To leave a framework is to rewrite, and a library with a verdict has its successors."""
    if not (old.moves and old.purpose) or old.retirement or is_framework(old):
        return
    least = max(thresholds.FEWEST_SWITCHES, thresholds.SWITCHED_SHARE * old.held)
    for move in old.moves:
        is_trodden = move.source == "applications" and move.count >= least
        if not is_trodden or move.count < thresholds.DESTINATION_SHARE * move.of:
            continue
        new = stack.knowledge.get(move.library)
        if not new or not (are_rivals(new, old) or old.purpose.name in new.covers):
            continue
        back = sum(each.count for each in new.moves if (each.library, each.source) == (old.name, move.source))
        if move.count >= thresholds.ONE_WAY * back:
            yield move
