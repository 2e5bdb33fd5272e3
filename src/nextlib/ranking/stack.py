"""What an application has already, and so what it can use and what it has no need of."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from nextlib.catalogue import Library, Retirement
from nextlib.catalogue.library import NEW_LINE
from nextlib.ecosystems import ECOSYSTEMS, group_of
from nextlib.ranking import thresholds
from nextlib.ranking.brought import Brought
from nextlib.ranking.incumbents import Incumbents
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.lines import Lines
from nextlib.ranking.relations import (
    makes_docs,
    needs,
    serves_only,
    shape_of,
    sure_hosts,
)
from nextlib.ranking.roster import Roster, by_purpose, written

if TYPE_CHECKING:
    from nextlib.ranking.code.codebase import Codebase

# A library for one of these platforms suits any project that shows no sign of the ones beside it.
_OPPOSED = {"server": {"android"}, "node": {"browser", "react-native"}, "browser": {"node", "react-native"}}


class Stack:
    def __init__(
        self,
        used: Collection[str],
        knowledge: Knowledge,
        *,
        elsewhere: Collection[str] = (),
        locked: Collection[str] = (),
        platforms: Collection[str] = (),
        versions: Mapping[str, str] | None = None,
        implied: Mapping[str, str] | None = None,
        abroad: Collection[str] = (),
        whole: int = 0,
        is_tooling: bool = False,
        code: "Codebase | None" = None,
    ) -> None:
        """`elsewhere` is what the rest of the repository uses or is, and `locked` all that it installs.

        `implied` is what it uses without declaring it, each with the file that shows so.
        `abroad` is what the repository uses in other ecosystems, as `pypi:pre-commit`.
        `whole` counts the repository's libraries in all ecosystems. `is_tooling` says that these only help
        to build a product that is written in another.
        """
        self.whole, self.is_tooling, self.code = whole, is_tooling, code
        self.used = frozenset(used)
        self.knowledge = knowledge
        self.elsewhere, self.abroad = elsewhere, abroad
        self.versions, self.implied = versions or {}, implied or {}
        self.lines = Lines(self.used, self.versions, knowledge)
        self.entries = knowledge.many(sorted(self.used))
        self.in_use = self.entries | knowledge.many(self.implied)
        """The entries of what it declares, and of what it uses without declaring."""
        self._record = ECOSYSTEMS.get(knowledge.ecosystem or "")
        self.can_use_indirect = bool(self._record and self._record.can_use_indirect)
        self.locked = locked
        self.platforms = _platforms(platforms, self.in_use.values())
        self.incumbents = Incumbents(self)
        self._wider: Stack | None = None

    @cached_property
    def size(self) -> int:
        """In libraries. A program that has much source and few libraries is no new project."""
        return max(len(self.used), self.code.length // thresholds.SOURCE_OF_A_LIBRARY if self.code else 0)

    @property
    def repository_size(self) -> int:
        return max(self.size, self.whole)

    @property
    def is_grown(self) -> bool:
        return self.size >= thresholds.GROWN

    @property
    def has_grown_code(self) -> bool:
        return self.code is not None and self.is_grown

    def without(self, names: Collection[str]) -> "Stack":
        """As it would be with these gone, and the add-ons that serve them alone."""
        add_ons = (each for each in self.in_use.values() if each.hosts or each.part_of)
        gone = set(names)
        gone |= {each.name for each in add_ons if serves_only(each, gone)}
        narrower = Stack(
            self.used - gone,
            self.knowledge,
            elsewhere=set(self.elsewhere) - gone,
            locked=self.locked,
            platforms=self.platforms,
            versions=self.versions,
            implied={name: file for name, file in self.implied.items() if name not in gone},
            abroad=self.abroad,
            whole=self.whole,
            is_tooling=self.is_tooling,
            code=self.code,
        )
        narrower._wider = self
        return narrower

    @cached_property
    def ready(self) -> dict[str, str]:
        """What the labels say that its libraries make ready to use, each with the one that brings it."""
        found: dict[str, str] = {}
        layer = {name: entry.name for entry in self.entries.values() for name in entry.brings}
        layer |= {name: file for name, file in self.implied.items() if name not in self.used}
        while layer:
            found |= layer
            entries = self.knowledge.many(layer).values()
            layer = {name: found[each.name] for each in entries for name in each.brings if name not in found}
        return found

    @cached_property
    def brought(self) -> Brought:
        return Brought(self.entries, self.ready, self.knowledge, self._wider.brought if self._wider else None)

    @cached_property
    def at_hand(self) -> frozenset[str]:
        """What an add-on may count on. A host is there if one of its add-ons or parts is."""
        hosts = (host for entry in self.entries.values() for host in sure_hosts(entry))
        indirect = self.brought if self.can_use_indirect else ()
        # What is made for a successor does not work with the old line, though that does its job.
        return self.used.union(hosts, {*self.ready, *indirect} - self.replaced.keys())

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset(map(group_of, self.used))

    @cached_property
    def serving(self) -> dict[str, list[Library]]:
        """Its libraries, and those that they make ready, by purpose."""
        return by_purpose((self.entries | self.knowledge.many(self.ready)).values())

    @cached_property
    def covered(self) -> dict[str, str]:
        """Purposes that it needs no library for, each with the library that settles it."""
        entries = (self.entries | self.knowledge.many(self.ready)).values()
        return {purpose: entry.name for entry in entries for purpose in entry.covers}

    @cached_property
    def succeeded_by(self) -> dict[str, list[str]]:
        """The successors of its retired and superseded libraries, each with those that it succeeds.

        One that must go comes first.
        """
        names = (name for name, entry in self.in_use.items() if entry.retirement)
        verdicts = sorted(filter(None, map(self.knowledge.retirement, names)), key=lambda v: not v.is_final)
        found = defaultdict(list)
        for verdict in verdicts:
            for name in verdict.successors:
                found[name].append(verdict.library)
        return dict(found)

    @cached_property
    def replaced(self) -> dict[str, str]:
        """Each of those successors, with the first library that it succeeds."""
        return {name: old[0] for name, old in self.succeeded_by.items()}

    @cached_property
    def present(self) -> Roster:
        """Its libraries, and those that they make ready."""
        return Roster(self.used.union(self.ready), self.serving)

    @cached_property
    def has_shape(self) -> bool:
        return any(map(shape_of, self.entries.values()))

    def lacks_signs(self, entry: Library) -> bool:
        return bool(entry.signs) and not self.present.matching(entry.signs)

    def missing_host(self, entry: Library) -> str | None:
        """What the library is an add-on to, if the application lacks that."""
        subject = self._record.subject_of_stubs(entry.name) if self._record else None
        is_lacking = subject not in self.used and subject not in self.ready
        if subject and is_lacking and self.knowledge.is_public(subject):
            return subject
        # A move to a successor takes its parts too, as aws-sdk-go-v2 takes its config module, and an
        # add-on moves on with its host.
        coming = (
            self.replaced.keys() if entry.name in self.replaced else self.replaced.keys() & {entry.part_of}
        )
        unmet = (each for each in needs(entry) if coming.isdisjoint(each) and not self.hosts.matching(each))
        lacking = next(unmet, None)
        return written(lacking) if lacking else None

    def other_line(self, entry: Library) -> str | None:
        return self.lines.other(entry, self.replaced.get(entry.name))

    def retired_host(self, entry: Library) -> Retirement | None:
        """The verdict on what it is an add-on to, where the application has no living host for it."""
        for group in needs(entry):
            hosts = self.hosts.matching(group)
            verdicts = [self.knowledge.retirement(name, self.versions.get(name)) for name in hosts]
            if verdicts and all(verdict and verdict.kind != NEW_LINE for verdict in verdicts):
                return verdicts[0]
        return None

    def is_for_docs(self, entry: Library) -> bool:
        is_theme = entry.purpose is not None and entry.purpose.name == "documentation theme"
        is_generator = self.has_grown_code and makes_docs(entry)
        return (
            is_theme or is_generator or any(map(makes_docs, self.knowledge.many(sure_hosts(entry)).values()))
        )

    def is_built_for(self, entry: Library) -> bool:
        """Whether one of its libraries is an add-on to this one, or a part of it."""
        return any(entry.name in group for each in self.entries.values() for group in needs(each))

    def suits_platform(self, entry: Library) -> bool:
        return not entry.platforms or any(
            name in self.platforms or (name in _OPPOSED and self.platforms.isdisjoint(_OPPOSED[name]))
            for name in entry.platforms
        )

    @cached_property
    def hosts(self) -> Roster:
        return Roster(self.at_hand, self.serving)


def _platforms(stated: Collection[str], entries: Collection[Library]) -> set[str]:
    """An Android application is no server, even with a server library for its tests or one built in."""
    signs = Counter(name for entry in entries for name in entry.platforms)
    if "android" in stated or signs["android"] >= thresholds.OUTNUMBERED * signs["server"]:
        del signs["server"]
    if signs["node"] and not signs["react-native"] and "browser" in map(shape_of, entries):
        signs["browser"] += 1  # a full-stack project; a UI framework has no platform mark of its own
    return {*stated, *signs}
