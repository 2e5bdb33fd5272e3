"""What a project's source changes in its advice."""

import pickle

import pytest

from nextlib import Advisor, read_project
from nextlib.catalogue import catalogue_of
from nextlib.manifests import limits
from nextlib.manifests.code import Source
from nextlib.ranking import thresholds
from nextlib.ranking.code import objections
from nextlib.ranking.code.text import Text
from nextlib.ranking.code.undeclared import Undeclared

RETRY = """import time


def fetch(get):
    for attempt in range(3):
        try:
            return get()
        except OSError:
            time.sleep(attempt)
"""
RETRIED = "your code sleeps and retries by hand in 3 places, such as shop/b.py:5"
SHOP = {"requirements.txt": "flask\n", "shop/a.py": RETRY, "shop/b.py": RETRY * 2}
WEB = dict.fromkeys(("express", "cors", "zod", "pino", "typescript"), "*")
GROWN = """flask sqlalchemy alembic redis celery pillow boto3 sentry-sdk gunicorn python-dotenv pyjwt babel
markdown stripe pytest""".replace(" ", "\n")


def pom(*names):
    entries = (
        "<dependency><groupId>{}</groupId><artifactId>{}</artifactId></dependency>".format(*name.split(":"))
        for name in names
    )
    return f"<project><artifactId>shop</artifactId><dependencies>{''.join(entries)}</dependencies></project>"


def crates(*names):
    return '[package]\nname = "shop"\n[dependencies]\n' + "".join(f'{name} = "1"\n' for name in names)


@pytest.fixture
def shown(advise):
    def reasons(files, **options):
        answers = advise(files, **options).values()
        return {row.library: row.reason for answer in answers for row in answer if row.place}

    return reasons


@pytest.fixture
def objection(advise):
    """What the code shows against a library that no other rule keeps out."""

    def reason(library, files):
        (answer,) = advise(files, explain=(library,)).values()
        (explanation,) = answer.explanations
        assert explanation.rule in (None, "rank", "long_shot", "in_code"), explanation.message
        return explanation.message.partition(": ")[2].rstrip(".") if explanation.rule == "in_code" else None

    return reason


def test_a_job_done_by_hand_gets_a_row_in_full_after_the_strong_ones(advise, cli, tmp_path):
    rows = list(advise(SHOP)["pypi"])
    row = next(row for row in rows if not row.strong)
    assert (row.library, row.reason, row.place) == ("tenacity", RETRIED, "shop/b.py:5")
    assert 0 < row.chance < 0.15
    assert len(rows) == 10
    assert "pip install tenacity" in cli("recommend", tmp_path).stdout
    assert "`shop/b.py:5`" in cli("recommend", tmp_path, "--format", "markdown").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_source_reads_the_same_however_it_was_saved(shown, encoding, line_end):
    saved = (RETRY * 2 + "# café\n").replace("\n", line_end).encode(encoding)
    assert shown(SHOP | {"shop/b.py": saved}) == {"tenacity": RETRIED}


@pytest.mark.parametrize(
    "files",
    [
        {"shop/a.py": RETRY},
        {"tests/test_a.py": RETRY * 2},
        {"scripts/a.py": RETRY * 2},
        {"vendor/a.py": RETRY * 2},
        {"shop/a_pb2.py": RETRY * 2},
        {"shop/a.py": "# Generated. DO NOT EDIT.\n" + RETRY * 2},
        {"shop/a.py": RETRY * 2, ".gitignore": "a.py\n"},
        {"shop/a.py": RETRY * 2, "requirements.txt": "flask\nstamina\n"},
        {"shop/a.py": RETRY * 2, "requirements.txt": "tenacity\n"},
    ],
)
def test_one_place_others_code_and_a_settled_job_give_no_row(shown, files):
    assert shown({"requirements.txt": "flask\n"} | files) == {}


def test_options_apply_to_the_code(shown):
    assert shown(SHOP, exclude=["b.py"]) == shown(SHOP, ignore=("tenacity",)) == {}
    assert shown(SHOP, unfiltered=True) == shown(SHOP, k=2) == {}


def test_a_link_out_of_the_checkout_is_not_read(tmp_path):
    (tmp_path / "outside.rs").write_text("fn secret() {}")
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/Cargo.toml").write_text(crates("serde"))
    (tmp_path / "shop/own.rs").write_text("fn main() {}")
    (tmp_path / "shop/main.rs").symlink_to(tmp_path / "outside.rs")
    assert [each.path for each in read_project(tmp_path / "shop").code.sample("cargo").sources] == ["own.rs"]


