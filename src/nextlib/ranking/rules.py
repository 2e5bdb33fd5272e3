"""The rules that keep a candidate out of a list. Each gives its reason, or None to let it pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from nextlib.catalogue import Library
from nextlib.catalogue.library import STATES, SUPERSEDED
from nextlib.ranking import thresholds
from nextlib.ranking.relations import are_rivals, is_driver, is_tool, needs, shape_of
from nextlib.ranking.roster import written
from nextlib.ranking.source import Candidate
from nextlib.ranking.stack import Stack

Rule = Callable[[Candidate, Library, Stack], str | None]


@dataclass(frozen=True)
class Drop:
    rule: str
    reason: str


def in_use(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if entry.name in stack.used:
        return "the project uses it already"
    if file := stack.implied.get(entry.name):
        return f"the project uses it already, as {file} shows"
    return "the repository has it already" if entry.name in stack.elsewhere else None


def policy(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    return stack.knowledge.objection(entry.name)


def not_preferred(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    for old in stack.knowledge.many(candidate.switch.libraries if candidate.switch else ()).values():
        if old.purpose and old.name in stack.knowledge.preferred(old.purpose.name):
            return f"your policy prefers {old.name} for {old.purpose.name}"
    if entry.purpose is None or not (names := stack.knowledge.preferred(entry.purpose.name)):
        return None
    choices = stack.knowledge.many(names).values()
    if entry.name in names or (choices and not any(are_rivals(entry, choice) for choice in choices)):
        return None
    return f"your policy prefers {' or '.join(names)} for {entry.purpose.name}"


def unvouched(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    is_teams = candidate.source == "model" or (
        candidate.in_place_of and stack.knowledge.is_in_house(entry.name)
    )
    if is_teams or stack.knowledge.is_public(entry.name):
        return None
    if stack.knowledge.is_in_house(entry.name):
        return "an in-house library has this name"
    return "the catalogue does not vouch for this name"


def retired(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    verdict = stack.knowledge.retirement(entry.name)
    # That a library is dated is an opinion, which a team's own habits overrule.
    if verdict and (verdict.is_final or (verdict.kind == SUPERSEDED and candidate.source == "starter")):
        return verdict.sentence().rstrip(".")
    heir = next((name for name in verdict.successors if name in stack.used), None) if verdict else None
    other = stack.incumbents.other_major(entry)
    return f"the project has its successor, {heir}" if heir else other and f"the project has it as {other}"


def brought(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if entry.name in stack.replaced and not (stack.can_use_indirect or is_tool(entry)):
        return None  # code can use only what is declared
    bringer = stack.brought.get(entry.name) or stack.incumbents.fuller(entry)
    # A retired library often wraps its successor, which must be declared for it to go.
    if entry.name in stack.replaced and bringer in (old := {*chain(*stack.succeeded_by.values())}):
        bringer = stack.without(old).brought.get(entry.name)
    elif not bringer and stack.can_use_indirect and entry.name in stack.locked:
        return "the lock file installs it already"
    return bringer and f"{bringer} brings it already"


def plumbing(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    is_likely = (candidate.chance or 0) >= thresholds.PLUMBING_CHANCE or entry.name in stack.replaced
    is_likely = is_likely or candidate.sign is not None
    return "it is plumbing, which nobody adds on advice" if entry.is_plumbing and not is_likely else None


def rival(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if candidate.switch and (candidate.chance or 0) < thresholds.SWITCH_CHANCE:
        return f"the project has {candidate.switch.libraries[0]} for that job, and few like it switch"
    if entry.name in stack.replaced:
        heir = stack.incumbents.other_heir(entry)
        return heir and f"the project has {heir} already to take the place of {stack.replaced[entry.name]}"
    # That two libraries of different purposes are rivals is an opinion, which a team's habits overrule.
    if candidate.source == "starter" and (beside := stack.incumbents.labelled_rival(entry)):
        return f"with {beside}, the project has no need of it"
    if entry.purpose is None:
        return None
    if other := stack.incumbents.rival(entry):
        return f"the project has {other.name} for {entry.purpose.name}"
    if candidate.source == "starter" and (likely := stack.incumbents.likely_rival(entry)):
        return f"the project has {likely}, which by its name is for {entry.purpose.name}"
    if candidate.source == "starter" and (driver := stack.incumbents.other_database(entry)):
        return f"the project has {driver}, for another database"
    if part := stack.incumbents.part(entry):
        return f"the project takes only the parts that it needs, such as {part}"
    if other := stack.incumbents.rival_elsewhere(entry):
        return f"the repository has {other.name} for {entry.purpose.name}"
    settler = stack.covered.get(entry.purpose.name)
    if settler and entry.part_of != settler:
        return f"with {settler}, the project needs nothing for {entry.purpose.name}"
    return None


def no_host(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if host := stack.missing_host(entry) or stack.other_line(entry):
        return f"it is for use with {host}, which the project lacks"
    if entry.name in stack.replaced or candidate.source == "model":
        return None
    verdict = stack.retired_host(entry)
    return f"it is for use with {verdict.library}, which {STATES[verdict.kind]}" if verdict else None


def foundation(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if not (stack.is_grown and shape_of(entry)) or needs(entry) or candidate.source == "model":
        return None
    is_awaited = entry.name in stack.replaced or stack.is_built_for(entry)
    return None if is_awaited else "a project is built around such a library, and this one grew without it"


def no_call(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if candidate.source == "model":
        return None
    if (stack.is_grown or stack.code) and stack.is_for_docs(entry):
        return "it is for the documentation, not the product"
    if entry.name in stack.replaced or candidate.sign:
        return None
    # A young program may yet want any feature, but its framework shows already which tools are of use.
    is_open = stack.has_shape and not is_tool(entry) and not stack.is_grown
    if not is_open and stack.used and stack.lacks_signs(entry):
        return f"nothing in the project calls for it, as {written(entry.signs)} would"
    return None


def platform(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    return (
        None if stack.suits_platform(entry) else f"it is for another platform: {', '.join(entry.platforms)}"
    )


def tooling(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    is_tied = entry.name in stack.replaced or candidate.source == "model"
    return "this ecosystem only helps to build the product" if stack.is_tooling and not is_tied else None


def in_code(candidate: Candidate, entry: Library, stack: Stack) -> str | None:
    if stack.code is None:
        return None
    from nextlib.ranking.code.objections import objection

    return objection(candidate, entry, stack, stack.code)


RULES: tuple[Rule, ...] = (
    in_use,
    policy,
    retired,
    unvouched,
    not_preferred,
    brought,
    plumbing,
    rival,
    no_host,
    foundation,
    no_call,
    platform,
    tooling,
    in_code,
)
_YIELDING: tuple[Rule, ...] = (brought, rival)
"""These give way to what nearly all applications do."""


def judge(candidate: Candidate, entry: Library, stack: Stack, rules: Sequence[Rule] = RULES) -> Drop | None:
    """The first rule that objects to the candidate, whatever else the list holds."""
    if candidate.switch:
        stack = stack.without(candidate.switch.libraries)
    drop = _first_objection(candidate, entry, stack, rules)
    if drop and drop.rule in (rule.__name__ for rule in _YIELDING) and _is_customary(candidate, entry, stack):
        # A second stack is dear, so the other rules go first.
        firm = [rule for rule in rules if rule not in _YIELDING]
        if not _first_objection(candidate, entry, stack, firm):
            return _first_objection(candidate, entry, stack.without(candidate.beside), _YIELDING)
    return drop


def _first_objection(
    candidate: Candidate, entry: Library, stack: Stack, rules: Sequence[Rule]
) -> Drop | None:
    for rule in rules:
        if why := rule(candidate, entry, stack):
            return Drop(rule.__name__, why)
    return None


def _is_customary(candidate: Candidate, entry: Library, stack: Stack) -> bool:
    """Usage overrules the labels, unless a grown project's code shows that it does without.

    Projects pile up true rivals too, so a shared purpose stands.
    """
    if not candidate.beside or (stack.has_grown_code and not candidate.sign):
        return False
    others = stack.knowledge.many(candidate.beside).values()
    return not any(are_rivals(entry, each) or (is_driver(entry) and is_driver(each)) for each in others)
