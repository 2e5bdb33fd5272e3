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
    # An alias repeats an entry without making the file longer, so each is read once.
    for entry in {id(entry): entry for entry in environment.array("dependencies")}.values():
        if isinstance(entry, dict) and "pip" in entry:
            for line in Table(manifest, entry).strings("pip"):
                requirements.add_line(manifest, requirements.without_comment(line), dev=dev)
        elif not isinstance(entry, str):
            manifest.skip("an entry is neither a conda package nor a pip section", "dependencies")
        elif not _NOT_A_LIBRARY.match(entry):
            manifest.skip(f"{quoted(entry)} is a conda package, whose name may differ on PyPI", f"- {entry}")
