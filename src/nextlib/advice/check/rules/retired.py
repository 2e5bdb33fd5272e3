"""A library that is renamed, deprecated or unmaintained, at the version in use."""

from collections.abc import Iterator

from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.subject import Subject
from nextlib.advice.online import Releases
from nextlib.catalogue.library import STATES

KINDS = ("renamed", "deprecated", "unmaintained")


def faults(subject: Subject) -> Iterator[Fault]:
    for use, verdict in subject.verdicts(*KINDS):
        versions = f" below {verdict.below}" if verdict.below else ""
        advice = " Upgrade it." if verdict.below and not verdict.successors else subject.takeover(verdict)
        instead = subject.heirs.fitting(verdict.successors, use.name)
        if (
            not instead
            and verdict.successor
            and (line := subject.heirs.other_line(verdict.successor, use.name))
        ):
            advice += f" Its successor, {verdict.successor}, needs {line}."
        message = f"{use.name}{versions} {STATES[verdict.kind]}.{advice}"
        yield Fault(use, message, instead, subject.standard_for(use, verdict))
    if subject.online:
        yield from _deprecated_today(subject)


def _deprecated_today(subject: Subject) -> Iterator[Fault]:
    reported = {use.name for use, _ in subject.verdicts(*KINDS)}
    releases = Releases(subject.knowledge)
    releases.look_up(name for name in subject.uses if name not in reported and subject.published(name))
    for name, release in releases.found.items():
        if release and release.deprecated:
            verdict = subject.knowledge.retirement(name)
            instead = subject.heirs.fitting(verdict.successors if verdict else ())
            message = f"{name} is deprecated: deps.dev says so of its latest release, {release.version}."
            yield from (Fault(use, message, instead) for use in subject.published(name))


RULE = Rule("retired", "error", "The library is renamed, deprecated or unmaintained", faults, gives_way=False)
