"""What follows from the price of each error."""

import numpy as np

from .marker import Marker
from .sample import Sample
from .values import Values, amounts, plain, ratio, shares


def equal_cost_slope(*, prevalence: Values, miss_cost: Values, false_alarm_cost: Values = 1) -> Values:
    """The sensitivity that must be gained to pay for each unit of FPR.

    >>> equal_cost_slope(prevalence=0.2, miss_cost=2)
    2.0
    """
    share = shares("prevalence", prevalence)
    alarms = (1 - share) * amounts("false_alarm_cost", false_alarm_cost)
    return ratio(alarms, share * amounts("miss_cost", miss_cost))


def implied_miss_cost(marker: Marker, threshold: Values, *, prevalence: Values) -> Values:
    """The price of a miss, in false alarms, at which someone at the threshold could go either way."""
    share = shares("prevalence", prevalence)
    return ratio((1 - share) * marker.healthy.pdf(threshold), share * marker.sick.pdf(threshold))


def net_benefit(score: Marker | Sample, risks: Values, *, prevalence: float) -> Values:
    """The net benefit of acting on everyone whose risk reaches each of `risks`.

    A sample's scores are the predicted risks. A marker's risks follow from its distributions.
    """
    if isinstance(score, Sample):
        if not np.isclose(prevalence, score.prevalence):
            raise ValueError(
                f"The risks in {score.name} belong to its own prevalence, {score.prevalence:.3g}, and "
                f"not to {prevalence:.3g}. Compare models on the same people, and give no prevalence."
            )
        return score.net_benefit(risks)

    def at(risk: float) -> float:
        rule = score.best_rule(prevalence=prevalence, miss_cost=1 - risk, false_alarm_cost=risk)
        return rule.test.screen(prevalence=prevalence).net_benefit(risk)

    return plain(np.vectorize(at, otypes=[float])(shares("risks", risks)))
