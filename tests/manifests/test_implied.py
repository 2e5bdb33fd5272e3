"""Libraries that a project uses, or whose version it fixes, without asking for them."""

import json
import subprocess

import pytest

from nextlib.manifests import read_project, read_revision, read_text
from nextlib.manifests.git import Git
from nextlib.manifests.revision import ManifestsOnly, Revision

BOOT = "org.springframework.boot:spring-boot-dependencies"
WEB = 'dependencies { implementation("org.springframework.boot:spring-boot-starter-web") }\n'
APPLIED = 'plugins { id("org.springframework.boot") }\n' + WEB
CATALOG = """
[versions]
boot = "3.4.1"
[plugins]
old = "org.springframework.boot:2.7.0"
spring-boot = { id = "org.springframework.boot", version.ref = "boot" }
older = "org.springframework.boot:2.6.0"
[libraries]
boot-plugin = { module = "org.springframework.boot:spring-boot-gradle-plugin", version.ref = "boot" }
"""
HOOKS = """
repos:
  - repo: https://example.org/astral-sh/ruff-pre-commit
    rev: v0.9.1
    hooks: [{id: ruff-format}]
  - repo: https://example.org/team/hooks
    rev: v7.0.0
    hooks:
      - id: mypy
      # - id: black
      - id: prettier
      - id: trailing-whitespace
"""


def versions(project):
    return {entry.name: entry.version for entry in project.implied}


def coordinates(tag, name, more=""):
    group, artifact, version = name.split(":")
    named = f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
    return f"<{tag}>{named}<version>{version}</version>{more}</{tag}>"


@pytest.mark.parametrize(
    "files",
    [
        {"app/build.gradle": "plugins { id 'org.springframework.boot' version '3.4.1' }\n" + WEB},
        {"app/build.gradle.kts": 'plugins { id("org.springframework.boot").version("3.4.1") }\n' + WEB},
        {
            "gradle/libs.versions.toml": CATALOG,
            "settings.gradle": "include 'app'",
            "app/build.gradle.kts": "plugins { alias(libs.plugins.spring.boot) }\n" + WEB,
        },
        {
            "gradle.properties": "boot=3.4.1",
            "settings.gradle.kts": "pluginManagement { val boot: String by settings\n"
            'plugins { id("org.springframework.boot") version boot } }',
        },
        {
            "settings.gradle": "dependencyResolutionManagement { versionCatalogs { libs {\n"
            "version('b', '3.4.1')\nplugin('boot', 'org.springframework.boot').versionRef('b') } } }",
            "app/build.gradle": "plugins { alias libs.plugins.boot }\n" + WEB,
        },
        {
            "build.gradle": "buildscript { ext { boot = '3.4.1' }\n"
            'dependencies { classpath "org.springframework.boot:spring-boot-gradle-plugin:$boot" } }',
            "app/build.gradle": "apply plugin: 'org.springframework.boot'\n" + WEB,
        },
        {"build.gradle": "plugins { id 'org.springframework.boot' version '3.4.1' apply false }"},
        {
            "gradle/libs.versions.toml": CATALOG,
            "settings.gradle": "include 'app'",
            "buildSrc/build.gradle.kts": "dependencies { implementation(libs.boot.plugin) }",
            "buildSrc/src/main/kotlin/service.gradle.kts": APPLIED,
            "app/build.gradle.kts": 'plugins { id("service") }',
        },
        {"app/build.gradle": f"dependencies {{ api enforcedPlatform('{BOOT}:3.4.1') }}\n" + WEB},
        {"app/build.gradle": f"dependencyManagement {{ imports {{ mavenBom '{BOOT}:3.4.1' }} }}\n" + WEB},
        {"app/build.gradle": WEB.replace("-web", "-web:3.4.1")},
    ],
)
@pytest.mark.parametrize("start", [".", "app"])
def test_gradle_gives_the_version_of_spring_boot(read, files, start):
    is_kotlin = "app/build.gradle" not in files
    project = read(
        {".git/HEAD": ""} | ({"app/build.gradle.kts": APPLIED} if is_kotlin else {}) | files, start
    )
    assert {(entry.name, entry.resolved) for entry in project.implied} == {(BOOT, "3.4.1")}
    assert project.libraries() == {"maven": ["org.springframework.boot:spring-boot-starter-web"]}


