"""A project as it was at a git revision, read from git's objects and never from the work tree."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

from nextlib.base.errors import NextlibError
from nextlib.manifests import formats, limits
from nextlib.manifests.api import read_checkout
from nextlib.manifests.checkout import Checkout, ancestors, join, parent
from nextlib.manifests.code import Code
from nextlib.manifests.dispatch import NoManifestError
from nextlib.manifests.git import Git, Node
from nextlib.manifests.project import Project

MOST_LINKS = 40
_ONLY_VERSIONS = frozenset(formats.lock_names("npm") + formats.lock_names("cargo"))


def read_revision(path: Path, ref: str, exclude: Sequence[str] = ()) -> Project:
    """Read a folder, a manifest or a bare clone as it was at `ref`. What did not exist yet is empty."""
    path = Path(path)
    if not path.exists():
        raise NextlibError(f"{path}: no such file or folder")
    file = None if path.is_dir() else path.name
    with Git(path.parent if file else path) as git:
        project = Revision(git, git.commit(ref), ref).project(exclude, file, finds_implied=True)
    return replace(project, path=path, code=Code())  # Source is read late, and git has gone by then.


class Objects(Protocol):
    """Git's trees and files, from a clone or from a host."""

    typed: Path
    start: str

    def top(self, commit: str) -> Node: ...
    def children(self, tree: Node) -> dict[str, Node]: ...
    def paths(self, tree: str) -> list[str]: ...
    def content(self, object_id: str, most: int | None = None) -> bytes: ...


class Revision(Checkout):
    """The files of one commit."""

    def __init__(self, git: Objects, commit: str, label: str) -> None:
        self.start = git.start
        self._git = git
        self._top = git.top(commit)
        self._label = label

    def project(
        self, exclude: Sequence[str] = (), file: str | None = None, *, finds_implied: bool = False
    ) -> Project:
        """Usage tables, for which most revisions are read, have no use for implied libraries."""
        if not (self.is_file(join(self.start, file)) if file else self.is_folder(self.start)):
            return Project()
        try:
            return read_checkout(self, exclude, file, finds_implied=finds_implied)
        except NoManifestError:
            return Project()

    def barrier(self, path: str) -> str | None:
        if "\0" in path or len(path) > limits.VALUE_LENGTH:
            return "it is not a usable path"
        return "it leaves the checkout" if self._trail(path) == [] else None

    def is_file(self, path: str) -> bool:
        return (node := self._node(path)) is not None and node.is_file()

    def is_folder(self, path: str) -> bool:
        return (node := self._node(path)) is not None and node.is_dir()

    def entries(self, folder: str) -> list[Node]:
        node = self._node(folder)
        return list(self._git.children(node).values()) if node and node.is_dir() else []

    def head(self, path: str, size: int) -> bytes:
        node = self._node(path)
        if node is None or not node.is_file():
            raise NextlibError(f"{self.named(path)}: no such file")
        return self._git.content(node.id, size)

    def named(self, path: str) -> str:
        return f"{self._label}:{self._git.typed / self.shown(path)}"

    def _node(self, path: str) -> Node | None:
        trail = self._trail(path)
        return trail[-1] if trail else None

    def _trail(self, path: str) -> list[Node] | None:
        """The nodes down to a path, through links. None if it is not there; empty if it leaves the top."""
        trail, parts, links = [self._top], _steps(path), 0
        while parts and trail:
            part = parts.pop()
            if part in ("/", ".."):
                trail = trail[:-1] if part == ".." else []
                continue
            node = self._git.children(trail[-1]).get(part) if trail[-1].is_dir() else None
            if node is None or links > MOST_LINKS:
                return None
            if node.is_symlink():
                parts += _steps(os.fsdecode(self._git.content(node.id, limits.VALUE_LENGTH)))
                links += 1
            else:
                trail.append(node)
        return trail


class ManifestsOnly(Revision):
    """A revision whose search meets no source, no npm or Cargo lock file and no folder without a manifest.

    Those are nearly all of a reading's cost, and add nothing to the names that manifests declare.
    """

    def searched(self, folder: str) -> list[Node]:
        return [node for node in self.entries(folder) if self._is_searched(join(folder, node.name))]

    def _is_searched(self, path: str) -> bool:
        return path in self._ways or path.endswith((".gitignore", "pyvenv.cfg", "conda-meta"))

    @cached_property
    def _ways(self) -> set[str]:
        """The manifests, and the folders that lead to them."""
        manifests = set(filter(_is_manifest, self._git.paths(self._top.id)))
        return manifests.union(*map(ancestors, set(map(parent, manifests))))


@lru_cache(maxsize=2**17)
def _is_manifest(path: str) -> bool:
    return formats.by_name(path) is not None and path.rpartition("/")[2] not in _ONLY_VERSIONS


def _steps(path: str) -> list[str]:
    """A path's parts, last first."""
    parts = [part for part in reversed(path.split("/")) if part not in ("", ".")]
    return [*parts, "/"] if path.startswith("/") else parts
