"""Derive the table from import names to PyPI libraries that nextlib bundles.

    python scripts/build_import_names.py CORPORA_FOLDER

The folder holds pypi-imports.csv.gz (import, library, source) and pypi.csv.gz (project, library, ...).
"""

import argparse
import csv
import gzip
import re
from collections import Counter, defaultdict
from pathlib import Path

from nextlib.ecosystems import normalise
from nextlib.manifests.python.modules import STANDARD, TABLE

HEADER = """\
# An import name, then the PyPI library that provides it where the two differ.
# Derived by scripts/build_import_names.py from the tables of marimo and pipreqs (Apache-2.0)
# and from conda-forge's staged-recipes (BSD-3-Clause).
"""
# Many libraries install into each of these, so the name alone identifies none.
NAMESPACES = {
    "google", "google.cloud", "azure", "azure.mgmt", "azure.storage", "azure.ai", "azure.keyvault",
    "backports", "jaraco", "ruamel", "sphinxcontrib", "zope", "collective", "plone", "flufl",
}  # fmt: skip
# Far more often a project's own missing module than the stray library that installs one.
GENERIC = {
    "api", "app", "apps", "base", "cli", "common", "config", "constants", "core", "data", "database", "db",
    "docs", "example", "examples", "helper", "helpers", "lib", "main", "model", "models", "scripts", "server",
    "settings", "src", "test", "tests", "tools", "util", "utils",
}  # fmt: skip
CLOUD_CORE = ("client", "environment_vars", "exceptions", "obsolete", "operation")
# Well-known imports that the sources lack, or credit to a library that merely uses them.
CORRECTIONS = {
    "MySQLdb": "mysqlclient",
    "attr": "attrs",
    "gi": "pygobject",
    "google.api_core": "google-api-core",
    **{f"google.cloud.{name}": "google-cloud-core" for name in CLOUD_CORE},
    "google.oauth2": "google-auth",
    "google.protobuf": "protobuf",
    "mpl_toolkits": "matplotlib",
    "msgpack": "msgpack",
    "opentelemetry": "opentelemetry-api",
    "pylab": "matplotlib",
}
MIN_USERS = 2


def rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def choose(module: str, claims: dict[str, set[str]], users: Counter[str]) -> str | None:
    """Trust marimo, then a library named like the import, then staged-recipes, then pipreqs."""
    namesake = normalise("pypi", module)
    claimed = set().union(*claims.values())
    most_used = max(map(users.__getitem__, claimed), default=0)
    if users[namesake] > max(5, 2 * max(map(users.__getitem__, claimed - {namesake}), default=0)):
        return namesake  # the sources still credit docker to docker-py, its old name
    # Recipes also list imports that merely check a dependency, which is why namesakes come before them.
    is_likely = (namesake in claimed or users[namesake] >= MIN_USERS) and 5 * users[namesake] >= most_used
    for libraries in (
        claims["marimo"],
        {namesake} if is_likely else set(),
        claims["conda-staged"],
        claims["pipreqs"],
    ):
        if libraries:
            return max(sorted(libraries), key=users.__getitem__)
    return None


def derive(folder: Path) -> dict[str, str]:
    pairs = {(row["project"], row["library"]) for row in rows(folder / "pypi.csv.gz")}
    users = Counter(library for _, library in pairs)
    claims: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows(folder / "pypi-imports.csv.gz"):
        claims[row["import"]][row["source"]].add(normalise("pypi", row["library"]))
    # The sources mostly list exceptions; a library in use is otherwise imported by its own name.
    known = {normalise("pypi", module) for module in claims}
    for library, count in users.items():
        space, _, rest = library.partition("-")
        if space in NAMESPACES and rest:
            claims[library.replace("-", ".")] = defaultdict(set, marimo={library})
        elif count >= MIN_USERS and library not in known:
            claims[library.replace("-", "_")]["pipreqs"].add(library)
    for module, library in CORRECTIONS.items():
        claims[module] = defaultdict(set, marimo={library})
    table = {}
    for module in sorted(claims):
        top = module.partition(".")[0]
        is_usable = re.fullmatch(r"[A-Za-z_][\w.]*", module, re.ASCII) and top not in STANDARD | GENERIC
        if (
            not is_usable
            or module in NAMESPACES
            or any(module.startswith(f"{outer}.") for outer in (top, *CORRECTIONS) if outer in table)
        ):
            continue
        if library := choose(module, claims[module], users):
            table[module] = library
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    table = derive(parser.parse_args().corpora)
    lines = (module if module == library else f"{module} {library}" for module, library in table.items())
    TABLE.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")
    print(f"{TABLE.name}: {len(table):,} import names")


if __name__ == "__main__":
    main()