def test_a_plugin_that_is_only_declared_fixes_versions_but_brings_no_library():
    script = """plugins {
        id 'org.springframework.boot' version '3.4.1' apply false
        id 'io.freefair.lombok' version '8.6' apply false
        kotlin("plugin.spring") version "2.1.0"
    }\n"""
    assert versions(read_text(script + WEB)) == {BOOT: "3.4.1"}
    applied = script.replace(" apply false", "").replace("plugin.spring", "jvm")
    assert versions(read_text(applied + WEB)) == {
        BOOT: "3.4.1",
        "org.projectlombok:lombok": None,
        "org.jetbrains.kotlin:kotlin-stdlib": "2.1.0",
    }


def test_platforms_have_the_scope_of_their_configuration():
    script = """dependencies {
        val bom = platform("g:main-bom:1")
        implementation(bom)
        testImplementation(platform("g:test-bom:2"))
        implementation(platform(project(":own")))
    }"""
    found = [(entry.name, entry.scope, entry.line) for entry in read_text(script).implied]
    assert found == [("g:main-bom", "runtime", 2), ("g:test-bom", "dev", 4)]


def test_a_module_inherits_parents_and_boms_with_its_own_properties(read):
    starter = "org.springframework.boot:spring-boot-starter-parent"
    bom = coordinates("dependency", "g:bom:${bom}", "<scope>import</scope>")
    plugin = coordinates("plugin", "org.jacoco:jacoco-maven-plugin:0.8.12")
    project = read({
        "pom.xml": f"""<project>{coordinates("parent", f"{starter}:3.4.1", "<relativePath/>")}
            <groupId>own</groupId><artifactId>top</artifactId><properties><bom>1</bom></properties>
            <dependencyManagement><dependencies>{bom}</dependencies></dependencyManagement>
            <build><plugins>{plugin}</plugins></build></project>""",
        "app/pom.xml": f"""<project>{coordinates("parent", "own:top:1")}
            <artifactId>app</artifactId><properties><bom>2</bom></properties></project>""",
    })  # fmt: skip
    found = {(entry.name, entry.version, entry.file) for entry in project.implied if entry.module == "app"}
    assert found == {
        (starter, "3.4.1", "pom.xml"),
        (BOOT, "3.4.1", "pom.xml"),
        ("g:bom", "2", "pom.xml"),
        ("org.jacoco:org.jacoco.agent", None, "pom.xml"),
    }
    assert project.dependencies == ()


@pytest.mark.parametrize(("group", "expected"), [("org.springframework.boot", {BOOT: "3.4.1"}), ("g", {})])
def test_the_maven_plugin_shows_the_version_only_of_libraries_in_use(group, expected):
    plugin = coordinates("plugin", "org.springframework.boot:spring-boot-maven-plugin:3.4.1")
    library = coordinates("dependency", f"{group}:starter:")
    body = f"<dependencies>{library}</dependencies><build><plugins>{plugin}</plugins></build>"
    assert versions(read_text(f"<project>{body}</project>")) == expected


def test_configuration_shows_the_tools_of_the_projects_own_ecosystems(read):
    project = read({
        "api/pyproject.toml": "[project]\ndependencies = ['flask', 'isort']\n[tool.isort]\n[tool.pytest]",
        "api/noxfile.py": "raise SystemExit",
        ".pre-commit-config.yaml": HOOKS,
        "tox.ini": "[flake8]\nmax-line-length = 100",
        "biome.json": "{}",
        "examples/mkdocs.yml": "",
    })  # fmt: skip
    assert {(entry.name, entry.resolved, entry.file, entry.module) for entry in project.implied} == {
        ("pytest", None, "api/pyproject.toml", "api"),
        ("nox", None, "api/noxfile.py", "api"),
        ("flake8", None, "tox.ini", "."),
        ("pre-commit", None, ".pre-commit-config.yaml", "."),
        ("ruff", "0.9.1", ".pre-commit-config.yaml", "."),
        ("mypy", None, ".pre-commit-config.yaml", "."),
    }
    assert all(entry.is_dev for entry in project.implied)
    assert project.libraries() == {"pypi": ["flask", "isort"]}
    assert [package.module for package in project.packages] == ["api"]


