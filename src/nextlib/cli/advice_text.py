"""Advice as text: for a terminal, and as Markdown for a pull request.

A row takes two lines, since a Maven name alone can fill most of one. Names are never broken,
so that they can be copied.
"""

import os
import re
import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence

import click

from nextlib.advice import Advice, Alternatives, Suggestion
from nextlib.cli.terminal import printable

WIDEST = 100
MOST_UNKNOWN = 8
ORIGINS = {"table": "model-labelled", "inferred": "inferred from usage", "successor": "successor"}


def print_advice(answers: Sequence[Advice]) -> None:
    for number, advice in enumerate(answers):
        if number:
            click.echo()
        _paragraph(_heading(advice), bold=True)
        if advice.popular_only:
            _paragraph(advice.notes[0])
        cells = [(row.library, row.purpose or "", row.scope or "", _commonness(row)) for row in advice]
        details = [[_without_group(_reason(row, advice), row, advice), _release(row)] for row in advice]
        _print_rows(cells, details)
        remarks = [*_remarks(advice, str), *advice.notes[advice.popular_only :]]
        if remarks and advice.rows:
            click.echo()
        for remark in remarks:
            _paragraph(remark, hanging="  ")


def print_alternatives(answer: Alternatives) -> None:
    about = ", ".join(filter(None, (answer.ecosystem, answer.purpose)))
    _paragraph(f"Alternatives to {answer.library}" + (f" ({about})" if about else ""), bold=True)
    for note in answer.notes:
        _paragraph(note)
    cells = [
        (row.library, f"{row.used_by:,} projects" if row.used_by else "", ORIGINS[row.source])
        for row in answer
    ]
    _print_rows(cells, [[row.reason if row.source == "inferred" else ""] for row in answer])


def as_markdown(answers: Sequence[Advice]) -> str:
    lines = []
    for advice in answers:
        lines += [f"### Libraries to look at next{f' ({advice.ecosystem})' if advice.ecosystem else ''}", ""]
        if advice.rows:
            lines += ["| Library | Purpose | Scope | Used by | Why |", "|---|---|---|--:|---|"]
            for row in advice:
                why = "; ".join(filter(None, (_reason(row, advice), _release(row))))
                names = [*(reason.library for reason in row.because[:1]), row.in_place_of]
                cells = (
                    _code(row.library),
                    row.purpose or "",
                    row.scope or "",
                    _share(row),
                    _prose(why, names),
                )
                lines.append(f"| {' | '.join(cells)} |")
            lines.append("")
        remarks = [*_remarks(advice, _code), *(_prose(note, []) for note in advice.notes)]
        lines += [*(f"- {remark}" for remark in remarks), *([""] if remarks else []), _heading(advice), ""]
    return "\n".join(lines)


def _heading(advice: Advice) -> str:
    if not advice.sources:
        return f"{advice.ecosystem or 'libraries'}: no model"
    total = len(advice.known) + len(advice.unknown)
    sources = " and ".join(map(str, advice.sources))
    return f"{advice.ecosystem or 'libraries'}: {len(advice.known)} of {total} known to {sources}"


def _remarks(advice: Advice, quote: Callable[[str], str]) -> Iterator[str]:
    for entry in advice.retired:
        yield f"Retired: {entry.sentence(quote)}"
    for name, meant in advice.did_you_mean.items():
        yield f"{quote(name)} is not known. Did you mean {quote(meant)}?"
    mentioned = {*advice.did_you_mean, *(entry.library for entry in advice.retired)}
    if advice.sources and (unknown := [name for name in advice.unknown if name not in mentioned]):
        more = f" and {len(unknown) - MOST_UNKNOWN} more" if len(unknown) > MOST_UNKNOWN else ""
        yield f"Not known: {', '.join(map(quote, unknown[:MOST_UNKNOWN]))}{more}."


def _reason(row: Suggestion, advice: Advice) -> str:
    if len(advice.sources) < 2:
        return row.reason
    return f"{'starter' if row.source == 'starter' else 'your model'}: {row.reason}"


def _without_group(reason: str, row: Suggestion, advice: Advice) -> str:
    """People know their own Maven dependencies by the artifact."""
    if advice.ecosystem != "maven" or not row.because:
        return reason
    return reason.replace(row.because[0].library, row.because[0].library.rpartition(":")[2], 1)


def _share(row: Suggestion) -> str:
    percent = 100 * row.used_by / row.projects
    return f"{percent:.0f}%" if percent >= 9.95 else f"{percent:.1f}%" if percent >= 0.1 else "<0.1%"


def _commonness(row: Suggestion) -> str:
    return f"{_share(row):>5} of all"


def _release(row: Suggestion) -> str:
    if (release := row.release) is None:
        return ""
    facts = [
        f"latest {release.version}" + (f" ({release.published})" if release.published else ""),
        " and ".join(release.licenses),
        "deprecated" if release.deprecated else "",
        f"advisories: {' '.join(release.advisories)}" if release.advisories else "",
    ]
    return ", ".join(filter(None, facts))


def _print_rows(cells: Sequence[Sequence[str]], details: Sequence[Sequence[str]]) -> None:
    """Numbered rows in columns. Where those do not fit, all but the name move to a line of their own."""
    if not cells:
        return
    rows = [[_one_line(cell) for cell in row] for row in cells]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    indent = " " * (len(str(len(rows))) + 2)
    fits = len(indent) + sum(width + 2 for width in widths if width) - 2 <= _width()
    click.echo()
    for number, ((name, *rest), lines) in enumerate(zip(rows, details, strict=True), start=1):
        lead = f"{number:>{len(indent) - 2}}  {_styled(name, bold=True)}"
        if fits:
            columns = "".join(
                f"  {cell:{width}}" for cell, width in zip(rest, widths[1:], strict=True) if width
            )
            click.echo(f"{lead}{' ' * (widths[0] - len(name))}{columns}".rstrip())
        else:
            click.echo(lead)
            _paragraph(", ".join(cell.strip() for cell in rest if cell), indent, indent)
        for line in filter(None, lines):
            _paragraph(line, indent, indent, dim=True)


def _paragraph(
    text: str, indent: str = "", hanging: str = "", *, bold: bool = False, dim: bool = False
) -> None:
    wrapper = textwrap.TextWrapper(_width(), indent, hanging, break_long_words=False, break_on_hyphens=False)
    click.echo(_styled(wrapper.fill(_one_line(text)), bold=bold, dim=dim))


def _width() -> int:
    return min(shutil.get_terminal_size().columns, WIDEST)


def _styled(text: str, *, bold: bool = False, dim: bool = False) -> str:
    """click leaves styles out when the output is not a terminal."""
    if os.environ.get("NO_COLOR") or not (bold or dim):
        return text
    return click.style(text, bold=bold or None, dim=dim or None)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _code(name: str) -> str:
    """A code span, inside which a name can neither link, mention anyone nor end a table cell."""
    text = re.sub(r"(\\*)\|", r"\1\1\\|", _one_line(name))
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _prose(text: str, names: Sequence[str | None]) -> str:
    """A sentence whose names, and any other word that Markdown might act on, are code."""
    known = "|".join(re.escape(name) for name in sorted(filter(None, names), key=len, reverse=True))
    risky = r"\S*(?:[`*_\[\]<>|@#&~\\$]|://|www\.)\S*"
    pattern = rf"(?<!\S)((?:{known})(?=[\s,;]|$)|{risky})" if known else f"({risky})"
    parts = re.split(pattern, text)
    return "".join(_code(part) if at % 2 else _one_line(part) for at, part in enumerate(parts))
