"""Libraries that do the same job as another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from nextlib.advice.choices import choice_of, fit_in_place_of
from nextlib.advice.find_results import Choice, Found
from nextlib.advice.placing import homes_of, spell
from nextlib.advice.question import Question
from nextlib.advice.recommend import meant_by
from nextlib.advice.resources import Resources
from nextlib.advice.results import Rows
from nextlib.advice.situation import Situation, situation_in
from nextlib.advice.substitutes import Substitute, can_replace, substitutes_for, with_its_host
from nextlib.base.errors import NextlibError
from nextlib.catalogue import Library, Move
from nextlib.ranking.merit import Fit
from nextlib.ranking.relations import has_a_job

_PHRASE = re.compile(r"[^\s<>=~!;@\[(]+\s+[^\s<>=~!;@^\[(#]")
"""Words, and not a name with its version, as in `flask >= 3`."""


@dataclass(frozen=True, kw_only=True)
class Alternative(Choice):
    source: str
    """'policy', 'successor', 'table' (one purpose), 'moves', 'description', 'inferred' (usage) or 'need'."""
    moves: tuple[Move, ...] = ()
    """How many went to it from the library that was asked about."""


@dataclass(frozen=True, kw_only=True)
class Alternatives(Rows[Alternative]):
    library: str
    ecosystem: str | None
    purpose: str | None = None
    standard: str | None = None
    """What the standard library has in its place."""
    current: Choice | None = None
    """The library itself, to compare with."""
    notes: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    results: tuple[Found, ...] = ()
    """Given a phrase in place of a name, the answer of `find`. `alternatives` then lists its rows."""

    @property
    def rows(self) -> tuple[Alternative, ...]:
        return self.alternatives


def alternatives(text: str, resources: Resources, question: Question) -> Alternatives:
    if not isinstance(text, str) or not text.strip():
        raise NextlibError("name a library, or say what you need")
    opaque = resources.team(None)
    if _PHRASE.match(text.strip()) and not (opaque and text in opaque):
        return _for_a_need(text, resources, question)
    homes = homes_of(text, resources, question.ecosystem, question.present)
    if len(homes) > 1:
        raise NextlibError(f"{text} is a library in {' and '.join(homes)}: name the ecosystem")
    situation = situation_in(resources, question, homes[0] if homes else None)
    knowledge, name = situation.knowledge, spell(text, situation.ecosystem, resources)
    old = knowledge.get(name) or knowledge.blank(name)
    fit = fit_in_place_of(old, situation)
    rows = [
        Alternative(
            **choice_of(each.entry, situation, fit),
            source=each.source,
            reason=_reason(each),
            moves=each.moves,
        )
        for each in ranked(old, situation, fit)[: question.k]
    ]
    current = Choice(**choice_of(old, situation, fit), reason="the library that was asked about")
    standard = (current.retirement and current.retirement.standard) or _standard(old, situation)
    answer = Alternatives(
        library=name,
        ecosystem=situation.ecosystem,
        purpose=current.purpose,
        standard=fit.offered(standard),
        current=current,
        alternatives=tuple(rows),
    )
    return replace(answer, notes=tuple(_notes(answer, current, situation, fit)))


def ranked(old: Library, situation: Situation, fit: Fit) -> list[Substitute]:
    """Where no purpose says what a library does, its description is put to `find` as a need."""
    knowledge, found = situation.knowledge, substitutes_for(old, situation, fit)
    has_rivals = has_a_job(old) and any(each.entry.purpose == old.purpose for each in found.values())
    if (has_rivals and not knowledge.about) or not (old.terms or knowledge.is_public(old.name)):
        return list(found.values())
    from nextlib.ranking.needs.lookalikes import lookalikes

    alike = [
        Substitute(entry, "description", why)
        for entry, why in lookalikes(old, knowledge)
        if entry.name not in found and can_replace(old, with_its_host(entry, knowledge), fit)
    ]
    decided = [each for each in found.values() if each.source == "policy"]
    ours = [each for each in alike if not knowledge.is_public(each.entry.name)]
    rows = (*decided, *ours, *found.values(), *([] if has_rivals else alike))
    return list({each.entry.name: each for each in rows}.values())


def _for_a_need(need: str, resources: Resources, question: Question) -> Alternatives:
    from nextlib.advice.find import find

    results = find(need, resources, question).results
    shared = [part.name for part in fields(Choice)]
    rows = [
        Alternative(**{name: getattr(row, name) for name in shared}, source="need")
        for found in results
        for row in found
    ]
    first = results[0]
    return Alternatives(
        library=need,
        ecosystem=first.ecosystem,
        purpose=first.purpose,
        standard=first.standard,
        notes=first.notes,
        alternatives=tuple(rows[: question.k]),
        results=results,
    )


def _standard(old: Library, situation: Situation) -> str | None:
    """An add-on's job is more than the standard library's."""
    return old.purpose.standard.get(situation.ecosystem or "") if old.purpose and not old.hosts else None


def _reason(each: Substitute) -> str:
    moves = (_count_of(move, each.entry.name) for move in each.moves)
    return "; ".join(filter(None, (each.why, *moves)))


def _count_of(move: Move, name: str) -> str:
    target = "this" if move.library == name else f"this as {move.library}"
    if move.of:
        return (
            f"of {move.of:,} application{'s' * (move.of > 1)} that dropped it, {move.count:,} took {target}"
        )
    return f"{move.count:,} recorded migration{'s' * (move.count > 1)} went to {target}"


def _notes(answer: Alternatives, current: Choice, situation: Situation, fit: Fit) -> Iterator[str]:
    name = answer.library
    if verdict := situation.knowledge.retirement(name, situation.versions.get(name)):
        yield fit.told(verdict)
    if answer.standard and not (verdict and verdict.standard):
        yield f"The standard library has {answer.standard}, which may be enough."
    if current.status == "unknown":
        meant = meant_by(name, situation)
        yield f"{name} is not known. " + (
            f"Did you mean {meant}?" if meant else "For a need, use nextlib find."
        )
    elif not answer.rows and not answer.standard:
        yield f"No alternative to {name} is known. Tell nextlib find what you use it for."
    elif answer.rows and all(row.source == "description" for row in answer):
        yield "These are only described alike: check that they do the same job."
