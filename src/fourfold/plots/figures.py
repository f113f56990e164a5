"""A figure that shows itself in a notebook, without pyplot."""

import io
from base64 import b64encode
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

# Sizes are given in the pixels of a web page. Pictures have twice as many, to be sharp on any screen.
DPI = 96
SHARP = 2


class DescribedFigure(Figure):
    """A figure with alt text."""

    def __init__(self, alt: str, width: float, height: float) -> None:
        super().__init__(
            figsize=(width / DPI, height / DPI), dpi=DPI, layout="constrained", facecolor="white"
        )
        self.alt = alt

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        raw, png = io.BytesIO(), io.BytesIO()
        self.savefig(raw, format="tiff", dpi=DPI * SHARP, facecolor="white")
        # A palette makes the notebook a third of the size.
        image = Image.open(raw).convert("RGB")
        image.quantize(256, Image.Quantize.FASTOCTREE).save(png, "png")
        data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": self.alt}
        return data, {"image/png": {"width": image.width // SHARP, "alt": self.alt}}


def figure(
    alt: str, *, rows: int = 1, columns: int = 1, width: int = 440, height: int = 340
) -> tuple[Figure, Any]:
    """A figure and its axes. `alt` says in words what it shows; the sizes are those of one panel.

    End a cell with the figure to show it, or call its `savefig`.
    """
    fig = DescribedFigure(alt, width * columns, height * rows)
    return fig, fig.subplots(rows, columns)
