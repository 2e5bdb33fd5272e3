"""nextlib mcp"""

from contextlib import suppress
from pathlib import Path

import click

from nextlib.cli.options import FILE
from nextlib.usage.errors import require_extra


@click.command()
@click.option("--model", "model_path", type=FILE, metavar="FILE", help="Your own model, beside the starter.")
@click.option("--no-starter", is_flag=True, help="Use your model alone.")
def command(model_path: Path | None, no_starter: bool) -> None:
    """Offer recommend and alternatives to a coding agent, by MCP over stdio."""
    if no_starter and model_path is None:
        raise click.UsageError("--no-starter needs --model")
    require_extra("mcp", "mcp", "nextlib mcp")

    from nextlib.advice import Advisor
    from nextlib.mcp import create_server
    from nextlib.model import load

    server = create_server(Advisor(load(model_path) if model_path else None, use_starter=not no_starter))
    with suppress(KeyboardInterrupt):
        server.run("stdio")
