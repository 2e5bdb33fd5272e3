"""What could stand in for a library. This needs no NumPy, so that a card can list the first few."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nextlib.advice.choices import fit_in_place_of
from nextlib.advice.situation import Situation
from nextlib.catalogue import Library, Move
from nextlib.ecosystems import group_of
from nextlib.ranking import thresholds
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.likeness import (
    bare_name,
    hosts_of,
    is_a_namesake,
    is_a_piece,
    is_counterpart,
    jobs_of,
    likeness,
    neighbours,
    overlap,
    own_name,
    shared_jobs,
)
from nextlib.ranking.merit import Fit, is_current
from nextlib.ranking.precedents import Precedents, heirs_of, todays_name
from nextlib.ranking.relations import has_a_job, is_framework, major_line


@dataclass(frozen=True)
class Substitute:
    entry: Library
    source: str
    why: str
    moves: tuple[Move, ...] = ()


def substitutes(name: str, situation: Situation) -> dict[str, Substitute]:
    """Best first."""
    knowledge = situation.knowledge
    old = knowledge.get(name) or knowledge.blank(name)
    return substitutes_for(old, situation, fit_in_place_of(old, situation))


def substitutes_for(old: Library, situation: Situation, fit: Fit) -> dict[str, Substitute]:
    knowledge = situation.knowledge
    found: dict[str, Substitute] = {}
    moves = _moves_by_target(old, knowledge)
    for each in (*_decided(old, knowledge), *candidates(old, knowledge), *_inferred(old, situation)):
        if (name := each.entry.name) not in found and can_replace(old, each.entry, fit):
            found[name] = replace(each, moves=moves[name]) if name in moves else each
    precedents = Precedents(old, knowledge)
    signs = {name: likeness(old, each.entry) | precedents.signs(each.entry) for name, each in found.items()}

    def place(each: Substitute) -> tuple[int, float]:
        if each.source == "policy":
            return 0, 0
        if each.source == "successor":
            return 2, -sum(move.count for move in each.moves)
        return 3 if knowledge.is_public(each.entry.name) else 1, -_worth(each, signs[each.entry.name], fit)

    best_first = _without_old_lines(old, sorted(found.values(), key=place))
    return {each.entry.name: each for each in _varied(old, list(best_first), signs)}


def _is_called_for(each: Substitute) -> bool:
    return each.source in ("policy", "successor") or bool(each.moves)


def _without_old_lines(old: Library, best_first: Sequence[Substitute]) -> Iterator[Substitute]:
    """Of a library's major lines, the best and the latest are enough, and none before the one in use."""
    latest = dict(sorted(major_line(each.entry) for each in best_first))
    own_line, own_major = major_line(old)
    seen = set()
    for each in best_first:
        line, major = major_line(each.entry)
        is_behind = line == own_line and major < own_major
        if _is_called_for(each) or (not is_behind and (line not in seen or major == latest[line])):
            seen.add(line)
            yield each


def _varied(
    old: Library, best_first: Sequence[Substitute], signs: Mapping[str, Mapping[str, float]]
) -> Iterator[Substitute]:
    """More modules of one product tell nothing new, unless something points to them. Nor does plumbing."""
    rows = Counter(each.entry.name for each in best_first if not each.entry.part_of)
    plumbing = 0
    for each in best_first:
        new, whole = each.entry, each.entry.part_of
        takers = signs[new.name]["its modules' users went"] + signs[new.name]["its rivals' users went"]
        is_pointed_to = takers >= thresholds.WELL_TRODDEN or is_counterpart(old, new)
        is_surplus = whole and rows[whole] >= (thresholds.MOST_MODULES if is_pointed_to else 1)
        is_filler = new.is_plumbing and not old.is_plumbing and plumbing >= thresholds.MOST_PLUMBING
        if _is_called_for(each) or not (is_surplus or is_filler):
            rows.update([whole] if whole else [])
            plumbing += new.is_plumbing
            yield each


def _moves_by_target(old: Library, knowledge: Knowledge) -> dict[str, tuple[Move, ...]]:
    """Those who took a library under an earlier name took it too."""
    found: dict[str, tuple[Move, ...]] = {}
    for move in old.moves:
        for name in {move.library, todays_name(move.library, knowledge)}:
            found[name] = (*found.get(name, ()), move)
    return found


def can_replace(old: Library, new: Library, fit: Fit) -> bool:
    """An add-on for another stack may still replace one for that same stack."""
    is_foreign = fit.is_foreign(new) and not (fit.is_foreign(old) and hosts_of(old) == hosts_of(new))
    is_allowed = is_current(new) and not fit.stack.knowledge.objection(new.name)
    return (
        new.name != old.name
        and is_allowed
        and not is_foreign
        and not _wraps_a_dated_one(new, fit.stack.knowledge)
    )


def _wraps_a_dated_one(entry: Library, knowledge: Knowledge) -> bool:
    """django-bleach is no way off bleach, and nor is a module of bleach."""
    bases = filter(None, (*hosts_of(entry), *entry.requires, entry.part_of))
    return any(
        base.retirement
        and not is_current(base)
        and base.purpose == entry.purpose
        and entry.name not in base.retirement.successors
        for base in knowledge.many(bases if entry.purpose else ()).values()
    )


