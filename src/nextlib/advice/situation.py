"""A question within one ecosystem: what the project has there, and what is known of its libraries."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from nextlib.advice.heirs import Heirs
from nextlib.advice.placing import place, spell
from nextlib.advice.question import Question
from nextlib.advice.resources import Resources
from nextlib.advice.sides import side_modules
from nextlib.advice.stacks import Stacks
from nextlib.base.errors import NextlibError
from nextlib.ecosystems import ECOSYSTEMS, Tool, parse_version
from nextlib.ranking.folders import TOP
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.policy import Policy
from nextlib.ranking.source import Source
from nextlib.ranking.stack import Stack

if TYPE_CHECKING:
    from nextlib.manifests import Dependency, Package

IN_HOUSE_ORIGINS = ("private", "path")


class Situation:
    def __init__(
        self,
        resources: Resources,
        question: Question,
        ecosystem: str | None,
        typed: Sequence[str] = (),
        policy: Policy | None = None,
    ) -> None:
        """`typed` are the question's own libraries of this ecosystem, as it gives them."""
        self.resources = resources
        self.question = question
        self.ecosystem = ecosystem
        self.typed = {
            spell(text, ecosystem, resources): ecosystem and parse_version(text, ecosystem) for text in typed
        }
        """Each name, with its version if one was given."""
        project = question.project
        self.dependencies: list[Dependency] = [
            each for each in (project.dependencies if project else ()) if each.ecosystem == ecosystem
        ]
        self.implied: list[Dependency] = [
            each for each in (project.implied if project else ()) if each.ecosystem == ecosystem
        ]
        self.packages: list[Package] = [
            each for each in (project.packages if project else ()) if each.ecosystem == ecosystem
        ]
        self.own = frozenset(name for home, name in (project.own if project else ()) if home == ecosystem)
        self.locked: Collection[str] = project.locked.get(ecosystem or "", ()) if project else ()
        self.team = resources.team(ecosystem)
        private = {each.name for each in self.dependencies if each.origin in IN_HOUSE_ORIGINS}
        self.from_git = {each.name for each in (*self.dependencies, *self.implied) if each.origin == "git"}
        self.from_git -= {each.name for each in self.dependencies if each.origin == "public"}
        # A fork counts as its library, but no verdict holds for a fork or a namesake.
        catalogue = resources.catalogue(ecosystem)
        private.update(name for name in self.from_git if catalogue.retirement(name))
        self.knowledge = Knowledge(
            catalogue,
            policy or resources.policy(question),
            in_house=private.union(self.own, self.team.in_house if self.team else ()),
            team_names=self.team.index if self.team else (),
            about=self.team.about if self.team else None,
        )

    @cached_property
    def heirs(self) -> Heirs:
        return Heirs(self)

    def name_of(self, dependency: "Dependency") -> str:
        """As the catalogue spells it: an SBOM may have lower-cased a Go path."""
        return self._spellings.get(dependency.name, dependency.name)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        def spelt(name: str) -> str:
            is_ours = self.knowledge.is_in_house(name) or (self.team and name in self.team)
            return name if is_ours else self.knowledge.catalogue.spelling(name)

        return {name: spelt(name) for name in {each.name for each in self.dependencies}}

    @cached_property
    def modules(self) -> dict[str, set[str]]:
        """The libraries of each module. Those that were typed count as the top one's."""
        found = defaultdict(set)
        for dependency in self.dependencies:
            found[dependency.module].add(self.name_of(dependency))
        if self.typed:
            found[TOP].update(self.typed)
        return dict(found)

    @cached_property
    def sides(self) -> set[str]:
        """The modules that are not the product."""
        return side_modules(self)

    @cached_property
    def used(self) -> list[str]:
        return sorted({name for names in self.modules.values() for name in names})

    @cached_property
    def versions(self) -> dict[str, str]:
        """The version or range in use, where the project or the question says."""
        stated = [
            *((self.name_of(each), each.range_in_use) for each in self.dependencies),
            *self.typed.items(),
        ]
        return {name: version for name, version in stated if version}

    @cached_property
    def sources(self) -> list[Source]:
        """The team's model, then the starter. Loading these takes NumPy."""
        team = self.team
        if team and self.question.unfiltered:
            return [team]
        starter = self.resources.starter(self.ecosystem)
        # An opaque model that knows none of the names is most likely about another ecosystem.
        is_opaque = team is not None and team.recommender.ecosystem is None
        if team and is_opaque and starter and self.used and not any(name in team for name in self.used):
            team = None
        return [source for source in (team, starter) if source]

    @cached_property
    def stacks(self) -> Stacks:
        return Stacks(self)

    @cached_property
    def stack(self) -> Stack:
        """Of the whole project."""
        return self.stacks.of(self.used)

    def tool(self, module: str | None = None) -> Tool | None:
        """What the module adds libraries with, or else the project's topmost package."""
        if self.ecosystem is None:
            return None
        managed = [each for each in self.packages if each.tool]
        nearest = min(managed, key=lambda each: (each.module != module, each.module != TOP), default=None)
        return ECOSYSTEMS[self.ecosystem].tool(nearest.tool if nearest else None)


def situations(resources: Resources, question: Question, *, apart: bool = False) -> list[Situation]:
    """One for each ecosystem that the question is about. With `apart`, typed names may be of several."""
    present = [question.ecosystem] if question.ecosystem else question.present
    typed = place(question.libraries, resources, question.ecosystem, present, apart=apart and not present)
    if not present and not typed and question.project is None:
        held = list(resources.model.recommenders) if resources.model else []
        if len(held) != 1:
            raise NextlibError("give libraries, a project, or an ecosystem")
        typed = {held[0]: []}
    policy = resources.policy(question)
    homes = dict.fromkeys([*present, *typed])
    return [Situation(resources, question, home, typed.get(home, ()), policy) for home in homes]


def situation_in(resources: Resources, question: Question, ecosystem: str | None) -> Situation:
    """For a question about one library, whose ecosystem is known."""
    typed = place(question.libraries, resources, question.ecosystem, [ecosystem] if ecosystem else [])
    return Situation(resources, question, ecosystem, typed.get(ecosystem, ()))
