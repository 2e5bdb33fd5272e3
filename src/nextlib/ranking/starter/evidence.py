"""The reason for a row: the most telling true count, or else how it is tied to the project's libraries."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nextlib.ecosystems import ECOSYSTEMS
from nextlib.ranking import thresholds
from nextlib.ranking.source import Evidence
from nextlib.ranking.starter.links import Array, CountedLinks, marked
from nextlib.ranking.starter.tables import NONE, Tables
from nextlib.usage.reason import MOST_REASONS, Reason, lower_bound

LATELY = "adopted it in the last two years"
NOUNS = {"applications": "applications", "recent": "recent projects", "whole": "projects"}


@dataclass(frozen=True)
class _Claim:
    sentence: str
    because: tuple[Reason, ...] = ()
    is_firm: bool = False


class Witness:
    """Gives the evidence for some libraries that are offered to one project."""

    def __init__(self, tables: Tables, used: Array, libraries: Array) -> None:
        self.tables, self.used, self.libraries = tables, used, libraries
        facts, subject_of = tables.facts, ECOSYSTEMS[tables.ecosystem].subject_of_stubs
        is_stub = np.array([bool(subject_of(facts.names[number])) for number in used.tolist()], bool)
        self.witnesses = used[~is_stub & ~facts.has_mark("plumbing", used)]
        self.is_asked = marked(libraries, len(facts.names))
        self.is_grown = len(used) >= thresholds.GROWN
        self.hosts = self._first_sources(*tables.facts.meets.follow(used))
        applications = tables.applications
        self.together = {
            name: self._reasons(usage.together, usage.users, usage.users, usage.projects)
            for name, usage in tables.usages.items()
        }
        self.adoptions = self._reasons(
            applications.adoptions, applications.had, applications.adopters, applications.usage.projects
        )
        self.succeeded = self._first_sources(*tables.facts.successors.follow(used))

    def evidence(self) -> Iterator[Evidence]:
        tables = self.tables
        for library in self.libraries.tolist():
            claims = self._claims(library)
            claim = next(claims)
            if not claim.is_firm:
                claim = next((each for each in claims if each.is_firm), claim)
            dev, users = tables.dev_percent[library], int(tables.users[library])
            scope = None if dev < 0 else "dev" if dev > 50 else "runtime"
            is_firm = claim.is_firm and not self._is_taken_as_needed(library)
            yield Evidence(claim.sentence, users, tables.projects, claim.because, scope, is_firm)

    def _is_taken_as_needed(self, library: int) -> bool:
        """Plumbing, or one more widget of a kit: whoever has several knows where the next one is."""
        facts, used = self.tables.facts, self.used
        if library in self.succeeded:
            return False
        if facts.has_mark("plumbing", library):
            return True
        if facts.has_mark("is_dev", library) or facts.group[library] == NONE:
            return False
        purposes = facts.purpose[used[facts.group[used] == facts.group[library]]]
        return bool(np.bincount(purposes[purposes != NONE]).max(initial=0) >= thresholds.FEWEST_OF_A_KIT)

    def _reasons(
        self, links: CountedLinks, sources: Array, users: Array, projects: int
    ) -> dict[int, list[Reason]]:
        """For each library, the counts that beat its base rate, the least likely to be chance first."""
        places, owners = links.entries(self.witnesses)
        asked = np.flatnonzero(self.is_asked.take(links.targets.take(places)))
        targets, together = links.targets[places[asked]], links.counts[places[asked]].astype(float)
        origins = self.witnesses[owners[asked]]
        of = sources[origins].astype(float)
        lift = together / of * projects / users[targets]
        merit = lower_bound(together, of, 2.0) * np.log(lift) + (together > thresholds.HANDFUL)
        order = np.argsort(-merit, kind="stable")
        order = order[((lift >= thresholds.LEAST_LIFT) & self._are_relevant(origins, targets))[order]]
        found: dict[int, list[Reason]] = defaultdict(list)
        for place, target in zip(order.tolist(), targets[order].tolist(), strict=True):
            if len(found[target]) < MOST_REASONS:
                name = self.tables.facts.names[origins[place]]
                found[target].append(Reason(name, int(together[place]), int(of[place])))
        return found

    def _are_relevant(self, origins: Array, targets: Array) -> Array:
        """Among dozens of libraries some go with anything by chance.

        Only a related one may speak for a tool, or in a long list for an add-on.
        """
        facts = self.tables.facts
        is_kin = (facts.group[origins] == facts.group[targets]) & (facts.group[targets] != NONE)
        is_kin |= facts.namesake[targets] == origins
        is_tool, need = facts.has_mark("is_dev", targets), facts.needs[targets, 0]
        may_speak = (is_tool & facts.has_mark("is_dev", origins)) | facts.has_mark("is_foundation", origins)
        is_host = origins == [self.hosts.get(each, NONE) for each in need.tolist()]
        relevant: Array = is_kin | may_speak | is_host | ~(is_tool | ((need != NONE) & self.is_grown))
        return relevant

    def _first_sources(self, targets: Array, owners: Array) -> dict[int, int]:
        """For each target, the most used of the project's libraries that lead to it."""
        sources = self.used[owners]
        order = np.argsort(self.tables.users[sources], kind="stable")
        return dict(zip(targets[order].tolist(), sources[order].tolist(), strict=True))

    def _claims(self, library: int) -> Iterator[_Claim]:
        """What can be said, the most telling first."""
        tables, facts = self.tables, self.tables.facts
        applications, everywhere = tables.applications.usage, int(tables.users[library])
        adopters, users = int(tables.applications.adopters[library]), int(applications.users[library])
        if library in self.succeeded:
            yield _Claim(f"succeeds {facts.names[self.succeeded[library]]}", (), is_firm=True)
        tie = self._tie(library)
        # Any project can use a tool or an add-on. A feature or a utility needs a sign that this one would,
        # and for a grown project, which would have it by now, no count is such a sign.
        is_apt = bool(tie or facts.has_mark("is_dev", np.array(library)))
        is_rising = adopters > thresholds.HANDFUL and adopters >= thresholds.RISING_SHARE * users
        moved = self.adoptions.get(library)
        if is_rising and moved and moved[0].together > thresholds.FEW:
            is_common = not self.is_grown and moved[0].together >= thresholds.COMMON_MOVE * moved[0].of
            yield _Claim(f"{_among(moved[0], 'applications')} {LATELY}", (), is_apt or is_common)
        is_usual = users > thresholds.HANDFUL and users >= thresholds.USUAL_SHARE * applications.projects
        usual = _Claim(f"{users:,} of {applications.projects:,} applications use it", (), is_usual and is_apt)
        # In a long list, something always goes with a library that most applications have.
        if (
            is_usual
            and not tie
            and len(self.used) > thresholds.YOUNG_SIZES[1]
            and not self._stands_out(library)
        ):
            yield usual
        thin = []
        for name, usage in tables.usages.items():
            if because := self.together[name].get(library):
                first = because[0]
                share, base_rate = first.together / first.of, usage.users[library] / usage.projects
                is_solid = first.together > thresholds.HANDFUL and share >= thresholds.LEAST_SHARE
                least, lift = thresholds.CALLED_FOR[name]
                is_called_for = not self.is_grown and share >= least and share >= lift * base_rate
                is_many = name == "applications" or first.together > thresholds.FEW
                claim = _Claim(
                    f"{_among(first, NOUNS[name])} also use it",
                    tuple(because),
                    bool(is_solid and is_many and (is_apt or is_called_for)),
                )
                if is_solid:
                    yield claim
                thin.append(claim)
        if is_rising:
            yield _Claim(f"{adopters:,} of {applications.projects:,} applications {LATELY}", (), is_apt)
        if tie:
            yield _Claim(tie)
        if users > thresholds.HANDFUL:
            yield usual
        yield from thin
        # It is never firm, so it is quoted only where nothing came before it.
        if not (thin or tie or is_rising) and (kinship := self._kinship(library)):
            yield _Claim(kinship)
        yield _Claim(f"used by {everywhere:,} of {tables.projects:,} projects")

    def _stands_out(self, library: int) -> bool:
        usage, because = self.tables.applications.usage, self.together["applications"].get(library)
        least = thresholds.CALLED_FOR["applications"][1] * usage.users[library] / usage.projects
        return bool(because and because[0].together >= least * because[0].of)

    def _tie(self, library: int) -> str | None:
        """What the library is an add-on to."""
        facts = self.tables.facts
        namesake = int(facts.namesake[library])
        host = self.hosts.get(int(facts.needs[library, 0]))
        if host is None:
            return f"made for {facts.names[namesake]}" if namesake in self.used else None
        is_built_on = host == namesake or host in self._requirements(library)
        return f"{'built on' if is_built_on else 'works with'} {facts.names[host]}"

    def _kinship(self, library: int) -> str | None:
        facts, used = self.tables.facts, self.used
        if len(required := np.intersect1d(self._requirements(library), used)):
            return f"built on {facts.names[required[np.argmin(self.tables.users[required])]]}"
        siblings = used[facts.group[used] == facts.group[library]]
        if len(siblings) and facts.group[library] != NONE:
            return f"of the same family as {facts.names[siblings[0]]}"
        return None

    def _requirements(self, library: int) -> Array:
        requires = self.tables.facts.requires
        return requires.targets[requires.starts[library] :][: requires.lengths[library]]


def _among(reason: Reason, noun: str) -> str:
    return f"{reason.together:,} of {reason.of:,} {noun} with {reason.library}"
