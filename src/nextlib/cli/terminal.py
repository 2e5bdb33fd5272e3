"""Writing to a terminal, where names from users' files must stay text."""

import json
import logging
from collections.abc import Iterable, Sequence

import click

UNWRAPPED_WIDTH = 400


def printable(text: str) -> str:
    """Spell out control characters, so that a name cannot move the cursor or recolour the screen."""
    return "".join(
        character if character.isprintable() or character == "\n" else repr(character)[1:-1]
        for character in text
    )


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        return prefix + printable(record.getMessage())


def print_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2))


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], *, numbers_from: int | None = None
) -> None:
    """Print rows under a header; columns from `numbers_from` on are right-aligned."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for position, title in enumerate(header):
        is_number = numbers_from is not None and position >= numbers_from
        table.add_column(title, justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = UNWRAPPED_WIDTH
    console.print(table)
