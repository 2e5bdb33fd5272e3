"""What the readers have found, and the Project that it adds up to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nextlib.ecosystems import ECOSYSTEMS
from nextlib.manifests.checkout import Checkout, ancestors, join
from nextlib.manifests.project import Dependency, Origin, Package, Project, Skipped


class Key(NamedTuple):
    ecosystem: str
    name: str
    path: str
    module: str


class Request(NamedTuple):
    """How a manifest asks for a library."""

    dev: bool
    line: int | None
    version: str | None
    resolved: str | None
    origin: Origin
    label: str
    """What a lock file calls it, where that is not its name."""
    is_for_older: bool = False
    is_for_build: bool = False


class Pin(NamedTuple):
    version: str | None
    origin: Origin = "public"


@dataclass
class Lock:
    """The versions that one lock file chose. Each format has its own way to say for whom."""

    names: set[str] = field(default_factory=set)
    by_module: dict[tuple[str, str], Pin] = field(default_factory=dict)
    by_package: dict[tuple[str, str], Pin] = field(default_factory=dict)
    by_range: dict[tuple[str, str], Pin] = field(default_factory=dict)
    private: set[str] = field(default_factory=set)
    """Names that came from a registry of the team's own, whoever asked for them."""
    members: set[str] = field(default_factory=set)
    """Packages that get whatever the lock file's own folder gets."""


class Findings:
    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        self.requests: dict[Key, Request] = {}
        self.implied: dict[tuple[str, str, str], tuple[Key, Request]] = {}
        """By ecosystem, name and module."""
        self.extras: list[tuple[Key, str, Request]] = []
        """Requests, each with a library that its extras imply if the request counts in the end."""
        self.own: set[tuple[str, str]] = set()
        self.installed: defaultdict[str, set[str]] = defaultdict(set)
        self.locks: defaultdict[tuple[str, str], list[Lock]] = defaultdict(list)
        """By ecosystem and folder."""
        self.packages: dict[tuple[str, str], Package] = {}
        self.flat: set[str] = set()
        self.has_private_index: set[str] = set()
        self.constraints: set[str] = set()
        """Files that look like requirements but serve as constraints, unless they are `included` too."""
        self.included: set[str] = set()
        self.notes: list[str] = []
        self.skipped: dict[Skipped, None] = {}
        self._signs: dict[tuple[str, str], str | None] = {}

    def add(self, key: Key, request: Request) -> None:
        """Of two requests in one file, the first runtime one stands."""
        earlier = self.requests.get(key)
        if earlier is None or (earlier.dev and not request.dev):
            self.requests[key] = request

    def imply(self, key: Key, request: Request) -> None:
        """Of a module's signs of one library, the first that has a version stands; runtime ones go first."""
        place = key.ecosystem, key.name, key.module
        signs = self.implied.get(place, (key, request)), (key, request)
        self.implied[place] = min(signs, key=lambda sign: (not sign[1].version, sign[1].dev))

    def describe(self, package: Package) -> None:
        """Of two manifests in one folder, the first to state a fact stands."""
        known = self.packages.get((package.ecosystem, package.module), package)
        facts = {name: getattr(known, name) or getattr(package, name) for name in Package.__slots__}
        self.packages[package.ecosystem, package.module] = Package(**facts)

    def skip(self, path: str, line: int | None, reason: str) -> None:
        self.skipped[Skipped(self._checkout.shown(path), line, reason)] = None

    def signed_tool(self, ecosystem: str, folder: str) -> str | None:
        """The tool whose files lie in this very folder."""
        if (ecosystem, folder) not in self._signs:
            tools = ECOSYSTEMS[ecosystem].tools
            signed = (
                tool.name
                for tool in tools
                for sign in tool.signs
                if self._checkout.is_file(join(folder, sign))
            )
            self._signs[ecosystem, folder] = next(signed, None)
        return self._signs[ecosystem, folder]

    def modules(self, keys: Iterable[Key]) -> set[tuple[str, str]]:
        """The ecosystem and folder of each package, and of each of these requests."""
        return {*self.packages, *((key.ecosystem, key.module) for key in keys)}

    def project(self) -> Project:
        constraints = self.constraints - self.included
        own = self.own - {key[:2] for key in self.requests if self._asks_for_its_namesake(key)}
        keys = [key for key in sorted(self.requests) if key[:2] not in own and key.path not in constraints]
        modules = sorted(self.modules(keys))
        project = Project(
            dependencies=tuple(self._dependency(key, self.requests[key]) for key in keys),
            skipped=tuple(sorted(self.skipped, key=lambda entry: (entry.file, entry.line or 0))),
            notes=tuple(dict.fromkeys(self.notes)),
            own=frozenset(own),
            locked={name: frozenset(names) for name, names in sorted(self.installed.items()) if names},
            packages=tuple(self._package(*module) for module in modules),
            flat=frozenset(self.flat),
            has_private_index=frozenset(self.has_private_index),
        )
        self._imply_extras(set(keys))
        declared, ecosystems = {(key.ecosystem, key.name, key.module) for key in keys}, project.ecosystems
        implied = (
            self._dependency(key, request)
            for place, (key, request) in sorted(self.implied.items())
            if key.ecosystem in ecosystems and key[:2] not in own and place not in declared
        )
        return replace(project, implied=tuple(implied))

    def _imply_extras(self, counted: set[Key]) -> None:
        """The extras of an in-house library may mean anything."""
        for host, name, sign in self.extras:
            if host in counted and self._dependency(host, self.requests[host]).origin in ("public", "git"):
                self.imply(host._replace(name=name), sign)

    def _asks_for_its_namesake(self, key: Key) -> bool:
        """An application called storybook needs the public storybook. In Python it would mean its extras."""
        package = self.packages.get((key.ecosystem, key.module))
        return key.ecosystem == "npm" and bool(
            package and package.name == key.name and package.is_unpublished
        )

    def _dependency(self, key: Key, request: Request) -> Dependency:
        shown = self._checkout.shown
        pin = self._pin(key, request)
        return Dependency(
            key.ecosystem,
            key.name,
            "dev" if request.dev else "runtime",
            shown(key.path),
            shown(key.module),
            request.line,
            request.version,
            request.resolved or pin.version,
            pin.origin if request.origin == "public" else request.origin,
            request.is_for_older,
            request.is_for_build,
        )

    def _pin(self, key: Key, request: Request) -> Pin:
        package = self.packages.get((key.ecosystem, key.module))
        asker, label = (package and package.name) or "", request.label or key.name
        for folder in ancestors(key.module):
            for lock in self.locks.get((key.ecosystem, folder), ()):
                pin = (
                    lock.by_module.get((folder if asker in lock.members else key.module, label))
                    or lock.by_package.get((asker, label))
                    or lock.by_range.get((request.version or "", label))
                )
                if pin:
                    return pin._replace(origin="private") if key.name in lock.private else pin
        return Pin(None)

    def _package(self, ecosystem: str, module: str) -> Package:
        package = self.packages.get((ecosystem, module), Package(ecosystem, module))
        return replace(package, module=self._checkout.shown(module), tool=self._tool(ecosystem, module))

    def _tool(self, ecosystem: str, module: str) -> str:
        for folder in ancestors(module):
            package = self.packages.get((ecosystem, folder))
            if tool := (package and package.tool) or self.signed_tool(ecosystem, folder):
                return tool
        return ECOSYSTEMS[ecosystem].tools[-1].name
