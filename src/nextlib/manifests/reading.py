"""One reading of a project: what is still to read, and the work that its readers share."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from nextlib.manifests.checkout import Checkout
from nextlib.manifests.findings import Findings
from nextlib.manifests.ignores import Ignores, Rules

T = TypeVar("T")


class Reading:
    def __init__(
        self, checkout: Checkout, exclude: Sequence[str] = (), *, finds_implied: bool = True
    ) -> None:
        self.checkout = checkout
        self.finds_implied = finds_implied
        self.ignores = Ignores(checkout, exclude)
        self.findings = Findings(checkout)
        self.queue: deque[tuple[str, str]] = deque()
        """Paths still to read, each with its reader."""
        self.done: set[str] = set()
        self.last_steps: deque[Callable[[], None]] = deque()
        """What can only be settled once every manifest has been read."""
        self.ignored: set[str] = set()
        """Folders that git or the user left out of the walk."""
        self.left_out: set[str] = set()
        """Manifests that their workspace excludes."""
        self.manifests: set[str] = set()
        """Files that declare dependencies, even if the list is empty."""
        self.code_files: list[tuple[str, Rules]] = []
        """Source files that the walk met, each with the ignore files in force there."""
        self.recipes: list[tuple[str, Rules]] = []
        """The same for Dockerfiles and the like."""
        self._memory: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Share work between modules, which keeps a monorepo's cost linear."""
        if key not in self._memory:
            self._memory[key] = compute()
        result: T = self._memory[key]
        return result

    def forget(self, key: Hashable) -> None:
        self._memory.pop(key, None)
