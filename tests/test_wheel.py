"""The built wheel, with its bundled data, outside the checkout."""

import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
BOOT = "org.springframework.boot:spring-boot-starter"
SESSIONS = re.findall(
    r"^\$ nextlib (.*)\n((?:(?!\$ |```).*\n)*)", (ROOT / "README.md").read_text("utf-8"), re.M
)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def run(installed):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NEXTLIB_")}
    options = {"env": kept | {"PYTHONPATH": str(installed), "COLUMNS": "90"}, "cwd": ROOT / "examples"}
    return lambda *words: subprocess.run([sys.executable, *words], capture_output=True, text=True, **options)


def test_the_wheel_is_what_runs_and_its_data_is_small(run, installed):
    assert run("-c", "import nextlib; print(nextlib.__file__)").stdout.startswith(str(installed))
    data = (path for path in (installed / "nextlib").rglob("*.*") if path.suffix not in (".py", ".pyc"))
    assert sum(path.stat().st_size for path in data) < 40_000_000
    assert (installed / "nextlib" / "web" / "page" / "index.html").is_file()


def test_the_readme_shows_real_output(run):
    assert [command.split()[0] for command, _ in SESSIONS] == ["recommend", "find", "check"]
    for command, shown in SESSIONS:
        printed = run("-m", "nextlib", *shlex.split(command.replace("examples/", ""))).stdout
        assert printed.strip() == shown.strip()


def test_each_ecosystem_has_its_usual_companions(run):
    companions = {
        "fastapi": "uvicorn",
        "express": "cors",
        "axum": "tokio",
        f"{BOOT}-web": f"{BOOT}-test",
        "github.com/gin-gonic/gin": "github.com/stretchr/testify",
    }
    script = "import nextlib, sys; [print(*(r.library for r in nextlib.recommend(n))) for n in sys.argv[1:]]"
    lists = run("-c", script, *companions).stdout.splitlines()
    for wanted, listed in zip(companions.values(), lists, strict=True):
        assert wanted in listed.split()


def test_the_catalogue_tells_real_invented_and_malicious_names_apart(run):
    names = ("pydantic-ai", "pm2", "github.com/spf13/cobra", "sphinx-hook", "crossenv")
    cards = json.loads(run("-m", "nextlib", "show", *names, "--format", "json").stdout)["libraries"]
    assert [card["status"] for card in cards] == ["known", "known", "known", "unknown", "malicious"]


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [(["recommend"], "scipy"), (["find", "caching"], "scipy"), (["check"], "numpy")],
)
def test_an_offline_answer_loads_nothing_heavy(run, words, unwanted):
    script = "import sys, nextlib.cli; nextlib.cli.main(standalone_mode=False); print(*sys.modules)"
    loaded = run("-c", script, *words, "web-api").stdout.splitlines()[-1].split()
    assert "nextlib.advice" in loaded
    assert not {unwanted, "httpx", "torch", "rich"} & set(loaded)
