"""Gradle build scripts in Groovy and Kotlin, read and never run."""

import re
from dataclasses import dataclass, replace

from nextlib.manifests.checkout import ancestors
from nextlib.manifests.jvm import catalogs, gradle_scope
from nextlib.manifests.jvm.gradle_syntax import (
    Nodes,
    dotted,
    labelled,
    parse,
    release,
    split,
    statements,
    strings,
)
from nextlib.manifests.jvm.gradle_values import UNKNOWN, Value, Variables, assign, evaluate
from nextlib.manifests.manifest import Manifest

MAX_STEPS = 500_000
# Blocks that hold plugins, constraints or rules, in the same notation as dependencies.
_OTHER_BLOCKS = {
    "buildscript", "pluginManagement", "plugins", "constraints", "dependencyManagement", "components",
    "configurations", "repositories", "publishing", "attributesSchema", "artifactTypes", "registerTransform",
    "modules", "intellijPlatform", "shadowJar", "dependencyAnalysis",
}  # fmt: skip
_NOT_CONFIGURATIONS = {
    "classpath",
    "println",
    "print",
    "logger",
    "throw",
    "return",
    "apply",
    "exclude",
    "assert",
}
_NOT_LIBRARIES = {
    "project", "projects", "platform", "enforcedPlatform", "files", "fileTree", "gradleApi", "localGroovy",
    "gradleTestKit", "gradleKotlinDsl", "sourceSets", "rootProject", "configurations",
}  # fmt: skip
_WRAPPERS = {"testFixtures", "variantOf", "create", "module"}
_CONDITIONS = ("if", "else", "try", "catch", "finally", "when", "switch", "while")
_LOOPS = ("each", "forEach")
_RUNTIME = re.compile(
    r"api|implementation|compile|runtime|provided|optional|shadow|include|embed|desugar", re.I
)
_DEVELOPMENT = re.compile(r"test|debug|jmh|benchmark|development", re.IGNORECASE)
_COORDINATES = re.compile(r"([\w.-]+:[\w.+-]+)(:[^@/]*)?(@[\w.\0]+)?")
_BUILD_LOGIC = re.compile(r"`kotlin-dsl`|[\"']groovy-gradle-plugin[\"']")


@dataclass(frozen=True)
class Place:
    """Where a statement stands."""

    manifest: Manifest
    variables: Variables
    in_dependencies: bool = False
    is_dev: bool = False

    def nested(self, **changes: bool) -> "Place":
        return replace(self, variables=self.variables.new_child(), **changes)  # type: ignore[arg-type]

    def spend(self, steps: int) -> None:
        """Loops and variables let a short script ask for any amount of work."""
        spent = self.manifest.reading.once(("gradle steps", self.manifest.path), lambda: [0])
        spent[0] += steps
        if spent[0] > MAX_STEPS:
            raise self.manifest.over_limit(f"{MAX_STEPS:,} steps")


def read(manifest: Manifest) -> None:
    nodes = parse(manifest)
    if _builds_plugins(manifest):
        return
    variables = gradle_scope.variables(manifest, manifest.folder)
    is_fragment = manifest.name not in gradle_scope.BUILD_FILES and not re.search(
        r"dependencies\s*\{", manifest.text
    )
    _block(Place(manifest, variables.new_child(), in_dependencies=manifest.is_named and is_fragment), nodes)
    manifest.reading.queue.extend(
        (script.path, "jvm.gradle") for script in gradle_scope.applied(manifest, nodes)
    )
    if manifest.name in gradle_scope.BUILD_FILES:
        release(manifest)
        group = variables.get("group")
        if isinstance(group, str) and manifest.folder != manifest.checkout.start:
            manifest.own("maven", f"{group}:{manifest.folder.rpartition('/')[2]}")
        if manifest.is_named:
            settings = gradle_scope.present(manifest, manifest.folder, gradle_scope.SETTINGS_FILES)
            manifest.reading.queue.extend((file.path, "jvm.gradle_settings") for file in settings)


def _builds_plugins(manifest: Manifest) -> bool:
    """The dependencies of buildSrc and its like are the main build's plugins."""
    if manifest.name not in gradle_scope.BUILD_FILES or manifest.folder == manifest.checkout.start:
        return False
    folders = {folder.rpartition("/")[2] for folder in ancestors(manifest.checkout.shown(manifest.folder))}
    return (
        not folders.isdisjoint(("buildSrc", "build-logic")) or _BUILD_LOGIC.search(manifest.text) is not None
    )


def _block(place: Place, nodes: Nodes) -> None:
    for statement in statements(nodes):
        _statement(place, statement)


def _statement(place: Place, statement: Nodes) -> None:
    words = [node.text for node in statement if node.kind == "word"]
    blocks = [node for node in statement if node.kind == "{"]
    # plugins.withId("java") { } is not the plugins block, and may hold dependencies.
    is_qualified = place.in_dependencies or words[-1:] == ["dependencies"]
    if blocks and not _OTHER_BLOCKS.isdisjoint(words[:1] + words[-1:] if is_qualified else words[-1:]):
        if "buildscript" in words:  # its variables outlive it
            for inner in statements(blocks[-1].children):
                assign(inner, place.variables)
    elif statement[0].is_(*_CONDITIONS):
        for branch in split(statement, "else"):
            body = branch[2:] if branch[0].is_("if") else branch
            if any(node.kind == "{" for node in body[:3]) or (body and body[0].is_(*_CONDITIONS)):
                for block in (node for node in body if node.kind == "{"):
                    _block(place, block.children)
            elif body:
                _statement(place, body)
    elif blocks and (statement[0].is_("for") or (len(statement) > 3 and statement[-2].is_(*_LOOPS))):
        _loop(place, statement)
    elif assign(statement, place.variables):
        pass
    elif words[-1:] == ["dependencies"] and blocks:
        _block(
            place.nested(in_dependencies=True, is_dev=place.is_dev or _is_for_tests(statement)),
            blocks[-1].children,
        )
    elif place.in_dependencies or (words[:1] == ["dependencies"] and len(words) > 1 and not blocks):
        _declaration(place, statement)
    else:
        for block in blocks:
            _block(replace(place, is_dev=place.is_dev or _is_for_tests(statement)), block.children)