def test_a_project_can_be_sent_to_another_process(advise, tmp_path):
    advise(SHOP | {".gitignore": "*.log\n"})
    (answer,) = Advisor(local_settings=False).recommend_project(
        pickle.loads(pickle.dumps(read_project(tmp_path)))
    )
    assert RETRIED in [row.reason for row in answer]


@pytest.mark.parametrize(("before", "after", "places"), [("", "", 3), ("/*\n", "*/\n", 0)])
def test_a_rust_files_tests_keep_their_lines_and_comments_do_not_count(shown, before, after, places):
    tests = before + "    let path = std::env::temp_dir().join(name);\n" * 3 + after
    files = {
        "Cargo.toml": crates("serde"),
        "src/lib.rs": f"fn a() {{}}\n\n#[cfg(test)]\nmod tests {{\n{tests}}}",
    }
    reason = (
        "your tests manage their own paths in the shared temporary folder in 3 places, such as src/lib.rs:5"
    )
    assert shown(files) == ({"tempfile": reason} if places else {})


def test_each_application_answers_for_its_own_code(advise):
    files = {
        "apps/a/requirements.txt": "django\n",
        "apps/b/requirements.txt": "flask\n",
        "apps/b/main.py": RETRY * 2,
    }
    assert [row.module for row in advise(files)["pypi"] if row.place] == ["apps/b"]


@pytest.mark.parametrize(
    ("manifest", "path", "code", "library"),
    [
        ("flask", "shop/a.py", "import os\nimport yaml\n", "pyyaml"),
        ("flask", "shop/a.py", "\nfrom bs4 import BeautifulSoup\n", "beautifulsoup4"),
        ("flask", "shop/a.py", "try:\n    import yaml\nexcept ImportError:\n    pass\n", None),
        ("flask", "shop/yaml.py", "import yaml\n", None),
        ("flask", "shop/a.py", "import jinja2\n", None),
        ("django\ndjango-email-bandit", "shop/a.py", "import bandit\n", None),
        (WEB, "src/a.ts", '\nimport {\n  parse,\n} from "yaml";\n', "yaml"),
        (WEB, "src/a.js", "\nconst { v4 } = require('uuid/dist');\n", "uuid"),
        (WEB, "src/a.ts", 'import type { Document } from "yaml";\n', None),
        (WEB, "src/a.ts", 'import { Buffer } from "buffer";\n// import "yaml";\n', None),
    ],
)
def test_an_import_that_no_manifest_asks_for(shown, manifest, path, code, library):
    files = {"requirements.txt" if path.endswith(".py") else "package.json": manifest, path: code}
    reason = f"your code imports it at {path}:2, but no manifest asks for it"
    assert shown(files) == ({library: reason} if library else {})


@pytest.mark.parametrize(
    ("library", "line", "is_used"),
    [
        ("url", "use reqwest::{Client, Url};", True),
        ("futures", "use shop_kit::futures::StreamExt;", True),
        ("url", "use crate::model::Url;", False),
        ("url", "use reqwest::Client;", False),
    ],
)
def test_a_crate_that_another_exports(objection, library, line, is_used):
    found = objection(library, {"Cargo.toml": crates("reqwest", "shop-kit"), "src/main.rs": line})
    assert found == ("the code uses it already, at src/main.rs:1" if is_used else None)


@pytest.mark.parametrize(
    ("library", "imported", "is_used"),
    [
        ("com.github.ben-manes.caffeine:caffeine", "com.github.benmanes.caffeine.cache.Cache", True),
        ("com.google.guava:guava", "com.google.common.collect.Lists", True),
        ("commons-io:commons-io", "org.apache.commons.io.FileUtils", True),
        ("commons-io:commons-io", "org.apache.commons.lang3.StringUtils", False),
    ],
)
def test_a_maven_library_that_arrives_indirectly(objection, library, imported, is_used):
    path = "src/main/java/com/example/demo/Shop.java"
    files = {"pom.xml": pom("io.javalin:javalin"), path: f"package a;\nimport {imported};\n"}
    assert objection(library, files) == (f"the code uses it already, at {path}:2" if is_used else None)


