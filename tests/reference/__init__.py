"""Values that Fourfold did not compute: models by mpmath, data sets by pROC, epiR and scikit-learn."""

import json
from pathlib import Path

import pytest

MODELS = json.loads(Path(__file__).with_name("models.json").read_text())
DATASETS = json.loads(Path(__file__).with_name("datasets.json").read_text())
WORKED = DATASETS["worked_examples"]


def exactly(expected):
    """To a relative 1e-9. Below 1e-30, a probability need only be small."""
    return pytest.approx(expected, rel=1e-9, abs=1e-39)
