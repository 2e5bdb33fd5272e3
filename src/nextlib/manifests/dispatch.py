"""Handing each file to its reader, in the right order."""

import re

from nextlib.base.errors import NextlibError
from nextlib.manifests import formats, layout, limits
from nextlib.manifests.checkout import Checkout, ancestors, join
from nextlib.manifests.implied.plugins import note_members
from nextlib.manifests.implied.recipes import note_recipes
from nextlib.manifests.implied.side_files import note_side_files
from nextlib.manifests.limits import LimitError
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.project import Project
from nextlib.manifests.reading import Reading
from nextlib.manifests.walk import Found

HEAD_BYTES = 64 * 1024
_TEMPLATE = re.compile(rb"\{\{|\{%|<%")
OTHER_LOCKS = ("go.sum", "bun.lockb", "deno.lock", "pixi.lock")


class NoManifestError(NextlibError):
    """A folder holds nothing to read dependencies from."""


def read_named(manifest: Manifest, name: str) -> None:
    """Read a file that the user chose, and what it leads to."""
    reading = manifest.reading
    reader = formats.by_name(name) or formats.by_suffix(name)
    if formats.is_lock(reader) or name in OTHER_LOCKS:
        raise manifest.error("is a lock file; name its folder or the manifest beside it")
    if reader is None:
        reader = formats.by_content(manifest.preview()[: limits.MANIFEST_BYTES])
    manifest.is_named = True
    reading.manifests.add(manifest.path)
    reading.done.add(manifest.path)
    formats.load(reader)(manifest)
    for entry in reading.checkout.entries(manifest.folder):
        path = join(manifest.folder, entry.name)
        if (lock := formats.by_name(path)) and formats.is_lock(lock) and reading.checkout.is_file(path):
            reading.queue.append((path, lock))
    _drain(reading)


def read_manifests(reading: Reading, found: Found) -> None:
    checkout = reading.checkout
    files = [(path, reader) for path in found.manifests if (reader := formats.by_name(path))]
    reading.queue.extend(file for file in files if file[1] != formats.SBOM)
    reading.queue.extend((path, formats.SCRIPT) for path in found.sources if _is_script(checkout, path))
    _drain(reading)
    for path in found.specimens:
        if path not in reading.done:
            reading.findings.skip(path, None, "is taken for the input of a test; name its folder to read it")
    # SBOMs come last, as they give way to manifests.
    for path in (path for path, reader in files if reader == formats.SBOM):
        shown = checkout.shown(path)
        if reading.manifests and (layout.is_asset(shown) or shown.count("/") > 1):
            reading.findings.skip(path, None, "is taken for the project's data; name it to read it")
        else:
            reading.queue.append((path, formats.SBOM))
    if not reading.manifests:
        paths = (join(checkout.start, entry.name) for entry in checkout.entries(checkout.start))
        reading.queue.extend(
            (path, formats.SBOM) for path in paths if checkout.is_file(path) and holds_sbom(checkout, path)
        )
    _drain(reading)


def fall_back(reading: Reading, found: Found) -> None:
    """With no manifest, imports are all there is."""
    if reading.manifests:
        return
    if found.sources:
        from nextlib.manifests.python.imports import read_sources

        read_sources([Manifest(reading, path) for path in found.sources])
    elif not reading.findings.skipped:
        raise NoManifestError(
            f"{reading.checkout.named(reading.checkout.start)}: holds no manifest, SBOM or Python file "
            "(ignored, vendored, fixture and example folders are not searched)"
        )


def finish(reading: Reading) -> Project:
    """A workspace's lock file may lie above the member that was asked about."""
    checkout = reading.checkout
    for ecosystem in sorted({key.ecosystem for key in reading.findings.requests}):
        for folder in list(ancestors(checkout.start))[1:]:
            paths = filter(checkout.is_file, (join(folder, name) for name in formats.lock_names(ecosystem)))
            reading.queue.extend((path, reader) for path in paths if (reader := formats.by_name(path)))
    _drain(reading)
    while reading.last_steps:
        reading.last_steps.popleft()()
    if reading.finds_implied:
        note_side_files(reading)
        note_recipes(reading)
        note_members(reading.findings)
    return reading.findings.project()


def _drain(reading: Reading) -> None:
    done = reading.done
    while reading.queue:
        path, reader = reading.queue.popleft()
        if path in done or reading.ignores.is_excluded(path):
            continue
        if path in reading.left_out:
            reading.findings.skip(path, None, "its workspace excludes it")
            continue
        done.add(path)
        manifest = Manifest(reading, path)
        if len(done) > limits.MANIFESTS:
            raise manifest.over_limit(f"{limits.MANIFESTS:,} manifests")
        if not formats.is_lock(reader):
            reading.manifests.add(path)
        try:
            formats.load(reader)(manifest)
        except NextlibError as error:
            if manifest.folder == reading.checkout.start:
                raise
            if isinstance(error, LimitError) or not _TEMPLATE.search(reading.checkout.head(path, HEAD_BYTES)):
                raise type(error)(f"{error} (--exclude leaves a file or folder out)") from error
            manifest.skip("is a template, not a manifest")
            manifest.declares_nothing()


def _head(checkout: Checkout, path: str) -> bytes:
    """Enough of a file to spot an ASCII marker in any encoding."""
    try:
        return checkout.head(path, HEAD_BYTES).replace(b"\0", b"")
    except NextlibError:
        return b""


def _is_script(checkout: Checkout, path: str) -> bool:
    if not path.endswith(".py") or layout.is_test_specimen(checkout.shown(path).rpartition("/")[0]):
        return False
    head = _head(checkout, path).removeprefix(b"\xef\xbb\xbf").removeprefix(b"\xff\xfe")
    return b"# /// script" in head and b"# /// script" in map(bytes.rstrip, head.splitlines())


def holds_sbom(checkout: Checkout, path: str) -> bool:
    if not path.lower().endswith((".json", ".jsonld", ".xml")):
        return False
    # A writer that sorts its keys puts spdxVersion last, but SPDXID first.
    mark = rf'{formats.SBOM_MARK}|"SPDXID"\s*:'.encode()
    return re.search(mark, _head(checkout, path)) is not None
