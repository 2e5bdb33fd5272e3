"""How like one library another is, going by the catalogue. No NumPy."""

import math
import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from nextlib.catalogue import Library
from nextlib.catalogue.layout import name_words
from nextlib.ecosystems import ECOSYSTEMS, group_of
from nextlib.ranking.merit import health
from nextlib.ranking.relations import has_a_job

NEIGHBOURS = Path(__file__).parents[1] / "data" / "neighbours.txt"
_EVERYWHERE = {"server", "node", "browser"}
_ORNAMENT_WORDS = """
py python js node rs rust go golang java jvm lib apache api client core common commons plugin loader
driver sdk spec impl all parent starter spring boot config ng
python2 python3 py2 py3 py3k fork fixed patched legacy
"""
_ORNAMENTS = frozenset(_ORNAMENT_WORDS.split())
"""Words of a name that do not say what the library is."""
_CACHED_NAMES = 2**14


def likeness(old: Library, new: Library) -> dict[str, float]:
    """The signs that those who leave `old` take `new`."""
    shares_a_host = not hosts_of(old).isdisjoint(hosts_of(new))
    return {
        "same purpose": float(has_a_job(old) and old.purpose == new.purpose),
        "shared purpose": float(bool(shared_jobs(old, new))),
        "near purpose": float(
            bool(old.purpose and new.purpose and new.purpose.name in neighbours(old.purpose.name))
        ),
        "inferred purpose": float(new.is_inferred),
        "shared terms": overlap(old.terms, new.terms),
        "shared name": overlap(own_name(old), own_name(new)),
        "same name": float(is_a_namesake(old, new)),
        "same publisher": float(group_of(old.name) == group_of(new.name)),
        "shared requirements": overlap(old.requires, new.requires),
        "required by it": float(new.name in old.requires or new.name in old.brings),
        "built on it": float(old.name in new.requires or old.name in new.brings),
        "same host": float(shares_a_host),
        "other host": float(bool(new.hosts) and not shares_a_host),
        "both modules": float(bool(old.part_of and new.part_of)),
        "other platform": float(_is_for_another_platform(old, new)),
        "applications": math.log1p(new.applications) / 4,
        **health(new),
    }


def jobs_of(entry: Library) -> list[str]:
    return [entry.purpose.name, *entry.also] if entry.purpose and has_a_job(entry) else list(entry.also)


def shared_jobs(old: Library, new: Library) -> list[str]:
    """Two libraries that each do something on the side are not alternatives for that alone."""
    main = {each.purpose.name for each in (old, new) if each.purpose}
    return [job for job in jobs_of(old) if job in jobs_of(new) and job in main]


def hosts_of(entry: Library) -> set[str]:
    return {host for group in entry.hosts for host in group}


@cache
def neighbours(purpose: str) -> list[str]:
    """The purposes whose libraries can often stand in for this one's."""
    groups = (line.split(" | ") for line in NEIGHBOURS.read_text(encoding="utf-8").splitlines())
    return [name for group in groups if purpose in group for name in group if name != purpose]


def is_a_piece(old: Library, new: Library) -> bool:
    """Whether `new` is a module of the same product, an add-on or plumbing: no way to leave it."""
    other_hosts = hosts_of(new) - hosts_of(old)
    is_add_on = any(fnmatchcase(old.name, host) for host in other_hosts)
    is_adapter = bool(other_hosts) and old.name in new.requires
    is_plumbing = new.is_plumbing and not old.is_plumbing and (other_hosts or not shared_jobs(old, new))
    is_stubs = new.ecosystem in ECOSYSTEMS and ECOSYSTEMS[new.ecosystem].subject_of_stubs(new.name)
    if is_stubs or is_adapter or is_plumbing:
        return True
    return is_add_on or new.part_of == (old.part_of or old.name) or new.name.startswith(f"{old.name}.")


def is_counterpart(old: Library, module: Library) -> bool:
    """Whether their names share a word that is not just the product's: one's servlet module and another's."""
    return bool(set(own_name(old)).intersection(own_name(module)) - set(name_words(module.part_of or "")))


def own_name(entry: Library) -> tuple[str, ...]:
    """The telling words of its name, less its Maven group or Go owner."""
    return _own_name(entry.name, entry.ecosystem)


@lru_cache(_CACHED_NAMES)
def _own_name(name: str, ecosystem: str) -> tuple[str, ...]:
    last = name.rpartition(":")[2]
    words = name_words(last)[1:] if ecosystem == "golang" and last.count("/") > 1 else name_words(last)
    return tuple([word for word in words if word not in _ORNAMENTS and not word.isdigit()] or words)


def bare_name(entry: Library) -> str:
    """The same for a library and its usual forks: thriftpy, thriftpy2 and python-thrift."""
    return _bare(own_name(entry))


@lru_cache(_CACHED_NAMES)
def _bare(words: tuple[str, ...]) -> str:
    return re.sub(r"^py(?=\w{3})|(?<=\w{3})(py|js|s)?\d*$", "", "".join(words))


def is_a_namesake(old: Library, new: Library) -> bool:
    """Ornaments alone are no name: every publisher has an `api` and an `sdk-go`."""
    return bare_name(old) == bare_name(new) and not _ORNAMENTS.issuperset(own_name(old))


def _is_for_another_platform(old: Library, new: Library) -> bool:
    is_special = not _EVERYWHERE.issuperset((*old.platforms, *new.platforms))
    return bool(new.platforms) and set(new.platforms).isdisjoint(old.platforms) and is_special


def overlap(one: Collection[str], other: Collection[str]) -> float:
    return len(set(one).intersection(other)) / math.sqrt(len(one) * len(other)) if one and other else 0.0
