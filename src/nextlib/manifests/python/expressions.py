"""The values of a setup.py's expressions."""

import ast
import posixpath
from abc import ABC, abstractmethod
from collections import ChainMap

from nextlib.manifests import limits
from nextlib.manifests.python.values import (
    File,
    Mapping,
    Text,
    TooComplexError,
    Unknown,
    Value,
    entries,
    texts,
    union,
)

MAX_STEPS = 500_000


def folders(paths: Value, line: int) -> Value:
    return [Text(posixpath.dirname(path) or ".", line) for path in texts(paths)] or [Unknown(line)]


def _is_text(node: ast.expr) -> bool:
    """Whether '+' with this operand joins strings rather than lists."""
    if isinstance(node, ast.BinOp):
        return _is_text(node.left) or _is_text(node.right)
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


class Expressions(ABC):
    def __init__(self) -> None:
        self._names: ChainMap[str, Value] = ChainMap({"__file__": [Text("setup.py", 0)]})
        self._steps = 0

    @abstractmethod
    def _call(self, call: ast.Call) -> Value: ...

    def _iterations(self, target: ast.expr, iterable: ast.expr) -> list[dict[str, Value]]:
        match target, iterable:
            case ast.Tuple([ast.Name(key), ast.Name(name)]), ast.Call(ast.Attribute(holder, "items")):
                pairs = entries(self._value(holder)).items()
                return [{key: [Text(text, target.lineno)], name: value} for text, value in pairs]
            case ast.Name(name), _:
                return [{name: self._keys(self._value(iterable), target.lineno)}]
        names = [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]
        return [{name: [Unknown(target.lineno)] for name in names}]

    def _keys(self, value: Value, line: int) -> Value:
        return union(
            [Text(key, line) for key in item.entries] if isinstance(item, Mapping) else [item]
            for item in value
        )

    def _value(self, node: ast.expr) -> Value:
        value = self._evaluate(node)
        self._spend(value)
        return value

    def _spend(self, value: Value) -> None:
        self._steps += 1 + sum(1 + len(getattr(item, "entries", ())) for item in value)
        if self._steps > MAX_STEPS:
            raise TooComplexError

    def _evaluate(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(constant):
                return [Text(constant, node.lineno)] if isinstance(constant, str) else []
            case ast.Name(name) if name in self._names:
                return self._names[name]
            case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.BoolOp(_, parts):
                return union(map(self._value, parts))
            case ast.IfExp(_, left, right) | ast.BinOp(left, ast.BitOr(), right):
                return union([self._value(left), self._value(right)])
            case ast.Starred(inner) | ast.FormattedValue(inner) | ast.BinOp(inner, ast.Mult() | ast.Sub()):
                return self._value(inner)
            case ast.BinOp(left, ast.Add(), right) if _is_text(left) or _is_text(right):
                return self._concatenate([left, right], "", node.lineno)
            case ast.BinOp(left, ast.Add(), right):
                return union([self._value(left), self._value(right)])
            case ast.BinOp(ast.Constant(str(template)), ast.Mod(), argument):
                return self._fill(template, "%s", argument)
            case ast.BinOp(left, ast.Div(), right):
                return self._concatenate([left, right], "/", node.lineno)
            case ast.JoinedStr(parts):
                return self._concatenate(parts, "", node.lineno)
            case ast.Attribute(inner, "parent"):
                return folders(self._value(inner), node.lineno)
            case ast.Dict(keys, values):
                return union(map(self._entry, keys, values))
            case ast.Subscript(holder, key):
                return self._look_up(self._value(holder), key)
            case ast.ListComp(result, loops) | ast.SetComp(result, loops) | ast.GeneratorExp(result, loops):
                return self._comprehend(result, loops)
            case ast.DictComp(key, result, loops):
                return self._comprehend(ast.copy_location(ast.Dict([key], [result]), node), loops)
            case ast.Call():
                return self._call(node)
        return [Unknown(node.lineno)]

    def _entry(self, key: ast.expr | None, node: ast.expr) -> Value:
        value = self._value(node)
        return value if key is None else [Mapping(dict.fromkeys(texts(self._value(key)) or [""], value))]

    def _look_up(self, holder: Value, key: ast.expr) -> Value:
        if isinstance(key, ast.Slice) or all(isinstance(item, File) for item in holder):
            return holder
        known = entries(holder)
        unknown: Value = [Unknown(key.lineno)]
        return union(known.get(text, unknown) for text in texts(self._value(key))) or unknown

    def _comprehend(self, result: ast.expr, loops: list[ast.comprehension]) -> Value:
        if not loops:
            return self._value(result)
        results = []
        for bindings in self._iterations(loops[0].target, loops[0].iter):
            self._names = self._names.new_child(bindings)
            results.append(self._comprehend(result, loops[1:]))
            self._names = self._names.parents
        return union(results)

    def _concatenate(self, parts: list[ast.expr], separator: str, line: int) -> Value:
        """An unknown part becomes '{}': harmless in a version, and not valid in a name."""
        results = [""]
        for position, part in enumerate(parts):
            options = texts(self._value(part)) or ["{}"]
            if (
                len(results) * len(options) * (len(results[0]) + max(map(len, options)))
                > limits.VALUE_LENGTH * 10
            ):
                raise TooComplexError
            results = [text + separator * bool(position) + option for text in results for option in options]
        return [Text(text, line) for text in results]

    def _fill(self, template: str, placeholder: str, argument: ast.expr) -> Value:
        before, found, after = template.partition(placeholder)
        parts = [ast.Constant(before), argument, ast.Constant(after)] if found else [ast.Constant(template)]
        return self._concatenate([ast.copy_location(part, argument) for part in parts], "", argument.lineno)
