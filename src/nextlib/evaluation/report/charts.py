"""The report's charts."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from nextlib.evaluation.report.breakdowns import CATALOGUE_SHARES, Band, exposure, need
from nextlib.evaluation.report.svg import styled
from nextlib.evaluation.results import Result

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31")
"""Mostly Okabe and Ito's, which colour-blind readers can tell apart."""
MARKERS = "osD^vP*X<>h"
LONGEST_LABEL = 28
PANELS_ACROSS = 3


def _look(number: int) -> dict[str, Any]:
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def _plot(x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(6, 4), layout="constrained")
    return figure, figure.add_subplot(xlabel=x_label, ylabel=y_label)


def _with_legend(figure: Figure, lines: Sequence[Line2D], names: Sequence[str]) -> Figure:
    labels = [name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…" for name in names]
    columns = max(int(figure.get_figwidth() * 11) // (max(map(len, labels)) + 6), 1)
    figure.set_figheight(figure.get_figheight() + 0.2 * math.ceil(len(labels) / columns))
    figure.legend(lines, labels, loc="outside lower center", ncols=columns)
    return figure


@styled()
def novelty_chart(methods: Sequence[Sequence[Result]]) -> Figure:
    """A line for each method, through its results at each novelty."""
    figure, axes = _plot("Novelty of the hits (epc, %)", "recall_seen, %")
    lines = []
    for number, results in enumerate(methods):
        points = [(result.figures["epc"], result.figures["recall_seen"]) for result in results]
        lines += axes.plot(*zip(*points, strict=True), **_look(number))
        if len(results) > 1:
            axes.annotate(f"{results[-1].novelty:g}", points[-1], (5, 3), textcoords="offset points", size=8)
    axes.margins(0.08)
    return _with_legend(figure, lines, [results[0].method for results in methods])


@styled()
def bands_chart(results: Sequence[Result], breakdown: Callable[[Result], list[Band]], x_label: str) -> Figure:
    figure, axes = _plot(x_label, "Recall, %")
    lines = []
    for number, bands in enumerate(map(breakdown, results)):
        lines += axes.plot([band.recall for band in bands], clip_on=False, **_look(number))
        axes.set_xticks(range(len(bands)), [f"{band.label}\n({band.cases:,})" for band in bands], size=8)
    axes.set_ylim(bottom=0)
    return _with_legend(figure, lines, [result.method for result in results])


@styled()
def exposure_chart(results: Sequence[Result]) -> Figure:
    figure, axes = _plot("The most used share of the catalogue", "Share of the recommendations, %")
    shown = 1 / max(len(judged.fold.users) for judged in results[0].folds) <= CATALOGUE_SHARES
    shares, lines = 100 * CATALOGUE_SHARES[shown], []
    for number, result in enumerate(results):
        lines += axes.plot(shares, exposure(result)[shown], markevery=(number % 10, 10), **_look(number))
    lines += axes.plot(shares, need(results[0])[shown], color="grey", linestyle="--")
    axes.set(xscale="log", ylim=(0, 103))
    axes.xaxis.set_major_formatter("{x:g}%")
    axes.minorticks_off()
    return _with_legend(figure, lines, [*(result.method for result in results), "hidden libraries"])


@styled()
def curves_chart(runs: Mapping[str, Mapping[str, Sequence[float]]]) -> Figure:
    """A panel for each named curve, with a line for each run."""
    names = list(dict.fromkeys(name for curves in runs.values() for name in curves))
    rows = math.ceil(len(names) / PANELS_ACROSS)
    figure, lines = Figure(figsize=(11, 2.7 * rows), layout="constrained"), {}
    for place, name in enumerate(names, start=1):
        axes = figure.add_subplot(rows, PANELS_ACROSS, place, title=name, xlabel="Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        for number, (label, curves) in enumerate(runs.items()):
            values = curves.get(name, ())
            look: dict[str, Any] = _look(number) | ({"marker": ""} if len(values) > 1 else {})
            (lines[label],) = axes.plot(range(1, len(values) + 1), values, linewidth=1.2, **look)
    return _with_legend(figure, list(lines.values()), list(lines)) if len(lines) > 1 else figure