@pytest.mark.parametrize(
    ("library", "files", "reason"),
    [
        ("httpx", {"requirements.txt": "flask", "a.py": "def f():\n    import requests"}, "uses requests"),
        ("typer", {"requirements.txt": "numpy", "a.py": "import argparse"}, "uses argparse"),
        ("vitest", {"package.json": WEB, "a.test.ts": "import t from 'node:test'"}, "uses node:test"),
        ("tsx", {"package.json": WEB, "a.js": "run()"}, "for TypeScript"),
        ("tsx", {"package.json": WEB, "a.vue": "<script>run()</script>"}, "for TypeScript"),
        ("@types/cors", {"package.json": WEB, "a.js": "require('cors')", "b.ts": ""}, "plain JavaScript"),
        (
            "io.mockk:mockk",
            {"pom.xml": pom("org.jetbrains.kotlin:kotlin-stdlib"), "A.java": ""},
            "for Kotlin",
        ),
        ("psycopg", {"requirements.txt": GROWN, "a.py": "connect('sqlite://')"}, "another database"),
        ("pytest-cov", {"requirements.txt": GROWN, "a.py": "run()"}, "aid to tests"),
    ],
)
def test_what_the_code_has_no_use_for(objection, library, files, reason):
    manifest = dict(list(files.items())[:1])
    assert objection(library, manifest) is None
    assert reason in objection(library, files)


@pytest.mark.parametrize(
    ("library", "files"),
    [
        ("tsx", {"package.json": WEB, "a.ts": "run()"}),
        ("tsx", {"package.json": WEB, "a.vue": '<script lang="ts">run()</script>'}),
        ("psycopg", {"requirements.txt": GROWN, "a.py": "connect('sqlite://' or 'postgresql://')"}),
        ("@types/cors", {"package.json": WEB, "a.js": "require('cors')", "b.ts": "import 'cors'"}),
        ("pytest-cov", {"requirements.txt": GROWN, "a.py": "run()", "tests/a.py": "check()"}),
    ],
)
def test_and_what_it_may_have_a_use_for(objection, library, files):
    assert objection(library, files) is None


def test_a_library_that_is_never_used_needs_no_successor(objection, monkeypatch):
    files = {"requirements.txt": "flask\nredis\nfuzzywuzzy\n", "a.py": "import flask, redis\n"}
    assert objection("thefuzz", files) == "it would replace fuzzywuzzy, which the code never uses"
    assert objection("thefuzz", {"b.py": "import flask, redis\n"}) is not None
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SOURCE_FILES", 1)
        assert objection("thefuzz", {}) is None
    assert objection("thefuzz", {"scripts/c.py": "from fuzzywuzzy import fuzz\n"}) is None


def test_a_few_files_beside_a_product_in_another_language_get_no_stack(advise):
    files = {"Cargo.toml": crates("clap"), "rates/requirements.txt": "fastapi\nhttpx\n", "rates/a.py": ""}
    assert advise(files | {"src/main.rs": ""})["pypi"].recommendations
    assert not advise({f"src/part{number}.rs": "" for number in range(30)})["pypi"].recommendations


def test_a_library_that_pages_load_is_not_taken_for_unused(objection):
    pages = dict.fromkeys(("moment", "axios", "chart.js", "marked"), "*")
    assert objection("dayjs", {"package.json": pages, "build.js": "run()"}) is None
    imports = "import 'axios'\nimport 'chart.js'\nimport 'marked'\n// import 'moment'\n"
    assert "never uses" in objection("dayjs", {"build.js": imports})


def test_a_chore_needs_its_company_and_all_the_code_that_could_settle_it(shown, monkeypatch):
    files = {"package.json": {"express": "*"}} | {f"{name}.js": "app.use(express.static(a))" for name in "ab"}
    assert shown(files) == {}
    assert list(shown({"package.json": {"express": "*", "jsonwebtoken": "*"}})) == ["helmet"]
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SOURCE_FILES", 1)
        assert shown({}) == {}
    assert shown({"c.js": "res.set('Content-Security-Policy', policy)"}) == {}


def test_an_obscure_name_is_not_offered_for_an_import(shown):
    assert list(shown({"requirements.txt": "flask\n", "a.py": "import art\nimport pandas\n"})) == ["pandas"]


@pytest.mark.parametrize(("declared", "is_used"), [([], True), (["a.test.mail:mail-smtp"], False)])
def test_a_package_that_a_declared_artifact_explains_is_no_sign_of_another(declared, is_used):
    text = Text([Source("A.java", "import a.test.mail.smtp.Client;", is_test=False)])
    assert bool(Undeclared([text], "maven", declared, []).use_of("a.test.mail:mail-core")) is is_used


