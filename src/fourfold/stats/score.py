"""What a model of a score and a sample of scores share, so that one plot or explorer serves both."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from ..style import PATIENTS
from .binary import BinaryTest
from .confusion import Confusion
from .shapes import Shape
from .values import Array, Values, amounts, plain, same_length, shares


class Curve(Confusion):
    """One table per threshold, from "nobody is positive" to "everyone is".

    The ROC curve is `sensitivity` against `fpr`; the precision/recall curve is `ppv` against `sensitivity`.
    """

    thresholds: Array
    # A sample's curve moves in steps, and a model's glides.
    stepped = False


class CountedCurve(Curve):
    """A sample's own curve. Its column totals are fixed, so millions of tables need only their top rows."""

    stepped = True

    def __init__(self, thresholds: Array, tp: Array, fp: Array) -> None:
        self.thresholds, self.tp, self.fp = thresholds, tp, fp

    @cached_property
    def fn(self) -> Array:
        return self.tp[-1] - self.tp

    @cached_property
    def tn(self) -> Array:
        return self.fp[-1] - self.fp

    def _people_in(self, cells: tuple[str, ...]) -> Values:
        column = self.tp if cells == ("tp", "fn") else self.fp if cells == ("fp", "tn") else None
        return super()._people_in(cells) if column is None else np.broadcast_to(column[-1], column.shape)


class Score(ABC):
    """A measurement that becomes a yes/no test once it has a threshold."""

    name = "score"
    names = PATIENTS
    _stepped = False

    @property
    @abstractmethod
    def auc(self) -> float:
        """The area under the ROC curve: the chance that a sick person outscores a healthy one."""

    @property
    @abstractmethod
    def shape(self) -> Shape:
        """How the scores of each class are spread."""

    @abstractmethod
    def at(self, threshold: Values) -> BinaryTest:
        """The test that calls a score positive at or above the threshold."""

    @abstractmethod
    def curve(self, *, prevalence: float | None = None) -> Curve:
        """The table at every threshold."""

    @abstractmethod
    def average_precision(self, *, prevalence: Values = None) -> Values:
        """The mean PPV over the sick, each at their own score: the area under the PR curve."""

    @abstractmethod
    def _prevalence(self, given: Values) -> Values: ...

    @abstractmethod
    def _area_up_to(self, fpr: float) -> float: ...

    @abstractmethod
    def _area_above(self, sensitivity: float) -> float: ...

    @abstractmethod
    def _cheapest(self, miss_weight: float, false_alarm_weight: float) -> float:
        """The threshold with the least miss_weight x FNR + false_alarm_weight x FPR."""

    @abstractmethod
    def _reaching(self, rate: str, least: float) -> float: ...

    def confusion(self, threshold: Values, *, prevalence: Values = None, population: Values = 1) -> Confusion:
        """The table at a threshold."""
        return self.at(threshold).screen(prevalence=self._prevalence(prevalence), population=population)

    def outline(self, *, prevalence: float | None = None) -> Curve:
        """The curve at no more thresholds than a picture can show."""
        return self.curve(prevalence=prevalence)

    def _sweep(self, thresholds: Array, prevalence: Values) -> Curve:
        if np.ndim(prevalence):
            raise ValueError("A curve has one prevalence. Ask for one curve per prevalence.")
        tables = self.confusion(thresholds, prevalence=prevalence)
        curve = Curve._of(tables.tp, tables.fp, tables.fn, tables.tn)
        curve.thresholds, curve.stepped = thresholds, self._stepped
        return curve

    def partial_auc(
        self,
        *,
        max_fpr: float | None = None,
        min_sensitivity: float | None = None,
        standardised: bool = False,
    ) -> float:
        """The area under one end of the ROC curve: up to `max_fpr`, or from `min_sensitivity` up.

        `standardised` rescales it so that guessing gives 0.5 and perfection 1 (McClish).
        """
        if max_fpr is not None and min_sensitivity is None:
            width, area = shares("max_fpr", max_fpr), self._area_up_to(max_fpr)
        elif min_sensitivity is not None and max_fpr is None:
            width, area = 1 - shares("min_sensitivity", min_sensitivity), self._area_above(min_sensitivity)
        else:
            raise ValueError("Give exactly one of max_fpr and min_sensitivity.")
        if width == 0:
            raise ValueError("That part of the curve has no width, so it has no area.")
        guessing = width**2 / 2
        return (1 + (area - guessing) / (width - guessing)) / 2 if standardised else area

    def best_threshold(
        self,
        *,
        prevalence: Values = None,
        miss_cost: Values = 1,
        false_alarm_cost: Values = 1,
        by: str = "cost",
        sensitivity: Values = None,
        specificity: Values = None,
    ) -> Values:
        """The best single threshold: -inf calls everyone positive, and inf nobody.

        `by` is "cost", "youden", "f1" or "accuracy". Or require a `sensitivity` or a `specificity`,
        and get the threshold that meets it and does best on the other rate. Of equally good
        thresholds in a sample, the one with the fewest positives is returned. Where lower is positive,
        the two infinities change places.
        """
        if by not in ("cost", "youden", "f1", "accuracy"):
            raise ValueError(f'by must be "cost", "youden", "f1" or "accuracy", not {by!r}.')
        miss, alarm = amounts("miss_cost", miss_cost), amounts("false_alarm_cost", false_alarm_cost)
        rates = {"sensitivity": sensitivity, "specificity": specificity}
        required = [(rate, least) for rate, least in rates.items() if least is not None]
        if len(required) + (by != "cost") + bool(np.any(miss != 1) or np.any(alarm != 1)) > 1:
            raise ValueError("Give one aim only: costs, or by=, or a sensitivity, or a specificity.")
        if required:
            rate, least = required[0]
            return plain(np.vectorize(self._reaching, otypes=[float])(rate, shares(rate, least)))
        share = 0.5 if by == "youden" else self._prevalence(prevalence)
        if by == "f1":
            if np.any(np.equal(share, 0)):
                raise ValueError("At a prevalence of 0 nobody is sick, so no threshold has an F1 above 0.")
            return plain(np.vectorize(self._best_f1, otypes=[float])(share))
        same_length(prevalence=share, miss_cost=miss, false_alarm_cost=alarm)
        return plain(np.vectorize(self._cheapest, otypes=[float])(share * miss, (1 - share) * alarm))

    def _best_f1(self, prevalence: float) -> float:
        # F1 is a ratio, so its best value F is where the costs 2 - F and F choose a threshold
        # that gives F again. Each round can only raise it (Dinkelbach's method).
        f1 = prevalence
        while True:
            threshold = self._cheapest(prevalence * (2 - f1), (1 - prevalence) * f1)
            earlier, f1 = f1, self.confusion(threshold, prevalence=prevalence).f1
            if not f1 > earlier:
                return threshold
