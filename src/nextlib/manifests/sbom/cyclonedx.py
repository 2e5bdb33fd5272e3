"""CycloneDX 1.2 and later."""

from collections.abc import Iterator

from nextlib.manifests.documents import Table
from nextlib.manifests.sbom.graph import Component, Graph

_NOT_LIBRARIES = ("file", "operating-system")


def graph(document: Table) -> Graph:
    result = Graph()
    subject = document.table("metadata", "component")
    modules = [subject, *_nested(subject)] if subject else []
    for position, entry in enumerate([*modules, *_nested(document)]):
        ref = entry.string("bom-ref") or entry.string("purl") or f"#{position}"
        if position < len(modules):
            result.subjects.append(ref)
        if entry.string("type") not in _NOT_LIBRARIES:
            name = entry.string("name") or ref
            result.components[ref] = Component(
                name, entry.string("purl"), _is_dev(entry), _is_part(entry, subject)
            )
    for entry in document.tables("dependencies"):
        for ref in entry.strings("dependsOn"):
            result.link(entry.string("ref"), ref)
    return result


def _nested(holder: Table) -> Iterator[Table]:
    for component in holder.tables("components"):
        yield component
        yield from _nested(component)


def _properties(entry: Table) -> dict[str, str]:
    return {item.string("name"): item.string("value") for item in entry.tables("properties")}


def _is_dev(entry: Table) -> bool:
    return (
        entry.string("scope") == "excluded" or _properties(entry).get("cdx:npm:package:development") == "true"
    )


def _is_part(entry: Table, subject: Table) -> bool:
    if not entry.string("purl"):
        return entry.string("type") == "application"
    if entry.string("purl").startswith("pkg:maven/"):  # a build's modules share its group and version
        return all(
            entry.string(key) and entry.string(key) == subject.string(key) for key in ("group", "version")
        )
    path = _properties(entry).get("cdx:npm:package:path")
    return path is not None and "node_modules" not in path
