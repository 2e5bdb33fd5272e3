"""Finding a project's own files in a folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nextlib.manifests import formats, layout, limits
from nextlib.manifests.checkout import Entry, join
from nextlib.manifests.code import SUFFIXES
from nextlib.manifests.ignores import Rules, is_ignored
from nextlib.manifests.implied.recipes import is_recipe
from nextlib.manifests.limits import LimitError
from nextlib.manifests.reading import Reading

ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


@dataclass
class Found:
    """Paths, shallowest first, so that a workspace is read before its members."""

    manifests: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    """Python files and notebooks."""
    specimens: list[str] = field(default_factory=list)
    """Manifests that look like the input of a test."""


def walk(reading: Reading) -> Found:
    checkout = reading.checkout
    found = Found()
    level = [(checkout.start, reading.ignores.inherited())]
    seen = 0
    for _ in range(limits.NESTING + 1):
        below = []
        for folder, rules in level:
            try:
                entries = checkout.searched(folder)
            except OSError as error:
                reading.findings.skip(folder, None, f"cannot be listed: {error.strerror}")
                continue
            seen += len(entries)
            if seen > limits.FOLDER_ENTRIES:
                raise _too_big(reading, f"{limits.FOLDER_ENTRIES:,} files and folders")
            below += _visit(reading, found, folder, entries, rules)
            if len(found.manifests) > limits.MANIFESTS:
                raise _too_big(reading, f"{limits.MANIFESTS:,} manifests")
        if not below:
            return found
        level = below
    raise _too_big(reading, f"{limits.NESTING} levels of folders")


def _too_big(reading: Reading, limit: str) -> LimitError:
    name = reading.checkout.named(reading.checkout.start)
    return LimitError(f"{name}: is over the limit of {limit}; name a folder within it, or use --exclude")


def _visit(
    reading: Reading, found: Found, folder: str, entries: Sequence[Entry], rules: Rules
) -> list[tuple[str, Rules]]:
    """Note one folder's files, and return the folders to enter."""
    checkout, ignores = reading.checkout, reading.ignores
    names = {entry.name for entry in entries}
    shown = checkout.shown(folder)
    if folder != checkout.start:
        if not names.isdisjoint(ENVIRONMENT_MARKERS):
            return []
        if ".git" in names and checkout.is_file(join(folder, ".git")) and checkout.is_file(".gitmodules"):
            reading.findings.skip(folder, None, "a git submodule is another project")
            return []
    if ".gitignore" in names:
        rules = ignores.extended(rules, folder)
    holds_specimens = layout.is_test_specimen(shown)
    folders = []
    for entry in entries:
        path = entry.name if folder == "." else f"{folder}/{entry.name}"
        if entry.is_dir(follow_symlinks=False):
            if layout.is_installed(entry.name):
                continue
            if is_ignored(rules, f"{path}/") or ignores.is_excluded(path, folder=True):
                reading.ignored.add(path)
            elif not layout.is_foreign(f"{shown}/{entry.name}", names):
                folders.append((path, rules))
            continue
        if entry.is_file(follow_symlinks=False):
            if entry.name.endswith(SUFFIXES):
                reading.code_files.append((path, rules))
            elif is_recipe(path) and not holds_specimens:
                reading.recipes.append((path, rules))
        reader = formats.by_name(path)
        is_manifest = reader is not None and not (holds_specimens and formats.is_lock(reader))
        is_source = entry.name.endswith((".py", ".ipynb")) and not entry.name.startswith(".")
        if not (is_manifest or is_source or entry.is_symlink()):
            continue
        if ignores.leaves_out(path, rules):
            continue
        if entry.is_file(follow_symlinks=False) or checkout.is_file(path):
            if is_manifest and holds_specimens:
                found.specimens.append(path)
            elif is_manifest or is_source:
                (found.manifests if is_manifest else found.sources).append(path)
        elif barrier := checkout.barrier(path):
            if not layout.is_installed(entry.name):
                reading.findings.skip(path, None, f"link not followed: {barrier}")
        elif is_manifest:
            reading.findings.skip(path, None, "is a broken link or not a regular file")
    return folders
