"""A yes/no test, and the ways to repeat or combine it."""

from typing import Self

import numpy as np
from scipy.special import ndtr

from ..style import percent
from .confusion import Confusion
from .latent import both_pass, enough_pass, z_of
from .values import Array, Values, amounts, plain, ratio, same_length, shares, whole, within

MOST_VOTES = 10_001


class BinaryTest:
    """A test as its four rates. Give `sensitivity` or `fnr`, and `specificity` or `fpr`.

    All four are kept, because 1 - x loses a rate that is tiny.

    >>> test = BinaryTest(sensitivity=0.997, specificity=0.992)
    >>> test.screen(prevalence=0.10, population=100_000)
    Test      sick      healthy
    positive  TP 9,970  FP 720
    negative  FN 30     TN 89,280
    """

    sensitivity: Values
    fnr: Values
    specificity: Values
    fpr: Values
    # How many tests one sick and one healthy person take on average, and whether those are correlated.
    _tests: tuple[Values, Values] = (1, 1)
    _correlated = False

    def __init__(
        self,
        *,
        sensitivity: Values = None,
        specificity: Values = None,
        fnr: Values = None,
        fpr: Values = None,
    ) -> None:
        sensitivity, fnr = _with_complement(sensitivity=sensitivity, fnr=fnr)
        specificity, fpr = _with_complement(specificity=specificity, fpr=fpr)
        same_length(sensitivity=sensitivity, specificity=specificity)
        self._keep(sensitivity, fnr, fpr, specificity)

    def _keep(self, *rates: Values) -> Self:
        self.sensitivity, self.fnr, self.fpr, self.specificity = map(plain, np.broadcast_arrays(*rates))
        return self

    @classmethod
    def _of(cls, sensitivity: Values, fnr: Values, fpr: Values, specificity: Values) -> Self:
        return cls.__new__(cls)._keep(sensitivity, fnr, fpr, specificity)

    def _latent(self) -> tuple[Array, Array]:
        """The z of a positive result, for the sick and for the healthy."""
        return z_of(self.sensitivity, self.fnr), z_of(self.fpr, self.specificity)

    @property
    def lr_positive(self) -> Values:
        """What a positive result multiplies the odds by."""
        return self.screen(prevalence=0.5).lr_positive

    @property
    def lr_negative(self) -> Values:
        """What a negative result multiplies the odds by."""
        return self.screen(prevalence=0.5).lr_negative

    def screen(self, *, prevalence: Values, population: Values = 1) -> Confusion:
        """The expected table, never rounded. Without a population its cells are shares."""
        prevalence, population = shares("prevalence", prevalence), amounts("population", population)
        same_length(test=self.fpr, prevalence=prevalence, population=population)
        sick, healthy = population * prevalence, population * (1 - prevalence)
        return Confusion._of(
            sick * self.sensitivity, healthy * self.fpr, sick * self.fnr, healthy * self.specificity
        )

    def tests_used(self, *, prevalence: Values, population: Values = 1) -> Values:
        """How many single tests it takes to get everyone's result."""
        table = self.screen(prevalence=prevalence, population=population)
        return (table.tp + table.fn) * self._tests[0] + (table.fp + table.tn) * self._tests[1]

    def flipped(self) -> "BinaryTest":
        """The test that always says the opposite."""
        opposite = BinaryTest._of(self.fnr, self.sensitivity, self.specificity, self.fpr)
        opposite._tests, opposite._correlated = self._tests, self._correlated
        return opposite

    def retest_positives(self, *, correlation: Values = 0) -> "TwoRounds":
        """Test the positives again: positive means positive twice."""
        return both(self, self._repeatable(correlation), correlation=correlation)

    def retest_negatives(self, *, correlation: Values = 0) -> "TwoRounds":
        """Test the negatives again: negative means negative twice."""
        return either(self, self._repeatable(correlation), correlation=correlation)

    def vote(self, *, at_least: Values, of: Values, correlation: Values = 0) -> "BinaryTest":
        """Test everyone `of` times: positive means `at_least` that many positive results.

        `correlation` is that of the readings behind the results, among the sick and among the
        healthy alike. The yes/no results themselves are less correlated.
        """
        k, n = whole("at_least", at_least, 1), within("of", whole("of", of, 1), 1, MOST_VOTES)
        rho = within("The correlation of a vote", correlation, 0, 1)
        same_length(test=self.fpr, at_least=k, of=n, correlation=rho)
        if np.any(k > n):
            raise ValueError("at_least cannot exceed of: there are not that many votes.")
        rates = [
            rate
            for z in self._repeatable(rho)._latent()
            for rate in (enough_pass(z, k, n, rho), enough_pass(-z, n - k + 1, n, rho))
        ]
        voted = BinaryTest._of(*rates)
        voted._tests, voted._correlated = (n * self._tests[0], n * self._tests[1]), bool(np.any(rho))
        return voted

    def endless_majority(self, *, correlation: Values) -> "BinaryTest":
        """What a majority vote tends to as the voters grow without end: its error floor."""
        root = np.sqrt(within("The correlation of a vote", correlation, 0, 1))
        sick, healthy = (np.where(z == 0, 0, ratio(z, root)) for z in self._repeatable(root)._latent())
        return BinaryTest._of(ndtr(sick), ndtr(-sick), ndtr(healthy), ndtr(-healthy))

    def _repeatable(self, correlation: Values) -> Self:
        if self._correlated or (np.any(correlation) and np.any(np.greater(self._tests[0], 1))):
            raise ValueError(
                "Correlated retests do not chain, because every reading shares the same person. "
                "Start from the single test and vote, as in test.vote(at_least=3, of=3, correlation=0.5)."
            )
        return self

    def __repr__(self) -> str:
        if np.ndim(self.fpr):
            return f"{np.size(self.fpr):,} tests"
        sensitivity, specificity = percent(self.sensitivity, self.fnr), percent(self.specificity, self.fpr)
        return f"A test with sensitivity {sensitivity} and specificity {specificity}"