def _is_for_tests(statement: Nodes) -> bool:
    """As in commonTest.dependencies { } or `val jvmTest by getting { }`."""
    labels = [node.text for node in statement if node.kind == "word"] + strings(statement[:-1])
    return any(re.search(r"^test|Test", label) for label in labels)


def _loop(place: Place, statement: Nodes) -> None:
    body = statement[-1].children
    if statement[0].is_("for"):
        header = split(statement[1].children, "in")
        names, source = [node.text for node in header[0][-1:]] if header else [], header[-1] if header else []
    else:
        arrow = next((position for position, node in enumerate(body[:6]) if node.is_("->")), -1)
        names = [node.text for node in body[: max(arrow, 0)] if node.kind == "word"] or ["it"]
        source, body = statement[:-3], body[arrow + 1 :]
    values = evaluate(source, place.variables)
    items = (
        list(values.values())
        if isinstance(values, dict)
        else values
        if isinstance(values, list)
        else [UNKNOWN]
    )
    place.spend(len(items) * (1 + _size(body)))
    for item in items:
        inner = place.nested()
        inner.variables.update(dict.fromkeys(names[-1:], item))
        _block(inner, body)


def _size(nodes: Nodes) -> int:
    return sum(1 + _size(node.children) for node in nodes)


def _declaration(place: Place, statement: Nodes) -> None:
    """A configuration and what is added to it, with or without brackets."""
    names, rest = dotted(statement)
    if not names:  # Kotlin names a custom configuration as a string
        names, rest = [statement[0].text], statement[1:]
    configuration = names[-1]
    if names[0] in _NOT_CONFIGURATIONS or not rest or rest[0].kind == "{":
        for block in rest[:1]:
            _block(place, block.children)
        return
    is_bracketed = rest[0].kind == "(" and not (rest[1:] and rest[1].is_(","))
    notations = split(rest[0].children if is_bracketed else rest)
    if configuration in ("add", "addProvider") and notations:
        configuration, notations = "".join(node.text for node in notations[0]), notations[1:]
    dev = place.is_dev or _DEVELOPMENT.search(configuration) is not None or not _RUNTIME.search(configuration)
    names_found = [name for value in _values(place, notations) for name in _coordinates(value)]
    place.spend(len(names_found))
    for name in names_found:
        if name is not None:
            place.manifest.add("maven", name, dev=dev, at=statement[0].line)
    if None in names_found or not notations:
        place.manifest.skip("this dependency cannot be known without running the build", statement[0].line)


def _values(place: Place, notations: list[Nodes]) -> list[Value]:
    notations = [[node for node in notation if node.kind != "{"] for notation in notations]
    named = {label: evaluate(value, place.variables) for label, value in map(labelled, notations) if label}
    if named:
        return [named]
    values = [value for notation in notations for value in _notation(place, notation)]
    match values:
        case [str(group), str(name), *_] if ":" not in group + name and group != UNKNOWN:
            return [f"{group}:{name}"]
    return values


def _notation(place: Place, nodes: Nodes) -> list[Value]:
    names, rest = dotted(nodes)
    inner = rest[0].children if rest and rest[0].kind == "(" else []
    if names and (names[0] in _NOT_LIBRARIES or names[-1] in _NOT_LIBRARIES) and not _is_variable(nodes):
        return []
    match names, strings(inner):
        case [*_, wrapper], _ if wrapper in _WRAPPERS and inner:
            return _values(place, split(inner))
        case ["kotlin" | "embeddedKotlin"], [module, *_]:
            return [f"org.jetbrains.kotlin:kotlin-{module}"]
        case [*_, "findLibrary" | "findBundle" as finder], [alias]:
            kind = "bundles." if finder == "findBundle" else ""
            return [place.variables.get(f"libs.{kind}{catalogs.accessor(alias)}", UNKNOWN)]
    if len(nodes) == 1 and nodes[0].kind in "([":
        return _values(place, split(nodes[0].children))
    return [evaluate(nodes, place.variables)]


def _is_variable(nodes: Nodes) -> bool:
    """project(':core') and projects.core are modules, but project.ext.guava and libs.x.platform are not."""
    names, rest = dotted(nodes)
    if names[0] in ("project", "rootProject"):
        return len(names) > 1 and names[-1] not in _NOT_LIBRARIES
    return names[0] not in _NOT_LIBRARIES and not rest


def _coordinates(value: Value) -> list[str | None]:
    """The group:artifact of each dependency in a value, or None for one that is not known."""
    if isinstance(value, list):
        return [name for item in value for name in _coordinates(item)]
    if isinstance(value, dict):
        parts = [value.get("group"), value.get("name")]
        value = ":".join(part if isinstance(part, str) else UNKNOWN for part in parts)
    coordinates = _COORDINATES.fullmatch(value.strip())
    return [coordinates[1] if coordinates else None]
