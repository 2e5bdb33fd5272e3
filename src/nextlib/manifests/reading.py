"""The state of one reading of a project: what is still to read, and what has been found."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from nextlib.manifests.checkout import Checkout
from nextlib.manifests.ignores import Ignores
from nextlib.manifests.project import Dependency, Project, Skipped

T = TypeVar("T")
QUOTE_LENGTH = 80
_ADDRESS = re.compile(r"[\w+.-]*:[/\\]{1,2}|[^\s:@]*:[^\s@]*@|\?\w+=")


def quoted(text: str) -> str:
    """A user's text, fit for a message. It stops where a URL starts, as any part of one may be a secret."""
    text = " ".join(text[: 10 * QUOTE_LENGTH].split())
    if address := _ADDRESS.search(text):
        return f"'{text[: min(address.start(), QUOTE_LENGTH)]}<URL>'"
    return f"'{text[:QUOTE_LENGTH]}...'" if len(text) > QUOTE_LENGTH else f"'{text}'"


class Reading:
    def __init__(self, checkout: Checkout, exclude: Sequence[str] = ()) -> None:
        self.checkout = checkout
        self.ignores = Ignores(checkout, exclude)
        self.queue: deque[tuple[str, str]] = deque()
        """Paths still to read, each with its reader."""
        self.ignored: set[str] = set()
        """Folders that git or the user left out of the walk."""
        self.left_out: set[str] = set()
        """Manifests that their workspace excludes."""
        self.constraints: set[str] = set()
        """Files that look like requirements but serve as constraints."""
        self.included: set[str] = set()
        self.manifests: set[str] = set()
        """Files that declare dependencies, even if the list is empty."""
        self.declared: dict[tuple[str, str, str, str], bool] = {}
        """Whether each (ecosystem, name, path, module) is for development only."""
        self.own: set[tuple[str, str]] = set()
        self.locked: defaultdict[str, set[str]] = defaultdict(set)
        self.notes: list[str] = []
        self._skipped: dict[Skipped, None] = {}
        self._memory: dict[Hashable, Any] = {}

    def skip(self, path: str, line: int | None, reason: str) -> None:
        self._skipped[Skipped(self.checkout.shown(path), line, reason)] = None

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Share work between modules, which keeps a monorepo's cost linear."""
        if key not in self._memory:
            self._memory[key] = compute()
        result: T = self._memory[key]
        return result

    def forget(self, key: Hashable) -> None:
        self._memory.pop(key, None)

    def finish(self) -> Project:
        shown = self.checkout.shown
        constraints = self.constraints - self.included
        dependencies = [
            Dependency(ecosystem, name, "dev" if dev else "runtime", shown(path), shown(module))
            for (ecosystem, name, path, module), dev in sorted(self.declared.items())
            if (ecosystem, name) not in self.own and path not in constraints
        ]
        return Project(
            dependencies=tuple(dependencies),
            skipped=tuple(sorted(self._skipped, key=lambda entry: (entry.file, entry.line or 0))),
            notes=tuple(dict.fromkeys(self.notes)),
            own=frozenset(self.own),
            locked={ecosystem: frozenset(names) for ecosystem, names in sorted(self.locked.items()) if names},
        )