def test_a_member_read_alone_has_the_tools_of_its_repository(read):
    files = {
        ".git/HEAD": "",
        "pyproject.toml": "[tool.ruff]",
        "api/requirements.txt": "flask",
        "api/mypy.ini": "",
    }
    [ruff] = read(files, "api", exclude=["mypy.ini"]).implied
    assert (ruff.name, ruff.file, ruff.module) == ("ruff", "../pyproject.toml", ".")


@pytest.mark.parametrize(
    "text", ["repos: [", "repos: 3", "- a", "", b"\0\1", b"[" * 50_000, "repos: [{hooks: [x]}]"], ids=range(7)
)
def test_a_faulty_side_file_is_no_evidence(read, text):
    project = read({"requirements.txt": "flask", ".pre-commit-config.yaml": text, "tox.ini": b"\0"})
    assert (versions(project), project.warnings) == ({"pre-commit": None}, [])


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("npx --yes madge src && bunx @scope/cli build", {"madge": None, "@scope/cli": None}),
        ("pnpm dlx prisma@6.5.0 generate", {"prisma": "6.5.0"}),
        ("npx -p netlify-cli netlify deploy", {"netlify-cli": None}),
        ("npx tsc", {"typescript": None}),
        ("npx dotenv -e .env", {}),
        ("npx mock-server && npx ng build && npx ruff check", {}),
        ("echo 'use npx serve' && npx ./local.js && npx $TOOL", {}),
        ("CI=1 bun test --coverage", {"bun": None}),
        ("bun run test && bun test:unit", {}),
    ],
)
def test_scripts_show_the_tools_that_they_run(read, script, expected):
    package = {"scripts": {"go": script, "odd": 1}, "devDependencies": {"dotenv-cli": "7"}}
    assert versions(read({"package.json": json.dumps(package)})) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "celery[redis,sqs]>=5  # [lxml]"},
        {"requirements.txt": "Celery [ Redis , SQS, unheard-of, ] ; os_name in '[lxml]'"},
        {"requirements.txt": "celery[redis]\ncelery[sqs]"},
        {"requirements.txt": "celery[redis,sqs] @ git+https://example.org/celery.git"},
        {"requirements.txt": "-e git+https://example.org/celery.git#egg=celery[redis,sqs]"},
        {"pyproject.toml": "[project]\ndependencies = ['celery[redis,sqs]']"},
        {"pyproject.toml": "[dependency-groups]\nprod = ['celery[redis,sqs]']"},
        {"pyproject.toml": "[tool.poetry.dependencies]\ncelery = {version = '5', extras = ['redis', 'sqs']}"},
        {"pyproject.toml": "[tool.poetry.dependencies]\ncelery = [{extras = ['redis']}, {extras = ['sqs']}]"},
        {"Pipfile": "[packages]\ncelery = {version = '*', extras = ['redis', 'sqs']}"},
        {"Pipfile": "[packages]\n'celery[redis,sqs]' = '*'"},
        {"setup.cfg": "[options]\ninstall_requires =\n  celery[redis,sqs]"},
        {"setup.py": "from setuptools import setup\nsetup(install_requires=['celery[redis,sqs]'])"},
        {"environment.yml": "dependencies:\n- pip:\n  - celery[redis,sqs]"},
    ],
)
def test_extras_imply_libraries_in_every_format(read, files):
    project = read(files)
    assert [(entry.name, entry.scope, entry.file, entry.version) for entry in project.implied] == [
        (name, "runtime", *files, None) for name in ("boto3", "redis")
    ]
    assert project.libraries() == {"pypi": ["celery"]}


@pytest.mark.parametrize(
    ("requirements", "expected"),
    [
        ("django_storages[s3]", "boto3"),
        ("pydantic[email]", "email-validator"),
        ("SQLAlchemy[postgresql_asyncpg]", "asyncpg"),
        ("any-host[asyncpg,pil]", "asyncpg pillow"),
        ("celery[redis,sqs]\nredis", "boto3"),
        ("moto[s3]\ncoverage[toml]\nany-host[standard,email,asyncio]", ""),
    ],
)
def test_an_extra_means_what_its_host_or_its_name_says(requirements, expected):
    assert list(versions(read_text(requirements, "requirements.txt"))) == expected.split()


