"""Pipenv's Pipfile."""

from nextlib.manifests import documents
from nextlib.manifests.layout import sounds_dev
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.python.pyproject import add_entries

# Any other table is a category of packages.
SETTINGS = ("source", "requires", "scripts", "pipenv", "pipfile", "build-system")


def read(manifest: Manifest) -> None:
    pipfile = documents.toml(manifest)
    for category in pipfile.content:
        if category not in SETTINGS:
            add_entries(pipfile.table(category), dev=sounds_dev(category))
