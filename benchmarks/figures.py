"""The main threshold explorer's figure by other means. This runs in the notebook's kernel."""

import io

import ipywidgets as w
import numpy as np
from IPython import get_ipython
from IPython.display import HTML, display
from PIL import Image

import fourfold as ff
from fourfold.explorers.engine.page import data_uri
from fourfold.explorers.lesson02 import ANTIBODY, LEVEL, LEVELS, threshold
from fourfold.plots.figures import DPI
from fourfold.style import CELL_COLOURS, HEALTHY, SICK

MAIN = threshold()
PANEL = MAIN.panels[0]
FIGURE = {"figsize": (PANEL.width / DPI, PANEL.height / DPI), "dpi": DPI}


def slider():
    return w.FloatSlider(6, min=0, max=12, step=0.1)


def numbers(settings):
    return "".join(table._repr_html_() for table in MAIN.tables(settings)) + MAIN.sentence(settings)


def live(picture, update):
    """A slider that changes a picture in place, and the same numbers as ours beside it."""
    control, words = slider(), w.HTML()

    def move(_):
        settings = MAIN.settings | {"threshold": control.value}
        update(settings)
        words.value = numbers(settings)

    control.observe(move, "value")
    move(None)
    return w.VBox([control, w.HBox([picture, words])])


def tiny():
    """The least that any widget could do: swap one pixel."""
    control, picture = slider(), w.HTML()

    def move(_):
        file = io.BytesIO()
        Image.new("L", (1, 1), round(control.value * 20)).save(file, "png")
        picture.value = f'<img src="{data_uri(file.getvalue(), "image/png")}">'

    control.observe(move, "value")
    move(None)
    return w.VBox([control, picture])


def interact():
    get_ipython().run_line_magic("matplotlib", "inline")
    import matplotlib.pyplot as plt

    def draw(threshold):
        settings = MAIN.settings | {"threshold": threshold}
        PANEL(settings, plt.subplots(**FIGURE, layout="constrained")[1])
        plt.show()
        display(HTML(numbers(settings)))

    return w.interactive(draw, threshold=slider())


def ipympl():
    get_ipython().run_line_magic("matplotlib", "widget")
    import matplotlib.pyplot as plt

    from fourfold.plots.base import marks

    with plt.ioff():
        figure, ax = plt.subplots(**FIGURE)

    def update(settings):
        for mark in marks(ax):
            mark.remove()
        PANEL(settings, ax)
        figure.canvas.draw_idle()

    return live(figure.canvas, update)


def plotly():
    import plotly.graph_objects as go

    shape, share = ANTIBODY.shape_between(*LEVELS), MAIN.settings["prevalence"]
    x, sick, healthy = shape.x, shape.sick * share, shape.healthy * (1 - share)
    cells = {"tn": healthy, "tp": sick, "fn": sick, "fp": healthy}
    figure = go.FigureWidget(
        [go.Scatter(fill="tozeroy", mode="none", fillcolor=CELL_COLOURS[cell]) for cell in cells]
        + [go.Scatter(x=x, y=y, line_color=colour) for y, colour in ((sick, SICK), (healthy, HEALTHY))]
        + [go.Scatter(mode="lines", line_color="black"), go.Scatter(mode="text")],
        layout={
            "width": PANEL.width, "height": PANEL.height, "showlegend": False,
            "margin": dict.fromkeys("lrtb", 40),
            "xaxis": {"title": LEVEL, "range": LEVELS}, "yaxis": {"title": "People", "range": [0, 0.36]},
        },
    )  # fmt: skip
    words = ["TN", "TP", "FN", "FP", "healthy", "sick", "← negative", "positive →"]

    def update(settings):
        cut = settings["threshold"]
        with figure.batch_update():
            for trace, (cell, y) in zip(figure.data, cells.items(), strict=False):
                side = (x >= cut) == cell.endswith("p")
                trace.x, trace.y = x[side], y[side]
            figure.data[-2].update(x=[cut, cut], y=[0, 0.36])
            at = [4.5, 7.5, cut - 0.5, cut + 0.5, 5, 7, cut - 1.5, cut + 1.5]
            figure.data[-1].update(x=at, y=[0.15, 0.06, 0.02, 0.02, 0.3, 0.14, 0.34, 0.34], text=words)

    return live(figure, update)


def million_rows():
    rng = np.random.default_rng(0)
    truth = rng.random(1_000_000) < 0.2
    return ff.explore(ff.Sample(truth, rng.normal(size=truth.size) + 1.5 * truth), prevalence=0.1)
