"""Tools and servers that a Dockerfile, a Makefile, a CI workflow or the like installs or runs."""

import re
from contextlib import suppress

from nextlib.base.errors import NextlibError
from nextlib.manifests import limits
from nextlib.manifests.checkout import ancestors, join
from nextlib.manifests.implied import scripts, sections, tools
from nextlib.manifests.manifest import Manifest
from nextlib.manifests.reading import Reading

_NAME = re.compile(
    r"(.*\.)?(Dockerfile|dockerfile|Containerfile)([.-].*)?|Procfile.*"
    r"|Makefile|[Jj]ustfile|Taskfile\.ya?ml|Jenkinsfile|.*-pipelines\.yml"
    r"|(docker-)?compose.*\.ya?ml|supervisor.*\.conf|.*\.service|.*(entrypoint|start|run|test|lint).*\.sh"
)
_ENDINGS = ("file", ".yml", ".yaml", ".conf", ".service", ".sh")
_PIPELINES = (".gitlab-ci.yml", ".circleci/config.yml", ".travis.yml", ".woodpecker.yml", ".drone.yml")
_WORKFLOWS = ".github/workflows"
# A script of package.json may have any name, and its own commands are read there.
_REMARK = re.compile(r"(?:#|name:|description:)[^\n]*|(?:npm|yarn|bun) run \S+")
_PIP = re.compile(r"pip3? +install +((?:[^\n&;|\\(]|\\\n){1,2000})")
_OPTION = re.compile(
    r"(?<!\S)(?:-[rceift]|--(?!no-|user|upgrade|system|pre\b|quiet|break)[\w-]{1,40}) +\S+|\[[^\]]{0,200}\]"
)
_REQUIREMENT = re.compile(r"""(?<!\S)["']?([A-Za-z][\w-]{0,99})(?![\w./:+-])""")
_COMMAND = re.compile(
    r"""(?:^|[;&|(=\[]|\b(?:run:?|command:|web:|exec|then|else|uvx|install|CMD|RUN|ENTRYPOINT|xargs)|(?<!\S)-m|bin/)"""
    r"""(?=[ \t@"'-]{0,20}+(?:-[\w-]{1,30} +){0,3}([a-z][\w-]{1,30})(?![\w./:-]))""",
    re.MULTILINE,
)
_ACTION = re.compile(r"uses: *[\w-]{1,40}/([\w-]{1,40}?)(?:-action)?@")


def is_recipe(path: str) -> bool:
    name = path.rpartition("/")[2]
    if name.endswith(".ini"):
        return "wsgi" in path
    return (name.endswith(_ENDINGS) or "file." in name or "file-" in name) and bool(_NAME.fullmatch(name))


def note_recipes(reading: Reading) -> None:
    """A recipe speaks for the nearest package above it."""
    checkout, findings = reading.checkout, reading.findings
    if not any(key.ecosystem in tools.TOOLS for key in findings.requests):
        return
    modules = {module for _, module in findings.modules(findings.requests)}
    paths = [path for path, rules in reading.recipes if not reading.ignores.leaves_out(path, rules)]
    for path in (*paths[: limits.RECIPES], *_workflows(reading)[: limits.RECIPES]):
        recipe = Manifest(reading, path)
        recipe.module = next((each for each in ancestors(recipe.folder) if each in modules), checkout.start)
        recipe.size_limit = limits.CODE_BYTES
        with suppress(NextlibError):
            _note(recipe)


def _workflows(reading: Reading) -> list[str]:
    """They lie in hidden places, which the walk passes by."""
    checkout = reading.checkout
    folder, paths = join(checkout.start, _WORKFLOWS), [join(checkout.start, name) for name in _PIPELINES]
    if checkout.is_folder(folder):
        with suppress(OSError):
            paths += [join(folder, entry.name) for entry in checkout.entries(folder)]
    return [path for path in paths if checkout.is_file(path) and not reading.ignores.is_excluded(path)]


def _note(recipe: Manifest) -> None:
    text = scripts.without_echoes(_REMARK.sub("", recipe.text))
    for word in {*_COMMAND.findall(text), *_ACTION.findall(text)}:
        if word in tools.SERVERS:
            recipe.imply("pypi", tools.SERVERS[word])
        elif tool := tools.BY_COMMAND.get(word):
            recipe.imply(*tool, dev=True)
    if "[uwsgi]" in text:
        recipe.imply("pypi", "uwsgi")
    is_image = "dockerfile" in recipe.name.lower() or "Containerfile" in recipe.name
    for arguments in _PIP.findall(text):
        names = _REQUIREMENT.findall(_OPTION.sub("", arguments))
        if is_image:
            for name in names:
                recipe.imply("pypi", name)
        else:
            sections.note_tools(recipe, names)
