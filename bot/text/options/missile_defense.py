"""Words for missile defense (SS4 4.1.2)."""

from collections.abc import Iterator

from bot.text.advanced.strikes import BALLISTIC_PERILS
from engine.core.view import View
from engine.options.air.missile_defense import OPTION


@BALLISTIC_PERILS.add
def sams(view: View, _: None) -> Iterator[str]:
    if OPTION.in_play(view):
        yield "SAMs may stop them"
