"""Which reader takes which file. A reader is a module with `read(manifest)`, imported on first use."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nextlib.manifests.manifest import Manifest

REQUIREMENTS = "python.requirements"
SCRIPT = "python.script"
SBOM = "sbom"
LOCK = "locks"

_BY_EXACT_NAME = {
    "pyproject.toml": "python.pyproject",
    "hatch.toml": "python.pyproject",
    "setup.cfg": "python.setup_cfg",
    "setup.py": "python.setup_py",
    "Pipfile": "python.pipfile",
    "pom.xml": "jvm.pom",
    "settings.gradle": "jvm.gradle_settings",
    "settings.gradle.kts": "jvm.gradle_settings",
    "package.json": "npm",
    "pnpm-workspace.yaml": "pnpm",
    "Cargo.toml": "cargo",
    "go.mod": "golang",
    "go.work": "golang",
    "uv.lock": LOCK,
    "poetry.lock": LOCK,
    "pdm.lock": LOCK,
    "Pipfile.lock": LOCK,
    "gradle.lockfile": LOCK,
}
_BY_PATTERN = {
    REQUIREMENTS: r"(?!.*(constraint|override)|(.*[-_.])?(apt|system|conda)[-_.])"
    r"(.*requirements?[^ ]*|(.*[-_.])?reqs([-_.].*)?)\.(txt|in|pip)|requirements(-dev)?\.lock",
    "python.conda": r"((.*[-_.])?environment([-_.].*)?|conda([-_.]env)?|env)\.ya?ml",
    "jvm.gradle": r".+\.gradle(\.kts)?",
    SBOM: r"(.*[-_.])?(s?bom|cdx|spdx|cyclonedx)([-_.].*)?\.json",
    LOCK: r"pylock\.(.+\.)?toml",
}
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), reader) for reader, pattern in _BY_PATTERN.items()]
_SUFFIXES = (".txt", ".in", ".pip", ".lock", ".yml", ".yaml", ".gradle", ".kts", ".json", ".toml")

# In order: the first that matches a line wins.
_BY_CONTENT = (
    (r"\A\s*<", "jvm.pom"),
    (r'\A\s*\{[\s\S]*"(bomFormat|spdxVersion|@graph)"', SBOM),
    (r'\A\s*\{[\s\S]*"nbformat"', SCRIPT),
    (r"\A\s*\{", "npm"),
    (r"^# /// script", SCRIPT),
    (r"^[ \t]*\[(options|options\.\w+|metadata)\]", "python.setup_cfg"),
    (r"^[ \t]*\[(project|tool\.|dependency-groups|build-system)", "python.pyproject"),
    (r"^[ \t]*\[(packages\]|dev-packages\]|\[source\])", "python.pipfile"),
    (r"^[ \t]*\[(package\]|workspace|(dev-|build-)?dependencies|target\.)", "cargo"),
    (r"^[ \t]*(module[ \t]+[\w\"]\S*[ \t]*(//.*)?$|require[ \t]+(\(|\S+[ \t]+v\d)|go 1\.\d)", "golang"),
    (r"^[ \t]*(dependencies|plugins)[ \t]*\{", "jvm.gradle"),
    (r"^[ \t]*(\w*[iI]mplementation|api|\w*[cC]ompileOnly|\w*[rR]untimeOnly)[ (]+[\"']", "jvm.gradle"),
    (r"^dependencies:", "python.conda"),
    (r"^[ \t]*(\w+\.)?setup\(", "python.setup_py"),
    (r"^(import[ \t]+\w|from[ \t]+[\w.]+[ \t]+import\b)", SCRIPT),
)


def by_name(path: str) -> str | None:
    """The reader for a file that a walk comes upon."""
    folder, _, name = path.rpartition("/")
    if name in _BY_EXACT_NAME:
        return _BY_EXACT_NAME[name]
    if name.startswith(".") or not name.lower().endswith(_SUFFIXES):
        return None
    if is_requirements_folder(folder) and name.endswith((".txt", ".in", ".pip")):
        is_other = re.search("constraint|override|readme|licen[cs]e|^apt|system", name.lower())
        return None if is_other else REQUIREMENTS
    return next((reader for pattern, reader in _PATTERNS if pattern.fullmatch(name)), None)


def is_requirements_folder(folder: str) -> bool:
    return folder.rpartition("/")[2].lower() in ("requirements", "requirements.d", "reqs")


def by_suffix(path: str) -> str | None:
    """The reader for a file that the user names, whatever it is called."""
    return SCRIPT if path.endswith((".py", ".ipynb")) else None


def by_content(text: str) -> str:
    return next(
        (reader for pattern, reader in _BY_CONTENT if re.search(pattern, text, re.MULTILINE)), REQUIREMENTS
    )


def load(reader: str) -> Callable[["Manifest"], None]:
    read: Callable[[Manifest], None] = import_module(f"nextlib.manifests.{reader}").read
    return read
