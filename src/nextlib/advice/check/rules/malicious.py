"""A name on a list of malicious packages."""

from collections.abc import Iterator

from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.subject import Subject
from nextlib.catalogue.library import MALICIOUS


def faults(subject: Subject) -> Iterator[Fault]:
    for use, verdict in subject.verdicts(MALICIOUS):
        meant = verdict.successors or filter(None, [subject.knowledge.catalogue.meant(use.name)])
        message = (
            f"{use.name} is malicious. Remove it, and change the secrets of any machine that installed it."
        )
        yield Fault(use, message, subject.heirs.fitting(meant))


RULE = Rule("malicious", "error", "The library is malicious", faults, gives_way=False)
