"""What a starter's raw counts say about its candidates."""

import re
from collections.abc import Sequence

import numpy as np

from nextlib.advice.candidates import Candidate, Query
from nextlib.advice.catalogue import Catalogue
from nextlib.usage.arrays import Bools, Ints

FEWEST_TOGETHER = 3
# The share of a dependency's users that must surely have chosen a library. One that nobody has labelled may be
# plumbing or long dead, and nobody moves to a framework because a few of their neighbours have.
LABELLED_SHARE, UNLABELLED_SHARE, FOUNDATION_SHARE = 0.02, 0.2, 0.35

LIKELY_HOSTS = 1000
HOST_SHARE, NAMESAKE_HOST_SHARE = 0.8, 0.35
EVERYWHERE = 0.2
"""A library in this share of all projects is nobody's host by its counts alone."""


def witnesses(query: Query, candidates: Sequence[Candidate], catalogue: Catalogue, novelty: float) -> Bools:
    """Candidates x dependencies: whether that dependency's users have a habit of choosing the candidate.

    A team's own model is small, and all of it is relevant, so there one shared project will do.
    """
    source = query.source
    counts, columns = source.recommender.counts, _columns(candidates)
    together = counts.together(columns, query.columns)
    if not source.is_starter:
        return together > 0
    # One standard deviation is taken off, so that 3 of 19 does not pass for 16%.
    sure_share = (together - np.sqrt(together)) / counts.users[query.columns]
    wanted = np.array([_share_wanted(candidate.library, catalogue, novelty) for candidate in candidates])
    wanted = np.maximum(wanted, counts.users[columns] / counts.projects)

    def is_tool(columns: Ints) -> Bools:
        return np.array([catalogue.scope(source, column) == "dev" for column in columns])

    # A linter or a test runner says nothing of what a project does.
    relevant = is_tool(columns)[:, None] | ~is_tool(query.columns)
    habit: Bools = (together >= FEWEST_TOGETHER) & (sure_share >= wanted[:, None]) & relevant
    return habit


def _share_wanted(library: str, catalogue: Catalogue, novelty: float) -> float:
    purpose = catalogue.purpose(library)
    if purpose in catalogue.labels.foundations:
        return FOUNDATION_SHARE
    share = LABELLED_SHARE if purpose else UNLABELLED_SHARE
    return float(share * 0.1**novelty)


def inferred_hosts(query: Query, candidates: Sequence[Candidate]) -> list[list[str]]:
    """For each candidate, the more used libraries that it hardly appears without, or is named after."""
    source = query.source
    counts = source.recommender.counts
    columns, hosts = _columns(candidates), np.arange(min(LIKELY_HOSTS, len(source.libraries)))
    share = counts.together(columns, hosts) / counts.users[columns, None]
    share[hosts >= columns[:, None]] = 0
    is_telling = counts.users[hosts] < EVERYWHERE * counts.projects
    return [
        [
            source.libraries[host]
            for host in np.flatnonzero(shares >= NAMESAKE_HOST_SHARE).tolist()
            if _words(source.libraries[host]) < _words(candidate.library)
            or (shares[host] >= HOST_SHARE and is_telling[host])
        ]
        for candidate, shares in zip(candidates, share, strict=True)
    ]


def _columns(candidates: Sequence[Candidate]) -> Ints:
    return np.array([candidate.column for candidate in candidates], np.int32)


def _words(library: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", library.lower()))
