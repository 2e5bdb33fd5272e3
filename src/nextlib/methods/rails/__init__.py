"""RAILS (Vuong, Bui, Nguyen and Di Ruscio, arXiv 2504.13772): graph embeddings, then offline Q-learning."""

from nextlib.methods.contract import Fit, Method, Run
from nextlib.methods.rails.config import RailsConfig
from nextlib.methods.rails.scorer import RailsScorer
from nextlib.usage.table import Usage


def learn(usage: Usage, config: RailsConfig, run: Run) -> Fit:
    from nextlib.methods.rails.training import fit_rails

    return fit_rails(usage, config, run)


METHOD = Method("rails", RailsConfig, RailsScorer, learn, needs_torch=True)
