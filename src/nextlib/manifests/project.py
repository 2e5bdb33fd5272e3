"""What reading a project gives."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from nextlib.manifests.code import Code

Scope = Literal["runtime", "dev"]
Origin = Literal["public", "private", "path", "git"]
MANY_SKIPS = 3


@dataclass(frozen=True, order=True, slots=True)
class Dependency:
    """A third-party library that the project asks for directly."""

    ecosystem: str
    name: str
    scope: Scope
    file: str
    """Where it is written, relative to the folder that was read."""
    module: str = "."
    """The folder whose manifest asks for it, perhaps through an include or a parent."""
    line: int | None = None
    version: str | None = None
    """The version or range, as it is written."""
    resolved: str | None = None
    """The exact version in use, from a lock file or a pin."""
    origin: Origin = "public"
    """Where it comes from. No public fact applies to a name from a private registry or a path."""
    is_for_older: bool = False
    """Whether a marker limits it to older versions of the language."""
    is_for_build: bool = False
    """Whether a build script asks for it, which Cargo lists apart."""

    @property
    def is_dev(self) -> bool:
        return self.scope == "dev"

    @property
    def range_in_use(self) -> str | None:
        """Its version as a range: Cargo would read a bare version as that one or any compatible."""
        return f"={self.resolved}" if self.resolved else self.version


@dataclass(frozen=True, slots=True)
class Package:
    """What one folder's manifests in one ecosystem say of the project itself."""

    ecosystem: str
    module: str
    name: str | None = None
    about: str = ""
    """Its own description and keywords."""
    language: str | None = None
    """The lowest version of the language that it asks for, such as '3.9' or '17'."""
    tool: str | None = None
    """The name of the ecosystem's `Tool` that manages it."""
    platform: str | None = None
    """'android' where its build says so."""
    version: str | None = None
    is_unpublished: bool = False
    """Whether its manifest keeps it out of every registry."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that may name a dependency but could not be resolved without running or fetching it."""

    file: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}" if self.line else f"{self.file}: {self.reason}"


@dataclass(frozen=True)
class Project:
    dependencies: tuple[Dependency, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences that a front should show as warnings."""
    own: frozenset[tuple[str, str]] = frozenset()
    """The (ecosystem, name) of each package that the project itself holds."""
    locked: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """All that lock files and SBOMs say is installed, direct or not. Ecosystems without one are absent."""
    packages: tuple[Package, ...] = ()
    path: Path | None = field(default=None, compare=False)
    """The folder or file that was read, whose settings apply to it."""
    flat: frozenset[str] = frozenset()
    """Ecosystems read from an SBOM that does not tell direct dependencies from indirect ones."""
    has_private_index: frozenset[str] = frozenset()
    """Ecosystems in which any name may come from a private registry, though it is taken for a proxy."""
    implied: tuple[Dependency, ...] = ()
    """Libraries that the project uses, or whose version it fixes, without asking for them as dependencies."""
    code: Code = field(default_factory=Code, compare=False, repr=False)
    """The source of a folder. A single manifest or a pasted text has none."""

    @property
    def warnings(self) -> list[str]:
        """The notes, then what was skipped, as sentences for the user. Many skips of one kind make one."""
        kinds = defaultdict(list)
        for entry in self.skipped:
            kinds[re.sub("'.*'", "", entry.reason)].append(entry)
        lines = list(self.notes)
        for entries in kinds.values():
            if len(entries) < MANY_SKIPS:
                lines += [f"skipped {entry}" for entry in entries]
            else:
                more = f"and {len(entries) - 1:,} more like it; `nextlib deps --format json` lists them"
                lines.append(f"skipped {entries[0]} ({more})")
        return lines

    @property
    def ecosystems(self) -> list[str]:
        """Those of its libraries. A new project has a manifest, and no library yet."""
        return sorted({each.ecosystem for each in self.dependencies or self.packages})

    def libraries(self) -> dict[str, list[str]]:
        """The sorted names in each ecosystem."""
        names = defaultdict(set)
        for dependency in self.dependencies:
            names[dependency.ecosystem].add(dependency.name)
        return {ecosystem: sorted(names[ecosystem]) for ecosystem in sorted(names)}

    def modules(self) -> dict[str, tuple[Dependency, ...]]:
        """The dependencies of each folder that has some; the top folder is '.'."""
        modules = defaultdict(list)
        for dependency in self.dependencies:
            modules[dependency.module].append(dependency)
        return {module: tuple(modules[module]) for module in sorted(modules)}
