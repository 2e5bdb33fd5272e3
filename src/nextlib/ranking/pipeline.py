"""From the sources' candidates to one list, with a record of each that a rule dropped."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from nextlib.catalogue import Library
from nextlib.ranking import thresholds
from nextlib.ranking.list_rules import LIST_RULES, ListRule
from nextlib.ranking.long_shots import sparing_rules
from nextlib.ranking.new_lines import with_new_lines
from nextlib.ranking.relations import is_tool
from nextlib.ranking.rules import RULES, Drop, Rule, in_use, judge, policy
from nextlib.ranking.source import Candidate, Evidence, Source
from nextlib.ranking.stack import Stack
from nextlib.ranking.switches import replaced_by, with_switches


@dataclass(frozen=True)
class Pick:
    candidate: Candidate
    evidence: Evidence
    replaces: tuple[str, ...] = ()

    @property
    def is_strong(self) -> bool:
        chance = self.candidate.chance
        is_firm = self.evidence.is_firm or bool(self.candidate.sign or self.candidate.switch)
        return is_firm and (chance is None or chance >= thresholds.STRONG_CHANCE)


@dataclass(frozen=True)
class Shortlist:
    picks: list[Pick]
    candidates: list[Candidate]
    """All that the sources proposed, best first."""
    drops: dict[str, Drop]


def shortlist(
    sources: Sequence[Source], stack: Stack, k: int, novelty: float, without: Collection[str] = ()
) -> Shortlist:
    """The first k candidates that pass every rule."""
    queries = {source: _query(source, stack) for source in sources}
    known = {source: sum(name in source for name in query) for source, query in queries.items()}
    # Mere popularity is no match for a source that knows something of the project.
    speaking = [source for source in sources if known[source] or not any(known.values())]
    rankings = [
        _with_stand_ins(_proposed(source, queries[source], stack, k, novelty), stack) for source in speaking
    ]
    candidates = fused(rankings, [known[source] for source in speaking])
    offered = (each for each in with_new_lines(candidates, stack) if each.library not in without)
    chosen, drops = _select(offered, stack, k, RULES, (*LIST_RULES, *sparing_rules(stack, k, novelty)))
    return Shortlist(_with_evidence(chosen, speaking, stack), candidates, drops)


def unfiltered(
    sources: Sequence[Source], stack: Stack, k: int, novelty: float, without: Collection[str] = ()
) -> Shortlist:
    """The first source's own ranking, less only what the project has or its policy rules out."""
    source = sources[0]
    depth = k + len(stack.elsewhere) + thresholds.FEWEST_CANDIDATES
    ranking = getattr(source, "ranking", source.candidates)(_query(source, stack), depth, novelty)
    chosen, drops = _select(ranking, stack, k, (in_use, policy), ())
    return Shortlist(_with_evidence(chosen, [source], stack), ranking, drops)


def _proposed(source: Source, query: Sequence[str], stack: Stack, k: int, novelty: float) -> list[Candidate]:
    depth = max(thresholds.FEWEST_CANDIDATES, thresholds.CANDIDATES_PER_ROW * k)
    ranking = source.candidates(query, depth, novelty, stack.repository_size)
    if source.info.name != "starter":
        return ranking
    ranking = with_switches(ranking, stack)
    if stack.code is None:
        return ranking
    from nextlib.ranking.code.offers import with_offers

    return with_offers(ranking, stack, stack.code, k)


def _query(source: Source, stack: Stack) -> list[str]:
    """A public source is not told of in-house names, which may be those of public libraries too."""
    is_ours = source.info.name == "model"
    return sorted(name for name in stack.used if is_ours or not stack.knowledge.is_in_house(name))


