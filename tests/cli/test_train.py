import csv
import json
import subprocess
import sys

import planted
import pytest

import nextlib


@pytest.fixture
def table(tmp_path):
    return planted.write(tmp_path / "usage.csv", planted.pairs())


def test_train_ends_with_a_report_card_and_info_describes_the_file(cli, table, tmp_path):
    result = cli(
        "train", table, "-o", tmp_path / "m", "--method", "ease", "--set", "l2=5", "--ecosystem", "pypi"
    )
    assert "pypi: 120 projects, 25 libraries" in result.stdout
    assert "That is clearly better" in result.stdout
    info = json.loads(cli("info", tmp_path / "m", "--format", "json").stdout)
    assert (info["method"], info["config"], info["data"][0]["projects"]) == ("ease", {"l2": 5.0}, 120)


def test_the_report_card_does_not_praise_a_model_that_knows_nothing(cli, table, tmp_path):
    assert "not clearly better" in cli("train", table, "-o", tmp_path / "m", "--method", "popularity").stdout


def test_the_report_card_uses_a_shorter_list_where_ten_would_hold_nearly_every_library(cli, tmp_path):
    rows = [(f"p{n}", f"{'ab'[n % 2]}{m}") for n in range(40) for m in range(4)]
    card = cli("train", planted.write(tmp_path / "few.csv", rows), "-o", tmp_path / "m", "--method", "ease")
    assert "recall@2 on 40 projects: 100.0%" in card.stdout
    assert "That is clearly better" in card.stdout


def test_bad_input_gets_one_message_and_loses_nothing(cli, table, tmp_path):
    model, before = tmp_path / "m", table.read_bytes()
    model.write_text("earlier")
    for words, message in (
        ((planted.write(tmp_path / "empty.csv", []), "-o", model), "empty.csv"),
        ((table, "-o", model, "--set", "halflife=2"), "did you mean 'half_life'"),
        ((table, "-o", table), "is also the input"),
        ((table, "-o", tmp_path / "no" / "m"), "cannot write"),
    ):
        result = cli("train", *words)
        assert (result.exit_code, len(result.stderr.splitlines()), message in result.stderr) == (1, 1, True)
    assert (model.read_text(), table.read_bytes()) == ("earlier", before)


def test_without_pytorch_the_default_trains_and_rails_names_the_extra(table, tmp_path):
    program = "import sys; sys.modules['torch'] = None; from nextlib.cli import main; main()"
    words = [sys.executable, "-c", program, "train", table, "-o", tmp_path / "m", "--no-report-card"]
    assert subprocess.run(words).returncode == 0
    refused = subprocess.run([*words, "--method", "rails"], capture_output=True, text=True)
    assert (refused.returncode, "pip install '.[neural]'" in refused.stderr) == (1, True)


def test_batch_answers_each_project_as_the_model_does(cli, tmp_path):
    model = nextlib.train(planted.pairs(), "ease", ecosystem="pypi")
    model.save(tmp_path / "m")
    asked = planted.write(
        tmp_path / "asked.csv", [("b", "Flask"), ("a", "numpy"), ("b", "redis"), ("=1+1", "unheard")]
    )
    result = cli("recommend", "--model", tmp_path / "m", "--batch", asked, "-k", 2, "--format", "csv")
    header, *rows = csv.reader(result.stdout.splitlines())
    assert header == ["project", "rank", "library", "score"]
    assert [row[:3] for row in rows[:2]] == [
        ["b", str(place), row.library]
        for place, row in enumerate(model.recommend(["flask", "redis"], 2), start=1)
    ]
    assert rows[4][:3] == ["'=1+1", "1", "pytest"]
    assert "1 project(s) use no library" in result.stderr


def test_help_loads_no_numerical_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "nextlib", "--help"], capture_output=True, text=True
    )
    assert "recommend" in done.stdout
    assert "numpy" not in done.stderr
