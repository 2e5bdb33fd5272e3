"""The ways in: a path, a checkout, or pasted text."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from nextlib.base.errors import NextlibError
from nextlib.manifests import formats
from nextlib.manifests.checkout import Checkout, Folder, ancestors, join
from nextlib.manifests.code import Code
from nextlib.manifests.dispatch import OTHER_LOCKS, fall_back, finish, holds_sbom, read_manifests, read_named
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.project import Project
from nextlib.manifests.reading import Reading
from nextlib.manifests.texts import Texts, unfenced
from nextlib.manifests.walk import walk

# Files that only say more about a manifest.
_AID = re.compile(r"^\.|\.properties$|constraint|override")


def read_project(path: Path, *, exclude: Sequence[str] = ()) -> Project:
    """Read a folder, a manifest or an SBOM. `exclude` holds patterns as in .gitignore."""
    path = Path(path)
    if path.is_dir():
        project = read_checkout(Folder(path), exclude)
    elif path.is_file():
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        reading = Reading(Folder(target.parent), exclude)
        read_named(Manifest(reading, join(reading.checkout.start, target.name)), path.name)
        project = finish(reading)
    else:
        raise NextlibError(
            f"{path}: {'is not a regular file' if path.exists() else 'no such file or folder'}"
        )
    return replace(project, path=path)


def read_checkout(
    checkout: Checkout, exclude: Sequence[str] = (), file: str | None = None, *, finds_implied: bool = True
) -> Project:
    """Read a checkout's starting folder, or one file in it."""
    reading = Reading(checkout, exclude, finds_implied=finds_implied)
    if file:
        read_named(Manifest(reading, join(checkout.start, file)), file)
    else:
        found = walk(reading)
        read_manifests(reading, found)
        fall_back(reading, found)
    project = finish(reading)
    is_complete = bool(reading.code_files) and not project.skipped and not _has_manifest_above(checkout)
    return replace(project, code=Code(reading.ignores, reading.code_files, has_all_manifests=is_complete))


def _has_manifest_above(checkout: Checkout) -> bool:
    folders = list(ancestors(checkout.start))[1:]
    try:
        return any(formats.by_name(entry.name) for folder in folders for entry in checkout.entries(folder))
    except OSError:
        return True


def read_text(text: str, filename: str | None = None) -> Project:
    """Read one manifest without touching the file system. Without a file name, the content decides."""
    name = re.split(r"[/\\]", filename or "")[-1].strip() or "pasted text"
    reading = Reading(Checkout())
    read_named(Manifest(reading, name, unfenced(text)), name)
    return finish(reading)


def read_texts(files: Mapping[str, str | bytes]) -> Project:
    """Read several files as one project, without touching the file system. Base names are enough."""
    checkout = Texts(files)
    if len(files) == 1:
        return read_checkout(checkout, file=min(checkout.unopened))
    reading = Reading(checkout)
    found = walk(reading)
    read_manifests(reading, found)
    # What no manifest led to was still chosen by the user, so it is read whatever it is called.
    errors = []
    for path in sorted(checkout.unopened.difference(found.sources)):
        name = path.rpartition("/")[2]
        is_wanted = path == name or (not reading.manifests and formats.by_name(path))
        if is_wanted and path in checkout.unopened and not _AID.search(name) and name not in OTHER_LOCKS:
            manifest = Manifest(reading, path)
            try:
                read_named(manifest, name)
            except NextlibError as error:
                errors.append(error)
                manifest.skip("is not a manifest that nextlib can read, and no other file refers to it")
                manifest.declares_nothing()
    if errors and not reading.manifests and not found.sources:
        raise errors[0]
    fall_back(reading, found)
    return finish(reading)


def is_sbom(path: Path) -> bool:
    """Whether a file is an SBOM, by its name or its content."""
    folder = Folder(path.parent)
    inside = join(folder.start, path.name)
    return path.is_file() and (formats.by_name(path.name) == formats.SBOM or holds_sbom(folder, inside))
