"""The steps of scripts/build_starters.py, on a tiny corpus."""

import csv
import gzip
from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def step(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    return lambda name: import_module(f"starters.{name}")


def write(data, name, header, rows):
    (path := data / f"{name}.csv.gz").parent.mkdir(exist_ok=True)
    with gzip.open(path, "wt", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])


def test_old_names_count_towards_new_ones_and_junk_is_dropped(step, tmp_path):
    recent = [(f"r{n}", "org.apache.commons:commons-lang3", "runtime", 2026, f"f{n}") for n in range(2)]
    old = ["commons-lang:commons-lang", "${x}:y", "org.sonatype.oss:oss-parent", "long.gone:thing"]
    write(tmp_path, "corpora/maven", "project,library,scope,year,family", recent)
    write(
        tmp_path,
        "benchmarks/ds2",
        "project,library",
        [(f"o{n % 3}__p{n}", name) for n in range(4) for name in old],
    )
    table = step("table").training_table(tmp_path, "maven", step("corpora").read_projects(tmp_path, "maven"))
    assert table.library == ["org.apache.commons:commons-lang3"] * 6
    assert sorted(set(zip(table.family, table.year, strict=True))) == [
        ("f0", 2026),
        ("f1", 2026),
        *((f"o{n}", 2018) for n in range(3)),
    ]


def test_opinions_are_left_out_and_a_widely_used_old_name_is_a_line(step, tmp_path):
    facts = [
        ("maven", "a.b:*", "renamed", "c.d:*", "oga"),
        ("maven", "e:old", "renamed", "e:ee{8,9}-new or e:other", "oga"),
        ("maven", "f:fine", "alternative", "f:finer", "oga"),
    ]
    write(tmp_path, "corpora/replacements", "ecosystem,library,kind,successor,source", facts)
    projects = [step("corpora").Project(f"p{n}", 2026, f"f{n}", {"a.b:core": ""}) for n in range(20)]
    step("replacements").write_replacements(tmp_path, "maven", projects, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1:] == [
        "a.b:*,new-line,c.d:*,oga",
        "e:old,renamed,e:ee9-new e:other,oga",
    ]
