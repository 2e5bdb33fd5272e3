"""What is known of a library, used or not."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from nextlib.usage.reason import Reason

SUPERSEDED = "superseded"
BACKPORT = "backport"
MALICIOUS = "malicious"
NEW_LINE = "new-line"
"""A new major line exists under another name, but the old one is still the widely used one."""

STATES = {
    "renamed": "has been renamed",
    "deprecated": "is deprecated",
    "unmaintained": "is unmaintained",
    MALICIOUS: "is malicious: remove it",
    BACKPORT: "is in the standard library now",
    SUPERSEDED: "has been superseded",
    NEW_LINE: "goes on under a new name",
}


@dataclass(frozen=True)
class Purpose:
    """A job that libraries do, in any ecosystem."""

    name: str
    words: tuple[str, ...] = ()
    """The other ways in which people say it."""
    needs_one: bool = False
    is_dev: bool = False
    is_foundation: bool = False
    """A project is built around it."""
    is_feature: bool = False
    """Only a product with that feature wants it."""
    is_broad: bool = False
    """Its libraries are no alternatives to each other."""
    standard: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What covers it in an ecosystem's standard library."""
    is_test: bool = False
    """Only tests use it, which is all that a Maven or Gradle test scope allows."""
    telling: tuple[str, ...] = ()
    """A library with one of these words in its name most likely has this purpose."""


@dataclass(frozen=True)
class Retirement:
    library: str
    kind: str
    successors: tuple[str, ...]
    """Best first. Each is in the catalogue, and alive."""
    source: str
    below: str | None = None
    """The verdict holds only for versions below this one."""
    standard: str | None = None
    since: str | None = None
    """What the standard library has in its place, and from which version of the language."""

    @property
    def is_final(self) -> bool:
        """Whether a project that has the library should move off it."""
        return self.kind not in (NEW_LINE, SUPERSEDED)

    @property
    def successor(self) -> str | None:
        return self.successors[0] if self.successors else None

    def sentence(self, quote: Callable[[str], str] = str) -> str:
        versions = f" below {self.below}" if self.below else ""
        names = [*([self.standard] if self.standard else []), *self.successors]
        pointer = f"; see {' or '.join(map(quote, names))}" if names else ""
        return f"{quote(self.library)}{versions} {STATES[self.kind]}{pointer}."


@dataclass(frozen=True)
class Move:
    """`count` projects went from one library to `library`."""

    library: str
    count: int
    source: str
    """'applications' for the applications' histories, or 'migrations' for published studies."""
    of: int = 0
    """For 'applications': all that ever dropped the first library for good. Otherwise unknown."""


@dataclass(frozen=True)
class Line:
    """The versions of a host that an add-on works with: those from one on, or those before one."""

    host: str
    """A name or a pattern."""
    since: str | None = None
    below: str | None = None


@dataclass(frozen=True)
class Library:
    ecosystem: str
    name: str
    purpose: Purpose | None = None
    is_inferred: bool = False
    """Whether the purpose was inferred from its summary, not labelled."""
    also: tuple[str, ...] = ()
    """Other purposes that it serves."""
    terms: tuple[str, ...] = ()
    license: str | None = None
    repository: str | None = None
    released: str | None = None
    """It had a release on this date, and perhaps later ones."""
    downloads: int | None = None
    users: int = 0
    """Independent projects in the corpora that ask for it directly."""
    applications: int = 0
    """Applications that use it at their last date."""
    standing: float = 0.0
    """How widely it is used within its ecosystem, by all the evidence, from 0 to 1."""
    requires: tuple[str, ...] = ()
    brings: tuple[str, ...] = ()
    """What the labels say that it makes ready to use."""
    covers: tuple[str, ...] = ()
    """Purposes for which its users need nothing more."""
    hosts: tuple[tuple[str, ...], ...] = ()
    """An add-on needs one of each group: a name, a pattern, or `purpose:NAME`."""
    part_of: str | None = None
    platforms: tuple[str, ...] = ()
    is_plumbing: bool = False
    retirement: Retirement | None = None
    trend: tuple[tuple[int, int, int], ...] = ()
    """For each year: the applications that used it, and all applications of its ecosystem."""
    held: int = 0
    adopted: int = 0
    dropped: int = 0
    """Applications that had it at some time in the last three years, that took it up, and that dropped it."""
    moves: tuple[Move, ...] = ()
    """Where those that left it went, most often first."""
    companions: tuple[Reason, ...] = ()
    """What it is typically used with: `together` of its `of` users have `library` too."""
    unless: tuple[str, ...] = ()
    """A project with one of these, written as hosts are, has no need of it."""
    lines: tuple[Line, ...] = ()
    signs: tuple[str, ...] = ()
    """A project with none of these, written as hosts are, has no call for it."""

    @property
    def is_vouched(self) -> bool:
        """Whether the name is safe to offer, or to link to."""
        return not (self.retirement and self.retirement.kind == MALICIOUS)
