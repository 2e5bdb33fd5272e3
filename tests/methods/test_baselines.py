import math

import numpy as np
import pytest
from scipy import sparse

import nextlib
from nextlib.methods.contract import Run
from nextlib.methods.ease import EaseConfig, learn
from nextlib.usage.table import Usage


@pytest.mark.parametrize("shape", [(700, 600), (600, 700)], ids=["direct", "woodbury"])
def test_ease_equals_the_textbook_formula(shape):
    dense = (np.random.default_rng(0).random(shape) < 0.05).astype(np.float32)
    usage = Usage(sparse.csr_array(dense), [], [], np.empty(0), np.empty(0))
    inverse = np.linalg.inv(dense.T @ dense + 7 * np.eye(shape[1]))
    expected = dense[:5] @ (np.eye(shape[1]) - inverse / inverse.diagonal())
    scores = learn(usage, EaseConfig(l2=7), Run()).scorer.score(usage.matrix[:5]).values
    np.testing.assert_allclose(scores[dense[:5] == 0], expected[dense[:5] == 0], atol=1e-4)


def test_crossrec_lets_the_nearest_projects_vote_by_idf_cosine():
    rows = [("p", "a"), ("p", "b"), ("q", "a"), ("q", "c"), ("q", "d"), ("r", "e"), ("s", "f")]
    # IDF is log 2 for a and log 4 for the rest, so the cosines with {a} are 1/√5 and 1/3.
    two = nextlib.train(rows, "crossrec").recommend(["a"], k=2)
    assert [row.score for row in two] == pytest.approx([1 / math.sqrt(5), 1 / 3])
    one = nextlib.train(rows, "crossrec", {"neighbours": 1}).recommend(["a"], k=2)
    assert [(row.library, row.score > 0) for row in one] == [("b", True), ("c", False)]
