"""Small checkouts, advised with the data that ships."""

import json

import pytest

BOOT = "org.springframework.boot"
POM = f"""<project><artifactId>shop</artifactId>
<parent><groupId>{BOOT}</groupId><artifactId>spring-boot-starter-parent</artifactId><version>%s</version></parent>
<dependencies><dependency><groupId>{BOOT}</groupId><artifactId>spring-boot-starter-webmvc</artifactId></dependency>
</dependencies></project>"""
CRATES = ("axum", "serde", "tokio", "anyhow", "clap", "tracing", "uuid", "chrono")
CARGO = '[package]\nname = "shop"\n[dependencies]\n' + "".join(f'{name} = "1"\n' for name in CRATES)


@pytest.mark.parametrize(("version", "is_ruled_out"), [("3.5.0", True), ("4.0.0", False)])
def test_the_parent_pom_says_which_line_of_spring_boot_a_project_is_on(advise, version, is_ruled_out):
    answer = advise({"pom.xml": POM % version}, explain=(f"{BOOT}:spring-boot-starter-webmvc-test",))["maven"]
    assert ("4 or later" in answer.explanations[0].message) is is_ruled_out


@pytest.mark.parametrize(("old", "new"), [("a", "b"), ("b", "a")])
def test_each_application_has_its_own_versions(advise, old, new):
    stack = {"react": "19", "vite": "7"}
    files = {
        f"apps/{old}/package.json": stack | {"tailwindcss": "^3.4.0"},
        f"apps/{new}/package.json": stack | {"tailwindcss": "^4.1.0", "clsx": "2"},
    }
    rows = advise(files, k=40)["npm"]
    assert [row.module for row in rows if row.library == "@tailwindcss/vite"] == [f"apps/{new}"]


@pytest.mark.parametrize(("folder", "is_advised"), [("icons", False), ("backend", True)])
def test_a_scripts_few_libraries_get_no_stack(advise, folder, is_advised):
    answers = advise({"Cargo.toml": CARGO, f"{folder}/requirements.txt": "pillow\n"})
    assert bool(answers["pypi"].recommendations) is is_advised


@pytest.mark.parametrize(("framework", "is_advised"), [("astro", False), ("react", True)])
def test_a_static_site_is_not_the_product(advise, framework, is_advised):
    answers = advise({"Cargo.toml": CARGO, "site/package.json": {framework: "*"}})
    assert bool(answers["npm"].recommendations) is is_advised


def test_one_more_widget_of_a_kit_is_never_strong(advise):
    widgets = {f"@radix-ui/react-{name}": "1" for name in ("dialog", "slot", "label", "tabs", "select")}
    rows = [
        row
        for row in advise({"package.json": widgets | {"react": "19"}}, k=20)["npm"]
        if "radix" in row.library
    ]
    assert max(row.chance for row in rows) > 0.15 and not any(row.strong for row in rows)


def test_a_successors_parts_say_what_they_are(advise):
    old = "github.com/aws/aws-sdk-go"
    rows = advise({"go.mod": f"module a.dev/shop\n\nrequire {old} v1.55.0\n"}, k=20)["golang"]
    by_name = {row.library: row for row in rows}
    assert by_name[f"{old}-v2/config"].reason == f"a part of {old}-v2, which replaces your {old}"


def test_a_successor_is_strong_though_it_is_plumbing(advise):
    rows = advise({"Cargo.toml": CARGO + 'rustls = "0.23"\nrustls-pemfile = "2"\n'})["cargo"]
    assert [row.strong for row in rows if row.library == "rustls-pki-types"] == [True]


@pytest.mark.parametrize(("version", "names_boot_4"), [("2.7.18", False), ("4.0.0", True)])
def test_a_retired_librarys_successors_suit_the_projects_line(advise, version, names_boot_4):
    old = "<groupId>org.keycloak</groupId><artifactId>keycloak-spring-boot-starter</artifactId>"
    pom = (POM % version).replace("<dependencies>", f"<dependencies><dependency>{old}</dependency>")
    (retired,) = advise({"pom.xml": pom})["maven"].retired
    assert ("starter-security-oauth2" in retired.message) is names_boot_4
    assert retired.successor in retired.message


def test_a_grown_project_gets_no_driver_for_another_database(advise):
    names = "knex express cors zod pino dotenv axios dayjs uuid helmet multer ws sharp nodemailer jose"
    grown = dict.fromkeys(names.split(), "*")
    messages = [
        advise({"package.json": grown | driver}, explain=("mssql",))["npm"].explanations[0].message
        for driver in ({}, {"better-sqlite3": "*"})
    ]
    assert ["for another database" in message for message in messages] == [False, True]


