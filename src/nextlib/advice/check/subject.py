"""What the rules look at: one ecosystem's libraries, and each place that asks for them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from nextlib.advice.check.kinship import publisher_of
from nextlib.advice.situation import Situation
from nextlib.base.patterns import NameSet
from nextlib.catalogue import Library, Retirement
from nextlib.catalogue.library import BACKPORT, MALICIOUS, SUPERSEDED
from nextlib.catalogue.versions import is_below
from nextlib.ecosystems import ECOSYSTEMS
from nextlib.ranking import thresholds
from nextlib.ranking.folders import TOP, nearest_module
from nextlib.ranking.policy import names_in

PINS_INDIRECT = ("pypi", "npm", "maven")
"""Where people list a library only to fix the version that another one gets. Go and Cargo have other ways."""


class Use(NamedTuple):
    name: str
    module: str = TOP
    file: str | None = None
    line: int | None = None
    version: str | None = None
    is_dev: bool = False
    origin: str = "public"
    is_for_older: bool = False
    """A marker limits it to older versions of the language, where there may be nothing better."""
    is_for_build: bool = False


class Subject:
    def __init__(
        self, situation: Situation, established: Collection[str] = (), *, online: bool = False
    ) -> None:
        """`established` are the libraries that the project had before the change under review."""
        self.situation = situation
        self.knowledge = situation.knowledge
        self.heirs = situation.heirs
        self.established = established
        self.online = online
        project = situation.question.project
        self.is_flat = project is not None and situation.ecosystem in project.flat
        """An SBOM has mixed the project's own choices with those of its libraries."""
        self.has_private_index = project is not None and situation.ecosystem in project.has_private_index
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for each in situation.dependencies:
            name = situation.name_of(each)
            place = (each.module, each.file, each.line)
            self.uses[name].append(
                Use(
                    name,
                    *place,
                    each.range_in_use,
                    each.is_dev,
                    each.origin,
                    each.is_for_older,
                    each.is_for_build,
                )
            )
        for name, version in situation.typed.items():
            self.uses.setdefault(name, [Use(name, version=version)])
        self.entries: Mapping[str, Library] = self.knowledge.many(self.uses)
        self._required: dict[str, set[str]] = {}

    def published(self, name: str) -> list[Use]:
        """The uses to which public facts apply. A fork may have mended what is wrong with the original."""
        if self.knowledge.is_in_house(name):
            return []
        return [use for use in self.uses[name] if use.origin == "public"]

    def verdicts(self, *kinds: str) -> Iterator[tuple[Use, Retirement]]:
        return ((use, verdict) for use, verdict in self._verdicts if verdict.kind in kinds)

    @cached_property
    def dismissals(self) -> dict[str, list[tuple[NameSet, str]]]:
        """By code, the names that the policy dismisses, and why."""
        found = defaultdict(list)
        for each in self.knowledge.policy.dismissed:
            found[each.code].append(
                (NameSet(names_in([each.library], self.knowledge.ecosystem)), each.reason)
            )
        return found

    @cached_property
    def _verdicts(self) -> list[tuple[Use, Retirement]]:
        suspects = (name for name in self.uses if name not in self.entries or self.entries[name].retirement)
        return [
            (use, verdict)
            for name in suspects
            for use in self.published(name)
            if (verdict := self.knowledge.retirement(name, use.version))
            and (verdict.kind == MALICIOUS or not self._has_a_reason(use, verdict))
        ]

    def _has_a_reason(self, use: Use, verdict: Retirement) -> bool:
        is_opinion = verdict.kind in (BACKPORT, SUPERSEDED)
        return use.is_for_older or self._is_still_needed(use, verdict) or (is_opinion and self.is_a_pin(use))

    def is_a_pin(self, use: Use) -> bool:
        """Whether it seems to be listed only to fix the version that another library brings."""
        if not (use.file and use.version and self.knowledge.ecosystem in PINS_INDIRECT):
            return False
        required = self.required_in(use.module)
        plumbing = {name for name in required if self.entries[name].is_plumbing}
        return use.name in plumbing or (use.name in required and len(plumbing) >= thresholds.PINNED_PLUMBING)

    def required_in(self, module: str) -> set[str]:
        """Those of a module's libraries that its others require."""
        if module not in self._required:
            names = self.situation.modules[module] & self.entries.keys()
            needs = {need for name in names for need in self.entries[name].requires if need != name}
            self._required[module] = names & needs
        return self._required[module]

    def _is_still_needed(self, use: Use, verdict: Retirement) -> bool:
        """Whether the library that took over the job may be at a version from before that."""
        heir = self._heir(verdict)
        if heir is None or verdict.since is None:
            return False
        uses = self.uses.get(heir, [])
        if not uses and use.file and verdict.kind == SUPERSEDED:
            if not verdict.successors:  # Some framework brings the host, at a version that nothing shows.
                return True
            uses = [use]  # A module that was merged into its successor shared its version numbers.
        nearest = [each for each in uses if each.module == use.module] or uses
        return any(is_below(each.version or "", verdict.since, self.knowledge.ecosystem) for each in nearest)

    def takeover(self, verdict: Retirement) -> str:
        """A sentence to add, where another library has come to do the job itself."""
        heir = self._heir(verdict)
        since = f" from version {verdict.since}" if verdict.since else ""
        return f" It is built into {heir}{since}." if heir else ""

    def _heir(self, verdict: Retirement) -> str | None:
        """Without a standard replacement, `since` is a version of its successor, host or library."""
        typed = ECOSYSTEMS[str(self.knowledge.ecosystem)].subject_of_stubs(verdict.library)
        if typed and not verdict.successors:
            return typed
        if verdict.standard or not verdict.since:
            return None
        hosts = (host for group in self.entries[verdict.library].hosts for host in group)
        return verdict.successor or next(hosts, None)

    @cached_property
    def strangers(self) -> list[str]:
        """Names that nothing shows to exist: no catalogue, model, lock file or manifest."""
        situation = self.situation
        ours = set(map(publisher_of, situation.own)) - {None}
        return [
            name
            for name in self.uses
            if name not in self.entries
            and name not in situation.locked
            and name not in situation.own
            and publisher_of(name) not in ours
            and self.published(name)
            and self.knowledge.status(name) == "unknown"
        ]

    def language(self, module: str) -> str | None:
        """The lowest version of the language that the module asks for, or else the nearest one above it."""
        stated = {each.module: each.language for each in self.situation.packages if each.language}
        return stated.get(nearest_module(module, stated)) or min(stated.values(), key=_release, default=None)

    def standard_for(self, use: Use, verdict: Retirement) -> str | None:
        """The standard library's replacement, if the module's lowest version of the language has it."""
        if verdict.since and any(each.platform == "android" for each in self.situation.packages):
            return None  # The oldest phone that it supports decides, not the compiler.
        lowest = self.language(use.module) or thresholds.ASSUMED_LANGUAGE[str(self.knowledge.ecosystem)]
        return verdict.standard if not verdict.since or _release(lowest) >= _release(verdict.since) else None

    def is_preferred(self, name: str) -> bool:
        """The team's own choice overrules any opinion of the field's."""
        return any(name in self.knowledge.preferred(purpose) for purpose in self.knowledge.policy.preferred)


def _release(version: str) -> tuple[int, ...]:
    numbers = [int(part) for part in version.split(".") if part.isdecimal()]
    return (*numbers, 0, 0)[:3]
