"""Which of an application's libraries does a candidate's job already."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from nextlib.catalogue import Library
from nextlib.catalogue.layout import own_words
from nextlib.ecosystems import group_of
from nextlib.ranking.relations import (
    DATABASES,
    are_rivals,
    belong_together,
    has_a_job,
    has_publisher,
    is_driver,
    is_tool,
    major_line,
    needs,
)
from nextlib.ranking.roster import by_purpose

if TYPE_CHECKING:
    from nextlib.ranking.stack import Stack


class Incumbents:
    def __init__(self, stack: "Stack") -> None:
        self._stack = stack

    def rival(self, entry: Library) -> Library | None:
        """One with the same purpose."""
        others = self._stack.serving.get(entry.purpose.name, ()) if entry.purpose else ()
        if any(belong_together(entry, other) for other in others):
            return None
        return next((other for other in others if are_rivals(entry, other)), None)

    def labelled_rival(self, entry: Library) -> str | None:
        """One that its `unless` names. A purpose or a pattern there may take in its own host and parts."""
        for name in self._stack.present.matching(entry.unless):
            other = self._stack.knowledge.get(name)
            if name in entry.unless or other is None or not belong_together(entry, other):
                return name
        return next((name for name in entry.unless if name in self._stack.abroad), None)

    def likely_rival(self, entry: Library) -> str | None:
        """One of unknown purpose, in-house perhaps, whose name suggests the same job."""
        words = entry.purpose.telling if entry.purpose else ()
        names = (name for word in words for name in self._unexplained.get(word, ()))
        return next((name for name in names if group_of(name) != group_of(entry.name)), None)

    def rival_elsewhere(self, entry: Library) -> Library | None:
        """What the rest of the repository has chosen for the job, with the same host or with none."""
        if entry.purpose is None or not (entry.purpose.needs_one or entry.purpose.is_dev):
            return None
        others = self._serving_elsewhere.get(entry.purpose.name, ())
        alike = (other for other in others if other.hosts[:1] == entry.hosts[:1])
        return next((other for other in alike if are_rivals(entry, other)), None)

    def rival_in_code(self, entry: Library) -> str | None:
        """One that the code imports without declaring it."""
        return next(
            (each.name for each in self._imported if each.name in entry.unless or are_rivals(entry, each)),
            None,
        )

    def other_database(self, entry: Library) -> str | None:
        """The driver of the SQL database that it has chosen, if this is the driver of another."""
        if not (entry.purpose and is_driver(entry)) or entry.purpose.name in self._stack.serving:
            return None
        drivers = (each.name for purpose in DATABASES for each in self._stack.serving.get(purpose, ()))
        return next(drivers, None) if self._stack.is_grown else None

    def other_heir(self, heir: Library) -> str | None:
        """A rival of a successor that succeeds the same library."""
        stack = self._stack
        verdict = stack.knowledge.retirement(stack.replaced[heir.name])
        chosen = (name for name in (verdict.successors if verdict else ()) if name in stack.entries)
        return next(
            (name for name in chosen if name in heir.unless or are_rivals(heir, stack.entries[name])), None
        )

    def other_major(self, entry: Library) -> str | None:
        """Its latest major version of the same Go module, each of which has a path of its own."""
        path, major = major_line(entry)
        latest = self._majors.get(path)
        is_an_upgrade = latest and latest[0] < major and entry.name in self._stack.replaced
        return latest[1] if latest and not is_an_upgrade else None

    def part(self, entry: Library) -> str | None:
        """A part of this bundle that the project has chosen in its place, as `d3-scale` is of `d3`."""
        if is_tool(entry):  # a tool's bundle sets its parts up, which is reason enough to take it
            return None
        starts, used = (f"{entry.name}-", f"@{entry.name}/"), self._stack.used
        return next((name for name in entry.requires if name.startswith(starts) and name in used), None)

    def fuller(self, entry: Library) -> str | None:
        """One that is this library and more, as `work-runtime-ktx` is `work-runtime`, or a bundle."""
        starts = f"{entry.name}-", f"{entry.name}_"
        for other in [each for name, each in self._stack.entries.items() if name.startswith(starts)]:
            is_alike = has_a_job(entry) and other.purpose == entry.purpose
            is_edition = is_alike and (entry.name,) not in needs(other)
            # An artifact that is named after another of its group depends on that one.
            if is_edition or (self._stack.can_use_indirect and has_publisher(entry.name)):
                return other.name
        stem = entry.name.partition(":")[2].partition("-")[0]
        bundle = f"{group_of(entry.name)}:{stem}-all"
        return bundle if bundle in self._stack.used else None

    @cached_property
    def _serving_elsewhere(self) -> dict[str, list[Library]]:
        stack = self._stack
        return by_purpose(stack.knowledge.many(sorted(set(stack.elsewhere) - stack.used)).values())

    @cached_property
    def _imported(self) -> list[Library]:
        code = self._stack.code
        entries = self._stack.knowledge.many(code.undeclared.imported if code else ()).values()
        return [each for each in entries if not (each.is_plumbing or each.retirement)]

    @cached_property
    def _unexplained(self) -> dict[str, list[str]]:
        """Its libraries that have no purpose, under each word of their names."""
        explained = {name for name, each in self._stack.entries.items() if each.purpose or each.is_plumbing}
        found = defaultdict(list)
        for name in sorted(self._stack.used - explained):
            for word in own_words(name):
                found[word].append(name)
        return found

    @cached_property
    def _majors(self) -> dict[str, tuple[int, str]]:
        stack = self._stack
        versioned = sorted((*major_line(stack.knowledge.blank(n)), n) for n in stack.used if n[-1].isdigit())
        return {path: (major, name) for path, major, name in versioned}
