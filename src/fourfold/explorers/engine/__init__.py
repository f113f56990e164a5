"""The engine behind every explorer."""

from .controls import Menu, Slider
from .explorer import Explorer
from .panels import Panel

__all__ = ["Explorer", "Menu", "Panel", "Slider"]
