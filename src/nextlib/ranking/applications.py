"""The applications of a monorepo, each to be advised apart."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from nextlib.ranking import thresholds
from nextlib.ranking.folders import (
    TOP,
    is_named_application,
    is_named_aside,
    is_named_product,
    is_part,
    is_tests,
)
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.relations import makes_docs, shape_of, sure_hosts

_STATIC_SITE = "static site generator"


@dataclass(frozen=True)
class Application:
    module: str | None
    """The folder that it is named after, or None where the repository is one application."""
    libraries: frozenset[str]


def is_aside(module: str, libraries: Collection[str], knowledge: Knowledge) -> bool:
    """Whether a module is a docs site, a script or the like, and so not the product."""
    if module == TOP:
        return False
    if is_named_aside(module):
        return True
    entries = knowledge.many(libraries).values()
    jobs = {job for each in entries if each.purpose for job in (each.purpose.name, *each.also)}
    is_a_site = _STATIC_SITE in jobs or any(map(makes_docs, entries))
    return is_a_site and any(word in module.lower() for word in ("doc", "site", "home"))


def applications(
    modules: Mapping[str, Collection[str]],
    knowledge: Knowledge,
    *,
    is_one_build: bool,
    without_code: Collection[str] = (),
) -> list[Application]:
    """Largest first. A module that is built around a framework is an application or a part of those that
    share the framework. The top module's tools and the tests belong to them all, and the rest to the largest.

    In `is_one_build` ecosystems, sibling modules are the layers of one program unless their folder says not,
    or they are programs of different kinds. Only its folder makes an application of one `without_code`.
    """
    frameworks = {
        module: set() if is_tests(module) else frameworks_of(names, knowledge, by_kind=is_one_build)
        for module, names in modules.items()
    }
    members: dict[str, list[str]] = defaultdict(list)
    common = []
    leading = set(filter(is_named_application, modules))
    programs = {module for module in modules if frameworks[module] and module not in without_code}
    if not is_one_build:
        # Beside `apps/`, the top folder's frameworks are those of the applications there, hoisted.
        hoisted = TOP if leading else None
        leading |= {each for each in programs if not is_part(each) and each != hoisted}
    for module in sorted(modules, key=lambda module: (module not in leading, -len(modules[module]), module)):
        wholes = [name for name in members if frameworks[name] & frameworks[module]]
        if module in leading or (module in programs and not wholes):
            wholes = [module]
        for whole in wholes:
            members[whole].append(module)
        if not wholes:
            common.append(module)

    def libraries(parts: Collection[str]) -> frozenset[str]:
        return frozenset(name for module in parts for name in modules[module])

    if len(members) < 2:
        return [Application(None, libraries(modules))]
    sizes = {whole: len(libraries(parts)) for whole, parts in members.items()}
    largest = max(sizes, key=sizes.__getitem__)
    for_all = [each for each in modules if (each == TOP or is_tests(each)) and each not in members]
    members[largest] += [module for module in common if module not in for_all]
    shared, everywhere = libraries(for_all), libraries(modules)
    entries = knowledge.many(shared).values()
    tools = shared - {each.name for each in entries if shape_of(each)}

    def with_tools(own: frozenset[str]) -> frozenset[str]:
        """Less other applications' frameworks and the add-ons for them, which would pass for its own."""
        foreign = everywhere - own - tools
        return own | (tools - {each.name for each in entries if not foreign.isdisjoint(sure_hosts(each))})

    found = [
        Application(whole, with_tools(libraries(parts)))
        for whole, parts in members.items()
        if not _is_minor(whole, sizes[whole] / sizes[largest])
    ]
    return sorted(found, key=lambda each: -len(each.libraries))[: thresholds.MOST_APPLICATIONS]


def frameworks_of(libraries: Collection[str], knowledge: Knowledge, *, by_kind: bool = False) -> set[str]:
    """Those that make a program of them, or else the kinds of program."""
    shapes = ((each, shape_of(each)) for each in knowledge.many(libraries).values())
    return {shape if by_kind else each.part_of or each.name for each, shape in shapes if shape}


def _is_minor(module: str, share: float) -> bool:
    """Mail templates or a worker of a few lines would be offered a whole application's stack."""
    return share < thresholds.MINOR_SHARE and not (is_named_product(module) or is_named_application(module))
