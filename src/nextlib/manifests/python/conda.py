"""The pip section of a conda environment file."""

import re

from nextlib.manifests import documents
from nextlib.manifests.documents import Table
from nextlib.manifests.layout import sounds_dev
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.python import requirements
from nextlib.manifests.reading import quoted

_NOT_A_LIBRARY = re.compile(r"(.+::)?(python|pip)($|[\s=<>!~])")


def read(manifest: Manifest) -> None:
    # Files of these names also configure deployments and the like.
    if not manifest.is_named and not re.search(r"^[ \t]*['\"]?dependencies\b", manifest.text, re.MULTILINE):
        manifest.declares_nothing()
        return
    environment = Table(manifest, documents.yaml(manifest) or {})
    dev = sounds_dev(manifest.name)
    sections = set()
    for entry in environment.array("dependencies"):
        if isinstance(entry, dict) and "pip" in entry:
            if id(entry["pip"]) in sections:
                continue  # an alias repeats a section without making the file longer
            sections.add(id(entry["pip"]))
            for line in Table(manifest, entry).strings("pip"):
                requirements.add_line(manifest, requirements.without_comment(line), dev=dev)
        elif not isinstance(entry, str):
            manifest.skip("an entry is neither a conda package nor a pip section", "dependencies")
        elif not _NOT_A_LIBRARY.match(entry):
            manifest.skip(f"{quoted(entry)} is a conda package, whose name may differ on PyPI", f"- {entry}")