def test_an_import_may_be_declared_in_a_manifest_that_was_not_read(shown, cli, tmp_path):
    files = {".git/HEAD": "", "api/requirements.txt": "flask\n", "api/a.py": "import yaml\n"}
    assert list(shown(files)) == ["pyyaml"]
    assert "no manifest asks" in cli("recommend", tmp_path / "api").stdout
    assert shown({"requirements.txt": "what is this\n"}) == {}
    assert "no manifest asks" not in cli("recommend", tmp_path / "api").stdout


def test_a_small_server_at_the_top_is_a_product_beside_any_front_end(advise):
    files = {"requirements.txt": "flask\n", "app.py": "", "ui/package.json": {"vue": "3", "vite": "7"}}
    assert advise(files | {f"ui/part{number}.vue": "" for number in range(30)})["pypi"].recommendations


@pytest.mark.parametrize("form", ["table", "markdown", "json"])
def test_a_files_name_stays_text(advise, cli, tmp_path, form):
    advise({"requirements.txt": "flask\n", "\x1b[31m\udce9\n#x.py": RETRY * 2})
    printed = cli("recommend", tmp_path, "--format", form).stdout
    assert "x.py:5" in printed
    assert "\x1b" not in printed
    assert "\n#x" not in printed


@pytest.mark.parametrize(
    ("old", "new", "line", "is_idle"),
    [
        ("sha-1", "sha1", "use sha1::Sha1;", False),
        ("serde_yaml", "serde_yaml_ng", "yaml::from_str(text);", False),
        ("sha-1", "sha1", "", True),
    ],
)
def test_code_may_know_a_crate_by_another_name_than_its_manifest(objection, old, new, line, is_idle):
    files = {"Cargo.toml": crates(old, "regex", "clap"), "src/main.rs": f"use clap;\nuse regex;\n{line}"}
    assert ("never uses" in (objection(new, files) or "")) is is_idle


def test_an_import_by_an_alias_is_declared(shown):
    code = {"a.js": "\nimport { sign } from 'jose'\n"}
    assert "jose" in shown({"package.json": WEB} | code)
    assert "jose" not in shown({"package.json": WEB | {"jose": "npm:jose-node-cjs-runtime@5"}} | code)


def test_no_verdict_holds_for_an_alias(advise):
    def replaced(request):
        answer = advise({"package.json": WEB | {"request": request}}, k=30)["npm"]
        return [name for row in answer for name in row.replaces]

    assert "request" in replaced("2")
    assert "request" not in replaced("npm:@cypress/request@3")


