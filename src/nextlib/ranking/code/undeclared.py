"""Libraries that code uses although no manifest asks for them: through another library, as a rule."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product

from nextlib.ranking.code.jvm_packages import PACKAGES
from nextlib.ranking.code.text import Spot, Text

_MODULE = r"(?:from|import) ([A-Za-z][\w.]{0,200})"
_PACKAGE = r"""["']((?:@[\w.-]{1,99}/)?\w[\w.-]{0,99})["'/]"""
_IMPORTS = {
    "pypi": (rf"\n[ \t]{{0,40}}+{_MODULE}",),
    "npm": (f"from {_PACKAGE}", rf"require\({_PACKAGE}", rf"import[ (]{_PACKAGE}"),
}
# An indented import may be optional, and one of types alone is gone when the program runs.
_OUTRIGHT_IMPORTS = {
    "pypi": (rf"\n{_MODULE}",),
    "npm": (
        rf"\nimport (?!type )(?:[\w\s{{}},*$]{{1,600}}+(?<=from ))?{_PACKAGE}",
        rf"\n(?:const|let|var) [^\n=]{{1,200}}+= require\({_PACKAGE}",
    ),
}
# Files that a command or a framework loads by their names or folders.
_ENTRY = re.compile(
    r"^[^/]*$|(^|/)(app|pages|routes|commands|cogs|plugins)/"
    r"|/(__init__|__main__|main|app|index|server|cli|wsgi|asgi|settings|urls|models|admin|tasks)\.\w+$"
)
_JVM_IMPORT = r"\nimport (?:static )?([a-z][a-z0-9_.]{0,200})\."
_RUST_USE = r"use (\w{1,60}::[\w:{},\s*]{1,2000}+);"
_RUST_ROOT, _LONGEST_PATH = re.compile(r"(?<![\w:])(\w++)(?:::[a-z_]++)*+\Z"), 60
# Words of Maven artifacts that packages' names leave out.
_UNSAID = frozenset({"core", "api", "ktx", "jvm", "java", "runtime", "lib"})
_BUILT_INTO_NODE = frozenset({
    "assert", "async_hooks", "buffer", "child_process", "cluster", "console", "constants", "crypto", "dgram",
    "dns", "domain", "events", "fs", "http", "http2", "https", "inspector", "module", "net", "os", "path",
    "perf_hooks", "process", "punycode", "querystring", "readline", "repl", "stream", "string_decoder",
    "timers", "tls", "tty", "url", "util", "v8", "vm", "worker_threads", "zlib",
})  # fmt: skip


class Undeclared:
    def __init__(
        self, texts: Sequence[Text], ecosystem: str, declared: Collection[str], paths: Sequence[str]
    ) -> None:
        """`texts` are the product's code, then its tests. `paths` are all the repository's source files."""
        self._paths = paths
        self._texts, self._ecosystem, self._declared = texts, ecosystem, declared
        self._count = cache(texts[0].whole.count)

    @cached_property
    def imported(self) -> dict[str, Spot]:
        """In Python and JavaScript, whose imports name their libraries."""
        return dict(self._foreign(self._texts, _IMPORTS))

    @cached_property
    def required(self) -> dict[str, Spot]:
        """Those of them that the product cannot start without."""
        if not self.imported:
            return {}
        # In Python, `import bandit` may come from django-email-bandit, and `pydantic_ai` from a slim edition.
        longer = [f"-{name}-" for name in self._declared if self._ecosystem == "pypi"]
        return {
            name: at
            for name, at in self._foreign(self._texts[:1], _OUTRIGHT_IMPORTS)
            if not any(f"-{name}-" in each for each in longer) and self._is_loaded(at)
        }

    def use_of(self, name: str) -> Spot | None:
        if self._ecosystem == "maven":
            return self._package_of(name)
        return self._export_of(name) if self._ecosystem == "cargo" else self.imported.get(name)

    def _foreign(
        self, texts: Sequence[Text], patterns: Mapping[str, Sequence[str]]
    ) -> Iterator[tuple[str, Spot]]:
        """Each import of a library that is not declared. Those of the earliest text come last."""
        provider = cache(_python_provider if self._ecosystem == "pypi" else _script_provider)
        for module, at in _captures(texts, *patterns.get(self._ecosystem, ())):
            name = None if module.partition(".")[0] in self._own else provider(module)
            if name and name not in self._declared:
                yield name, at

    def _is_loaded(self, at: Spot) -> bool:
        """A file that no other names is a one-off script or an optional part, unless it is an entry point."""
        source = at.text.source_at(at.position)
        stem = source.path.rpartition("/")[2].partition(".")[0]
        is_only_one = len(at.text.sources) == 1
        return is_only_one or bool(_ENTRY.search(source.path)) or self._count(stem) > source.text.count(stem)

    @cached_property
    def _own(self) -> set[str]:
        """An import of one of its folders' or files' names most likely means that."""
        return {part.partition(".")[0] for path in self._paths for part in path.split("/")}

    def _package_of(self, name: str) -> Spot | None:
        """An imported package that is named like the artifact, and like no declared one as closely."""
        if name in PACKAGES:
            found = (at for package, at in self._imports.items() if f"{package}.".startswith(PACKAGES[name]))
            return next(found, None)
        wanted = _jvm_name(name)
        closer = [words for words in self._artifacts if words >= wanted]
        fitting = (
            at for words, at in self._packages if wanted <= words and not any(map(words.issuperset, closer))
        )
        return next(fitting, None) if wanted else None

    @cached_property
    def _artifacts(self) -> list[frozenset[str]]:
        return list(map(_jvm_name, self._declared))

    @cached_property
    def _imports(self) -> dict[str, Spot]:
        return _found(self._texts, _JVM_IMPORT)

    @cached_property
    def _packages(self) -> list[tuple[frozenset[str], Spot]]:
        return [(frozenset(_words(name)), at) for name, at in self._imports.items()]

    def _export_of(self, name: str) -> Spot | None:
        """A declared crate's path has its name, the type that it is named after, or the rest of its name."""
        first, *rest = words = re.split("[-_]", name)
        spellings = {"_".join(words), "".join(map(str.capitalize, words))}
        for crate, items, at in self._uses:
            if not spellings.isdisjoint(items) or (crate == first and "_".join(rest) in items):
                return at
        return next(self._paths_to(spellings), None)

    def _paths_to(self, items: Collection[str]) -> Iterator[Spot]:
        """Where a declared crate's item is named in full, as in `#[tonic::async_trait]`."""
        for text, item in product(self._texts, sorted(items)):
            for match in text.matches(rf"::{item}\b"):
                root = _RUST_ROOT.search(text.whole, max(match.start() - _LONGEST_PATH, 0), match.start())
                if root and root[1] in self._crates:
                    yield Spot(text, match.start())

    @cached_property
    def _crates(self) -> set[str]:
        return {name.replace("-", "_") for name in self._declared}

    @cached_property
    def _uses(self) -> list[tuple[str, set[str], Spot]]:
        uses = ((re.findall(r"\w+", path), at) for path, at in _found(self._texts, _RUST_USE).items())
        return [(crate, set(items), at) for (crate, *items), at in uses if crate in self._crates]


def _found(texts: Sequence[Text], *patterns: str) -> dict[str, Spot]:
    """What the patterns capture, each with its place in the earliest text that has it."""
    return dict(_captures(texts, *patterns))


def _captures(texts: Sequence[Text], *patterns: str) -> Iterator[tuple[str, Spot]]:
    for text, pattern in product(reversed(texts), patterns):
        yield from ((match[1], Spot(text, match.start())) for match in text.matches(pattern))


def _python_provider(module: str) -> str | None:
    from nextlib.manifests.python.modules import STANDARD, provider_of

    return None if module.partition(".")[0] in STANDARD else provider_of(module)


def _script_provider(module: str) -> str | None:
    return None if module in _BUILT_INTO_NODE else module


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower())


def _jvm_name(library: str) -> frozenset[str]:
    """The words of the artifact, and the last of its group."""
    group, _, artifact = library.partition(":")
    return frozenset([*_words(group)[-1:], *(word for word in _words(artifact) if word not in _UNSAID)])
