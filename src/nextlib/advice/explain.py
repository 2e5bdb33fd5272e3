"""Why a library is, or is not, in a list."""

from collections.abc import Iterator, Sequence

from nextlib.advice.results import Explanation, Suggestion
from nextlib.advice.situation import Situation
from nextlib.ecosystems import evident_ecosystem, parse_name
from nextlib.ranking.pipeline import Shortlist
from nextlib.ranking.rules import Drop, judge
from nextlib.ranking.source import Candidate


def explanations(
    situation: Situation, rows: Sequence[Suggestion], lists: Sequence[Shortlist]
) -> Iterator[Explanation]:
    for text in situation.question.explain:
        stated, bare = parse_name(text)
        if (
            situation.ecosystem
            and (stated or evident_ecosystem(bare) or situation.ecosystem) != situation.ecosystem
        ):
            continue
        name = situation.knowledge.catalogue.spelling(parse_name(text, situation.ecosystem)[1])
        place = next((at for at, row in enumerate(rows) if row.library == name), None)
        if place is None:
            drop = _why_not(name, situation, lists)
            yield Explanation(name, False, drop.rule, f"{name} is not in the list: {drop.reason}.")
        else:
            yield Explanation(name, True, None, f"{name} is row {place + 1}: {_why(rows[place])}.")


def _why(row: Suggestion) -> str:
    chance = f"; about {row.chance:.0%} of such projects adopt it within a year" if row.chance else ""
    return f"{row.reason}{chance}; that is {'' if row.strong else 'not '}strong"


def _why_not(name: str, situation: Situation, lists: Sequence[Shortlist]) -> Drop:
    knowledge, team = situation.knowledge, situation.team
    if recorded := next((listed.drops[name] for listed in lists if name in listed.drops), None):
        return recorded
    if knowledge.status(name) == "unknown" and name not in situation.stack.elsewhere:
        meant = knowledge.meant(name)
        return Drop(
            "unknown", "nextlib knows no such library" + (f" (did you mean {meant}?)" if meant else "")
        )
    candidate = Candidate(name, 0.0, "model" if team and name in team else "starter")
    if drop := judge(candidate, knowledge.get(name) or knowledge.blank(name), situation.stack):
        return drop
    places = [at + 1 for listed in lists for at, each in enumerate(listed.candidates) if each.library == name]
    if places:
        return Drop(
            "rank", f"no rule objects, but it is only candidate {min(places)}; a larger -k reaches it"
        )
    return Drop("rank", "no rule objects, but too little in this project points to it")
