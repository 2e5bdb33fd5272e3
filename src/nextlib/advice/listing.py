"""Which libraries make a project's list, across its applications."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest

from nextlib.advice.sides import modules_without_code
from nextlib.advice.situation import Situation
from nextlib.ecosystems.known import ECOSYSTEMS
from nextlib.ranking.applications import Application, applications
from nextlib.ranking.folders import TOP, is_tests
from nextlib.ranking.pipeline import Pick, Shortlist, shortlist, unfiltered


def listed(situation: Situation) -> list[str]:
    chosen, _ = picks_for(situation, applications_of(situation))
    return [pick.candidate.library for pick, _ in chosen]


def applications_of(situation: Situation) -> list[Application]:
    """None at all where the ecosystem serves only a docs site or the like, beside a product in another."""
    question, knowledge = situation.question, situation.knowledge
    if not situation.sources:
        return []
    if question.unfiltered or situation.ecosystem is None or not situation.dependencies:
        return [Application(None, frozenset(situation.used))]
    dependencies = question.project.dependencies if question.project else ()
    is_alone = question.ecosystem or all(each.ecosystem == situation.ecosystem for each in dependencies)
    modules = {name: used for name, used in situation.modules.items() if name not in situation.sides}
    if not is_alone:
        if situation.stacks.is_tooling(frozenset[str]().union(*modules.values()), modules):
            modules = {name: used for name, used in modules.items() if name == TOP}
        if all(map(is_tests, modules)):
            return []
    return applications(
        modules or situation.modules,
        knowledge,
        is_one_build=ECOSYSTEMS[situation.ecosystem].is_one_build,
        without_code=modules_without_code(situation) if len(modules) > 1 else (),
    )


def picks_for(
    situation: Situation, advised: Sequence[Application], without: Collection[str] = ()
) -> tuple[list[tuple[Pick, str | None]], list[Shortlist]]:
    """Each pick with its module, and each application's own list. They take turns, strong rows first."""
    question = situation.question
    choose = unfiltered if question.unfiltered else shortlist
    lists = [
        choose(
            situation.sources,
            situation.stacks.of(each.libraries, each.module),
            question.k,
            question.novelty,
            without,
        )
        for each in advised
    ]
    turns = zip_longest(
        *([(pick, each.module) for pick in own.picks] for each, own in zip(advised, lists, strict=True))
    )
    in_order = [turn for turn in chain.from_iterable(turns) if turn]
    if not question.unfiltered:
        in_order.sort(key=lambda turn: _tier(turn[0], situation))
    distinct: dict[str, tuple[Pick, str | None]] = {}
    for pick, module in in_order:
        distinct.setdefault(pick.candidate.library, (pick, module))
    return list(distinct.values())[: question.k], lists


def _tier(pick: Pick, situation: Situation) -> int:
    """Strong rows, then those that a retired library or the code calls for, then the rest."""
    if pick.is_strong:
        return 0
    is_due = any(situation.knowledge.status(name) == "retired" for name in pick.replaces)
    return 1 if pick.candidate.sign or is_due else 2
