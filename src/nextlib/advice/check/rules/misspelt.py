"""A name that is not known to exist, and is one slip from a well-used one."""

from collections.abc import Iterator

from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.subject import Subject


def faults(subject: Subject) -> Iterator[Fault]:
    for name in subject.strangers:
        if (meant := subject.knowledge.meant(name)) and _is_one_slip(name, meant):
            message = f"{name} is not a known library, and is one slip from {meant}. Anyone could publish it."
            yield from (
                Fault(use, message, subject.heirs.fitting([meant])) for use in subject.published(name)
            )


def _is_one_slip(name: str, meant: str) -> bool:
    """Other capitals alone are none: npm has both Select2 and select2."""
    from rapidfuzz.distance import OSA

    return OSA.distance(name.lower(), meant.lower()) == 1


RULE = Rule("misspelt", "error", "The name is one slip from a well-used library's", faults)