def test_an_extra_has_the_scope_and_line_of_its_own_requirement():
    text = "[project]\ndependencies = ['celery==5.4']\n[dependency-groups]\ntest = ['celery[redis]==5.4']"
    [redis] = read_text(text, "pyproject.toml").implied
    assert (redis.name, redis.scope, redis.line, redis.resolved) == ("redis", "dev", 4, None)


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": "[project]\nname = 'app'\ndependencies = ['flask', 'app[redis]']"},
        {"requirements.txt": "-c pins-requirements.txt\nflask", "pins-requirements.txt": "celery[redis]<6"},
        {"requirements.txt": "flask==3\n  # via -r requirements.in\npyjwt[crypto]==2\n  # via flask"},
        {"requirements.txt": "celery[redis] @ file:wheels/celery-1.0-py3-none-any.whl"},
        {"Pipfile": "[packages]\ncelery = {version = '*', extras = 3}"},
    ],
)
def test_only_the_extras_of_a_direct_public_dependency_count(read, files):
    project = read(files)
    assert (len(project.dependencies), project.implied) == (1, ())


def test_features_imply_only_the_crates_that_their_host_exports(read):
    project = read({
        "Cargo.toml": """[workspace]\nmembers = ["app"]\n[workspace.dependencies]
            serde = { version = "1", features = ["derive"] }\nclap = "4"
            axum = { version = "0.8", features = ["macros"] }""",
        "app/Cargo.toml": """[dependencies]\nserde.workspace = true
            clap = { workspace = true, features = ["derive"] }
            bb8 = { version = "1", features = ["redis", "derive"] }""",
    })  # fmt: skip
    assert {(entry.name, entry.module) for entry in project.implied} == {
        ("serde_derive", "app"),
        ("clap_derive", "app"),
    }


def test_deno_and_the_configuration_of_npm_tools(read):
    project = read({"deno.jsonc": "{}", ".prettierrc.yml": "", ".husky/pre-commit": "", "ruff.toml": ""})
    assert set(versions(project)) == {"deno", "prettier", "husky"}


def test_a_history_is_read_without_side_files(write):
    root = write({"requirements.txt": "flask", ".pre-commit-config.yaml": HOOKS})
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm first"):
        subprocess.run(["git", "-C", root, *command.split()], check=True)
    assert read_revision(root, "HEAD").implied == read_project(root).implied != ()
    with Git(root) as git:
        for kind in (ManifestsOnly, Revision):
            assert kind(git, git.commit("HEAD"), "HEAD").project().implied == ()


def test_a_go_tool_implies_its_module(read):
    required = (
        "require (\n a.test/gen v1.0.0 // indirect\n a.test/ge v1.0.0 // indirect\n a.test/web v1.0.0\n)\n"
    )
    project = read({"go.mod": f"module m\n{required}tool (\n a.test/gen/cmd/gen\n)\n"})
    assert [(each.name, each.scope) for each in project.implied] == [("a.test/gen", "dev")]
    assert project.libraries() == {"golang": ["a.test/web"]}


def test_the_tools_that_tox_and_a_hook_install_are_implied(read):
    tox = "[testenv]\ndeps = pytest-cov>=4\n  py311,py312: flake8-bugbear\n  # black\n  requests\nx = isort"
    hook = "{id: mypy, additional_dependencies: [django-stubs==5.1, types-pytz, attrs]}"
    hooks = f"repos: [{{repo: local, hooks: [{hook}]}}]"
    project = read({"requirements.txt": "django", "tox.ini": tox, ".pre-commit-config.yaml": hooks})
    expected = {"tox", "pytest-cov", "flake8-bugbear", "pre-commit", "mypy", "django-stubs", "types-pytz"}
    assert versions(project).keys() == expected


def test_a_renamed_crate_takes_the_place_of_its_namesake(read):
    project = read(
        {"Cargo.toml": '[dependencies]\nserde_json = { package = "serde_json_lenient" }\nlog = "1"'}
    )
    assert [(each.name, each.origin) for each in project.implied] == [("serde_json", "git")]
