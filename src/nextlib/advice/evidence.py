"""What a model's raw counts say about its candidates."""

import re
from collections.abc import Sequence

import numpy as np

from nextlib.advice.candidates import Candidate, Query
from nextlib.usage.arrays import Floats, Ints

FEWEST_TOGETHER = 3
LEAST_LIFT = 1.0
LEAST_SHARE = 0.02
LIKELY_HOSTS = 1000
HOST_SHARE, NAMESAKE_HOST_SHARE = 0.8, 0.35
EVERYWHERE = 0.2


def supported(query: Query, candidates: Sequence[Candidate], is_labelled: Sequence[bool]) -> list[bool]:
    """Whether the users of some dependency choose each candidate often enough to call it a habit."""
    counts = query.source.recommender.counts
    columns = _columns(candidates)
    together = counts.together(columns, query.columns)
    if not query.source.is_starter:
        return [bool(row.any()) for row in together]
    share = together / counts.users[query.columns]
    lift = share / (counts.users[columns] / counts.projects)[:, None]
    strictness: Floats = np.where(is_labelled, 1.0, 3.0)[:, None]
    habit = (together >= FEWEST_TOGETHER) & (share >= LEAST_SHARE * strictness)
    return [bool(row.any()) for row in habit & (lift >= LEAST_LIFT * strictness)]


def inferred_hosts(query: Query, candidates: Sequence[Candidate]) -> list[list[str]]:
    """For each candidate, the more used libraries that it hardly appears without."""
    source = query.source
    counts = source.recommender.counts
    columns, hosts = _columns(candidates), np.arange(min(LIKELY_HOSTS, len(source.libraries)))
    share = counts.together(columns, hosts) / counts.users[columns, None]
    share[hosts >= columns[:, None]] = 0
    is_telling = counts.users[hosts] < EVERYWHERE * counts.projects
    found = []
    for candidate, shares in zip(candidates, share, strict=True):
        likely = np.flatnonzero(shares >= NAMESAKE_HOST_SHARE).tolist()
        found.append(
            [
                source.libraries[host]
                for host in likely
                if _words(source.libraries[host]) < _words(candidate.library)
                or (shares[host] >= HOST_SHARE and is_telling[host])
            ]
        )
    return found


def _columns(candidates: Sequence[Candidate]) -> Ints:
    return np.array([candidate.column for candidate in candidates], np.int32)


def _words(library: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", library.lower()))
