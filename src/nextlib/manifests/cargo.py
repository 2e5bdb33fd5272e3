"""Cargo.toml, with workspaces."""

from contextlib import suppress
from functools import partial

from nextlib.base.errors import NextlibError
from nextlib.manifests import documents, versions, workspaces
from nextlib.manifests.checkout import ancestors, join
from nextlib.manifests.documents import Table
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.project import Origin
from nextlib.manifests.quoting import quoted

NAMES = ("Cargo.toml",)
_FACTS = ("description", "keywords", "rust-version")
SECTIONS = (
    "dependencies",
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
)


def read(manifest: Manifest) -> None:
    crate = documents.toml(manifest)
    _describe(crate)
    workspace = crate.table("workspace")
    workspaces.add_members(manifest, workspace.strings("members"), NAMES, workspace.strings("exclude"))
    targets = crate.table("target")
    for platform in (crate, *map(targets.table, targets.content)):
        for section in SECTIONS:
            entries = platform.table(section)
            for key in entries.content:
                _add(crate, entries, key, section)


def _describe(crate: Table) -> None:
    package = crate.table("package")
    inherited = [key for key in _FACTS if package.details(key).content.get("workspace") is True]
    workspace = _workspace(crate) if inherited else None
    shared = workspace.table("package").content if workspace else {}
    facts = Table(crate.manifest, package.content | {key: shared.get(key) for key in inherited})
    if package:
        about, language = facts.words("description", "keywords"), facts.string("rust-version")
        crate.manifest.describe("cargo", name=package.string("name"), about=about, language=language)


def _add(crate: Table, entries: Table, key: str, section: str) -> None:
    manifest, at = crate.manifest, entries.at(key)
    asked = _details(entries, key)
    if asked.content.get("workspace") is True:
        workspace = _workspace(crate)
        if workspace is None or key not in workspace.table("dependencies"):
            manifest.skip(f"{quoted(key)} is inherited from a workspace that does not define it here", at)
            return
        entries = workspace.table("dependencies")
    entry = _details(entries, key)
    if entry.string("path"):
        workspaces.add_local(entry.manifest, entry.string("path"), NAMES)
        return
    name, version = entry.string("package") or key, entries.string(key) or entry.string("version")
    resolved = versions.pinned(version) if version.startswith("=") and version.count(".") > 1 else None
    origin = _origin(entry)
    if origin == "public":
        origin = _patched(crate).get(name, origin)
    features = [word for table in (asked, entry) for word in table.words("features") if isinstance(word, str)]
    manifest.add(
        "cargo",
        name,
        dev=section != "dependencies",
        is_for_build=section.startswith("build"),
        at=at,
        version=version,
        resolved=resolved,
        origin=origin,
        extras=features,
    )
    if name != key:
        manifest.imply("cargo", key, dev=section != "dependencies", origin="git")


def _patched(crate: Table) -> dict[str, Origin]:
    """Where [patch] takes crates from. One in a folder is a copy of the public crate, and stays public."""

    def load() -> dict[str, Origin]:
        root = crate
        with suppress(NextlibError):  # reported if that file is read for its own sake
            root = _root(crate) or crate
        patches = root.details("patch").details("crates-io")
        entries = {key: patches.details(key) for key in patches.content}
        return {entry.string("package") or key: _origin(entry) for key, entry in entries.items()}

    return crate.manifest.reading.once(("cargo patches", crate.manifest.path), load)


def _origin(entry: Table) -> Origin:
    if entry.string("registry") not in ("", "crates-io") or "registry-index" in entry:
        return "private"
    return "git" if "git" in entry else "public"


def _details(entries: Table, key: str) -> Table:
    """An entry's table; a bare version has no details."""
    return entries.details(key) if isinstance(entries.content[key], str) else entries.table(key)


def _workspace(crate: Table) -> Table | None:
    root = _root(crate)
    return root.table("workspace") if root else None


def _root(crate: Table) -> Table | None:
    """The manifest of the crate's workspace."""
    manifest = crate.manifest
    if "workspace" in crate:
        return crate

    def load(path: str) -> Table | None:
        root = documents.toml(manifest.open(path)) if manifest.checkout.is_file(path) else None
        return root if root and "workspace" in root else None

    named = crate.table("package").string("workspace")
    for folder in [manifest.locate(named)] if named else list(ancestors(manifest.folder))[1:]:
        shared = manifest.reading.once(("cargo", folder), partial(load, join(folder, *NAMES)))
        if shared is not None:
            return shared
    return None
