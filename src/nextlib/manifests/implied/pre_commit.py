"""The tools that .pre-commit-config.yaml runs."""

import re

from nextlib.manifests import documents, versions
from nextlib.manifests.documents import Table
from nextlib.manifests.implied import sections, tools
from nextlib.manifests.manifest import Manifest

_NAME = re.compile(r"^\w[\w-]*", re.MULTILINE)


def note_hooks(manifest: Manifest) -> None:
    for repository in Table(manifest, documents.yaml(manifest, terse=True)).tables("repos"):
        for hook in repository.tables("hooks"):
            if tool := tools.BY_COMMAND.get(hook.string("id")):
                manifest.imply(*tool, dev=True, version=_version(tool[1], repository, hook))
                if tool[0] == "pypi":
                    sections.note_tools(manifest, _NAME.findall("\n".join(_extras(hook))))


def _extras(hook: Table) -> list[str]:
    return [extra for extra in hook.words("additional_dependencies") if isinstance(extra, str)]


def _version(name: str, repository: Table, hook: Table) -> str:
    """The tags of a tool's repository, or of its mirror, are its versions. A hook may ask for another."""
    is_own = name in repository.string("repo").rstrip("/").rpartition("/")[2]
    is_replaced = any(extra.startswith((f"{name}@", f"{name}=")) for extra in _extras(hook))
    tag = versions.pinned(repository.string("rev")) or ""
    return tag.removeprefix("v") if is_own and "." in tag and not is_replaced else ""
