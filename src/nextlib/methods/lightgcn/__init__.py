"""LightGCN (He et al., SIGIR 2020) with BC loss or BPR: RAILS's first two stages, without the agent."""

from nextlib.methods.contract import Fit, Method, Run
from nextlib.methods.lightgcn.config import LightGcnConfig
from nextlib.methods.lightgcn.embeddings import EmbeddingScorer
from nextlib.usage.table import Usage


def learn(usage: Usage, config: LightGcnConfig, run: Run) -> Fit:
    from nextlib.methods.lightgcn.training import fit_lightgcn

    return fit_lightgcn(usage, config, run)


METHOD = Method("lightgcn", LightGcnConfig, EmbeddingScorer, learn, needs_torch=True)
