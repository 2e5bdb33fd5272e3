"""A library that the team's policy bans, wherever it comes from."""

from collections.abc import Iterator

from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.subject import Subject


def faults(subject: Subject) -> Iterator[Fault]:
    knowledge = subject.knowledge
    for name, uses in subject.uses.items() if knowledge.policy.banned else ():
        if ban := knowledge.ban(name):
            message = f"{name} is banned by your policy: {ban.reason.rstrip('.')}."
            verdict = knowledge.retirement(name)
            instead = knowledge.ban_replacements(name) or subject.heirs.fitting(
                verdict.successors if verdict else ()
            )
            yield from (Fault(use, message, instead) for use in uses)


RULE = Rule("banned", "error", "The team's policy bans the library", faults, gives_way=False)
