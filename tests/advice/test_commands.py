import json
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from nextlib.model import train

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").iterdir())


def offered(entry):
    return [row["library"] for row in entry["recommendations"]]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_table_fits_80_columns_and_breaks_no_name(cli, ask, example, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = cli("recommend", example).stdout
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text
    assert len(names := offered(ask(example))) == 10
    assert set(names) <= set(text.split())


def test_json_has_the_fixed_keys(ask):
    entry = ask("--with", "fastapi", "-k", "3")
    assert entry.keys() >= {"ecosystem", "model", "known", "unknown", "retired", "recommendations"}
    assert len(entry["recommendations"]) == 3
    row = entry["recommendations"][0]
    assert row.keys() >= {"library", "purl", "score", "used_by", "because"}
    assert row["purl"] == f"pkg:pypi/{row['library']}"
    assert row["because"][0].keys() == {"library", "together", "of"}


def test_each_ecosystem_of_a_project_gets_an_answer(cli, tmp_path):
    (tmp_path / "requirements.txt").write_text("flask\n")
    (tmp_path / "go.mod").write_text("module example.com/x\nrequire github.com/spf13/cobra v1.8.0\n")
    results = json.loads(cli("recommend", tmp_path, "--format", "json").stdout)["results"]
    assert [(entry["ecosystem"], entry["model"]) for entry in results] == [
        ("golang", None),
        ("pypi", "starter"),
    ]


def test_what_the_lock_file_installs_and_the_project_itself_are_left_out(ask, tmp_path):
    first, second = offered(ask("--with", "flask"))[:2]
    (tmp_path / "pyproject.toml").write_text(f'[project]\nname = "{first}"\ndependencies = ["flask"]\n')
    (tmp_path / "uv.lock").write_text(f'version = 1\n[[package]]\nname = "{second}"\n')
    assert not {first, second} & set(offered(ask(tmp_path)))


@pytest.mark.parametrize(
    ("file", "text"),
    [("nextlib.toml", ""), ("nextlib.toml", "[tool.nextlib]\n"), ("pyproject.toml", "[tool.nextlib]\n")],
)
def test_dismissed_libraries_stay_away(ask, tmp_path, file, text):
    (tmp_path / "requirements.txt").write_text("flask\n")
    first, second = offered(ask(tmp_path))[:2]
    (tmp_path / file).write_text(f'{text}ignore = ["{first.upper()}", "flask-*"]\n', encoding="utf-8-sig")
    after = offered(ask(tmp_path, "--ignore", second))
    assert len(after) == 10
    assert not [name for name in after if name in (first, second) or name.startswith("flask-")]


@pytest.mark.parametrize("text", ["ignore = 3", 'ignored = ["x"]', "ignore = ["])
def test_bad_settings_name_their_file(cli, tmp_path, text):
    (tmp_path / "requirements.txt").write_text("flask\n")
    (tmp_path / "nextlib.toml").write_text(text)
    result = cli("recommend", tmp_path)
    assert result.exit_code == 1
    assert "nextlib.toml" in result.stderr


@pytest.mark.parametrize(
    "words",
    ["--with x --no-starter", "--with x --format csv", "--batch usage.csv", "--with x -k 0", "--novelty 2"],
)
def test_bad_usage_exits_with_2(cli, words):
    assert cli("recommend", *words.split()).exit_code == 2


def test_batch_ranks_each_project(cli, team, team_file, tmp_path):
    (tmp_path / "usage.csv").write_text("project,library\nshop,flask\n")
    lines = cli(
        "recommend", "--model", team_file, "--batch", tmp_path / "usage.csv", "--format", "csv"
    ).stdout
    assert [line.split(",")[2] for line in lines.splitlines()[1:]] == [
        r.library for r in team.recommend(["flask"])
    ]


def test_names_stay_text(cli, tmp_path):
    odd = ["a|b`c", "[x](y) <b>@all", "\x1b[31mred"]
    train([(f"p{n}", name) for n in range(3) for name in ("*base*", *odd)], "ease").save(
        tmp_path / "m.nextlib"
    )
    words = ("recommend", "--model", tmp_path / "m.nextlib", "--with", "*base*", "--with", "<img src=x>")
    assert "\x1b" not in cli(*words).stdout
    page = MarkdownIt("commonmark").enable("table").render(cli(*words, "--format", "markdown").stdout)
    assert page.count("<tr>") == 4
    assert "<code>a|b`c</code>" in page
    assert not [tag for tag in ("<a ", "<b>", "<img", "<em>") if tag in page]


def test_alternatives_say_where_each_came_from(cli):
    rows = json.loads(cli("alternatives", "reqwest", "--format", "json").stdout)["alternatives"]
    assert (rows[0]["library"], rows[0]["source"]) == ("ureq", "table")
    assert "model-labelled" in cli("alternatives", "reqwest").stdout
    assert "Did you mean requests?" in cli("alternatives", "reqeusts").stdout


def test_an_offline_answer_loads_nothing_heavy():
    script = "import sys, nextlib.cli; nextlib.cli.main(standalone_mode=False); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", script, "recommend", EXAMPLES[-1]], capture_output=True, check=True
    )
    assert not {b"httpx", b"torch", b"lightgbm", b"rich", b"scipy.linalg"} & set(
        run.stdout.splitlines()[-1].split()
    )


def test_the_readme_shows_real_output(cli, monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.setenv("COLUMNS", "80")
    shown = cli("recommend", root / "examples" / "web-api", "-k", "5").stdout
    assert shown.count("\n") > 10
    assert shown in (root / "README.md").read_text(encoding="utf-8")
