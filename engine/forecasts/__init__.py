"""What an order is likely to bring, worked out by the code that resolves it and from a view alone.

A feature gives the odds of its own orders under `@rolls_of.register`.
"""

from engine.forecasts.forecast import Forecast, forecast, is_rolled_for
from engine.forecasts.unused import unused
from engine.forecasts.what_if import when_asked_for

__all__ = ["Forecast", "forecast", "is_rolled_for", "unused", "when_asked_for"]
