"""The five ecosystems. A new one is a record here, its readers and its data."""

import re

from nextlib.ecosystems.record import Ecosystem, Format, Tool

# As in react@18, `react ^18`, `serde = "1"`, serde:1.0 and `x.org/a v1.2.3`.
_UP_TO_VERSION = re.compile(r".(?:[^@\s:=<>^]|:(?!\s*[v^~]?\d)|\s++(?![=<>^~(\"']|v?\d))*+", re.DOTALL)
_PYPI_SEPARATORS = re.compile(r"[-_.]+")
_POM_ENTRY = "<dependency><groupId>{{group}}</groupId><artifactId>{{artifact}}</artifactId>{}</dependency>"

PYPI = Ecosystem(
    name="pypi",
    title="PyPI",
    language="Python",
    aliases=("python", "pip"),
    valid_name=re.compile(r"[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?", re.ASCII),
    typed_name=re.compile(r".[^\[<>=!~; (@]*", re.DOTALL),
    normalise=lambda name: _PYPI_SEPARATORS.sub("-", name).lower(),
    can_use_indirect=True,
    stubs=re.compile(r"types-(.+)|(.+)-stubs"),
    tools=(
        Tool("uv", "uv add {name}", "uv add --dev {name}", ("uv.lock", "uv.toml")),
        Tool("poetry", "poetry add {name}", "poetry add --group dev {name}", ("poetry.lock", "poetry.toml")),
        Tool("pdm", "pdm add {name}", "pdm add --dev {name}", ("pdm.lock",)),
        Tool("pipenv", "pipenv install {name}", "pipenv install --dev {name}", ("Pipfile",)),
        Tool("pixi", "pixi add --pypi {name}", "pixi add --pypi {name}", ("pixi.lock", "pixi.toml")),
        Tool("pip", "pip install {name}", "pip install {name}"),
    ),
    source_suffixes=(".py",),
    formats=(
        Format(
            "python.requirements_txt",
            pattern=r"(?!.*(constraint|override)|(.*[-_.])?(apt|system|conda)[-_.])"
            r"(.*requirements?[^ ]*|(.*[-_.])?reqs([-_.].*)?)\.(txt|in|pip)|requirements(-dev)?\.lock",
        ),
        Format(
            "python.script",
            content=r'\A\s*\{[\s\S]*"nbformat"|^# /// script',
            hint=r"^(import[ \t]+\w|from[ \t]+[\w.]+[ \t]+import\b)",
        ),
        Format("python.setup_cfg", ("setup.cfg",), content=r"^[ \t]*\[(options|options\.\w+|metadata)\]"),
        Format(
            "python.pyproject",
            ("pyproject.toml", "hatch.toml"),
            content=r"^[ \t]*\[(project\.|tool\.|dependency-groups|build-system)",
            hint=r"^[ \t]*\[project\]",
        ),
        Format("python.pixi", ("pixi.toml",), content=r"^[ \t]*(channels *= *\[|\[pypi-dependencies\])"),
        Format("python.pipfile", ("Pipfile",), content=r"^[ \t]*\[(packages\]|dev-packages\]|\[source\])"),
        Format(
            "python.conda",
            pattern=r"((.*[-_.])?environment([-_.].*)?|conda([-_.]env)?|env)\.ya?ml",
            content=r"^dependencies:.*(\n[ \t]*(#.*)?)*+(-|\Z)",
        ),
        Format("python.setup_py", ("setup.py",), content=r"^[ \t]*(\w+\.)?setup\("),
        Format(
            "locks.python", ("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"), r"pylock\.(.+\.)?toml"
        ),
    ),
)
MAVEN = Ecosystem(
    name="maven",
    title="Maven",
    language="Java",
    aliases=("java", "gradle"),
    valid_name=re.compile(r"[\w.-]+:[\w.+-]+", re.ASCII),
    typed_name=re.compile(r"[^:]*(:[^:@\s]*)?"),
    own_shape=re.compile(r"[^/@:\s;]+:(?!//)"),
    separator=":",
    is_one_build=True,
    can_use_indirect=True,
    tools=(
        Tool(
            "gradle",
            'implementation("{name}")',
            'testImplementation("{name}")',
            ("build.gradle", "build.gradle.kts"),
            is_shell=False,
        ),
        Tool(
            "sbt",
            'libraryDependencies += "{group}" % "{artifact}" % "latest.release"',
            'libraryDependencies += "{group}" % "{artifact}" % "latest.release" % Test',
            ("build.sbt",),
            is_shell=False,
        ),
        Tool("maven", _POM_ENTRY.format(""), _POM_ENTRY.format("<scope>test</scope>"), ("pom.xml",), False),
    ),
    source_suffixes=(".java", ".kt", ".scala", ".groovy"),
    formats=(
        Format("jvm.pom", ("pom.xml",), content=r"\A\s*<"),
        Format("jvm.gradle_settings", ("settings.gradle", "settings.gradle.kts")),
        Format(
            "jvm.gradle",
            pattern=r".+\.gradle(\.kts)?",
            content=r"^[ \t]*((dependencies|plugins)[ \t]*\{"
            r"|(\w*[iI]mplementation|api|\w*[cC]ompileOnly|\w*[rR]untimeOnly)[ (]+[\"'])",
        ),
        Format("jvm.sbt", pattern=r".+\.sbt", content=r"\blibraryDependencies\s*(\+\+?=|:=)"),
        Format("locks.gradle", ("gradle.lockfile",)),
        Format(
            "unreadable",
            ("ivy.xml", "build.sc", "build.mill", "project.clj", "deps.edn", "maven_install.json"),
            r"pom\.(ya?ml|groovy|kts|scala)|build\.gradle\.dcl",
        ),
    ),
)
NPM = Ecosystem(
    name="npm",
    title="npm",
    language="Node.js",
    aliases=("node",),
    valid_name=re.compile(r"(@[\w.~-]+/)?[\w~-][\w.~-]*", re.ASCII),
    typed_name=_UP_TO_VERSION,
    own_shape=re.compile("@"),
    stubs=re.compile(r"@types/(?!node$)(.+)"),
    tools=(
        Tool("pnpm", "pnpm add {name}", "pnpm add -D {name}", ("pnpm-lock.yaml", "pnpm-workspace.yaml")),
        Tool("yarn", "yarn add {name}", "yarn add -D {name}", ("yarn.lock", ".yarnrc.yml")),
        Tool("bun", "bun add {name}", "bun add -d {name}", ("bun.lock", "bun.lockb")),
        Tool("deno", "deno add npm:{name}", "deno add --dev npm:{name}", ("deno.json", "deno.jsonc")),
        Tool("npm", "npm install {name}", "npm install -D {name}", ("package-lock.json",)),
    ),
    source_suffixes=(".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".vue", ".svelte"),
    formats=(
        Format("javascript.deno", ("deno.json", "deno.jsonc"), content=r'"imports"\s*:\s*\{[^}]*"(npm|jsr):'),
        Format(
            "javascript.package_json",
            ("package.json", "package.yaml", "package.json5"),
            content=r"\A\s*\{",
            hint=r"^(devD|d)ependencies:",
        ),
        Format("javascript.pnpm", ("pnpm-workspace.yaml",)),
        Format(
            "locks.javascript",
            ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"),
        ),
        Format("unreadable", ("bower.json",)),
    ),
)
CARGO = Ecosystem(
    name="cargo",
    title="Cargo",
    language="Rust",
    aliases=("rust", "cratesio"),
    valid_name=re.compile(r"[\w-]+"),
    typed_name=_UP_TO_VERSION,
    is_one_build=True,
    tools=(
        Tool("cargo", "cargo add {name}", "cargo add --dev {name}", add_build="cargo add --build {name}"),
    ),
    source_suffixes=(".rs",),
    formats=(
        Format(
            "cargo",
            ("Cargo.toml",),
            content=r"^[ \t]*\[(package\]|workspace|(dev-|build-)?dependencies|target\.)",
        ),
        Format("locks.cargo", ("Cargo.lock",)),
    ),
)
GOLANG = Ecosystem(
    name="golang",
    title="Go",
    language="Go",
    aliases=("go",),
    valid_name=re.compile(r"\w[\w.~+-]*(/[\w.~+-]+)*", re.ASCII),
    typed_name=_UP_TO_VERSION,
    own_shape=re.compile(r"[\w-]+(\.[\w-]+)+/"),
    depsdev_system="go",
    tools=(Tool("go", "go get {name}", "go get {name}"),),
    source_suffixes=(".go",),
    formats=(
        Format(
            "golang",
            ("go.mod", "go.work"),
            content=r"^[ \t]*(module[ \t]+[\w\"]\S*[ \t]*(//.*)?$|require[ \t]+(\(|\S+[ \t]+v\d)|go 1\.\d)",
        ),
        Format("unreadable", ("Gopkg.toml", "glide.yaml", "Godeps.json")),
    ),
)

ECOSYSTEMS = {ecosystem.name: ecosystem for ecosystem in (PYPI, MAVEN, NPM, CARGO, GOLANG)}
