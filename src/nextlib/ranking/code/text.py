"""Searching an application's source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from nextlib.base.text import printable

if TYPE_CHECKING:
    from nextlib.manifests.code import Source

_JOINT = "\n\0\n"
_COMMENTS = ("# ", "//", "/*", "* ", ">>>")
_OPENING = re.compile(r"\n[ \t]{0,40}+/\*")
_LONGEST_LINE = 400


class Text:
    """Many files as one string, so that a search is one call. A NUL stands between two files."""

    def __init__(self, sources: Iterable["Source"]) -> None:
        self.sources = list(sources)
        self.whole = "".join(_JOINT + source.text for source in self.sources)
        self._starts = [0, *accumulate(len(_JOINT) + len(source.text) for source in self.sources)]

    def matches(self, pattern: str) -> Iterator[re.Match[str]]:
        """Those that are not in a comment of a line's own."""
        for match in re.finditer(pattern, self.whole):
            start = match.start() + 1
            before = self.whole[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]
            if not before.lstrip().startswith(_COMMENTS):
                yield match

    def is_commented_out(self, position: int) -> bool:
        """Whether a block comment that began at the start of a line is still open."""
        start = self._starts[self._number_at(position)]
        closed = max(start, self.whole.rfind("*/", start, position))
        return _OPENING.search(self.whole, closed, position) is not None

    def source_at(self, position: int) -> "Source":
        return self.sources[self._number_at(position)]

    def place(self, position: int) -> str:
        """The file and line. A match that begins with a line's end is on the next line."""
        number = self._number_at(position)
        source, start = self.sources[number], self._starts[number] + len(_JOINT)
        line = source.first_line + self.whole.count("\n", start, position + 1)
        return f"{printable(source.path)}:{line}"

    def _number_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


class Spot(NamedTuple):
    """A place whose line is counted only if it is shown."""

    text: Text
    position: int

    def __str__(self) -> str:
        return self.text.place(self.position)
