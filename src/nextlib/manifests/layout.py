"""What the names of folders, files and groups say about their contents."""

import re
from collections.abc import Container

INSTALLED = frozenset({
    "node_modules", "bower_components", "jspm_packages", "site-packages", "dist-packages", "__pypackages__",
    "__pycache__", "__macosx", "venv", "pods",
})  # fmt: skip
VENDORED = frozenset({
    "vendor", "_vendor", "vendors", "vendored", "_vendored", "third_party", "third-party", "thirdparty",
    "3rdparty", "3rd_party",
})  # fmt: skip
SPECIMENS = frozenset({
    "fixture", "fixtures", "__fixtures__", "test-fixtures", "test_fixtures", "testfixtures", "__mocks__",
    "testdata", "test-data", "test_data", "example", "examples", "_examples", "sample", "samples", "demo",
    "demos", "archetype-resources",
})  # fmt: skip
ASSETS = frozenset({
    "asset", "assets", "grammars", "syntaxes", "syntax-tests", "syntax_tests", "snippets", "snapshots",
    "__snapshots__", "corpus", "golden", "goldens", "static", "templates", "specimens", "test-files",
    "test_files", "testfiles", "testcases", "test-cases", "test_cases", "dataset", "datasets", "schemas",
})  # fmt: skip
TESTS = frozenset({"test", "tests", "__tests__", "spec"})
# Any other folder within a test folder holds specimens, not the suite's own needs.
TEST_SUITES = frozenset({
    "requirements", "e2e", "unit", "integration", "functional", "acceptance", "performance", "load", "smoke",
    "cypress", "playwright",
})  # fmt: skip
DEV_FOLDERS = TESTS | SPECIMENS | {"doc", "docs", "benchmarks", "benches", "e2e", "ci", "scripts", "fuzz"}
# Output folders, each with the manifests whose tools write it.
_BUILDERS = ("package.json", "setup.py", "pyproject.toml", "build.gradle", "build.gradle.kts")
OUTPUTS = {"target": ("pom.xml", "Cargo.toml"), "build": _BUILDERS, "dist": _BUILDERS}

_DEV_WORD = re.compile(
    r"(?<![a-z])(dev|devel|develop|development|(unit|py)?test(s|ing)?|docs?|documentation|lint(ers?|ing)?"
    r"|typing|types|typecheck(ing)?|mypy|ci|cov|coverage|bench(marks?)?|format(ting)?|style|qa|quality"
    r"|checks?|release|build|local|tox|nox|sphinx|rtd|e2e)(?![a-z])"
)
_JVM_PACKAGE = re.compile(r"(^|/)src/[^/]+/(java|kotlin)/")
_BORROWED = re.compile(
    r"(^|/)(generated|__generated__|dist|out|target|wwwroot)/|(^|/)(static|public|assets)/(.*/)?libs?/"
    r"|[.-](min|bundle|gen|generated)\.\w+$|\.d\.ts$|_pb2(_grpc)?\.py$|\.pb\.go$"
)
_TEST_CODE = re.compile(
    r"(^|/)(tests?|testing|__tests__|specs?|e2e|cypress|\w+[_-]tests?|src/\w*Test\w*)/"
    r"|(^|/)(test_[^/]*|tests?\.\w+|conftest\.py)$|[._-](tests?|spec|cy)\.\w+$"
)


def sounds_dev(name: str) -> bool:
    """Whether an extra, group or requirements file is named for development work."""
    return _DEV_WORD.search(name.lower()) is not None


def is_installed(name: str) -> bool:
    name = name.lower()
    return name in INSTALLED or name.startswith(".") or name.endswith((".egg-info", ".dist-info", ".egg"))


def is_foreign(folder: str, siblings: Container[str] = ()) -> bool:
    """Whether a folder's name shows that it holds other people's code, build output or specimens."""
    if _JVM_PACKAGE.search(folder):  # `com/example/demo` is where many a product lives
        return False
    above, _, name = folder.lower().rpartition("/")
    above = above.rpartition("/")[2]
    return (
        is_installed(name)
        or name in VENDORED
        or name in SPECIMENS
        or "{{" in name
        or (above == "src" and name == "it")
        or (above in ("main", "test") and name == "resources")
        or any(manifest in siblings for manifest in OUTPUTS.get(name, ()))
    )


def is_test_specimen(folder: str) -> bool:
    """Whether a manifest here is the input of a test."""
    parts = folder.lower().split("/")
    first = next((position for position, part in enumerate(parts) if part in TESTS), len(parts))
    return not TEST_SUITES.issuperset(parts[first + 1 :])


def is_asset(path: str) -> bool:
    """Whether a file lies among a program's data."""
    *folders, name = path.lower().split("/")
    return not ASSETS.isdisjoint(folders) or name.startswith("syntax_test")


def is_dev_folder(folder: str) -> bool:
    return not DEV_FOLDERS.isdisjoint(folder.lower().split("/"))


def is_borrowed(path: str) -> bool:
    """Whether a source file's path shows that a program, or another project, wrote it."""
    return _BORROWED.search(path) is not None and not _JVM_PACKAGE.search(path)


def is_test_code(path: str) -> bool:
    return _TEST_CODE.search(path) is not None
