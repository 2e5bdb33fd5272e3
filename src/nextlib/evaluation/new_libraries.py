"""The new-libraries protocol: rank libraries that training never saw, from their facts alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from nextlib.base.arrays import (
    Ints,
    Sparse,
    column_sizes,
    row_sizes,
)
from nextlib.base.errors import NextlibError, log
from nextlib.catalogue import Library, catalogue_of
from nextlib.ecosystems import ECOSYSTEMS, normalise
from nextlib.evaluation.borrowing import Setting, learn_mix, signals
from nextlib.evaluation.splits import shuffled
from nextlib.evaluation.trials import HEAD, Plan, Trial, percent
from nextlib.evaluation.variants import Variant
from nextlib.methods import get_method
from nextlib.methods.contract import Run, TooLittleData
from nextlib.methods.scores import Ranking, batches
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.policy import Policy
from nextlib.ranking.rules import judge
from nextlib.ranking.source import Candidate
from nextlib.ranking.stack import Stack
from nextlib.ranking.starter.descriptions import describe, name_words
from nextlib.usage.facts import Fact
from nextlib.usage.independence import sides
from nextlib.usage.records import Records
from nextlib.usage.table import Usage, positions

MOST_LIBRARIES = 3550
"""Only the most used take part, so that about 670 are new in any large table and figures compare."""
FEWEST_USERS = 2
PARTS = 5
MOST_QUERIES, MOST_LESSONS = 3000, 1500
BORROWED = 100


def evaluate_new_libraries(name: str, records: Records, facts: Sequence[Fact], plan: Plan) -> Iterator[Trial]:
    """Each ecosystem apart. One of several that is too small for it is left out."""
    if plan.folds or any(plan.novelties):
        raise NextlibError(
            "new-libraries has one split and only unused libraries: it takes no folds or novelty"
        )
    parts = records.known().latest().by_ecosystem()
    if len(parts) == 1:
        yield from _evaluate(name, next(iter(parts.values())), facts, plan)
        return
    trials: list[Trial] = []
    for ecosystem, part in parts.items():
        try:
            trials += _evaluate(f"{name} ({ecosystem})", part, facts, plan)
        except TooLittleData as error:
            log.warning("%s", error)
    if not trials:
        raise TooLittleData(f"{name}: no ecosystem has enough projects")
    yield from trials


def _evaluate(name: str, records: Records, facts: Sequence[Fact], plan: Plan) -> Iterator[Trial]:
    """A fifth of the libraries and of the projects are held out. Another fifth of each teaches the mix."""
    usage = Usage.from_records(records)
    usage = usage.restrict(np.flatnonzero(column_sizes(usage.matrix) >= FEWEST_USERS)[:MOST_LIBRARIES])
    if not usage.libraries:
        raise TooLittleData(f"{name}: no two projects share a library")
    libraries = _libraries(usage, records, facts)
    described = describe(libraries)
    head = min(HEAD, len(libraries) // PARTS)
    library_part = np.full(len(libraries), -1)
    tail = positions(shuffled(usage.libraries[head:], plan.seed), usage.libraries)
    library_part[tail] = np.arange(len(tail)) % PARTS
    side = sides(usage)
    project_part = np.random.default_rng(plan.seed).permutation(side.max() + 1)[side] % PARTS

    def hold_out(part: int, variant: Variant, most: int) -> tuple[Setting, Sparse]:
        old, new = (
            np.flatnonzero((library_part > part) | (library_part < 0)),
            np.flatnonzero(library_part == part),
        )
        is_asked = (row_sizes(usage.matrix[:, old]) > 0) & (row_sizes(usage.matrix[:, new]) > 0)
        rows = np.random.default_rng(plan.seed).permutation(
            np.flatnonzero(is_asked & (project_part == part))
        )[:most]
        training = usage.take(np.flatnonzero(project_part > part)).restrict(old)
        if not len(rows) or not training.matrix.nnz:
            raise TooLittleData(
                f"{name}: too few projects share their rarer libraries to hold a fifth of each out"
            )
        queries = usage.matrix[rows][:, old]
        picks = _picks(training, queries, variant, plan)
        return Setting(old, new, training.matrix, queries, picks), usage.matrix[rows][:, new]

    for variant in plan.variants:
        lessons, wanted = hold_out(1, variant, MOST_LESSONS)
        mix = learn_mix(
            signals(lessons, described), wanted.toarray() / row_sizes(wanted)[:, None].astype(np.float32)
        )
        test, hidden = hold_out(0, variant, MOST_QUERIES)
        scores = signals(test, described) @ mix
        order = np.argsort(-scores, axis=1, kind="stable")
        if plan.advice:
            lists = [
                _advised(row, query, test, libraries, max(plan.ks))
                for row, query in zip(order, test.queries, strict=True)
            ]
        else:
            lists = list(order)
        truth = hidden.toarray()
        for k in plan.ks:
            hits = np.array([row[listed[:k]].sum() for row, listed in zip(truth, lists, strict=True)])
            figures = {
                "recall": percent(hits / truth.sum(axis=1)),
                "precision": percent(hits / k),
                "chance_recall": percent([min(k / len(test.new), 1)]),
            }
            yield Trial(
                name,
                "new-libraries",
                plan.title(variant),
                k,
                0.0,
                figures,
                len(hits),
                len(hits),
                len(test.new),
            )


def _libraries(usage: Usage, records: Records, facts: Sequence[Fact]) -> list[Library]:
    """The catalogue's entries, an in-house library's own words, and the table's facts."""
    in_house = records.in_house()
    ecosystem = usage.ecosystem or _likely_ecosystem(usage.libraries)
    entries = catalogue_of(ecosystem).many(name for name in usage.libraries if name not in in_house)
    terms = defaultdict(list, {name: name_words(about) for name, about in in_house.items()})
    for fact in facts:
        if fact.subject_kind == "library":
            terms[normalise(usage.ecosystem, fact.subject)].append(f"{fact.relation} {fact.object}")
    found = (entries.get(name) or Library(ecosystem or "", name) for name in usage.libraries)
    return [replace(library, terms=(*library.terms, *terms[library.name])) for library in found]