def test_a_part_of_what_the_project_has_is_not_said_to_replace_anything(advise):
    rows = advise({"package.json": {"jshint": "2", "eslint": "9"}}, k=30)["npm"]
    assert "jshint" not in next(row.reason for row in rows if row.library == "@eslint/js")


def test_one_plug_in_does_not_bring_another_that_it_is_named_after(advise):
    stack = dict.fromkeys(("react", "eslint", "eslint-plugin-react-hooks"), "*")
    assert "eslint-plugin-react" in [row.library for row in advise({"package.json": stack}, k=30)["npm"]]


@pytest.mark.parametrize(("section", "option"), [("build-", "--build "), ("dev-", "--dev "), ("", "")])
def test_a_crates_replacement_is_added_to_the_same_section(advise, cli, tmp_path, section, option):
    advise({"Cargo.toml": f'[package]\nname = "shop"\n[{section}dependencies]\nstructopt = "0.3"\n'})
    assert f"cargo add {option}clap" in cli("check", tmp_path).stdout


@pytest.mark.parametrize(("module", "is_ruled_out"), [("app", True), ("server", False)])
def test_an_android_application_with_a_server_built_in_is_still_no_server(advise, module, is_ruled_out):
    needs = 'dependencies {\n implementation "%s:1"\n}\n'
    files = {"app/build.gradle": "plugins { id 'com.android.application' }\n" + needs % "junit:junit"}
    server = f"{module}/build.gradle"
    files[server] = files.get(server, "") + needs % "io.ktor:ktor-server-core"
    answer = advise(files, explain=("org.junit.jupiter:junit-jupiter",))["maven"]
    assert (answer.explanations[0].rule == "platform") is is_ruled_out


def test_add_ons_for_documentation_are_only_for_a_project_that_has_no_code_yet(advise):
    rules = [
        advise({"requirements.txt": "sphinx\n"} | code, explain=("sphinx-copybutton",))["pypi"]
        .explanations[0]
        .rule
        for code in ({}, {"shop/main.py": "run()"})
    ]
    assert rules[0] != rules[1] == "no_call"


def replaced_in(answer):
    return {name for row in answer for name in row.replaces}


@pytest.mark.parametrize(("owner", "is_advised"), [("shop", True), ("upstream", False)])
def test_a_go_module_of_another_owner_is_a_copy(advise, owner, is_advised):
    module = "module github.com/{}\n\nrequire {} v1.0.0\n".format
    files = {
        "go.mod": module("Shop/shop", "github.com/spf13/cobra"),
        "mover/go.mod": module(f"{owner}/mover", "github.com/boltdb/bolt"),
    }
    assert ("github.com/boltdb/bolt" in replaced_in(advise(files)["golang"])) is is_advised


@pytest.mark.parametrize(("name", "is_advised"), [("dropzone", False), ("shop-pages", True)])
def test_a_public_library_among_the_assets_is_a_copy(advise, name, is_advised):
    copy = json.dumps({"name": name, "dependencies": {"node-sass": "4"}})
    answer = advise({"package.json": {"express": "5"}, "static/upload/package.json": copy})["npm"]
    assert ("node-sass" in replaced_in(answer)) is is_advised


@pytest.mark.parametrize("has_code", [True, False])
def test_a_folder_with_no_code_is_no_application(advise, has_code):
    files = {"requirements.txt": "flask\nredis\n", "main.py": "", "bundle/requirements.txt": "flask\n"}
    rows = advise(files | ({"bundle/main.py": ""} if has_code else {}), k=60)["pypi"]
    assert ({row.module for row in rows} != {None}) is has_code


@pytest.mark.parametrize(("folder", "is_advised"), [("icons/", False), ("", True)])
def test_a_helpers_retired_library_is_reported_but_only_the_top_folders_gets_a_row(
    advise, folder, is_advised
):
    answer = advise({"Cargo.toml": CARGO, f"{folder}package.json": {"request": "2"}})["npm"]
    assert [each.library for each in answer.retired] == ["request"]
    assert ("request" in replaced_in(answer)) is is_advised


def test_a_retired_library_stands_out_even_with_its_successor_in_place(cli):
    out = cli("recommend", "--with", "motor", "--with", "pymongo", "--ecosystem", "pypi", "-k", "1").output
    assert "Retired: motor" in out and "Nothing stands out" not in out
