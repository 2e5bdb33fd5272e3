"""From what was read of a project to the stack of each of its applications."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from nextlib.ecosystems.known import NPM, PYPI
from nextlib.ranking import thresholds
from nextlib.ranking.applications import frameworks_of
from nextlib.ranking.folders import TOP, is_code_of, is_named_application, is_named_product
from nextlib.ranking.stack import Stack

if TYPE_CHECKING:
    from nextlib.advice.situation import Situation
    from nextlib.manifests import Dependency
    from nextlib.ranking.code.codebase import Codebase


class Stacks:
    def __init__(self, situation: "Situation") -> None:
        self._situation = situation

    def of(self, libraries: Collection[str], home: str | None = None) -> Stack:
        """Of one application, whose own folder is `home`."""
        situation = self._situation
        modules = {module for module, names in situation.modules.items() if names.issubset(libraries)}
        others = situation.modules.keys() - modules - {TOP}
        implied = [each for each in situation.implied if each.module not in others]
        return Stack(
            libraries,
            situation.knowledge,
            elsewhere=situation.own.union(situation.used),
            locked=situation.locked,
            platforms=self._platforms_of(modules),
            versions=self._versions_in(modules, home, implied),
            implied={each.name: each.file for each in implied},
            abroad=self._abroad,
            whole=sum(map(len, self._everywhere.values())),
            is_tooling=self.is_tooling(libraries, modules),
            code=self._code_of(libraries, modules),
        )

    def _platforms_of(self, modules: Collection[str]) -> set[str]:
        """Those that its builds state. Beside an Android module, another may be a server."""
        situation = self._situation
        stated = {
            each.module: each.platform
            for each in situation.packages
            if each.platform and each.module in modules
        }
        others = {name for module in modules if module not in stated for name in situation.modules[module]}
        has_server = stated and "server" in frameworks_of(others, situation.knowledge, by_kind=True)
        return {*stated.values(), *(["server"] if has_server else [])}

    def _code_of(self, libraries: Collection[str], modules: Collection[str]) -> "Codebase | None":
        situation = self._situation
        project, ecosystem = situation.question.project, situation.ecosystem
        if not (project and project.code and ecosystem):
            return None
        from nextlib.ranking.code.codebase import Codebase

        ours = set(modules) - situation.sides or modules
        is_ours = partial(is_code_of, ours=ours, modules=situation.modules)
        return Codebase(project.code, ecosystem, is_ours, situation.own.union(libraries))

    def _versions_in(
        self, modules: Collection[str], home: str | None, implied: Sequence["Dependency"]
    ) -> dict[str, str]:
        """Applications of one repository may be on different lines of a library."""
        situation = self._situation
        ours = (each for each in situation.dependencies if each.module in modules and each.module != TOP)
        nearest_last = sorted((*implied, *ours), key=lambda each: (each.module == home, each.module != TOP))
        stated = ((situation.name_of(each), each.range_in_use) for each in nearest_last)
        return situation.versions | {name: version for name, version in stated if version}

    @cached_property
    def _abroad(self) -> set[str]:
        situation = self._situation
        project = situation.question.project
        everything = (*project.dependencies, *project.implied) if project else ()
        return {
            f"{each.ecosystem}:{each.name}" for each in everything if each.ecosystem != situation.ecosystem
        }

    @cached_property
    def _everywhere(self) -> dict[str, list[str]]:
        """The project's libraries in each of its ecosystems."""
        project = self._situation.question.project
        return project.libraries() if project else {}

    def is_tooling(self, libraries: Collection[str], modules: Collection[str]) -> bool:
        """No framework, and only tools or a script's few libraries, beside a product in another ecosystem."""
        situation = self._situation
        if len(self._everywhere) < 2 or situation.question.ecosystem or situation.typed:
            return False
        # Python and JavaScript serve other languages' repositories from the top folder too.
        is_scripted = situation.ecosystem in (PYPI.name, NPM.name)
        is_product = any(is_named_product(each) or (each == TOP and not is_scripted) for each in modules)
        is_framed = bool(frameworks_of(libraries, situation.knowledge))
        if not (is_product or (is_framed and TOP in modules)) and self._is_a_sliver(modules):
            return True
        most = max(map(len, self._everywhere.values()))
        if len(libraries) >= most or is_framed:
            return False
        for_runtime = (situation.name_of(each) for each in situation.dependencies if not each.is_dev)
        if not any(name in libraries for name in for_runtime):
            return True
        return not is_product and len(libraries) < min(
            thresholds.FEWEST_OF_A_PRODUCT, thresholds.MINOR_SHARE * most
        )

    def _is_a_sliver(self, modules: Collection[str]) -> bool:
        """A few source files beside another ecosystem's many, and not under `apps/` or the like."""
        situation = self._situation
        project = situation.question.project
        files = {name: len(project.code.paths(name)) for name in self._everywhere} if project else {}
        most = thresholds.SLIVER_SHARE * max(files.values(), default=0)
        is_few = files.get(situation.ecosystem or "", 0) < min(most, thresholds.SLIVER_FILES)
        return is_few and not any(map(is_named_application, modules))
