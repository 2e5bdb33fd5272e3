"""A library that applications are leaving, and for an alternative."""

from collections.abc import Iterator

from nextlib.advice.check.interchangeable import DICTATED
from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.subject import Subject
from nextlib.catalogue import Library
from nextlib.catalogue.library import NEW_LINE
from nextlib.ranking import thresholds
from nextlib.usage.reason import lower_bound

MOST_DESTINATIONS = 2


def faults(subject: Subject) -> Iterator[Fault]:
    for name, entry in subject.entries.items():
        # A verdict's own rule may have found that the project is right to keep the library.
        is_judged = entry.retirement and entry.retirement.kind != NEW_LINE
        if is_judged or not _is_a_choice(entry) or not _is_being_left(entry) or subject.is_preferred(name):
            continue
        moves = {
            move.library: move
            for move in entry.moves
            if move.source == "applications"
            and move.count >= max(thresholds.FEWEST_MOVES, thresholds.DESTINATION_SHARE * move.of)
        }
        others = subject.knowledge.many(moves)
        swaps = (each for each in moves if each in others and _is_a_swap(entry, others[each]))
        if instead := subject.heirs.fitting(swaps)[:MOST_DESTINATIONS]:
            went = " and ".join(f"{moves[each].count} took {each}" for each in instead)
            message = (
                f"{entry.dropped} of {entry.held} public applications with {name} dropped it in three years. "
                f"Of the {moves[instead[0]].of} that ever left it, {went}."
            )
            chosen = (use for use in subject.published(name) if not subject.is_a_pin(use))
            yield from (Fault(use, message, instead) for use in chosen)


def _is_a_choice(entry: Library) -> bool:
    """A part, or an add-on's old line, goes when its whole or its host is upgraded, and cannot go sooner."""
    follows_another = entry.part_of or (entry.hosts and entry.retirement)
    return not (entry.is_plumbing or follows_another or entry.name.startswith(DICTATED))


def _is_a_swap(old: Library, new: Library) -> bool:
    """Who took another host's add-on changed hosts, and who took a wrapper kept the library."""
    return not new.retirement and set(new.hosts) == set(old.hosts) and old.name not in new.requires


def _is_being_left(entry: Library) -> bool:
    return (
        entry.dropped >= max(thresholds.FEWEST_DROPS, thresholds.DROPS_PER_ADOPTION * entry.adopted)
        and lower_bound(entry.dropped, entry.held, thresholds.DROP_DEVIATIONS) >= thresholds.DROPPED_SHARE
    )


RULE = Rule("being-dropped", "warning", "Applications are leaving the library", faults)
