"""The values of a build script's variables, as far as they are written out."""

import re
from collections import ChainMap

from nextlib.manifests import limits
from nextlib.manifests.jvm.gradle_syntax import Node, Nodes, dotted, labelled, split, statements

UNKNOWN = "\0"
"""Stands for the part of a string that only running the build would give."""
Value = str | list["Value"] | dict[str, "Value"]
Variables = ChainMap[str, Value]

_PLACEHOLDER = re.compile(r"\$\{([^{}]*)\}|\$([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)")
_SCOPES = {"project", "rootProject", "parent", "ext", "extra", "properties", "gradle", "providers", "this"}
_PROPERTY_CALLS = {"property", "findProperty", "getProperty", "gradleProperty", "get"}
_COLLECTIONS = {
    "listOf",
    "setOf",
    "arrayOf",
    "mutableListOf",
    "arrayListOf",
    "mapOf",
    "mutableMapOf",
    "hashMapOf",
}
_DECLARATIONS = (
    "def",
    "val",
    "var",
    "const",
    "final",
    "static",
    "private",
    "internal",
    "public",
    "String",
    "List",
    "Map",
)
_SHARED_BLOCKS = ("ext", "extra", "apply", "buildscript", "allprojects", "subprojects", "configure")


def evaluate(nodes: Nodes, variables: Variables) -> Value:
    if len(options := split(nodes, "?")) == 2:
        return _collection([evaluate(option, variables) for option in split(options[1], ":")])
    if len(options := split(nodes, "?:")) > 1:
        return next(
            (value for option in options if (value := evaluate(option, variables)) != UNKNOWN), UNKNOWN
        )
    if len(terms := split(nodes, "+")) > 1:
        values = [evaluate(term, variables) for term in terms]
        strings = [value for value in values if isinstance(value, str)]
        if len(strings) < len(values):
            return _collection(values)
        return "".join(strings) if sum(map(len, strings)) <= limits.VALUE_LENGTH else UNKNOWN
    nodes = next(iter(split(nodes, "as")), [])
    names, rest = dotted(nodes)
    match names, rest:
        case [], [Node("string", text)]:
            return text
        case [], [Node("template", text), *tail] if not tail or (tail[1:2] and tail[1].is_("toString")):
            return _interpolate(text, variables)
        case [], [Node("(", children=inner)]:
            return evaluate(inner, variables)
        case [], [Node("[", children=items)]:
            return arguments(items, variables)
        case [name], [Node("(", children=items)] if name in _COLLECTIONS:
            return arguments(items, variables)
        case [*_, name], [Node("(", children=[Node("string" | "template", key)]), *_] if (
            name in _PROPERTY_CALLS
        ):
            return look_up([*names[:-1], key], variables)
        case [*holder, "values"], [] | [Node("(")] if isinstance(table := look_up(holder, variables), dict):
            return _collection(list(table.values()))
        case [_, *_], []:
            return look_up(names, variables)
    return UNKNOWN


def arguments(nodes: Nodes, variables: Variables) -> Value:
    """A list, or a map where the items have labels."""
    items = [labelled(item) for item in split(nodes)]
    if any(label for label, _ in items):
        return {label: evaluate(item, variables) for label, item in items}
    return _collection([evaluate(item, variables) for _, item in items])


def _collection(values: list[Value]) -> Value:
    """Lists are kept flat and bounded, so that lists of lists cannot grow without limit."""
    if sum(len(value) if isinstance(value, list) else 1 for value in values) > limits.VALUE_LENGTH:
        return UNKNOWN
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def _unscoped(names: list[str]) -> list[str]:
    return names[next((position for position, name in enumerate(names) if name not in _SCOPES), len(names)) :]


def look_up(names: list[str], variables: Variables) -> Value:
    names = _unscoped(names)[: limits.NESTING]
    for length in range(len(names), 0, -1):
        value = variables.get(".".join(names[:length]))
        if value is not None:
            for name in names[length:]:
                value = value.get(name, UNKNOWN) if isinstance(value, dict) else UNKNOWN
            return value
    return UNKNOWN


def _interpolate(template: str, variables: Variables) -> str:
    room = limits.VALUE_LENGTH

    def fill(match: re.Match[str]) -> str:
        nonlocal room
        words = re.findall(r"(?<=[\"'])[\w.-]+(?=[\"'])|\w+", match[1] or match[2] or "")
        value = look_up([word for word in words if word not in _PROPERTY_CALLS], variables)
        room -= len(value)
        return value if isinstance(value, str) and room > 0 else UNKNOWN

    return _PLACEHOLDER.sub(fill, template)


def assign(statement: Nodes, variables: Variables, prefix: str = "") -> bool:
    """Record a statement's effect if it sets a variable, and say whether it does."""
    start = next((position for position, node in enumerate(statement) if not node.is_(*_DECLARATIONS)), 0)
    names, rest = dotted(statement[start:])
    if start and rest and rest[0].is_(":"):  # a Kotlin type
        rest = rest[next((position for position, node in enumerate(rest) if node.is_("=", "by")), 0) :]
    match rest:
        case [Node("symbol", "="), *expression] if names:
            value = evaluate(expression, variables)
        case [Node("symbol", "+="), *expression] if names:
            value = _collection([look_up(names, variables), evaluate(expression, variables)])
        case [Node("word", "by"), Node("word", "extra"), Node("(" | "{", children=inner)] if names:
            value = evaluate([node for node in inner if node.kind != "newline"], variables)
        case [Node("(", children=[Node("string" | "template", key), Node("symbol", ","), *inner])] if names[
            -1:
        ] == ["set"] and not _unscoped(names[:-1]):
            names, value = [key], evaluate(inner, variables)
        case _:
            return start > 0 and not any(node.kind == "{" for node in rest)
    name = ".".join(_unscoped(names))
    variables[prefix + name] = variables[name] = value
    return True


def define_shared(nodes: Nodes, variables: Variables, prefix: str = "") -> None:
    """Record what other scripts can see: top-level and `ext` variables, and the constants of objects."""
    for statement in statements(nodes):
        block = statement[-1]
        words = [node.text for node in statement if node.kind == "word"]
        if block.kind == "{" and "object" in words[:2] and words[-1] != "object":
            define_shared(block.children, variables, f"{prefix}{words[words.index('object') + 1]}.")
        elif (
            not assign(statement, variables, prefix)
            and block.kind == "{"
            and words[-1:]
            and words[-1] in _SHARED_BLOCKS
        ):
            define_shared(block.children, variables, prefix)