def _with_evidence(chosen: Sequence[Candidate], sources: Sequence[Source], stack: Stack) -> list[Pick]:
    evidence: dict[Candidate, Evidence] = {}
    for source in sources:
        name = source.info.name
        if ours := [each for each in chosen if each.source == name]:
            counted = [each.in_place_of or each.library for each in ours]
            evidence |= zip(ours, source.evidence(_query(source, stack), counted), strict=True)
    for each in chosen:
        if evidence[each].is_firm and _is_untouched(each, stack):
            evidence[each] = replace(evidence[each], is_firm=False)
    return [Pick(each, evidence[each], replaced_by(each, stack)) for each in chosen]


def _is_untouched(candidate: Candidate, stack: Stack) -> bool:
    """A count is no firm reason for a feature on which a grown project's code has not a word."""
    entry = stack.knowledge.get(candidate.library)
    if not (stack.code and stack.is_grown and entry) or candidate.source == "model":
        return False
    return not (is_tool(entry) or entry.name in stack.replaced or stack.code.touches_on(entry.name))


def fused(rankings: Sequence[list[Candidate]], known: Sequence[int]) -> list[Candidate]:
    """Reciprocal rank fusion (Cormack et al., SIGIR 2009), since two models' scores share no scale.

    A source counts for as much of the project as it knows. A library is credited to the source
    that gave it most.
    """
    if sum(map(bool, rankings)) < 2:
        return [candidate for ranking in rankings for candidate in ranking]
    votes: dict[str, list[tuple[float, Candidate]]] = defaultdict(list)
    for ranking, count in zip(rankings, known, strict=True):
        for place, candidate in enumerate(ranking):
            weight = math.sqrt(max(count, 1)) / (thresholds.RANK_OFFSET + place)
            weight *= thresholds.STARTER_WEIGHT if candidate.source == "starter" else 1
            weight *= thresholds.FILLER_WEIGHT if candidate.is_filler else 1
            votes[candidate.library].append((weight, candidate))
    joined = [
        max(cast, key=lambda vote: vote[0])[1]._replace(score=sum(weight for weight, _ in cast))
        for cast in votes.values()
    ]
    return sorted(joined, key=lambda candidate: -candidate.score)


def _with_stand_ins(ranking: list[Candidate], stack: Stack) -> list[Candidate]:
    """Follow each candidate that must give way with what takes its place, which the rules then judge."""
    decided = stack.knowledge.policy
    if not ranking or not (ranking[0].source == "model" or decided.banned or decided.preferred):
        return ranking
    entries = stack.knowledge.many(candidate.library for candidate in ranking)
    listed: dict[str, Candidate] = {}
    for candidate in ranking:
        listed.setdefault(candidate.library, candidate)
        if heir := _stand_in(candidate, entries.get(candidate.library), stack):
            listed.setdefault(heir, candidate._replace(library=heir, in_place_of=candidate.library))
    return list(listed.values())


def _stand_in(candidate: Candidate, entry: Library | None, stack: Stack) -> str | None:
    knowledge = stack.knowledge
    if heirs := knowledge.ban_replacements(candidate.library):
        return heirs[0]
    choices = knowledge.preferred(entry.purpose.name) if entry and entry.purpose else []
    if choices and candidate.library not in choices:
        return choices[0]
    verdict = knowledge.retirement(candidate.library)
    return verdict.successor if verdict and verdict.is_final and candidate.source == "model" else None


def _select(
    candidates: Iterable[Candidate],
    stack: Stack,
    k: int,
    rules: Sequence[Rule],
    list_rules: Sequence[ListRule],
) -> tuple[list[Candidate], dict[str, Drop]]:
    chosen: list[Candidate] = []
    above: list[Library] = []
    drops: dict[str, Drop] = {}
    for candidate in candidates:
        entry = stack.knowledge.get(candidate.library) or stack.knowledge.blank(candidate.library)
        verdicts = ((rule, rule(candidate, entry, above, stack, k)) for rule in list_rules)
        in_list = (Drop(rule.__name__, why) for rule, why in verdicts if why)
        if drop := judge(candidate, entry, stack, rules) or next(in_list, None):
            drops[candidate.library] = drop
            continue
        chosen.append(candidate)
        above.append(entry)
        if len(chosen) == k:
            break
    return chosen, drops