def _likely_ecosystem(names: Sequence[str]) -> str | None:
    """For a table that does not say: the one whose catalogue has most of its best known names."""
    head = names[:HEAD]
    known = {ecosystem: len(catalogue_of(ecosystem).many(head)) for ecosystem in ECOSYSTEMS}
    best = max(known, key=known.__getitem__)
    return best if 2 * known[best] > len(head) else None


def _picks(training: Usage, queries: Sparse, variant: Variant, plan: Plan) -> Sparse:
    training = training.take(np.flatnonzero(row_sizes(training.matrix)))
    scorer = get_method(variant.method).fit(training, variant.config, Run(plan.seed, plan.device)).scorer
    parts = (queries[part] for part in batches(*queries.shape))
    columns = Ranking.stack([scorer.score(part).top(BORROWED, part) for part in parts]).columns
    rows, places = np.nonzero(columns >= 0)
    return Sparse((1 / (places + 10.0), (rows, columns[rows, places])), queries.shape, np.float32)


def _advised(order: Ints, query: Sparse, test: Setting, libraries: Sequence[Library], k: int) -> Ints:
    """The first k that the rules let through."""
    knowledge = Knowledge(catalogue_of(libraries[0].ecosystem or None), Policy())
    stack = Stack([libraries[column].name for column in test.old[query.nonzero()[-1]]], knowledge)
    entries = ((place, libraries[test.new[place]]) for place in order)
    passed = (place for place, entry in entries if not judge(Candidate(entry.name, 0, "model"), entry, stack))
    return np.fromiter(islice(passed, k), np.intp)
