"""Tools that are shown by the files beside a project's manifests, or in the folders above them."""

from contextlib import suppress

from nextlib.base.errors import NextlibError
from nextlib.manifests import documents
from nextlib.manifests.checkout import ancestors, join
from nextlib.manifests.implied import pre_commit, sections, tools
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.reading import Reading


def note_side_files(reading: Reading) -> None:
    checkout, findings = reading.checkout, reading.findings
    modules = findings.modules(findings.requests)
    folders = {
        folder for ecosystem, module in modules if ecosystem in tools.TOOLS for folder in ancestors(module)
    }
    above = set(ancestors(checkout.start))
    for folder in sorted(folders, key=lambda folder: (-len(folder), folder)):  # the nearest file stands
        with suppress(OSError, NextlibError):
            for entry in checkout.entries(folder):
                if entry.name in _READERS or tools.by_file(entry.name):
                    file = Manifest(reading, join(folder, entry.name))
                    file.module = checkout.start if folder in above else folder
                    _note(file, is_folder=entry.is_dir(follow_symlinks=False))


def _note(file: Manifest, *, is_folder: bool) -> None:
    if file.reading.ignores.is_excluded(file.path, folder=is_folder):
        return
    if tool := tools.by_file(file.name):
        file.imply(*tool, dev=True)
    if file.name in _READERS and file.checkout.is_file(file.path):
        with suppress(NextlibError):
            _READERS[file.name](file)


def _note_pyproject(file: Manifest) -> None:
    """That of a workspace's root, when one member is read alone."""
    if file.path not in file.reading.done:
        sections.note_keys(documents.toml(file).table("tool"), "pypi")


_READERS = {
    ".pre-commit-config.yaml": pre_commit.note_hooks,
    "pyproject.toml": _note_pyproject,
    "setup.cfg": sections.note_ini,
    "tox.ini": sections.note_ini,
}
