"""Matplotlib figures as SVG in which text stays text."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import rc_context
from matplotlib.figure import Figure


@contextmanager
def styled() -> Iterator[None]:
    """The look of every chart. It is also a decorator, and leaves the caller's own settings alone."""
    with (
        warnings.catch_warnings(),
        rc_context(
            {
                "text.parse_math": False,  # a name may hold dollar signs
                "text.usetex": False,
                "svg.fonttype": "none",
                "svg.hashsalt": "nextlib",
                "font.size": 9,
                "font.sans-serif": ["DejaVu Sans"],
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.grid": True,
                "grid.color": "#e6e6e6",
                "legend.frameon": False,
                "lines.markersize": 5,
            }
        ),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # the browser draws it, in its own font
        yield


@styled()
def to_svg(figure: Figure) -> str:
    """One <svg> element. Its groups lose their ids, which would repeat from chart to chart in a page."""
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    document = text.getvalue()
    return re.sub(r'<g id="\w[\w.]*"', "<g", document[document.index("<svg") :])
