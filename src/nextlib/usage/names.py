"""Library names: one spelling per library, and their package URLs."""

import re

from nextlib.usage.errors import NextlibError

ECOSYSTEMS = ("pypi", "maven", "npm", "cargo", "golang")


def check_ecosystem(ecosystem: str) -> str:
    if ecosystem not in ECOSYSTEMS:
        raise NextlibError(f"unknown ecosystem {ecosystem!r}: choose from {', '.join(ECOSYSTEMS)}")
    return ecosystem


def normalise(ecosystem: str | None, name: str) -> str:
    """The spelling under which a library is counted. Without an ecosystem, names are opaque."""
    if ecosystem == "pypi":
        return re.sub(r"[-_.]+", "-", name).lower()
    return name


def to_purl(ecosystem: str, name: str) -> str:
    """The package URL of a library, without a version."""
    from packageurl import PackageURL

    namespace, _, last = name.rpartition(":" if ecosystem == "maven" else "/")
    return PackageURL(ecosystem, namespace or None, last or name).to_string()


def from_purl(purl: str) -> tuple[str, str]:
    """The ecosystem and library that a package URL names."""
    from packageurl import PackageURL

    try:
        parsed = PackageURL.from_string(purl)
    except ValueError as error:
        raise NextlibError(f"{purl!r} is not a valid package URL") from error
    separator = ":" if parsed.type == "maven" else "/"
    name = separator.join(part for part in (parsed.namespace, parsed.name) if part)
    return parsed.type, normalise(parsed.type, name)
