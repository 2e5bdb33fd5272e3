"""nextlib alternatives"""

from pathlib import Path

import click

from nextlib.cli.options import FILE, format_option
from nextlib.cli.terminal import print_json
from nextlib.usage.names import ECOSYSTEMS


@click.command()
@click.argument("library")
@click.option("--ecosystem", type=click.Choice(ECOSYSTEMS), help="Needed only where the name is ambiguous.")
@click.option("--model", "model_path", type=FILE, metavar="FILE", help="Your own model, beside the starter.")
@click.option("--no-starter", is_flag=True, help="Use your model alone.")
@click.option("-k", type=click.IntRange(min=1), default=10, metavar="N", help="The most rows. Default: 10.")
@format_option("table", "json")
def command(
    library: str, ecosystem: str | None, model_path: Path | None, no_starter: bool, k: int, output_format: str
) -> None:
    """List libraries that do the same job as LIBRARY."""
    if no_starter and model_path is None:
        raise click.UsageError("--no-starter needs --model")

    from nextlib.advice import Advisor
    from nextlib.cli.advice_text import print_alternatives
    from nextlib.model import load

    advisor = Advisor(load(model_path) if model_path else None, use_starter=not no_starter)
    answer = advisor.alternatives(library, ecosystem, k)
    if output_format == "json":
        print_json(answer.to_json())
    else:
        print_alternatives(answer)
