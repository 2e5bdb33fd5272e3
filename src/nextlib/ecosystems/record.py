"""What sets one ecosystem apart from the others."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Tool:
    """A way to add a library. Templates take {name}, or a Maven name's {group} and {artifact}."""

    name: str
    add: str
    add_dev: str
    signs: tuple[str, ...] = ()
    """Files that show, beside a manifest or above it, that the project uses this tool."""
    is_shell: bool = True
    """Otherwise it is a line of a JVM build file, where `add_dev` is the test scope."""
    add_build: str = ""
    """Where a build script's libraries are listed apart."""

    def command(self, library: str, *, dev: bool = False, test: bool = False, build: bool = False) -> str:
        dev = dev if self.is_shell else test
        group, _, artifact = library.partition(":")
        name = shlex.quote(library) if self.is_shell else library
        template = (build and self.add_build) or (self.add_dev if dev else self.add)
        return template.format(name=name, group=group, artifact=artifact)


class Format(NamedTuple):
    """A kind of file. Regular expressions are strings here, as most are never needed."""

    reader: str
    """A module of `nextlib.manifests`. Those of lock files lie in `locks`."""
    names: tuple[str, ...] = ()
    pattern: str = ""
    """Matches the whole of its other names, in any case."""
    content: str = ""
    """Is found in a pasted text of this format."""
    hint: str = ""
    """As `content`, but counts only where no format's `content` is found."""


@dataclass(frozen=True)
class Ecosystem:
    name: str
    """Also the type of its package URLs."""
    title: str
    language: str
    aliases: tuple[str, ...]
    """What a usage table may call it."""
    valid_name: re.Pattern[str]
    typed_name: re.Pattern[str]
    """Matches the name at the start of what people type, such as `flask[async]>=3` or `react@19`."""
    tools: tuple[Tool, ...]
    """The first whose sign is found is the project's. The last serves where none is."""
    own_shape: re.Pattern[str] | None = None
    """Matches the start of names that no other ecosystem has."""
    normalise: Callable[[str], str] = str
    separator: str = "/"
    """Between a package URL's namespace and name, in the library's name."""
    depsdev_system: str = ""
    can_use_indirect: bool = False
    """Whether code can use a library that is installed but not declared."""
    is_one_build: bool = False
    """Whether a repository's modules are as a rule the layers of one program."""
    stubs: re.Pattern[str] | None = None
    """Matches the name of a package of type stubs, and captures the library that they describe."""
    formats: tuple[Format, ...] = ()
    source_suffixes: tuple[str, ...] = ()

    def subject_of_stubs(self, library: str) -> str | None:
        match = self.stubs.fullmatch(library) if self.stubs else None
        subject = match[match.lastindex or 0] if match else None
        return "@" + subject.replace("__", "/") if subject and "__" in subject else subject

    def tool(self, name: str | None) -> Tool:
        return next((tool for tool in self.tools if tool.name == name), self.tools[-1])
