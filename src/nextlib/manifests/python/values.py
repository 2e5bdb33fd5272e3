"""What a setup.py's variables may hold, worked out from its syntax tree alone.

Every branch is taken, since a dependency counts whatever the platform. So a value is a list of all
that it may be or contain, and a list of strings is the same thing as a choice between strings.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from nextlib.manifests import limits


@dataclass(frozen=True)
class Text:
    value: str
    line: int = field(compare=False)


@dataclass(frozen=True)
class File:
    """The lines of a file."""

    path: str
    line: int = field(compare=False)


@dataclass(frozen=True)
class Unknown:
    line: int


@dataclass(eq=False)
class Mapping:
    entries: dict[str, "Value"]


Value = list[Text | File | Unknown | Mapping]


class TooComplexError(Exception):
    """Following the file would take too long."""


def entries(value: Value) -> dict[str, Value]:
    """The union of the mappings that a value may be. What is not a mapping goes under ''."""
    merged: dict[str, Value] = {}
    for item in value:
        mapping = item if isinstance(item, Mapping) else Mapping({"": [item]})
        for key, inner in mapping.entries.items():
            merged[key] = union([merged.get(key, []), inner])
    return merged


def union(values: Iterable[Value]) -> Value:
    items = list(dict.fromkeys(item for value in values for item in value))
    if len(items) > limits.VALUE_LENGTH:
        raise TooComplexError
    return items


def texts(value: Value) -> list[str]:
    return [item.value for item in value if isinstance(item, Text)]
