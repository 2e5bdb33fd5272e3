"""Gradle's version catalogs, as variables named like their accessors: libs.commons.io."""

import re

from nextlib.manifests import documents
from nextlib.manifests.jvm.gradle_syntax import Node, Nodes, statements, strings
from nextlib.manifests.jvm.gradle_values import UNKNOWN, Value
from nextlib.manifests.manifest import Manifest


def accessor(alias: str) -> str:
    return re.sub(r"[-_]", ".", alias)


def from_file(manifest: Manifest, catalog: str) -> dict[str, Value]:
    document = documents.toml(manifest)
    variables: dict[str, Value] = {}
    libraries = document.table("libraries")
    for alias in libraries.content:
        written = libraries.string(alias)
        if not written:
            entry = libraries.table(alias)
            written = entry.string("module") or f"{entry.string('group')}:{entry.string('name')}"
        variables[f"{catalog}.{accessor(alias)}"] = written
    bundles, versions = document.table("bundles"), document.table("versions")
    for bundle in bundles.content:
        _add_bundle(variables, catalog, bundle, bundles.strings(bundle))
    for alias in versions.content:
        variables[f"{catalog}.versions.{accessor(alias)}"] = versions.string(alias) or UNKNOWN
    return variables


def from_settings(settings: Manifest, nodes: Nodes) -> dict[str, Value]:
    """The catalogs that a settings script declares under versionCatalogs."""
    variables: dict[str, Value] = {}
    for statement in statements(nodes):
        block = statement[-1]
        if block.kind != "{":
            continue
        if not any(node.is_("versionCatalogs") for node in statement):
            variables |= from_settings(settings, block.children)
            continue
        declarations = [statement] if strings(statement[:-1]) else statements(block.children)
        for declaration in declarations:
            name = next(iter(strings(declaration[:-1])), declaration[0].text)
            _declare(settings, variables, name, declaration[-1])
    return variables


def _declare(settings: Manifest, variables: dict[str, Value], catalog: str, block: Node) -> None:
    for statement in statements(block.children):
        match statement[0].text, strings(statement):
            case "from", [*_, file] if file.endswith(".toml"):
                path = settings.follow(re.sub(r"^\$\{?\w+\}?", ".", file), statement[0].line)
                if path is not None and settings.checkout.is_file(path):
                    variables |= from_file(settings.open(path), catalog)
            case "library" | "alias", [alias, *coordinates]:
                variables[f"{catalog}.{accessor(alias)}"] = ":".join(coordinates[:2])
            case "bundle", [bundle, *aliases]:
                _add_bundle(variables, catalog, bundle, aliases)


def _add_bundle(variables: dict[str, Value], catalog: str, bundle: str, aliases: list[str]) -> None:
    members = [variables.get(f"{catalog}.{accessor(alias)}") for alias in aliases]
    variables[f"{catalog}.bundles.{accessor(bundle)}"] = [
        member if isinstance(member, str) else UNKNOWN for member in members
    ]
