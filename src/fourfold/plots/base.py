"""The frame of a plot, and the marks inside it.

These make the same artists as `ax.plot` and its kin, without the autoscaling that costs most of
their time. A plot that sets up its axes through `frame` alone keeps its background in an explorer.
"""

from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import FuncFormatter, NullLocator
from numpy.typing import ArrayLike

from ..style import FONT_SIZE, GREY, INK, number, percent
from .labels import Label

Limits = tuple[float, float]
# The text at each tick. None leaves the ticks to Matplotlib, and {} hides the axis line too.
Ticks = Mapping[float, str] | None

_frames: WeakKeyDictionary[Axes, tuple[object, ...]] = WeakKeyDictionary()


def percent_ticks(shares: Iterable[float] = (0, 0.25, 0.5, 0.75, 1)) -> dict[float, str]:
    """Ticks at these shares, written as percentages."""
    return {share: percent(share) for share in shares}


def frame(
    ax: Axes,
    *,
    xlim: Limits,
    ylim: Limits,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    xticks: Ticks = None,
    yticks: Ticks = None,
    xscale: str | float = "linear",
    yscale: str | float = "linear",
    grid: bool = False,
    equal: bool = False,
) -> None:
    """Set limits, labels and ticks. Asking again for the same frame costs nothing.

    A scale is "linear", "log", "logit", or a number: linear up to about there, and logarithmic beyond.
    """
    wanted = (xlim, ylim, xlabel, ylabel, title, xticks, yticks, xscale, yscale, grid, equal)
    if frame_of(ax) != wanted:
        sides = ("x", "bottom", xlim, xlabel, xticks, xscale), ("y", "left", ylim, ylabel, yticks, yscale)
        for name, spine, limits, text, ticks, scale in sides:
            axis, set_scale = (ax.xaxis, ax.set_xscale) if name == "x" else (ax.yaxis, ax.set_yscale)
            set_scale(scale) if isinstance(scale, str) else set_scale("asinh", linear_width=scale)
            # Mathtext stays out: it is slow, and it would typeset a dollar sign in a user's label.
            axis.set_label_text(text, fontsize=FONT_SIZE, color=INK, parse_math=False)
            axis.set_major_formatter(FuncFormatter(lambda value, _: number(round(value, 12), 7)))
            axis.set_minor_locator(NullLocator())
            if ticks is not None:
                axis.set_ticks(list(ticks), list(ticks.values()), parse_math=False)
            ax.spines[spine].set(visible=ticks != {}, color=GREY)
            ax.set(**{f"{name}lim": limits})
        ax.spines[["top", "right"]].set_visible(False)
        ax.tick_params(labelsize=FONT_SIZE - 1, color=GREY, labelcolor=INK, grid_color="#ECECEC")
        ax.set_title(title, fontsize=FONT_SIZE, fontweight="bold", color=INK, parse_math=False)
        ax.set(axisbelow=True, aspect="equal" if equal else "auto")
        ax.grid(grid)
        settle(ax)
    _frames[ax] = wanted


def marks(ax: Axes) -> list[Artist]:
    """What is drawn inside the frame, in the order in which Matplotlib draws it."""
    scenery = {*_scenery(ax), *ax.child_axes}
    return sorted((child for child in ax.get_children() if child not in scenery), key=Artist.get_zorder)


def _scenery(ax: Axes) -> list[Artist]:
    titles = [ax.title, ax._left_title, ax._right_title]  # type: ignore[attr-defined]
    return [ax.patch, ax.xaxis, ax.yaxis, ax.xaxis.label, ax.yaxis.label, *titles, *ax.spines.values()]


def settle(ax: Axes) -> None:
    """From here on, Matplotlib's stale flags tell whether anyone has touched the frame."""
    for part in _scenery(ax):
        part.stale = False


def frame_of(ax: Axes) -> tuple[object, ...] | None:
    """What `frame` was last asked for, unless something else has changed the axes since."""
    wanted = _frames.get(ax)
    if wanted is None or any(part.stale for part in _scenery(ax)) or ax.child_axes or not ax.axison:
        return None
    return wanted if (ax.get_aspect() != "auto") == wanted[-1] else None


def line(ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = INK, *, width: float = 2, **style: Any) -> None:
    """A line. `style` takes Matplotlib's keywords, such as `linestyle`."""
    ax.add_artist(Line2D(x, y, color=colour, linewidth=width, **style))


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = INK, *, size: float = 10, **style: Any) -> None:
    """One dot or many, with a white rim unless `style` says otherwise."""
    style = {"marker": "o", "markeredgecolor": "white", "zorder": 2.5, "clip_on": np.size(x) > 1, **style}
    line(ax, np.atleast_1d(x), np.atleast_1d(y), colour, linestyle="none", markersize=size, **style)


def area(ax: Axes, x: ArrayLike, top: ArrayLike, colour: str, *, bottom: ArrayLike = 0, **style: Any) -> None:
    """Fill from `bottom` to `top`."""
    x, top, bottom = np.broadcast_arrays(x, top, bottom)
    corners = np.column_stack([np.concatenate([x, x[::-1]]), np.concatenate([top, bottom[::-1]])])
    style.setdefault("linewidth", 0)
    ax.add_artist(Polygon(corners, facecolor=colour, **style))


def label(ax: Axes, x: float, y: float, text: str, colour: str = INK, **options: Any) -> None:
    """Text at a point. It stays inside the axes, and steps aside from labels that came before it.

    Options: `side` ("above", "below", "left", "right" or "on"), `size`, `bold`, and `fill`, the colour
    behind it (None for none).
    """
    ax.add_artist(Label(x, y, text, colour, **options))
