"""SPDX 2."""

from nextlib.manifests.documents import Table
from nextlib.manifests.sbom.graph import Component, Graph

_DEV = ("DEV_DEPENDENCY_OF", "TEST_DEPENDENCY_OF", "BUILD_DEPENDENCY_OF", "DEV_TOOL_OF", "TEST_TOOL_OF")
_NOTHING = ("NONE", "NOASSERTION")


def graph(document: Table) -> Graph:
    result = Graph(subjects=list(document.strings("documentDescribes")))
    for package in document.tables("packages"):
        purls = (
            reference.string("referenceLocator")
            for reference in package.tables("externalRefs")
            if reference.string("referenceType").endswith("purl")
        )
        purl = next(purls, "")
        is_part = not purl and package.string("primaryPackagePurpose") == "APPLICATION"
        result.components[package.string("SPDXID")] = Component(package.string("name"), purl, is_part=is_part)
    for relationship in document.tables("relationships"):
        kind = relationship.string("relationshipType").upper()
        left, right = relationship.string("spdxElementId"), relationship.string("relatedSpdxElement")
        if right in _NOTHING:
            continue
        if kind in ("DESCRIBES", "DESCRIBED_BY"):
            result.subjects.append(right if kind == "DESCRIBES" else left)
        elif kind in ("DEPENDS_ON", "HAS_PREREQUISITE", "DYNAMIC_LINK", "STATIC_LINK"):
            result.link(left, right)
        elif kind.endswith("DEPENDENCY_OF") or kind in (*_DEV, "PREREQUISITE_FOR"):
            result.link(right, left, dev=kind in _DEV)
        elif kind == "CONTAINS" and right in result.components and result.components[right].is_part:
            result.link(left, right)
    if (
        len(set(result.subjects)) > 1
        and not result.edges
        and result.components.keys() <= set(result.subjects)
    ):
        result.subjects.clear()  # a flat list, where the document "describes" every package
    return result
