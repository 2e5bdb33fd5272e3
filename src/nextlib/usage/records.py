"""A usage table as it was read: one entry per row, column by column."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self


@dataclass(frozen=True)
class Records:
    """Checked rows without repeats. An optional column is None where the table lacks it."""

    source: str
    """What messages call this table, usually its path."""
    project: list[str]
    library: list[str]
    """Normalised where the row has an ecosystem, else exactly as written."""
    ecosystem: list[str] | None = None
    """Where the column exists, every row has a value."""
    scope: list[str] | None = None
    """'runtime', 'dev', or '' for unknown."""
    year: list[int] | None = None
    """0 for unknown."""
    family: list[str] | None = None
    """'' for a project that stands alone."""
    role: list[str] | None = None
    """'known' or 'hidden'."""
    fold: list[int] | None = None

    def __len__(self) -> int:
        return len(self.project)

    def take(self, rows: Sequence[int]) -> Self:
        columns = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "source"}
        taken: dict[str, list[str]] = {
            name: [column[row] for row in rows] for name, column in columns.items() if column is not None
        }
        return replace(self, **taken)  # type: ignore[arg-type]

    def known(self) -> Self:
        """Without the rows that a split hides."""
        if self.role is None:
            return self
        return self.take([row for row, role in enumerate(self.role) if role == "known"])

    def by_ecosystem(self) -> dict[str | None, Self]:
        if self.ecosystem is None:
            return {None: self}
        rows = defaultdict(list)
        for row, ecosystem in enumerate(self.ecosystem):
            rows[ecosystem].append(row)
        return {name: self if len(rows) == 1 else self.take(rows[name]) for name in sorted(rows)}
