"""Words for special forces in combat and clearing (SS4 4.15)."""

from collections.abc import Iterator

from bot.text.advanced.status import MORE_RESOURCES
from bot.text.phrases import Line, chance, count, place
from bot.text.registry import BARE, asks, tells
from bot.text.series.ground import odds_lines
from engine.advanced.special_forces import SURVIVAL_ROLL
from engine.components import Components
from engine.core.dice import net
from engine.core.errors import listed
from engine.core.view import View
from engine.options.ground import special_forces
from engine.options.ground.special_forces import SOF_CLEARING, SOF_SHIFT, Attach, Attached, Attachment
from engine.series.ground.attack import battle
from engine.series.ground.column import work_out

_JOINING = {
    "attack": "join the attack on",
    "defense": "join the defense of",
    "stay": "stay on to help clear",
    "clearing": "help to clear",
}
BARE[Attach] = "Send special forces"


@tells(Attached)
def attached(components: Components, event: Attached) -> Iterator[str]:
    it = event.detachment
    yield f"{it.nation} special forces {_JOINING[it.duty]} {place(components, it.place)} (SS4 4.15)."


_DUTIES = {
    "attack": "add special forces to the attack on",
    "defense": "add special forces to the defense of",
    "stay": "leave the special forces to help clear",
    "clearing": "send special forces to help clear",
}


@asks(
    Attachment,
    lambda view, decision: f"{_DUTIES[decision.duty]} {view.name(decision.target)}?",
    done="No special forces",
)
def attachment(view: View, decision: Attachment) -> Iterator[Line]:
    if decision.duty in ("attack", "defense"):
        yield f"As it stands: {next(iter(odds_lines(work_out(view, battle(view)))))}"
        yield f"A marker shifts it {count(view.const(SOF_SHIFT), 'column')} your way (SS4 4.15.2)."
    else:
        yield f"A marker adds {view.const(SOF_CLEARING)} to the clearing roll (SS4 4.15.3)."
    nations = special_forces.at_hand(view, decision)
    risks = {nation: net(special_forces.risks(view, decision.side, nation)) for nation in nations}
    lives = (f"{nation} {chance(view.const(SURVIVAL_ROLL) - risk)}" for nation, risk in risks.items())
    yield f"It rolls for survival once, afterwards, and is then used: {listed(lives, 'and')}."


@MORE_RESOURCES.add
def used_and_returning(view: View, _: None) -> Iterator[Line]:
    detachments = view.get(special_forces.Detachments)
    if detachments.used:
        yield f"Special forces used in combat or clearing: {', '.join(detachments.used)}."
    for turn, nations in detachments.returning.items():
        yield f"Special forces that return with turn {turn}'s reinforcements: {', '.join(nations)}."
