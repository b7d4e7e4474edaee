"""Words for the limits on airborne units (SS4 4.18.2)."""

from bot.text.registry import MARKS
from engine.options.ground.airborne_limits import JUMPED

MARKS[JUMPED] = "short of heavy equipment"