def written(language, characters):
    line = {"rs": "fn step() -> u8 { 1 }\n", "py": "total = sum(range(9))\n"}[language]
    return {f"src/long.{language}": line * (characters // len(line))}


def test_much_source_makes_a_short_list_a_grown_projects(advise):
    files = {"Cargo.toml": crates("serde", "toml", "anyhow")}
    young, grown = (
        advise(files | written("rs", size), explain=("clap",))["cargo"] for size in (900, 150_000)
    )
    assert [answer.explanations[0].rule for answer in (young, grown)] == [None, "in_code"]
    assert max(row.chance for row in grown) < max(row.chance for row in young)


def test_a_count_makes_no_strong_row_of_what_grown_code_never_touches(advise, monkeypatch):
    monkeypatch.setattr(thresholds, "STRONG_CHANCE", 0)
    files = {"Cargo.toml": crates("serde", "toml"), **written("rs", 150_000)}

    def is_strong(more):
        return next(row.strong for row in advise(files | more)["cargo"] if row.library == "serde_json")

    assert not is_strong({})
    assert is_strong({"src/out.rs": 'const OUT: &str = "report.json";\n'})


def test_grown_code_gets_a_customary_library_only_if_it_imports_it(advise):
    files = {"requirements.txt": "alembic\n", **written("py", 150_000)}
    assert "sqlalchemy" not in [row.library for row in advise(files)["pypi"]]
    rows = advise(files | {"src/models.py": "import sqlalchemy\n"})["pypi"]
    assert [row.place for row in rows if row.library == "sqlalchemy"] == ["src/models.py:1"]


def test_the_purposes_that_the_code_rules_name_exist(monkeypatch):
    monkeypatch.delenv("NEXTLIB_CATALOGUE", raising=False)
    named = {*objections._CHOSEN_EARLY, *objections._TEST_FRAMEWORKS}
    assert named.union(*objections._SETTLED_BY_STANDARD.values()) <= set(catalogue_of("pypi").purposes)


@pytest.mark.parametrize(("plugin", "is_other"), [('kotlin("jvm")', False), ("java", True)])
def test_the_kotlin_plugin_shows_the_platform(advise, plugin, is_other):
    script = f'plugins {{ {plugin} }}\ndependencies {{ implementation("io.javalin:javalin:6.0.0") }}\n'
    answer = advise({"build.gradle.kts": script}, explain=("com.akuleshov7:ktoml-core",))["maven"]
    assert (answer.explanations[0].rule == "platform") is is_other


@pytest.mark.parametrize(
    ("path", "caller", "is_offered"),
    [
        ("shop/plots.py", "from shop import plots\n", True),
        ("shop/plots.py", "print()\n", False),
        ("shop/commands/plots.py", "print()\n", True),
        ("dev/plots.py", "import plots\n", False),
        ("src/script_examples/plots.py", "import plots\n", False),
    ],
)
def test_an_import_counts_only_in_a_file_that_the_product_loads(shown, path, caller, is_offered):
    files = {"requirements.txt": "flask\n", path: "import matplotlib\n", "shop/views.py": caller}
    assert ("matplotlib" in shown(files)) is is_offered


def test_a_side_modules_code_is_not_the_products_though_it_has_the_same_libraries(shown):
    files = {"requirements.txt": "flask\n", "shop/main.py": "", "scripts/requirements.txt": "flask\n"}
    assert not shown(files | {"scripts/main.py": "import matplotlib\n"})


def test_a_slim_edition_supplies_the_import(shown):
    code = {"main.py": "import pydantic_ai\n"}
    assert "pydantic-ai" in shown(code | {"requirements.txt": "flask\n"})
    assert "pydantic-ai" not in shown(code | {"requirements.txt": "pydantic-ai-slim\n"})


@pytest.mark.parametrize(("line", "is_named"), [('URL = "postgres://"', True), ("# not postgres yet", False)])
def test_a_word_in_a_comment_is_no_mention(objection, line, is_named):
    files = {"requirements.txt": "sqlalchemy\nflask\n", "main.py": f'TEST = "sqlite://"\n{line}\n'}
    assert (objection("psycopg", files) is None) is is_named


@pytest.mark.parametrize(
    ("line", "is_used"),
    [("#[tonic::async_trait]", True), ("#[crate::async_trait]", False), ("// #[tonic::async_trait]", False)],
)
def test_a_crate_that_is_named_through_another_is_used_already(objection, line, is_used):
    files = {"Cargo.toml": crates("tonic"), "src/main.rs": f"{line}\nimpl Shop for Till {{}}\n"}
    assert objection("async-trait", files) == (
        "the code uses it already, at src/main.rs:1" if is_used else None
    )


def test_an_undeclared_import_is_offered_in_the_line_that_the_code_imports(shown):
    rows = shown({"requirements.txt": "flask\n", "main.py": "import psycopg2\n"})
    assert list(rows) == ["psycopg2"]
    assert not shown({"uv.lock": '[[package]]\nname = "psycopg2-binary"\nversion = "2.9.11"\n'})


def test_a_project_that_declares_hardly_any_of_its_imports_has_its_list_elsewhere(shown):
    imports = "import requests\nimport psutil\nimport lxml\nimport keyring\nimport numpy\n"
    assert shown({"requirements.txt": "flask\n", "main.py": imports})
    assert not shown({"requirements.txt": "flask\n", "main.py": imports + "import pandas\n"})


def test_typescript_in_the_tests_alone_leaves_a_product_plain(objection):
    files = {"package.json": WEB | {"eslint": "9"}, "src/a.js": "", "cypress/login.ts": ""}
    assert objection("typescript-eslint", files) == "it is for TypeScript, and the code has none"
    assert objection("typescript-eslint", files | {"src/b.ts": ""}) is None


def test_what_the_code_imports_makes_a_library_of_another_purpose_needless(objection):
    files = {"requirements.txt": "django\n", "main.py": "import os\n"}
    assert objection("boto3", files) is None
    assert "the code uses minio" in objection("boto3", files | {"main.py": "import minio\n"})


def test_a_name_may_show_that_a_library_is_for_typescript(objection):
    files = {"package.json": {"graphql": "16", "@graphql-codegen/cli": "5"}, "src/a.js": ""}
    assert "for TypeScript" in objection("@graphql-codegen/typescript-operations", files)
