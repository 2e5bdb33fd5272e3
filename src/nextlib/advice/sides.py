"""Which of a repository's modules are not its product."""

from typing import TYPE_CHECKING

from nextlib.ecosystems import group_of
from nextlib.ecosystems.known import GOLANG, MAVEN, NPM
from nextlib.ranking.applications import is_aside
from nextlib.ranking.folders import TOP, is_among_assets, is_shell, nearest_module

if TYPE_CHECKING:
    from nextlib.advice.situation import Situation


def side_modules(situation: "Situation") -> set[str]:
    """Docs sites, scripts, the Android wrapper of a JavaScript application, and copies of others' code."""
    project = situation.question.project
    scripted = {
        each.module for each in (project.dependencies if project else ()) if each.ecosystem == NPM.name
    }
    return _copies(situation) | {
        name
        for name, used in situation.modules.items()
        if is_aside(name, used, situation.knowledge)
        or (situation.ecosystem == MAVEN.name and is_shell(name, scripted))
    }


def modules_without_code(situation: "Situation") -> set[str]:
    """Beside modules that have source, these only pin or package what the others are."""
    project = situation.question.project
    paths = project.code.paths(situation.ecosystem) if project and situation.ecosystem else []
    with_code = {nearest_module(path, situation.modules) for path in paths}
    return situation.modules.keys() - with_code if with_code & situation.modules.keys() else set()


def _copies(situation: "Situation") -> set[str]:
    """A public library among the assets, or a Go module whose path names another owner than the top one's."""
    names = {each.module: each.name for each in situation.packages if each.name}
    top = names.pop(TOP, "")
    is_owned = situation.ecosystem == GOLANG.name and _has_an_owner(top)
    return {
        module
        for module, name in names.items()
        if (is_owned and _has_an_owner(name) and group_of(name.lower()) != group_of(top.lower()))
        or (is_among_assets(module) and situation.knowledge.catalogue.get(name))
    }


def _has_an_owner(path: str) -> bool:
    return path.startswith("github.com/")
