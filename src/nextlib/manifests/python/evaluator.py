"""Following a setup.py's statements and calls to the arguments of setup(), without running them."""

import ast

from nextlib.manifests.python.expressions import Expressions, folders
from nextlib.manifests.python.values import File, Mapping, Text, Unknown, Value, entries, texts, union

MAX_CALL_DEPTH = 10
_PASS_THROUGH = {
    "list",
    "tuple",
    "set",
    "frozenset",
    "sorted",
    "sum",
    "chain",
    "from_iterable",
    "str",
    "deepcopy",
}
_SAME_CONTENT = {
    "strip", "rstrip", "lstrip", "copy", "lower", "decode", "replace", "resolve", "absolute", "as_posix",
    "read", "readlines",
}  # fmt: skip
_FILE_READERS = {"open", "parse_requirements"}
_PATH_JOINERS = {"join", "Path", "PurePath", "abspath", "realpath", "normpath"}


def _files(paths: Value, line: int) -> Value:
    known = [item for item in paths if isinstance(item, File)]
    return [*known, *(File(path, line) for path in texts(paths))] or [Unknown(line)]


class Evaluator(Expressions):
    def __init__(self) -> None:
        super().__init__()
        self.setups: list[Value] = []
        """The keyword arguments of each call to setup()."""
        self._functions: dict[str, ast.FunctionDef] = {}
        self._setup_names = {"setup"}
        self._returned: Value = []
        self._depth = 0

    def run(self, statements: list[ast.stmt], *, certain: bool = True) -> None:
        for statement in statements:
            self._run(statement, certain)

    def run_uncalled(self) -> None:
        """For a setup() that is only reached in a way that is not followed, such as a callback."""
        for function in list(self._functions.values()):
            self._enter(function, {})

    def _run(self, node: ast.stmt, certain: bool) -> None:
        match node:
            case ast.Assign(targets, value):
                result = self._value(value)
                for target in targets:
                    self._assign(target, result, replace=certain)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value), replace=certain)
            case ast.AugAssign(target, _, value):
                self._assign(target, self._value(value), replace=False)
            case ast.Return(ast.expr() as value) | ast.Expr(
                ast.Yield(ast.expr() as value) | ast.YieldFrom(value)
            ):
                self._returned = union([self._returned, self._value(value)])
            case ast.Expr(value):
                self._value(value)
            case ast.FunctionDef(name):
                self._functions[name] = node
            case ast.ImportFrom(_, aliases):
                self._setup_names |= {alias.asname or "setup" for alias in aliases if alias.name == "setup"}
            case ast.With(items, body):
                for item in items:
                    if item.optional_vars:
                        self._assign(item.optional_vars, self._value(item.context_expr), replace=True)
                self.run(body, certain=certain)
            case ast.For(target, iterable, body):
                for bindings in self._iterations(target, iterable):
                    self._names.update(bindings)
                    self.run(body, certain=False)
            case ast.If(_, body, orelse) | ast.While(_, body, orelse):
                self.run(body + orelse, certain=False)
            case ast.Try(body, handlers, orelse, last):
                handling = [statement for handler in handlers for statement in handler.body]
                self.run(body + handling + orelse + last, certain=False)

    def _assign(self, target: ast.expr, value: Value, *, replace: bool) -> None:
        match target:
            case ast.Name(name):
                holder = next((names for names in self._names.maps if name in names), self._names)
                if replace:
                    self._names[name] = value
                else:
                    holder[name] = union([holder.get(name, []), value])
                    self._spend(holder[name])
            case ast.Subscript(holder_node, key):
                added = Mapping(dict.fromkeys(texts(self._value(key)) or [""], value))
                self._assign(holder_node, [added], replace=False)
            case ast.Call(ast.Attribute(holder_node, "setdefault" | "get"), [key, *_]):
                self._assign(ast.Subscript(holder_node, key, ast.Store()), value, replace=False)
            case ast.Tuple(targets):
                for inner in targets:
                    self._assign(inner, [Unknown(target.lineno)], replace=replace)

    def _call(self, call: ast.Call) -> Value:
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        line, arguments = call.lineno, call.args
        if isinstance(call.func, ast.Name) and name in self._functions:
            function = self._functions[name]
            return self._enter(function, self._bind(function, call))
        if name in self._setup_names:
            self.setups.append(self._keywords(call))
            return []
        if (
            isinstance(call.func, ast.Attribute)
            and (result := self._method(call.func.value, name, call)) is not None
        ):
            return result
        if name in ("dict", "OrderedDict", "defaultdict"):
            return union([*map(self._value, arguments * (name != "defaultdict")), self._keywords(call)])
        if name in _PASS_THROUGH:
            return union(map(self._value, arguments))
        if not arguments:
            return [Text(".", line)] if name in ("getcwd", "cwd", "Path") else [Unknown(line)]
        if name in ("filter", "map") and ast.unparse(arguments[0]) in (
            "None",
            "bool",
            "len",
            "str",
            "str.strip",
        ):
            return self._value(arguments[-1])
        if name in _FILE_READERS:
            return _files(self._value(arguments[0]), line)
        if name in _PATH_JOINERS:
            return self._concatenate(arguments, "/", line)
        return folders(self._value(arguments[0]), line) if name == "dirname" else [Unknown(line)]

    def _method(self, holder: ast.expr, name: str, call: ast.Call) -> Value | None:
        """None where the holder is more likely a module, as in os.path.join."""
        line, arguments = call.lineno, call.args
        match name, holder, arguments:
            case "append" | "extend" | "insert" | "add" | "update", _, _:
                added = union([*map(self._value, arguments), self._keywords(call)])
                self._assign(holder, added, replace=False)
                return []
            case "format", ast.Constant(str(template)), _:
                return self._fill(template, "{}", arguments[0] if arguments else holder)
            case "read_text", _, _:
                return _files(self._value(holder), line)
            case "open", _, [] | [ast.Constant("r" | "rt" | "rb"), *_]:
                return _files(self._value(holder), line)
            case "joinpath", _, _:
                return self._concatenate([holder, *arguments], "/", line)
            case "with_name", _, [file]:
                return self._value(file)
            case "values", _, []:
                return union(entries(self._value(holder)).values())
            case "get" | "pop", _, [key, *_]:
                return self._look_up(self._value(holder), key)
            case "split" | "splitlines" | "partition", _, _:
                separator = next(iter(texts(self._value(arguments[0]))), "") if arguments else ""
                separator = "\n" if name == "splitlines" else separator
                return union(
                    [Text(part, item.line) for part in item.value.split(separator or None)]
                    if isinstance(item, Text)
                    else [item]
                    for item in self._value(holder)
                )
        return self._value(holder) if name in _SAME_CONTENT else None

    def _keywords(self, call: ast.Call) -> Value:
        return union(
            [Mapping({keyword.arg: self._value(keyword.value)})]
            if keyword.arg
            else self._value(keyword.value)
            for keyword in call.keywords
        )

    def _bind(self, function: ast.FunctionDef, call: ast.Call) -> dict[str, Value]:
        parameters = [parameter.arg for parameter in function.args.args]
        written = dict(zip(reversed(parameters), reversed(function.args.defaults), strict=False))
        written |= dict(zip(parameters, call.args, strict=False))
        written |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        bound = {name: self._value(node) for name, node in written.items()}
        if function.args.vararg:  # by custom, the parts of a path
            bound[function.args.vararg.arg] = self._concatenate(
                call.args[len(parameters) :], "/", call.lineno
            )
        if function.args.kwarg:
            bound[function.args.kwarg.arg] = self._keywords(call)
        return bound

    def _enter(self, function: ast.FunctionDef, arguments: dict[str, Value]) -> Value:
        if self._depth >= MAX_CALL_DEPTH:
            return [Unknown(function.lineno)]
        # A function that calls itself, as readers of '-r' lines do, adds nothing to its first result.
        self._functions.pop(function.name, None)
        outer = self._names, self._returned
        self._names, self._returned = self._names.new_child(arguments), []
        self._depth += 1
        self.run(function.body)
        result = self._returned
        self._depth -= 1
        self._names, self._returned = outer
        self._functions[function.name] = function
        return result