def _with_complement(**pair: Values) -> tuple[Values, Values]:
    given = [name for name, rate in pair.items() if rate is not None]
    if len(given) != 1:
        raise ValueError(f"Give exactly one of {' and '.join(pair)}.")
    rate = shares(given[0], pair[given[0]])
    # The complement of a typed 0.997 is 0.003, not 0.0030000000000000027.
    rest = np.where(np.round(rate, 12) == rate, np.round(1 - rate, 12), 1 - rate)
    return (rate, rest) if given[0] == next(iter(pair)) else (rest, rate)


class TwoRounds(BinaryTest):
    """A first test for everyone, and a second that has the last word on its positives or negatives."""

    def __init__(self, first: BinaryTest, second: BinaryTest, correlation: Values, *, of_positives: bool):
        if not (isinstance(first, BinaryTest) and isinstance(second, BinaryTest)):
            raise ValueError("This combines two yes/no tests: an ff.BinaryTest, or marker.at(threshold).")
        rho = within("correlation", correlation, -1, 1)
        same_length(first=first.fpr, second=second.fpr, correlation=rho)
        self.first, self.of_positives = first, of_positives
        goes_on = first if of_positives else first.flipped()
        # The chance of reaching the second round and being positive there, or negative: sick, then healthy.
        self._second = tp, fn, fp, tn = [
            both_pass(reach, side * z, side * (rho if of_positives else -rho))
            for reach, z in zip(goes_on._latent(), second._latent(), strict=True)
            for side in (1, -1)
        ]
        if of_positives:
            rates = tp, fn + first.fnr, fp, tn + first.specificity
        else:
            rates = tp + first.sensitivity, fn, fp + first.fpr, tn
        self._keep(*(np.minimum(rate, 1) for rate in rates))
        self._tests = (
            first._tests[0] + goes_on.sensitivity * second._tests[0],
            first._tests[1] + goes_on.fpr * second._tests[1],
        )
        self._correlated = bool(np.any(rho)) or first._correlated or second._correlated

    def rounds(self, *, prevalence: Values, population: Values = 1) -> tuple[Confusion, Confusion]:
        """The first round's table of everyone, and the second's of those who were tested again."""
        first, second = (
            test.screen(prevalence=prevalence, population=population)
            for test in (self.first, BinaryTest._of(*self._second))
        )
        return first, second


def both(first: BinaryTest, second: BinaryTest, *, correlation: Values = 0) -> TwoRounds:
    """Two tests in series (AND): positive only if both are.

    >>> both(BinaryTest(sensitivity=0.9, specificity=0.8), BinaryTest(sensitivity=0.8, specificity=0.9))
    A test with sensitivity 72% and specificity 98%
    """
    return TwoRounds(first, second, correlation, of_positives=True)


def either(first: BinaryTest, second: BinaryTest, *, correlation: Values = 0) -> TwoRounds:
    """Two tests in parallel (OR): positive if either is. Only the negatives need the second test."""
    return TwoRounds(first, second, correlation, of_positives=False)
