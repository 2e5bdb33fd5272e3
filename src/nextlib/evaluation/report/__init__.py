"""An evaluation as one self-contained page. It needs the 'report' extra."""

import os
from collections.abc import Sequence
from pathlib import Path

from nextlib.evaluation.results import Result
from nextlib.usage.errors import NextlibError, require_extra
from nextlib.usage.files import write_atomically


def write_report(results: Sequence[Result], path: str | os.PathLike[str]) -> None:
    require_extra("matplotlib", "report", "a report")
    from nextlib.evaluation.report.page import render

    if not results:
        raise NextlibError(f"{path}: there are no results to report")
    write_atomically(Path(path), render(results).encode(errors="replace"))
