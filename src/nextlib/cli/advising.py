"""What the commands that give advice share: the choice of models."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from nextlib.cli.options import FILE, Command

if TYPE_CHECKING:
    from nextlib.advice import Advisor

rows_option = click.option(
    "-k", type=click.IntRange(min=1), default=10, metavar="N", help="The most rows. Default: 10."
)


def model_options(command: Command) -> Command:
    command = click.option("--no-starter", is_flag=True, help="Use your model alone.")(command)
    about = "Your own model, beside the starter."
    return click.option("--model", "model_path", type=FILE, metavar="FILE", help=about)(command)


def open_advisor(model_path: Path | None, no_starter: bool) -> "Advisor":
    if no_starter and model_path is None:
        raise click.UsageError("--no-starter needs --model")

    from nextlib.advice import Advisor
    from nextlib.model import load

    return Advisor(load(model_path) if model_path else None, use_starter=not no_starter)
