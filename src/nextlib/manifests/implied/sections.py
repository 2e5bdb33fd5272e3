"""Tools that have a section in a shared file."""

import re
from collections.abc import Iterable

from nextlib.ecosystems.known import PYPI
from nextlib.manifests.documents import Table
from nextlib.manifests.implied import tools
from nextlib.manifests.manifest import Manifest

# As in [flake8], [tool:pytest], [coverage:run] and [mypy-yaml.*].
_INI_SECTION = re.compile(r"^[ \t]*\[(?:tool:)?(\w+)[^\]\n]{0,200}\]", re.MULTILINE)
_TOX_DEPS = re.compile(r"^deps *=(.*(?:\n[ \t].*)*)", re.MULTILINE)
_TOX_LINE = re.compile(r"^[ \t]*+(?:[\w!,{}-]{1,80}+: +)?(\w[\w-]{0,99})", re.MULTILINE)


def note_keys(table: Table, ecosystem: str) -> None:
    """The keys of package.json, or of `tool` in pyproject.toml."""
    _note(table.manifest, ecosystem, table.content)


def note_ini(manifest: Manifest) -> None:
    _note(manifest, "pypi", _INI_SECTION.findall(manifest.text))
    for lines in _TOX_DEPS.findall(manifest.text) if manifest.name == "tox.ini" else ():
        note_tools(manifest, _TOX_LINE.findall(lines))


def note_tools(manifest: Manifest, names: Iterable[str]) -> None:
    """Of what a task installs for itself, only tools and their plug-ins are the project's."""
    for name in names:
        if name.partition("-")[0] in tools.BY_COMMAND or PYPI.subject_of_stubs(name):
            manifest.imply("pypi", name, dev=True)


def _note(manifest: Manifest, ecosystem: str, keys: Iterable[str]) -> None:
    for key in keys:
        if name := tools.BY_SECTION.get((ecosystem, key)):
            manifest.imply(ecosystem, name, dev=True)
