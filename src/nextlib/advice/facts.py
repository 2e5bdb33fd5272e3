"""The fields that every answer gives for a library. Only a public name gets public facts."""

from typing import Any

from nextlib.advice.results import Retired, Use
from nextlib.advice.situation import Situation
from nextlib.catalogue import Library
from nextlib.ecosystems import ECOSYSTEMS, to_purl
from nextlib.ranking.relations import is_tool


def facts_of(
    name: str,
    situation: Situation,
    *,
    scope: str | None = None,
    module: str | None = None,
    version: str | None = None,
    is_for_build: bool = False,
) -> dict[str, Any]:
    """The fields of `Facts`. `scope` is how most of its users have it."""
    knowledge, ecosystem = situation.knowledge, situation.ecosystem
    version = version or situation.versions.get(name)
    status, verdict = knowledge.status(name, version), knowledge.retirement(name, version)
    entry = (status != "malicious" and knowledge.get(name)) or knowledge.blank(name)
    # A public corpus is full of tools that run other tools, so the purpose has the say.
    scope = "dev" if is_tool(entry) else scope or ("runtime" if entry.purpose else None)
    tool = situation.tool(module)
    can_add = tool and ecosystem and status == "known" and ECOSYSTEMS[ecosystem].valid_name.fullmatch(name)
    install = None
    if tool and can_add and not knowledge.ban(name) and knowledge.policy.allows(entry.license):
        is_test = entry.purpose.is_test if entry.purpose else scope == "dev"
        install = tool.command(name, dev=scope == "dev", test=is_test, build=is_for_build)
    return {
        "library": name,
        "ecosystem": ecosystem,
        "purl": to_purl(ecosystem, name) if ecosystem else None,
        "status": status,
        "public": knowledge.is_public(name),
        "purpose": entry.purpose.name if entry.purpose else None,
        "purpose_inferred": entry.is_inferred,
        "scope": scope,
        "install": install,
        "license": entry.license,
        "repository": entry.repository,
        "released": entry.released,
        "downloads": entry.downloads,
        "retirement": Retired.of(situation.heirs.narrowed(verdict)) if verdict else None,
    }


def trend_of(entry: Library) -> tuple[Use, ...]:
    return tuple(Use(*year) for year in entry.trend)
