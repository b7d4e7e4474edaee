"""Messages go from the outbox to the platforms, with their pictures drawn on the way."""

from bot.delivery.dispatch import Dispatcher
from bot.delivery.pictures import PictureMaker

__all__ = ["Dispatcher", "PictureMaker"]
