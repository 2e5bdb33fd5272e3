"""pnpm-workspace.yaml."""

from nextlib.manifests import documents, npm, workspaces
from nextlib.manifests.documents import Table
from nextlib.manifests.manifest import Manifest


def read(manifest: Manifest) -> None:
    npm.add_members(manifest, Table(manifest, documents.yaml(manifest) or {}).strings("packages"))
    if manifest.is_named:
        workspaces.add_local(manifest, ".", npm.NAMES)
