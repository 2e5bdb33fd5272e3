"""A library that still works, but from which the field has clearly moved on."""

from collections.abc import Iterator

from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.subject import Subject
from nextlib.catalogue.library import SUPERSEDED


def faults(subject: Subject) -> Iterator[Fault]:
    for use, verdict in subject.verdicts(SUPERSEDED):
        instead, standard = (
            subject.heirs.fitting(verdict.successors, use.name),
            subject.standard_for(use, verdict),
        )
        is_out_of_reach = (verdict.successors or verdict.standard) and not (instead or standard)
        if is_out_of_reach or subject.is_preferred(use.name):
            continue
        versions = f" below {verdict.below}" if verdict.below else ""
        state = "has been superseded" if instead or standard or versions else "is no longer needed"
        message = f"{use.name}{versions} still works, but {state}.{subject.takeover(verdict)}"
        yield Fault(use, message, instead, standard)


RULE = Rule("superseded", "warning", "The field has moved on from the library", faults)
