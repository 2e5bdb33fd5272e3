import json
import random
import shutil
import subprocess
import sys

import pytest

from nextlib.base.errors import NextlibError
from nextlib.manifests import NoManifestError


@pytest.mark.parametrize(
    "folder",
    [
        ".venv/lib", "myenv", "web/node_modules/x", "vendor/x", "a/third_party/x", "examples/x", "testdata",
        "tests/fixtures/x", "src/test/resources", "src/it/x", "build/lib",
        "{{cookiecutter.name}}",
    ],
)  # fmt: skip
def test_other_peoples_folders_are_left_out(found, folder):
    files = {
        "setup.py": "setup(install_requires=['a'])",
        "myenv/pyvenv.cfg": "",
        f"{folder}/requirements.txt": "z",
    }
    assert found(files) == "a"


def test_a_project_within_tests_is_listed_unless_it_is_the_suite(found):
    files = {"tests/broken-project/requirements.txt": "z", "tests/e2e/cypress/requirements.txt": "a"}
    assert found(files, skipped=1) == "a*"


def test_an_example_can_be_read_on_its_own(found):
    assert (
        found({".git/HEAD": "", ".gitignore": "examples/", "examples/x/requirements.txt": "a"}, "examples/x")
        == "a"
    )


def test_a_mixed_monorepo_module_by_module(read):
    project = read(
        {
            "api/requirements.txt": "-r ../common.txt\nflask",
            "jobs/requirements.txt": "-r ../common.txt",
            "common.txt": "attrs",
            "tests/requirements.txt": "pytest",
            "web/package.json": '{"name": "web", "dependencies": {"vue": "3"}}',
        }
    )
    assert project.libraries() == {"npm": ["vue"], "pypi": ["attrs", "flask", "pytest"]}
    assert {module: [entry.name for entry in entries] for module, entries in project.modules().items()} == {
        "api": ["attrs", "flask"],
        "jobs": ["attrs"],
        "tests": ["pytest"],
        "web": ["vue"],
    }
    assert project.own == {("npm", "web")}


def test_what_git_ignores_and_what_is_excluded(found):
    files = {
        f"{folder}/requirements.txt": folder.replace("/", "-")
        for folder in ["a", "out", "a/out", "a/old", "old", "x", "y/z"]
    }
    files |= {
        ".gitignore": "\ufeffout/\r\n/old\r\n[z-a]\r\n\\\r\n!",
        "a/.gitignore": "!out/",
        ".git/info/exclude": "x",
    }
    assert found(files) == "a a-old a-out y-z"
    assert found(files, exclude=["./y", "a/o*/"]) == "a"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("version", [2, 4])
def test_a_tracked_file_is_never_ignored(write, found, version):
    files = {"requirements-dev.txt": "b", "requirements.txt": "a", "requirements-mine.txt": "z"}
    root = write(files | {".gitignore": "*.txt"})
    steps = [
        "git init -q",
        "git add -f requirements.txt requirements-dev.txt",
        f"git update-index --index-version {version}",
        "git config core.fsmonitor 'touch ran'",
    ]
    subprocess.run(" && ".join(steps), shell=True, cwd=root, check=True)
    assert found({}) == "a b*"
    assert not (root / "ran").exists()


def test_a_broken_module_is_an_error_but_a_template_is_only_listed(found):
    assert found({"requirements.txt": "a", "starter/package.json": '{"name": {{ name }}}'}, skipped=1) == "a"
    with pytest.raises(NextlibError, match=r"web/package\.json:1: is not valid JSON.*--exclude"):
        found({"web/package.json": '{"name": '})


def test_a_folder_with_nothing_to_read(read):
    with pytest.raises(NoManifestError, match="holds no manifest"):
        read({"README.md": "Hello"})


def test_the_commands_formats(cli, write):
    root = write({"requirements-dev.txt": "Ruff\nwhat is this"})
    assert cli("deps", root).stdout.split()[4:] == ["pypi", "ruff", "dev", "requirements-dev.txt"]
    result = cli("deps", root, "--format", "json")
    entry = {
        "ecosystem": "pypi",
        "name": "ruff",
        "scope": "dev",
        "file": "requirements-dev.txt",
        "module": ".",
        "line": 1,
        "version": None,
        "resolved": None,
        "origin": "public",
        "is_for_older": False,
        "is_for_build": False,
    }
    document = json.loads(result.stdout)
    assert [package["tool"] for package in document.pop("packages")] == ["pip"]
    assert document == {
        "dependencies": [entry | {"purl": "pkg:pypi/ruff"}],
        "skipped": [
            {"file": entry["file"], "line": 2, "reason": "'what is this' is not a valid requirement"}
        ],
        "notes": [],
    }
    assert "skipped requirements-dev.txt:2: " in result.stderr
    assert cli("deps", root / "absent").exit_code == 1


def test_a_requirements_file_loads_no_other_parser(write):
    code = "import sys, nextlib.manifests as m; m.read_project(sys.argv[1]); print(*sys.modules)"
    files = {"requirements.txt": "a", ".gitignore": "*.pyc\n/dist/", "src/a.py": ""}
    run = subprocess.run([sys.executable, "-c", code, write(files)], capture_output=True, text=True)
    loaded = set(run.stdout.split())
    assert "nextlib.manifests.python.requirements_txt" in loaded
    assert loaded.isdisjoint({"yaml", "tomli", "pyexpat", "pathspec", "numpy", "sqlite3", "subprocess"})


def test_manifests_that_cannot_be_read_are_listed(read):
    files = dict.fromkeys(["Gemfile", "a/ivy.xml", "b/App.csproj"], "") | {
        "package.yaml": "dependencies: [base]"
    }
    assert [entry.file for entry in read(files).skipped] == sorted(files)
    with pytest.raises(NextlibError, match="Gemfile: is a kind of manifest that nextlib cannot read"):
        read(files, "Gemfile")


def test_many_skips_of_one_kind_make_one_line(read):
    project = read({"environment.yml": "dependencies: [a, b, c, d]", "requirements.txt": "what is this"})
    assert len(project.skipped) == 5
    conda, other = project.warnings
    assert "'a' is a conda package" in conda and "and 3 more" in conda
    assert other == "skipped requirements.txt:1: 'what is this' is not a valid requirement"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_walk_ignores_just_what_git_does(write, found):
    folders = ["a", "b", "a/a", "a/b", "b/a", "a/b/a"]
    root = write({f"{each}/requirements.txt": each.replace("/", "") for each in folders})
    write({"requirements.txt": "top"})
    subprocess.run("git init -q && git add requirements.txt", shell=True, cwd=root, check=True)
    patterns = ["*", "*/", "a", "a/", "/b", "/a/", "a/*", "a/b", "a/**", "**/b/", "*.txt", "a/*.txt", "b/*/"]
    draw = random.Random(0)
    cases = [["*", "!a", "!a/*.txt"]]
    cases += [[draw.choice(["", "!"]) + each for each in draw.sample(patterns, 4)] for _ in range(150)]
    for lines in cases:
        write({".gitignore": "\n".join(lines)})
        command = ["git", "ls-files", "-co", "--exclude-standard", "*.txt"]
        kept = subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout.split()
        assert found({}).split() == sorted((root / path).read_text() for path in kept), lines
