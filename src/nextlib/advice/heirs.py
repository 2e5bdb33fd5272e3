"""Which of a library's replacements a project can use."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from nextlib.catalogue import Library, Retirement

if TYPE_CHECKING:
    from nextlib.advice.situation import Situation


class Heirs:
    def __init__(self, situation: "Situation") -> None:
        self._situation, self._knowledge = situation, situation.knowledge

    def narrowed(self, verdict: Retirement) -> Retirement:
        """With no project to suit, or with no successor that suits it, it names them all."""
        fit = self.fitting(verdict.successors, verdict.library) if self._situation.used else []
        return replace(verdict, successors=tuple(fit)) if fit else verdict

    def fitting(self, names: Iterable[str], old: str | None = None) -> list[str]:
        """Those of some replacements for `old` that the policy allows and the project can use."""
        knowledge = self._knowledge
        names = [name for name in names if not knowledge.objection(name) and not self.other_line(name, old)]
        entries = knowledge.many(names)
        fit = [name for name in names if name not in entries or self._suits_platform(entries[name])]
        verdicts = filter(None, map(knowledge.retirement, fit))
        overtaken = {verdict.library for verdict in verdicts if verdict.successor in fit}
        return [name for name in fit if name not in overtaken]

    def other_line(self, name: str, old: str | None) -> str | None:
        """The version of its host that a replacement needs, if the project has another."""
        entry = self._knowledge.get(name)
        return self._situation.stack.lines.other(entry, old) if entry and entry.lines else None

    def _suits_platform(self, entry: Library) -> bool:
        return not entry.platforms or self._situation.stack.suits_platform(entry)
