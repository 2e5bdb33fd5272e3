"""What an application's source shows against a candidate."""

import re

from nextlib.catalogue import Library
from nextlib.ecosystems import ECOSYSTEMS
from nextlib.ranking import thresholds
from nextlib.ranking.code.codebase import Codebase
from nextlib.ranking.relations import DATABASES, is_add_on, is_tool, needs
from nextlib.ranking.source import Candidate
from nextlib.ranking.stack import Stack

# For these, a program that uses the standard library's module has made its choice.
_SETTLED_BY_STANDARD = {
    "pypi": ("command-line parser", "CSV files", "INI files"),
    "golang": ("command-line parser", "CSV files", "template engine"),
    "npm": ("test framework",),
}
# A program makes these choices first, if only by hand or with a library that no label knows.
_CHOSEN_EARLY = ("command-line parser", "async runtime", "window creation", "ORM")
_UNNAMED = re.compile("driver|font|icon|CSS|style|theme|polyfill")
_TEST_FRAMEWORKS = ("test framework", "assertions", "load testing", "benchmark tests")
_TYPED = (".ts", ".tsx", ".mts", ".svelte")
_KOTLIN_NAME = re.compile("kotlin|-ktx|mockk|kotest")


def objection(candidate: Candidate, entry: Library, stack: Stack, code: Codebase) -> str | None:
    """In Maven and PyPI, a successor often has the same import name as what it replaces."""
    if old := stack.replaced.get(entry.name):
        used = None if stack.can_use_indirect else _used(candidate, entry, code)
        return _idle(old, stack, code) or used or _language(entry, code)
    if entry.part_of in stack.replaced and entry.part_of not in stack.used:
        return _idle(stack.replaced[entry.part_of], stack, code)
    return (
        _used(candidate, entry, code)
        or _language(entry, code)
        or _untested(entry, stack, code)
        or _done(candidate, entry, stack, code)
    )


def _untested(entry: Library, stack: Stack, code: Codebase) -> str | None:
    """A grown project with no tests may be told of a framework for them, but not of its accessories."""
    is_accessory = entry.purpose and entry.purpose.is_test and entry.purpose.name not in _TEST_FRAMEWORKS
    is_idle = is_accessory and stack.is_grown and code.is_untested
    return "it is an aid to tests, and the code has none" if is_idle else None


def _used(candidate: Candidate, entry: Library, code: Codebase) -> str | None:
    if candidate.sign and entry.name in code.missing:
        return None
    spot = code.undeclared.use_of(entry.name)
    return spot and f"the code uses it already, at {spot}"


def _done(candidate: Candidate, entry: Library, stack: Stack, code: Codebase) -> str | None:
    if candidate.sign or entry.purpose is None:
        return None
    if other := stack.incumbents.rival_in_code(entry):
        return f"the code uses {other} for that job, at {code.undeclared.imported[other]}"
    if entry.purpose.name in DATABASES and not code.mentions(DATABASES[entry.purpose.name]):
        named = (word for word in DATABASES.values() if code.mentions(word))
        return next((f"the code names another database: {word}" for word in named), None)
    standard = entry.purpose.standard.get(entry.ecosystem)
    is_settled = standard and entry.purpose.name in _SETTLED_BY_STANDARD.get(entry.ecosystem, ())
    if is_settled and code.imports(str(standard)):
        return f"the code uses {standard} for that job"
    is_late = stack.is_grown and entry.purpose.name in _CHOSEN_EARLY and not needs(entry)
    return "a program of this size has settled that job" if is_late else None


def _language(entry: Library, code: Codebase) -> str | None:
    has_its_purpose = entry.purpose is not None and "TypeScript" in entry.purpose.name
    is_for_typescript = has_its_purpose or "typescript" in entry.name or is_add_on(entry, "typescript")
    if is_for_typescript and entry.name != "typescript" and code.lacks(_typed(code)):
        return "it is for TypeScript, and the code has none"
    subject = ECOSYSTEMS[entry.ecosystem].subject_of_stubs(entry.name)
    if subject and entry.ecosystem == "npm" and code.is_imported_only_outside(subject, _typed(code)):
        return f"only plain JavaScript uses {subject}"
    if entry.ecosystem == "maven" and _KOTLIN_NAME.search(entry.name) and code.lacks((".kt",)):
        return "it is for Kotlin, and the code has none"
    return None


def _typed(code: Codebase) -> tuple[str, ...]:
    """The endings of its files that may hold TypeScript."""
    return (*_TYPED, ".vue") if code.mentions('lang="ts') or code.mentions("lang='ts") else _TYPED


def _idle(old: str, stack: Stack, code: Codebase) -> str | None:
    """Where the code names few of its libraries, its pages or style sheets load them."""
    entry = stack.entries.get(old)
    if entry is None or not _must_be_named(entry) or not code.never_names(old):
        return None
    others = [each.name for each in stack.entries.values() if _must_be_named(each)][: thresholds.GROWN]
    is_unusual = 2 * sum(map(code.never_names, others)) < len(others)
    return f"it would replace {old}, which the code never uses" if is_unusual else None


def _must_be_named(entry: Library) -> bool:
    """A tool, an add-on, a driver or a font does its work without a word in the code."""
    return bool(entry.purpose and not (is_tool(entry) or entry.hosts or _UNNAMED.search(entry.purpose.name)))
