"""`recommend`: the rows to act on in full, and the others in a line or two."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from nextlib.advice.results import Advice, Suggestion
from nextlib.render import markdown
from nextlib.render.text import numbered, paragraph, purpose_of, release_of

MOST_UNKNOWN = 8
FEWEST_DESCRIBED = 4
"""This many rows get their purpose, strong or not."""


def as_text(answers: Iterable[Advice], *, in_full: bool = False) -> str:
    return "\n\n".join("\n".join(_text(advice, in_full)) for advice in answers)


def as_markdown(answers: Iterable[Advice], *, in_full: bool = False) -> str:
    return "\n".join(line for advice in answers for line in _markdown(advice, in_full))


def _text(advice: Advice, in_full: bool) -> Iterator[str]:
    yield paragraph(_heading(advice), bold=True)
    if advice.popular_only:
        yield paragraph(advice.notes[0])
    for module, full, brief in _sections(advice, in_full):
        yield ""
        if module:
            yield paragraph(f"For {_folder(module)}:", bold=True)
        cells = [(row.library, purpose_of(row), "dev" if row.scope == "dev" else "") for row in full]
        details = [[_reason(row, advice), release_of(row)] for row in full]
        yield from numbered(cells, details, [row.install for row in full])
        if brief:
            yield from [""] if full else []
            yield paragraph(_briefly(advice, full, brief, str), hanging="  ")
    remarks = [*_remarks(advice, str), *advice.notes[advice.popular_only :]]
    yield from [""] if remarks and advice.rows else []
    yield from (paragraph(remark, hanging="  ") for remark in remarks)


def _markdown(advice: Advice, in_full: bool) -> Iterator[str]:
    yield f"### Libraries to look at next{f' ({advice.ecosystem})' if advice.ecosystem else ''}\n"
    for module, full, brief in _sections(advice, in_full):
        if module:
            yield f"**For {markdown.code(_folder(module))}**\n"
        if full:
            yield from markdown.table(
                ("Library", "Purpose", "Why", "Add it"), (_cells(r, advice) for r in full)
            )
        if brief:
            yield _briefly(advice, full, brief, markdown.code) + "\n"
    remarks = [*_remarks(advice, markdown.code, markdown.prose), *map(markdown.prose, advice.notes)]
    yield from (f"- {remark}" for remark in remarks)
    yield from [""] if remarks else []
    yield _heading(advice) + "\n"


def _cells(row: Suggestion, advice: Advice) -> Sequence[str]:
    why = "; ".join(filter(None, (_reason(row, advice), release_of(row))))
    names = [*(reason.library for reason in row.because), row.in_place_of, *row.replaces, row.place]
    install = markdown.code(row.install) if row.install else ""
    return markdown.linked(row), purpose_of(row), markdown.prose(why, names), install


def _sections(
    advice: Advice, in_full: bool
) -> Iterator[tuple[str | None, list[Suggestion], list[Suggestion]]]:
    """Each application, with its rows to show in full and the others."""
    retired = {entry.library for entry in advice.retired}
    for module in dict.fromkeys(row.module for row in advice):
        rows = [row for row in advice if row.module == module]
        full = [row for row in rows if in_full or row.strong or row.place or retired & {*row.replaces}]
        yield module, full, [row for row in rows if row not in full]


def _briefly(
    advice: Advice, full: Sequence[Suggestion], brief: Sequence[Suggestion], quote: Callable[[str], str]
) -> str:
    verdict = "" if advice.retired else "Nothing stands out. "
    lead = "Less sure" if full else f"{verdict}Some projects like this one add"
    names = (
        quote(row.library) + _aside(row, quote, is_described=at + len(full) < FEWEST_DESCRIBED)
        for at, row in enumerate(brief)
    )
    return f"{lead}: {', '.join(names)}"


def _aside(row: Suggestion, quote: Callable[[str], str], *, is_described: bool) -> str:
    """A replacement always says so, or it would pass for a second library for the job."""
    if row.replaces:
        return f" (in place of {quote(row.replaces[0])})"
    return f" ({row.purpose})" if row.purpose and is_described else ""


def _folder(module: str) -> str:
    return "the top folder" if module == "." else module


def _heading(advice: Advice) -> str:
    title = advice.ecosystem or "libraries"
    if not advice.sources:
        return f"{title}: no model"
    total = len(advice.known) + len(advice.unknown)
    return f"{title}: {len(advice.known)} of {total} known, from {' and '.join(map(str, advice.sources))}"


def _remarks(advice: Advice, quote: Callable[[str], str], prose: Callable[[str], str] = str) -> Iterator[str]:
    yield from (f"Retired: {prose(entry.message)}" for entry in advice.retired)
    for name, meant in advice.did_you_mean.items():
        yield f"{quote(name)} is not known. Did you mean {quote(meant)}?"
    mentioned = {*advice.did_you_mean, *(entry.library for entry in advice.retired)}
    if advice.sources and (unknown := [name for name in advice.unknown if name not in mentioned]):
        more = f" and {len(unknown) - MOST_UNKNOWN} more" if len(unknown) > MOST_UNKNOWN else ""
        yield f"Not known: {', '.join(map(quote, unknown[:MOST_UNKNOWN]))}{more}."
    yield from (prose(explanation.message) for explanation in advice.explanations)


def _reason(row: Suggestion, advice: Advice) -> str:
    reason = row.reason
    for other in row.because[:1] if advice.ecosystem == "maven" else ():
        reason = reason.replace(other.library, other.library.rpartition(":")[2], 1)  # as its users know it
    return f"your model: {reason}" if row.source == "model" and len(advice.sources) > 1 else reason
