"""Areas, curves and the bootstrap from raw arrays, against scikit-learn."""

import statistics
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn import metrics

import fourfold as ff

from . import Row, at_least


def seconds(*rivals: Callable[[], object]) -> list[float]:
    """The median time of each, over five rounds in which they take turns."""
    calls = [max(1, int(0.05 / timeit.timeit(rival, number=1))) for rival in rivals]
    rounds = [[timeit.timeit(f, number=n) / n for f, n in zip(rivals, calls, strict=True)] for _ in range(5)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def study(rows: int, *, ties: bool = False):
    rng = np.random.default_rng(rows)
    truth = (rng.random(rows) < 0.3).astype(int)
    scores = rng.normal(size=rows) + 1.2 * truth
    return truth, scores.round(2) if ties else scores


def _curve(x, y, truth, scores):
    curve = ff.Sample(truth, scores).curve()
    return getattr(curve, x), getattr(curve, y), curve.thresholds


CONTESTS = {
    "AUC": (lambda *data: ff.Sample(*data).auc, metrics.roc_auc_score, 10),
    "Average precision": (
        lambda *data: ff.Sample(*data).average_precision(),
        metrics.average_precision_score,
        10,
    ),
    "ROC curve": (partial(_curve, "fpr", "sensitivity"), metrics.roc_curve, 3),
    "PR curve": (partial(_curve, "sensitivity", "ppv"), metrics.precision_recall_curve, 3),
}


def _their_bootstrap(truth, scores):
    rng, classes = np.random.default_rng(0), (np.flatnonzero(truth), np.flatnonzero(truth == 0))
    for _ in range(2000):
        rows = np.concatenate([rng.choice(side, side.size) for side in classes])
        metrics.roc_auc_score(truth[rows], scores[rows])


def measure() -> Iterator[Row]:
    for name, (*rivals, target) in CONTESTS.items():
        for rows in (1000, 100_000, 5_000_000):
            speeds, memories = [], []
            for ties in (False, True):
                ours, theirs = (
                    partial(rival, *data) for data in [study(rows, ties=ties)] for rival in rivals
                )
                our_time, their_time = seconds(ours, theirs)
                speeds.append(their_time / our_time)
                memories.append(peak_bytes(ours) / peak_bytes(theirs))
            result = f"{speeds[0]:.1f}× faster, {speeds[1]:.1f}× with ties; {max(memories):.0%} of the memory"
            yield f"{name}, {rows:,} rows", result, at_least(min(speeds) * (max(memories) <= 1), target)
    for rows in (1000, 20_000):
        data = study(rows)
        (ours,) = seconds(lambda data=data: ff.Sample(*data).bootstrap())
        ratio = timeit.timeit(partial(_their_bootstrap, *data), number=1) / ours
        yield (
            f"2,000 bootstrap AUCs, {rows:,} rows",
            f"{ours:.2f} s, {ratio:.0f}× faster",
            at_least(ratio, 20),
        )
