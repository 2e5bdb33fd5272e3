import csv
import json
import os

import pytest

from nextlib.usage.tables import read_usage


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return root


def rows(path, *columns):
    records = read_usage(path)
    return set(zip(*(getattr(records, name) for name in columns or ("project", "library")), strict=True))


BOM = {
    "bomFormat": "CycloneDX",
    "specVersion": "1.5",
    "components": [{"type": "library", "name": "react", "purl": "pkg:npm/react@19.0.0"}],
}
ORGANISATION = {
    "auth/pyproject.toml": '[project]\nname = "acme-auth"\ndependencies = ["PyJWT"]\n',
    "shop/requirements.txt": "acme_auth\nflask\n",
    "shop/requirements-dev.txt": "flask\npytest\n",
    "portal.cdx.json": BOM,
    "broken/package.json": "{",
    "empty/README.md": "",
    "settings.json": {"dependencies": {"not-a-project": "1"}},
    "README.md": "",
}


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_checkout_or_sbom_is_a_project_and_broken_ones_are_reported(cli, tmp_path, jobs):
    result = cli(
        "collect", write(tmp_path / "org", ORGANISATION), "-o", tmp_path / "u.csv.gz", "--jobs", jobs
    )
    assert (result.exit_code, result.stdout) == (0, "")
    assert rows(tmp_path / "u.csv.gz", "project", "library", "ecosystem", "scope") == {
        ("auth", "pyjwt", "pypi", "runtime"),
        ("portal", "react", "npm", "runtime"),
        ("shop", "acme-auth", "pypi", "runtime"),
        ("shop", "flask", "pypi", "runtime"),
        ("shop", "pytest", "pypi", "dev"),
    }
    assert all(f"skipped {name}:" in result.stderr for name in ("broken", "empty", "settings"))


def test_modules_of_a_monorepo_form_a_family(cli, tmp_path):
    files = {
        "mono/api/requirements.txt": "flask",
        "mono/job/requirements.txt": "rq",
        "one/requirements.txt": "six",
    }
    cli("collect", write(tmp_path / "org", files), "--split-modules", "-o", tmp_path / "u.csv")
    assert rows(tmp_path / "u.csv", "project", "family") == {
        ("mono/api", "mono"),
        ("mono/job", "mono"),
        ("one", ""),
    }


def test_namesakes_stay_apart_and_a_folder_given_twice_counts_once(cli, tmp_path):
    write(tmp_path, {"a/api/requirements.txt": "flask", "b/api/requirements.txt": "django"})
    cli("collect", tmp_path / "a", tmp_path / "b", tmp_path / "a", "-o", tmp_path / "u.csv")
    assert rows(tmp_path / "u.csv") == {("a/api", "flask"), ("b/api", "django")}


def test_a_checkout_given_directly_is_one_project(cli, tmp_path):
    write(
        tmp_path,
        {"shop/.git/HEAD": "", "shop/api/requirements.txt": "flask", "shop/job/requirements.txt": "rq"},
    )
    cli("collect", tmp_path / "shop", "-o", tmp_path / "u.csv")
    assert rows(tmp_path / "u.csv") == {("shop", "flask"), ("shop", "rq")}


def test_odd_names_stay_text_and_read_back_unchanged(cli, tmp_path):
    names = ["=HYPERLINK(1)", "-x", "'=x", "NA", "007", 'a,"b', "two\nlines"]
    manifest = {"dependencies": {"@types/node": "1"}}
    folders = [*names, os.fsdecode(b"caf\xe9")]
    cli(
        "collect",
        write(tmp_path / "org", {f"{name}/package.json": manifest for name in folders}),
        "-o",
        tmp_path / "u.csv",
    )
    assert rows(tmp_path / "u.csv") == {(name, "@types/node") for name in [*names, "caf\\udce9"]}
    with (tmp_path / "u.csv").open(newline="") as file:
        assert not any(row[0].startswith(("=", "-")) for row in csv.reader(file))


def test_finding_nothing_keeps_the_earlier_table(cli, tmp_path):
    write(tmp_path, {"org/broken/package.json": "{", "u.csv": "earlier"})
    result = cli("collect", tmp_path / "org", "-o", tmp_path / "u.csv")
    assert (result.exit_code, (tmp_path / "u.csv").read_text()) == (1, "earlier")


@pytest.mark.parametrize(
    ("words", "code"),
    [(["-o", "u.csv"], 2), ([".", "--github", "x", "-o", "u.csv"], 2), ([".", "-o", "u.parquet"], 2),
     (["missing", "-o", "u.csv"], 1), ([".", "-o", "missing/u.csv"], 1)],
)  # fmt: skip
def test_bad_arguments(cli, tmp_path, monkeypatch, words, code):
    monkeypatch.chdir(tmp_path)
    assert cli("collect", *words).exit_code == code
