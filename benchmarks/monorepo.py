"""How the time to read a monorepo grows with its number of modules.

python benchmarks/monorepo.py
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

from nextlib.manifests import read_project

SIZES = (500, 5000)
REPEATS = 5
Files = dict[str, str]


def needs(module: int) -> list[str]:
    """Each module uses the one before it, and five of 200 libraries."""
    return [f"m{max(module - 1, 0)}", *(f"lib{(module + step) % 200}" for step in range(5))]


def npm(size: int) -> Files:
    files = {"package.json": '{"workspaces": ["packages/*"]}'}
    for module in range(size):
        package = {"name": f"m{module}", "dependencies": dict.fromkeys(needs(module), "1")}
        files[f"packages/m{module}/package.json"] = json.dumps(package)
    return files


def uv(size: int) -> Files:
    files = {"pyproject.toml": "[tool.uv.workspace]\nmembers = ['packages/*']"}
    for module in range(size):
        project = f"[project]\nname = 'm{module}'\ndependencies = {needs(module)}"
        files[f"packages/m{module}/pyproject.toml"] = project
    return files


def cargo(size: int) -> Files:
    shared = [f"lib{library} = '1'" for library in range(200)]
    shared += [f"m{module} = {{ path = 'crates/m{module}' }}" for module in range(size)]
    files = {
        "Cargo.toml": "[workspace]\nmembers = ['crates/*']\n[workspace.dependencies]\n" + "\n".join(shared)
    }
    for module in range(size):
        entries = "\n".join(f"{name}.workspace = true" for name in needs(module))
        files[f"crates/m{module}/Cargo.toml"] = f"[package]\nname = 'm{module}'\n[dependencies]\n{entries}"
    return files


def maven(size: int) -> Files:
    top = "<groupId>g</groupId><artifactId>top</artifactId>"
    modules = "".join(f"<module>m{module}</module>" for module in range(size))
    files = {"pom.xml": f"<project>{top}<modules>{modules}</modules></project>"}
    entry = "<dependency><groupId>${{project.groupId}}</groupId><artifactId>{}</artifactId></dependency>"
    for module in range(size):
        files[f"m{module}/pom.xml"] = (
            f"<project><parent>{top}</parent><artifactId>m{module}</artifactId>"
            f"<dependencies>{''.join(map(entry.format, needs(module)))}</dependencies></project>"
        )
    return files


def gradle(size: int) -> Files:
    catalog = "\n".join(f"lib{library} = 'g:lib{library}:1'" for library in range(200))
    files = {
        "settings.gradle": "\n".join(f"include ':m{module}'" for module in range(size)),
        "gradle/libs.versions.toml": f"[libraries]\n{catalog}",
    }
    for module in range(size):
        sibling, *libraries = needs(module)
        entries = "\n".join([f"api project(':{sibling}')", *(f"api libs.{name}" for name in libraries)])
        files[f"m{module}/build.gradle"] = f"dependencies {{\n{entries}\n}}"
    return files


def go(size: int) -> Files:
    files = {"go.work": "\n".join(f"use ./m{module}" for module in range(size))}
    for module in range(size):
        entries = "\n".join(f"require x.org/{name} v1.0.0" for name in needs(module))
        files[f"m{module}/go.mod"] = f"module x.org/m{module}\n{entries}"
    return files


def write(folder: Path, files: Files) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def seconds_to_read(folder: Path) -> float:
    start = time.process_time()
    project = read_project(folder)
    seconds = time.process_time() - start
    assert [len(names) for names in project.libraries().values()] == [200] and not project.skipped
    return seconds


def main() -> None:
    print(f"CPU seconds, median of {REPEATS}\n{'':8}{SIZES[0]:8}{SIZES[1]:8}{'ratio':>8}")
    for build in (npm, uv, cargo, maven, gradle, go):
        with tempfile.TemporaryDirectory() as scratch:
            folders = [write(Path(scratch, str(size)), build(size)) for size in SIZES]
            # The sizes take turns, so that a busy spell on the machine slows both.
            rounds = [[seconds_to_read(folder) for folder in folders] for _ in range(REPEATS)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        print(f"{build.__name__:8}{small:8.3f}{large:8.3f}{large / small:8.1f}")


if __name__ == "__main__":
    main()
