"""The tools of PyPI and npm, and the signs by which each is known."""

from typing import NamedTuple


class Tool(NamedTuple):
    """Each kind of sign is a list of words."""

    name: str
    files: str = ""
    """Its configuration files. `*` stands for any ending."""
    sections: str = ""
    """Its keys in shared files: under `tool` in pyproject.toml, in an INI file, or in package.json."""
    commands: str = ""
    """What it is called as a pre-commit hook or in a script."""


_PYPI = (
    Tool("alembic", "alembic.ini", "alembic"),
    Tool("autoflake", "", "autoflake", "autoflake"),
    Tool("autopep8", "", "autopep8", "autopep8"),
    Tool("bandit", ".bandit", "bandit", "bandit"),
    Tool("basedpyright", "", "basedpyright", "basedpyright"),
    Tool("black", "", "black", "black black-jupyter"),
    Tool("cibuildwheel", "", "cibuildwheel"),
    Tool("codespell", ".codespellrc", "codespell", "codespell"),
    Tool("commitizen", ".cz.toml cz.toml", "commitizen", "commitizen"),
    Tool("coverage", ".coveragerc", "coverage"),
    Tool("deptry", "", "deptry", "deptry"),
    Tool("detect-secrets", ".secrets.baseline", "", "detect-secrets"),
    Tool("django-upgrade", "", "", "django-upgrade"),
    Tool("djlint", ".djlintrc djlint.toml", "djlint",
         "djlint djlint-django djlint-jinja djlint-reformat djlint-reformat-django djlint-reformat-jinja"),
    Tool("doc8", "doc8.ini", "doc8", "doc8"),
    Tool("docformatter", "", "docformatter", "docformatter"),
    Tool("flake8", ".flake8", "flake8", "flake8"),
    Tool("import-linter", ".importlinter", "importlinter", "import-linter"),
    Tool("interrogate", "", "interrogate", "interrogate"),
    Tool("isort", ".isort.cfg", "isort", "isort"),
    Tool("maturin", "", "maturin"),
    Tool("mdformat", ".mdformat.toml", "mdformat", "mdformat"),
    Tool("mkdocs", "mkdocs.yml mkdocs.yaml"),
    Tool("mypy", "mypy.ini .mypy.ini", "mypy", "mypy"),
    Tool("nbstripout", "", "", "nbstripout"),
    Tool("nox", "noxfile.py"),
    Tool("pip-audit", "", "", "pip-audit"),
    Tool("poethepoet", "poe_tasks.toml", "poe"),
    Tool("pre-commit", ".pre-commit-config.yaml"),
    Tool("pycodestyle", "", "pycodestyle", "pycodestyle"),
    Tool("pydocstyle", ".pydocstyle", "pydocstyle", "pydocstyle"),
    Tool("pylint", ".pylintrc pylintrc", "pylint", "pylint"),
    Tool("pyrefly", "pyrefly.toml", "pyrefly", "pyrefly pyrefly-check"),
    Tool("pyright", "pyrightconfig.json", "pyright", "pyright"),
    Tool("pytest", "pytest.ini .pytest.ini pytest.toml .pytest.toml", "pytest", "pytest"),
    Tool("python-semantic-release", "", "semantic_release"),
    Tool("pyupgrade", "", "", "pyupgrade"),
    Tool("ruff", "ruff.toml .ruff.toml", "ruff", "ruff ruff-check ruff-format"),
    Tool("setuptools-scm", "", "setuptools_scm"),
    Tool("sqlfluff", ".sqlfluff", "sqlfluff", "sqlfluff-lint sqlfluff-fix"),
    Tool("taskipy", "", "taskipy"),
    Tool("towncrier", "towncrier.toml", "towncrier"),
    Tool("tox", "tox.toml", "tox testenv"),  # many a tox.ini holds only other tools' sections
    Tool("twine", "", "", "twine"),
    Tool("ty", "ty.toml", "ty", "ty"),
    Tool("typos", "typos.toml _typos.toml .typos.toml", "typos", "typos"),
    Tool("vulture", "", "vulture", "vulture"),
    Tool("yamllint", ".yamllint .yamllint.*", "", "yamllint"),
    Tool("yapf", ".style.yapf", "yapf", "yapf"),
)  # fmt: skip
_NPM = (
    Tool("@biomejs/biome", "biome.json biome.jsonc", "",
         "biome biome-check biome-ci biome-format biome-lint"),
    Tool("@changesets/cli", ".changeset", "", "changeset"),
    Tool("@commitlint/cli", ".commitlintrc* commitlint.config.*", "commitlint", "commitlint"),
    Tool("@playwright/test", "playwright.config.*"),
    Tool("cspell", "cspell.json .cspell.json cspell.config.*", "", "cspell"),
    Tool("cypress", "cypress.config.*", "", "cypress"),
    Tool("dprint", "dprint.json dprint.jsonc .dprint.json .dprint.jsonc", "", "dprint"),
    Tool("eslint", ".eslintrc* eslint.config.*", "eslintConfig", "eslint"),
    Tool("husky", ".husky .huskyrc*", "husky", "husky"),
    Tool("jest", "jest.config.*", "jest", "jest"),
    Tool("knip", "knip.json knip.jsonc .knip.json .knip.jsonc knip.ts knip.config.*", "knip", "knip"),
    Tool("lefthook", "lefthook.yml lefthook.yaml lefthook.toml .lefthook.yml .lefthook.yaml", "", "lefthook"),
    Tool("lint-staged", ".lintstagedrc* lint-staged.config.*", "lint-staged", "lint-staged"),
    Tool("markdownlint-cli", "", "", "markdownlint-fix"),
    Tool("markdownlint-cli2", ".markdownlint-cli2.*", "", "markdownlint-cli2"),
    Tool("mocha", ".mocharc.*", "mocha", "mocha"),
    Tool("nx", "nx.json", "", "nx"),
    Tool("oxfmt", ".oxfmtrc.*", "", "oxfmt"),
    Tool("oxlint", ".oxlintrc.* oxlint.config.*", "", "oxlint"),
    Tool("prettier", ".prettierrc* prettier.config.*", "prettier", "prettier"),
    Tool("release-it", ".release-it.*", "release-it", "release-it"),
    Tool("semantic-release", ".releaserc*", "", "semantic-release"),
    Tool("stylelint", ".stylelintrc* stylelint.config.*", "stylelint", "stylelint"),
    Tool("turbo", "turbo.json turbo.jsonc", "", "turbo"),
    Tool("typedoc", "typedoc.json typedoc.config.*", "", "typedoc"),
    Tool("typescript", "", "", "tsc"),
    Tool("vitest", "vitest.config.* vitest.workspace.*", "", "vitest"),
)  # fmt: skip
# Known by a command alone, which is the package's name and no other package's command.
_NPM_COMMANDS = """
    audit-ci auto-changelog concurrently cross-env depcheck drizzle-kit esbuild http-server madge nodemon
    npm-check-updates nyc only-allow openapi-typescript patch-package prisma rimraf sequelize-cli serve
    source-map-explorer ts-node tsx vercel wrangler
"""
TOOLS = {"pypi": _PYPI, "npm": (*_NPM, *(Tool(name, commands=name) for name in _NPM_COMMANDS.split()))}
SERVERS = {name: name for name in ("daphne", "granian", "gunicorn", "hypercorn", "uvicorn", "uwsgi")} | {
    "waitress-serve": "waitress"
}
"""PyPI's application servers, by command. An image often installs one that no manifest names."""

_ALL = [(ecosystem, tool) for ecosystem, tools in TOOLS.items() for tool in tools]
BY_SECTION = {(ecosystem, key): tool.name for ecosystem, tool in _ALL for key in tool.sections.split()}
BY_COMMAND = {
    command: (ecosystem, tool.name) for ecosystem, tool in _ALL for command in tool.commands.split()
}
_BY_FILE = {file: (ecosystem, tool.name) for ecosystem, tool in _ALL for file in tool.files.split()}
_STEMS = tuple(file[:-1] for file in _BY_FILE if file.endswith("*"))


def by_file(name: str) -> tuple[str, str] | None:
    """The ecosystem and name of the tool that a file or folder configures."""
    if name.startswith(_STEMS):
        name = next(filter(name.startswith, _STEMS)) + "*"
    return _BY_FILE.get(name)
