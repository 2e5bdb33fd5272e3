import pytest

from nextlib import NextlibError
from nextlib.methods import get_method
from nextlib.methods.settings import configure


def test_text_becomes_each_setting_s_type_and_wins_over_the_preset():
    config = configure(
        get_method("rails"), {"gamma": "0.25", "preset": "paper", "popularity": "Yes", "layers": 3}
    )
    assert (config.gamma, config.popularity, config.layers) == (0.25, True, 3)
    assert (config.learning_rate, config.negatives, config.alpha, config.agent_epochs) == (1e-4, 128, 5.5, 20)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"gama": 1}, "did you mean 'gamma'"),
        ({"gamma": 2}, "gamma must be a number of at least 0 and at most 1"),
        ({"alpha": "nan"}, "alpha must be a number"),
        ({"epochs": "2.5"}, "epochs must be a whole number"),
        ({"learning_rate": 0}, "above 0"),
        ({"loss": "hinge"}, "one of bc, bpr"),
        ({"popularity": "maybe"}, "true or false"),
        ({"preset": "best"}, "preset must be one of paper"),
        ({"mu_rare": 0.9}, "must add up to 1"),
    ],
)
def test_a_wrong_setting_is_named(given, message):
    with pytest.raises(NextlibError, match=message):
        configure(get_method("rails"), given)
