"""Make the shipped data files from scikit-learn's copies. See src/fourfold/data/CREDITS.md."""

import csv
from pathlib import Path

from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

DATA = Path(__file__).parents[1] / "src/fourfold/data"


def write(name: str, columns: dict[str, list[float]]) -> None:
    with (DATA / name).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])


cancer = load_breast_cancer()
measurements = zip(cancer.feature_names, cancer.data.T, strict=True)
write(
    "biopsies.csv",
    {"diagnosis": ["benign" if code else "malignant" for code in cancer.target]}
    | {name.replace(" ", "_"): values.tolist() for name, values in measurements},
)

digits = load_digits()
is_eight = (digits.target == 8).astype(int)
folds = StratifiedKFold(10, shuffle=True, random_state=0)
models = {"logistic": LogisticRegression(C=10, max_iter=5000), "naive_bayes": GaussianNB(var_smoothing=0.3)}
columns = {"is_eight": is_eight.tolist()}
for name, model in models.items():
    chances = cross_val_predict(model, digits.data / 16, is_eight, cv=folds, method="predict_proba")[:, 1]
    columns[name] = [float(f"{chance:.6g}") for chance in chances]
write("eights.csv", columns)
