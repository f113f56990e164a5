"""Text that keeps inside its axes, avoids other labels, and is quick to draw again."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ..style import FONT_SIZE

_SIDES = {"on": (0, 0), "above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
# In points, except the line height, which is in font sizes.
_GAP, _PADDING, _LINE = 5, 2, 1.2
_FAMILY = "DejaVu Sans"  # Matplotlib ships it
_VEIL = "#FFFFFFD0"


@lru_cache(32)
def _font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    path = findfont(FontProperties(family=[_FAMILY], weight="bold" if bold else "normal"))
    return ImageFont.truetype(str(path), pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(1024)
def _extent(text: str, size: float, bold: bool) -> tuple[float, float]:
    """Width and height in points, so that labels take the same places at every resolution."""
    lines = text.split("\n")
    width = max(map(_font(100, bold).getlength, lines)) * size / 100
    return width + 2 * _PADDING, len(lines) * size * _LINE + _PADDING


@lru_cache(256)
def _stamp(
    text: str, size: float, bold: bool, colour: str, fill: str | None, per_point: float
) -> NDArray[np.uint8]:
    """The label as pixels. Matplotlib would lay out every glyph again for each frame."""
    # Small type is drawn double and halved, which keeps the letter spacing of the sharp frame.
    factor = 2 if per_point < 2 else 1
    width, height = (factor * round(side * per_point) for side in _extent(text, size, bold))
    image = Image.new("RGBA", (width, height), fill or colour + "00")
    pixels, lines = size * per_point * factor, text.split("\n")
    for row, words in enumerate(lines):
        middle = width / 2, height / 2 + (row - (len(lines) - 1) / 2) * pixels * _LINE
        ImageDraw.Draw(image).text(middle, words, colour, _font(pixels, bold), anchor="mm")
    return np.array(image.reduce(factor))[::-1].copy()


class Label(Artist):
    zorder = 4

    def __init__(
        self,
        x: float,
        y: float,
        text: str,
        colour: str,
        *,
        side: str = "on",
        size: float = FONT_SIZE,
        bold: bool = False,
        fill: str | None = _VEIL,
    ) -> None:
        super().__init__()
        self.point, self.side, self.type = (x, y), _SIDES[side], (text, size, bold)
        self.colours = to_hex(colour), fill and to_hex(fill, keep_alpha=True)
        # Centre, width and height in points, once drawn.
        self.box: tuple[float, float, float, float] | None = None
        self.set_in_layout(False)

    def set_clip_path(self, path: Any, transform: Any = None) -> None:
        """A label keeps itself inside the axes, and deriving a clip from them is slow."""

    def _place(self, ax: Axes, per_point: float) -> tuple[float, float, float, float] | None:
        x, y = self.get_transform().transform(self.point) / per_point
        if not np.isfinite(x + y):
            return None
        width, height = _extent(*self.type)
        left, bottom, right, top = np.divide(ax.bbox.extents, per_point)
        x = min(max(x + self.side[0] * (width / 2 + _GAP), left + width / 2 + 1), right - width / 2)
        lowest, highest = bottom + height / 2 + 1, top - height / 2
        y = min(max(y + self.side[1] * (height / 2 + _GAP), lowest), highest)
        earlier = [other for other in ax.artists if isinstance(other, Label)]
        boxes = [other.box for other in earlier[: earlier.index(self)] if other.box]
        # Per label in the same column: its height, and how far from it this one must keep.
        near = [(v, (height + h) / 2) for u, v, w, h in boxes if abs(u - x) < (width + w) / 2 - _PADDING]
        places = [y, *(v + way * clearance for v, clearance in near for way in (1, -1))]
        free = [
            place
            for place in places
            if lowest <= place <= highest and all(abs(place - v) > clearance - 0.01 for v, clearance in near)
        ]
        return x, min(free, key=lambda place: round(abs(place - y), 3), default=y), width, height

    def draw(self, renderer: RendererBase) -> None:
        per_point = float(np.asarray(renderer.points_to_pixels(1)))
        self.box = self._place(self.axes, per_point) if isinstance(self.axes, Axes) else None
        if self.box is None or not self.get_visible():
            return
        x, y = self.box[0] * per_point, self.box[1] * per_point
        if isinstance(renderer, RendererAgg):
            stamp = _stamp(*self.type, *self.colours, per_point)
            renderer.draw_image(
                renderer.new_gc(), round(x - stamp.shape[1] / 2), round(y - stamp.shape[0] / 2), stamp
            )
            return
        # PDF and SVG get real text.
        (text, size, bold), (colour, fill) = self.type, self.colours
        Text(
            x, y, text, color=colour, size=size, weight="bold" if bold else "normal", family=_FAMILY,
            ha="center", va="center", parse_math=False, transform=IdentityTransform(), figure=self.figure,
            bbox={"facecolor": fill or "none", "linewidth": 0, "pad": _PADDING},
        ).draw(renderer)  # fmt: skip
