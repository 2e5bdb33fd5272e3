"""What a module's path says of its part in a repository."""

import re
from collections.abc import Collection, Container

TOP = "."
_APPLICATIONS = {"apps", "applications", "services", "sites"}
_PARTS = {
    "packages", "libs", "lib", "libraries", "plugins", "crates", "modules", "shared", "common",
    "requirements", "pip",
}  # fmt: skip
_PRODUCTS = {
    "app", "backend", "server", "api", "frontend", "web", "webapp", "webui", "client", "ui",
    "mobile", "desktop", "src-tauri",
}  # fmt: skip
_ASIDES = {
    "doc", "documentation", "docsite", "website", "www", "microsite", "homepage", "wiki", "artwork",
    "scripts", "tool", "tools", "hack", "hacks", "docker", "ci", ".github", "deploy", "ops", "k8s",
    "helm-chart", "infra", "cdk", "experimental", "emails", "email-templates", "evals", "twa",
    "xtask", "dagger", "script", "dev", "devtools", "packaging", "appimage", "flatpak", "snap", "debian",
    "patches", "external", "extern", "deps", "skills",
}  # fmt: skip
_ASIDE_WORDS = {
    "docs", "storybook", "landing", "marketing", "legacy", "playground", "example", "examples",
    "sample", "samples", "demo", "demos", "fixture", "fixtures", "bench", "benchmark", "benchmarks",
    "cookbook", "tutorial", "tutorials",
}  # fmt: skip
_ASSETS = {"static", "assets", "public", "wwwroot", "resources"}
_TESTS = re.compile(
    r"(.*[-_])?(tests?|testing|test-?suites?|e2e|load-?tests?)|(tests?|e2e)[-_].*|e2etests?"
    r"|integration|cypress|playwright|locust|smoke"
)


def _folders(module: str) -> list[str]:
    return module.lower().split("/")


def is_named_aside(module: str) -> bool:
    """A docs site, an example, a script or the like."""
    words = re.split(r"[-_./]", module.lower())
    return not (_ASIDES.isdisjoint(_folders(module)) and _ASIDE_WORDS.isdisjoint(words))


def is_among_assets(module: str) -> bool:
    return not _ASSETS.isdisjoint(_folders(module)[:-1])


def is_named_product(module: str) -> bool:
    return _folders(module)[-1] in _PRODUCTS


def is_named_application(module: str) -> bool:
    """`apps/shop` is one, but not `crates/services/mail` or `server/services/mail`, which are layers."""
    *above, _ = _folders(module)
    is_within = not (_PARTS | _PRODUCTS).isdisjoint(above) and above[-1] == "services"
    return bool(above) and above[-1] in _APPLICATIONS and not is_within


def is_part(module: str) -> bool:
    return not _PARTS.isdisjoint(_folders(module))


def is_tests(module: str) -> bool:
    return any(map(_TESTS.fullmatch, _folders(module)))


def is_shell(module: str, others: Collection[str]) -> bool:
    """Whether a module is the Android wrapper of an application written in one of the `others`."""
    parts = module.split("/")
    if "android" not in parts:
        return False
    above = [part for part in parts[: parts.index("android")] if part not in ("src-tauri", "gen")]
    return ("/".join(above) or TOP) in others


def nearest_module(path: str, modules: Container[str]) -> str:
    """The path itself or the first folder above it that is one of these, or else the top."""
    while path not in modules and path != TOP:
        path = path.rpartition("/")[0] or TOP
    return path


def is_code_of(path: str, ours: Collection[str], modules: Collection[str]) -> bool:
    """A file belongs to the nearest module above it, unless it lies among its scripts or docs."""
    folder = nearest_module(path, modules)
    first, _, rest = path.removeprefix(f"{folder}/").removeprefix("src/").partition("/")
    return (folder in ours or folder not in modules) and not (rest and is_named_aside(first))
