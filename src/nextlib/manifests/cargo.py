"""Cargo.toml, with workspaces."""

from functools import partial

from nextlib.manifests import documents, workspaces
from nextlib.manifests.checkout import ancestors, join
from nextlib.manifests.documents import Table
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.reading import quoted

NAMES = ("Cargo.toml",)
SECTIONS = (
    "dependencies",
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
)


def read(manifest: Manifest) -> None:
    crate = documents.toml(manifest)
    manifest.own("cargo", crate.table("package").string("name"))
    workspace = crate.table("workspace")
    workspaces.add_members(manifest, workspace.strings("members"), NAMES, workspace.strings("exclude"))
    targets = crate.table("target")
    for platform in (crate, *map(targets.table, targets.content)):
        for section in SECTIONS:
            entries = platform.table(section)
            for key in entries.content:
                _add(crate, entries, key, dev=section != "dependencies")


def _add(crate: Table, entries: Table, key: str, *, dev: bool) -> None:
    manifest = crate.manifest
    entry = _details(entries, key)
    if entry.content.get("workspace") is True:
        shared = _shared_dependencies(crate)
        if shared is None or key not in shared:
            manifest.skip(f"{quoted(key)} is inherited from a workspace that does not define it here", key)
            return
        entry = _details(shared, key)
    if entry.string("path"):
        workspaces.add_local(entry.manifest, entry.string("path"), NAMES)
    else:
        manifest.add("cargo", entry.string("package") or key, dev=dev, at=key)


def _details(entries: Table, key: str) -> Table:
    """An entry's table; a bare version has no details."""
    return Table(entries.manifest, {}) if isinstance(entries.content[key], str) else entries.table(key)


def _shared_dependencies(crate: Table) -> Table | None:
    manifest = crate.manifest
    if "workspace" in crate:
        return crate.table("workspace", "dependencies")

    def load(path: str) -> Table | None:
        root = documents.toml(manifest.open(path)) if manifest.checkout.is_file(path) else None
        return root.table("workspace", "dependencies") if root and "workspace" in root else None

    named = crate.table("package").string("workspace")
    for folder in [manifest.locate(named)] if named else list(ancestors(manifest.folder))[1:]:
        shared = manifest.reading.once(("cargo", folder), partial(load, join(folder, *NAMES)))
        if shared is not None:
            return shared
    return None
