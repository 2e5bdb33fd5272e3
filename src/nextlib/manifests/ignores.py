"""What git ignores and what --exclude names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from nextlib.base.text import decode
from nextlib.manifests import limits
from nextlib.manifests.checkout import Checkout, ancestors, join

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NOT_LITERAL = re.compile(r"\[.*|\\.?|[*?/!\s]")


class Patterns:
    """Lines as in .gitignore. Compiling them all would take longer than reading most projects does."""

    def __init__(self, lines: Iterable[str]) -> None:
        patterns = (line for line in lines if line.strip() and not line.startswith("#"))
        self._literals = [(max(_NOT_LITERAL.split(pattern), key=len), pattern) for pattern in patterns]

    def verdict(self, path: str) -> bool | None:
        """Whether the path is ignored, if any pattern speaks of it. A folder's ends in a slash."""
        possible = tuple(pattern for literal, pattern in self._literals if literal in path)
        if path.endswith("/"):
            # Asked about as a file, a folder is matched for itself, and not as the parent of its contents.
            path, possible = path[:-1], tuple(pattern.rstrip().removesuffix("/") for pattern in possible)
        return _compile(possible).check_file(path).include if possible else None


@lru_cache(maxsize=1024)
def _compile(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(filter(_is_valid, patterns))


@lru_cache(maxsize=1024)
def _is_valid(pattern: str) -> bool:
    """Git passes over a bad pattern."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return False
    return True


Rules = tuple[tuple[str, Patterns], ...]
"""Ignore files in force, innermost first, each with the prefix that its patterns are relative to."""


def is_ignored(rules: Rules, path: str) -> bool:
    verdicts = (patterns.verdict(path.removeprefix(prefix)) for prefix, patterns in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


class Ignores:
    def __init__(self, checkout: Checkout, exclude: Sequence[str]) -> None:
        self.checkout = checkout
        self._exclude = Patterns(pattern.removeprefix("./") for pattern in exclude) if exclude else None

    def is_excluded(self, path: str, *, folder: bool = False) -> bool:
        return bool(self._exclude and self._exclude.verdict(self.checkout.shown(path) + "/" * folder))

    def leaves_out(self, file: str, rules: Rules) -> bool:
        return self.is_excluded(file) or (is_ignored(rules, file) and not self.checkout.is_tracked(file))

    def inherited(self) -> Rules:
        """The rules from above the starting folder, less any that would hide that folder whole."""
        start = self.checkout.start
        rules = self.extended((), ".", ".git/info/exclude")
        for folder in reversed(list(ancestors(start))[1:]):
            rules = self.extended(rules, folder)
        return tuple(rule for rule in rules if start == "." or not is_ignored((rule,), f"{start}/"))

    def extended(self, rules: Rules, folder: str, name: str = ".gitignore") -> Rules:
        path = join(folder, name)
        if not self.checkout.is_file(path):
            return rules
        lines = decode(self.checkout.read(path, limits.CODE_BYTES)).splitlines()
        return (("" if folder == "." else f"{folder}/", Patterns(lines)), *rules)
