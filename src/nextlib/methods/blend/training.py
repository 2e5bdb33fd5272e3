"""Training the ranker on projects that the signals have not seen, masked to every query size."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from nextlib.methods.blend.config import BlendConfig
from nextlib.methods.blend.evidence import Evidence, project_weights
from nextlib.methods.blend.lookup import values_at
from nextlib.methods.blend.mlp import Adam, Mlp, softmax_loss
from nextlib.methods.blend.panel import Panel
from nextlib.methods.blend.scorer import CHUNK, NO_CANDIDATE, BlendScorer, Ranker
from nextlib.methods.contract import Fit, Run, TooLittleData
from nextlib.methods.scores import NOTHING
from nextlib.usage.arrays import Bools, Floats, Ints, keep_entries, mask_rows, row_sizes
from nextlib.usage.progress import track
from nextlib.usage.table import Usage

FOLDS = 5
MOST_MASKS = 8
"""Of one project; more would teach the ranker that project rather than the signals."""
BATCH = 16
DECAY = 0.05

FitPanel = Callable[[Evidence, BlendConfig], Panel]


@dataclass(frozen=True)
class Lessons:
    """Masked queries' candidates, and the weight of each one that was hidden."""

    features: Floats
    absent: Bools
    targets: Floats


def fit_blend(usage: Usage, config: BlendConfig, run: Run, fit_panel: FitPanel = Panel.fit) -> Fit:
    rng = np.random.default_rng(run.seed)
    evidence = Evidence(usage, project_weights(usage, config), run.seed)
    if not len(evidence.most_used(1)):
        raise TooLittleData("too little data: no library is used by more than one project")
    parts = list(_lessons(evidence, config, fit_panel, rng))
    if not parts:
        raise TooLittleData("too little data: the projects have too few libraries in common to learn from")
    lessons = Lessons(
        *(
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("features", "absent", "targets")
        )
    )
    del parts
    ranker, losses = train_ranker(lessons, config, rng)
    del lessons
    return Fit(BlendScorer(fit_panel(evidence, config), ranker, config.candidates), {"ranker loss": losses})


def _held_out(evidence: Evidence, wanted: int, rng: np.random.Generator) -> list[Ints]:
    """Folds of whole families: as few as hold the wanted weight of projects."""
    family = evidence.usage.family
    if family.max() < 2 * FOLDS:  # too few families to hold any out
        family = np.arange(len(family))
    total = float(evidence.weights.sum())
    count = max(FOLDS, int(total / wanted))
    fold = rng.permutation(family.max() + 1)[family] % count
    return [
        np.flatnonzero(fold == number) for number in range(min(math.ceil(count * wanted / total / 2), count))
    ]


def _lessons(
    evidence: Evidence, config: BlendConfig, fit_panel: FitPanel, rng: np.random.Generator
) -> Iterator[Lessons]:
    folds = _held_out(evidence, config.queries, rng)
    masks = min(config.queries / sum(float(evidence.weights[rows].sum()) for rows in folds), MOST_MASKS)
    for rows in track(folds, "folds for the ranker", len(folds)):
        rest = evidence.take(np.setdiff1d(np.arange(len(evidence.weights)), rows))
        # As for a new project, libraries that the signals never saw are neither given nor asked for.
        projects = evidence.matrix[rows]
        projects = keep_entries(projects, rest.users[projects.indices] > 0)
        repeats = (masks * evidence.weights[rows] + rng.random(len(rows))).astype(int) * (
            row_sizes(projects) > 1
        )
        if not repeats.any() or not len(rest.most_used(1)):
            continue
        panel, projects = fit_panel(rest, config), projects[np.repeat(np.arange(len(rows)), repeats)]
        shown, hidden = mask_rows(projects, rng.integers(1, row_sizes(projects)), rng)
        for start in range(0, projects.shape[0], CHUNK):
            asked = hidden[start : start + CHUNK]
            candidates = panel.candidates(shown[start : start + CHUNK], config.candidates)
            absent = candidates.columns == NOTHING
            # Between recall's weight for a hit (one over the hidden) and precision's (one).
            targets = values_at(asked, candidates.columns) * ~absent / row_sizes(asked)[:, None] ** 0.75
            if (useful := targets.any(axis=1)).any():
                features = np.ascontiguousarray(candidates.features[useful])
                yield Lessons(features, absent[useful], targets[useful].astype(np.float32))


def train_ranker(
    lessons: Lessons, config: BlendConfig, rng: np.random.Generator
) -> tuple[Ranker, list[float]]:
    """Minimise the softmax loss over each query's candidates."""
    count, _, width = lessons.features.shape
    sample = rng.permutation(count)[:2000]
    typical = lessons.features[sample][~lessons.absent[sample]]
    network = Mlp.new((width, config.hidden, config.hidden // 2, 1), rng)
    ranker = Ranker(typical.mean(axis=0), typical.std(axis=0) + np.float32(0.05), network)
    steps = math.ceil(count / BATCH)
    optimiser = Adam(network, config.learning_rate, config.epochs * steps, DECAY)

    def step(batch: Ints) -> float:
        features = lessons.features[batch]
        layers = network.activations(ranker.inputs(features))
        logits = np.where(
            lessons.absent[batch], NO_CANDIDATE, features[..., 0] + layers[-1].reshape(len(batch), -1)
        )
        loss, gradient = softmax_loss(logits, lessons.targets[batch])
        optimiser.step(network.gradients(layers, gradient.reshape(-1, 1)))
        return loss

    epochs = track(range(config.epochs), "ranker epochs", config.epochs)
    return ranker, [
        float(np.mean([step(batch) for batch in np.array_split(rng.permutation(count), steps)]))
        for _ in epochs
    ]
