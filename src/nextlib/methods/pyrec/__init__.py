"""PyRec (Li et al., TSE 2024), with the normalisations and pruning of Jamwal and Kumar (ENASE 2025)."""

from nextlib.methods.contract import Fit, Method, Run
from nextlib.methods.pyrec.config import PyrecConfig
from nextlib.methods.pyrec.scorer import PyrecScorer
from nextlib.usage.table import Usage


def learn(usage: Usage, config: PyrecConfig, run: Run) -> Fit:
    from nextlib.methods.pyrec.training import train

    return train(usage, config, run)


METHOD = Method("pyrec", PyrecConfig, PyrecScorer, learn, needs_torch=True)
