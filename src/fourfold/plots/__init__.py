"""Functions that draw on the Matplotlib axes they are given, and compute no statistic."""

from .base import area, dots, frame, label, line, percent_ticks
from .curves import precision_recall, rates, roc
from .densities import densities
from .people import icon_array
from .trees import frequency_tree, two_rounds

__all__ = [
    "area",
    "densities",
    "dots",
    "frame",
    "frequency_tree",
    "icon_array",
    "label",
    "line",
    "percent_ticks",
    "precision_recall",
    "rates",
    "roc",
    "two_rounds",
]
