"""The fields that `find` and `alternatives` both give for a library."""

from collections.abc import Collection
from typing import Any

from nextlib.advice.facts import facts_of, trend_of
from nextlib.advice.situation import Situation
from nextlib.catalogue import Library
from nextlib.ranking.merit import Fit


def fit_in(situation: Situation, named: Collection[str] = (), platforms: Collection[str] = ()) -> Fit:
    """`named` are frameworks that the question is about, which the project need not have."""
    added = [name for name in named if name not in situation.used]
    stack = situation.stacks.of([*situation.used, *added])
    stack.platforms.update(platforms)
    return Fit(stack, added, situation.team.users if situation.team else None)


def fit_in_place_of(old: Library, situation: Situation) -> Fit:
    """Without a project, whoever asks about an add-on surely has its host."""
    if situation.used:
        return fit_in(situation)
    hosts = [next(iter(situation.knowledge.many(group)), None) for group in old.hosts]
    return fit_in(situation, [name for name in hosts if name], old.platforms)


def choice_of(entry: Library, situation: Situation, fit: Fit) -> dict[str, Any]:
    """The fields of `Choice`, but for its reason."""
    facts, team = facts_of(entry.name, situation), situation.team
    return facts | {
        "used_by": entry.users if facts["public"] else team.users(entry.name) if team else None,
        "trend": trend_of(entry),
        "terms": entry.terms,
        "fit": fit.sentence(entry),
    }


def use_of(entry: Library, situation: Situation) -> str | None:
    """The most telling count of its users."""
    if situation.team and (ours := situation.team.users(entry.name)):
        return f"{ours:,} of your {situation.team.info.projects:,} projects use it"
    if entry.trend and (latest := trend_of(entry)[-1]).users > 2:
        return f"{latest.users:,} of {latest.applications:,} applications use it"
    if entry.downloads and entry.users < 10:
        return f"{entry.downloads:,} downloads a month"
    users = max(entry.users, entry.applications)
    return f"{users:,} public projects use it" if users > 1 else None