def candidates(old: Library, knowledge: Knowledge) -> Iterator[Substitute]:
    """Those of its purpose, those that its users went to, its forks, and those of a purpose close by."""
    twins = list(_twins(old, knowledge))
    # An old library is often left unlabelled, and its successor or its new home shows what it was for.
    homes = [each for each in twins if own_name(each) == own_name(old) and old.ecosystem == "maven"]
    for model in [old] if has_a_job(old) else [old, *heirs_of(old, knowledge), *homes[:1]]:
        for job in jobs_of(model):
            for new in _serving(job, knowledge, thresholds.MEMBERS):
                if job in shared_jobs(model, new) and not is_a_piece(model, new):
                    kind = "same purpose" if model.purpose == new.purpose else "shared purpose"
                    yield Substitute(new, "table", f"{kind}: {job}")
    for new in knowledge.many(todays_name(move.library, knowledge) for move in old.moves).values():
        if new.name not in old.requires and not is_a_piece(old, new):
            yield Substitute(new, "moves", "")
    for new in twins:
        yield Substitute(new, "description", "named and described alike")
    for job in neighbours(old.purpose.name) if old.purpose else ():
        for new in _serving(job, knowledge, thresholds.NEIGHBOURS):
            if new.purpose and new.purpose.name == job and not is_a_piece(old, new):
                yield Substitute(new, "table", f"a purpose close by: {job}")


def _serving(job: str, knowledge: Knowledge, limit: int) -> list[Library]:
    ours = knowledge.many(knowledge.in_house_libraries).values()
    public = knowledge.catalogue.with_purpose(job, limit)
    return [
        *(each for each in ours if knowledge.is_in_house(each.name) and job in jobs_of(each)),
        *(with_its_host(each, knowledge) for each in public if not knowledge.is_in_house(each.name)),
    ]


def with_its_host(entry: Library, knowledge: Knowledge) -> Library:
    """Nobody has marked an unlabelled add-on, but tornado-cors says what it is for."""
    host = knowledge.get(group_of(entry.name)) if entry.is_inferred and not entry.hosts else None
    if host and host.name != entry.name and is_framework(host):
        return replace(entry, hosts=((host.name,),))
    return entry


def _twins(old: Library, knowledge: Knowledge) -> Iterator[Library]:
    """Forks, ports and new homes, which the labels may not know."""
    if knowledge.status(old.name) in ("private", "malicious"):
        return
    bare = bare_name(old)
    words = [
        *own_name(old),
        bare,
        f"py{bare}",
        f"{bare}2",
        f"{bare}3",
        *(f"{word}2" for word in own_name(old)),
    ]
    for new, _ in knowledge.catalogue.search(words, thresholds.SEARCH_HITS, favour=thresholds.SEARCH_FAVOUR):
        is_used = new.standing >= max(thresholds.LITTLE_USED, old.standing - thresholds.TWIN_LAG)
        if is_used and _are_twins(old, new):
            is_layered = is_a_piece(old, new) or old.name in new.requires
            if not is_layered and not knowledge.is_in_house(new.name):
                yield new


def _are_twins(old: Library, new: Library) -> bool:
    if has_a_job(old) and has_a_job(new):
        return False
    if is_a_namesake(old, new):
        return True
    if old.purpose and new.purpose and old.purpose != new.purpose:
        return False
    shared = min(overlap(own_name(old), own_name(new)), overlap(old.terms, new.terms))
    is_described_alike = shared >= thresholds.TWIN_OVERLAP and group_of(old.name) != group_of(new.name)
    return is_described_alike or _is_shortened(old, new)


def _is_shortened(old: Library, new: Library) -> bool:
    """A library that has moved up out of a sub-project installs its new self, under a shorter name."""
    before, after = own_name(old), own_name(new)
    keeps_its_ends = len(before) > len(after) > 1 and (before[0], before[-1]) == (after[0], after[-1])
    return keeps_its_ends and set(after) < set(before) and (new.name in old.requires or not old.requires)


def _decided(old: Library, knowledge: Knowledge) -> Iterator[Substitute]:
    verdict = knowledge.retirement(old.name)
    preferred = knowledge.preferred(old.purpose.name) if old.purpose else []
    for names, source, why in (
        (knowledge.ban_replacements(old.name), "policy", "your policy names it as the replacement"),
        (preferred, "policy", "your policy prefers it"),
        (verdict.successors if verdict else (), "successor", f"a current replacement for {old.name}"),
    ):
        for name in names:
            if knowledge.status(name) != "malicious":
                yield Substitute(knowledge.get(name) or knowledge.blank(name), source, why)


def _inferred(old: Library, situation: Situation) -> Iterator[Substitute]:
    """Counts alone are all that there is to go on for most in-house libraries, and too little elsewhere."""
    knowledge = situation.knowledge
    for name, pair in situation.team.rivals(old.name) if situation.team else ():
        if not knowledge.is_public(old.name) or not knowledge.is_public(name):
            why = f"similar company; {pair.together:,} projects have both"
            yield Substitute(knowledge.get(name) or knowledge.blank(name), "inferred", why)


def _worth(each: Substitute, signs: Mapping[str, float], fit: Fit) -> float:
    moved = sum(move.count for move in each.moves)
    return (
        thresholds.weighed(signs, thresholds.LIKENESS_WEIGHTS)
        + thresholds.MOVE_WEIGHT * math.log1p(max(moved - thresholds.CHANCE_MOVES, 0))
        + thresholds.FIT_WEIGHT
        * (0 if signs["same host"] and not fit.host(each.entry) else fit.suitability(each.entry))
        - thresholds.PLUMBING_DOUBT * signs["plumbing"]
    )
