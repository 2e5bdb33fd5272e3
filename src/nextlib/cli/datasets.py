from pathlib import Path

import click

from nextlib.cli.options import FILE, format_option
from nextlib.cli.terminal import print_json, print_table


@click.command("datasets")
@click.argument("name", required=False)
@click.option("-o", "--output", type=FILE, metavar="USAGE", help="Write the named data set as a usage table.")
@format_option("table", "json")
def command(name: str | None, output: Path | None, output_format: str) -> None:
    """List the research data sets, or fetch one by NAME."""
    from nextlib.evaluation.datasets import DATASETS
    from nextlib.usage.tables import write_usage

    if (name or output) and name not in DATASETS:
        raise click.UsageError(f"name one of the data sets: {', '.join(DATASETS)}")
    if name:
        records = DATASETS[name].load()
        if output:
            write_usage(records, output)
    rows = [
        {"name": key, "cached": dataset.source.path.is_file(), "description": dataset.description}
        for key, dataset in DATASETS.items()
        if name in (None, key)
    ]
    if output_format == "json":
        print_json({"datasets": rows})
    else:
        cells = (
            [str(row["name"]), "yes" if row["cached"] else "no", str(row["description"])] for row in rows
        )
        print_table(["name", "cached", "what it is"], cells)
