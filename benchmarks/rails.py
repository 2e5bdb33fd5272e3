"""Regenerate the RAILS tables of docs/results.md. Finished folds are kept, so a stopped run goes on."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tables import HEADLINE, cells, open_split, parser, print_markdown

from nextlib.evaluation import compare

NO_PARTITIONS = {"mu_rare": 0, "mu_random": 1, "mu_sequential": 0}


@dataclass(frozen=True)
class Row:
    label: str
    splits: tuple[str, ...]
    method: str = "rails"
    settings: dict[str, object] = field(default_factory=dict)
    folds: tuple[int, ...] | None = None
    """Unless --all-folds is given."""


ROWS = (
    Row("defaults", ("ds1", "ds1-30")),
    Row("defaults", ("ds2", "ds2-30"), folds=(1, 2)),
    Row("same folds", ("ds2", "ds2-30"), "crossrec", folds=(1, 2)),
    Row("no agent", ("ds1",), "lightgcn"),
    Row("no partitions", ("ds1",), settings=NO_PARTITIONS),
    Row("BC loss", ("ds2-warm",)),
    Row("BPR", ("ds2-warm",), settings={"loss": "bpr"}),
    Row("BC loss", ("ds3",)),
    Row("BPR", ("ds3",), settings={"loss": "bpr"}),
    Row("defaults", ("ds1",), folds=(1, 2)),
    Row("paper preset", ("ds1",), settings={"preset": "paper"}, folds=(1, 2)),
)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--all-folds", action="store_true")
    args = options.parse_args()

    def measure() -> Iterator[list[object]]:
        for row in ROWS:
            splits = [open_split(name, args.splits) for name in row.splits]
            folds = None if args.all_folds else row.folds
            for result in compare(splits, [row.method], row.settings, folds=folds, jobs=args.jobs):
                label = f"{result.method}, {row.label}"
                yield [result.dataset, label, len(result.folds), *cells(result), f"{result.fit_seconds:.0f}"]

    print_markdown(["split", "method", "folds", *HEADLINE, "fit, s"], measure())


if __name__ == "__main__":
    main()
