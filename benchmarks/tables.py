"""What the benchmark scripts share: where the splits come from, and Markdown tables."""

import argparse
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from nextlib.evaluation import Result, open_splits
from nextlib.evaluation.splits import Split, deal_folds, hide

HEADLINE = ("precision", "recall_all", "recall_seen", "tail_recall", "epc", "coverage")


def parser(description: str | None) -> argparse.ArgumentParser:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--splits", type=Path, help="a folder of NAME.csv.gz, in place of the named data sets"
    )
    parser.add_argument("--jobs", type=int, default=1)
    return parser


def open_split(name: str, folder: Path | None) -> Split:
    if folder is None or not (folder / f"{name}.csv.gz").exists():
        return open_splits(name)[0]
    facts = folder / "pylib-facts.csv.gz" if name.startswith("pylib") else None
    return open_splits(folder / f"{name}.csv.gz", facts=facts)[0]


def validation_split(split: Split, hidden_share: float) -> Split:
    """A split of the same kind, made from the first fold's training rows alone: for choosing settings."""
    training = split.folds([1])[0].training
    records = deal_folds(training, 5, seed=1) if split.protocol == "cold" else training
    return replace(split, name=f"{split.name} validation", records=hide(records, hidden_share, seed=1))


def cells(result: Result, metrics: Sequence[str] = HEADLINE) -> list[str]:
    figures = result.figures
    return [f"{figures[metric]:.2f}" for metric in metrics]


def print_markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Rows are printed as they come, so that a long run shows what it has."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
