"""Live figures: one engine, and one module per lesson that composes plots and controls."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, [f"lesson{number:02}" for number in range(9)])
