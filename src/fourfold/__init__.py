"""Fourfold: how yes/no tests go wrong, and how to judge them."""

import lazy_loader

# The public names are listed in __init__.pyi and load on first use, so that the command line
# and the Jupyter server do not pay for Matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
