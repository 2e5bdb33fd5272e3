"""Tools that the scripts of a package.json run without its depending on them."""

import re

from nextlib.manifests.documents import Table
from nextlib.manifests.implied import tools

_ECHO = re.compile(r"""\becho\s+("[^"]*"|'[^']*'|[^&|;\n]*)""")
_RUNNER = re.compile(
    r"(?<![\w./-])(?:npx|bunx|bun x|(?P<fetches>pnpx|(?:pnpm|yarn) dlx))"
    r"(?: +(?:-y|--yes|-q|--quiet|--silent|--bun|--no-install|--))*+"
    r"(?: +(?P<named>-p +|--package[= ])| +)"
    r"(?P<name>(?:@[\w.-]+/)?\w[\w.-]*)(?:@(?P<version>[\w.^~-]+))?(?![^\s\"';&|)])"
)
_BUN_TEST = re.compile(r"(?<![\w./-])bun(?: +--[\w=.-]+)*+ +test(?![^\s\"';&|)])")


def without_echoes(commands: str) -> str:
    return _ECHO.sub("", commands)


def note_scripts(scripts: Table) -> None:
    manifest = scripts.manifest
    for script in map(scripts.string, scripts.content):
        commands = without_echoes(script)
        if _BUN_TEST.search(commands):
            manifest.imply("npm", "bun", dev=True)
        for run in _RUNNER.finditer(commands):
            if run["fetches"] or run["named"] or run["version"] or run["name"].startswith("@"):
                manifest.imply("npm", run["name"], dev=True, version=run["version"] or "")
            # npx prefers an installed command, and a dependency may install one of any name.
            elif (tool := tools.BY_COMMAND.get(run["name"])) and tool[0] == "npm":
                manifest.imply(*tool, dev=True)
