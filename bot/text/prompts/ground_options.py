"""Questions of the options on land and sea (SS4 4), and what they add to the usual ones."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.narration.battles import odds_lines
from bot.text.phrases import Line, chance, count
from bot.text.prompts.offers import example, first_words
from bot.text.prompts.questions import asks
from engine.advanced.special_forces import markers
from engine.core.dice import FACES, net
from engine.core.errors import listed
from engine.core.view import View
from engine.options.ground import command_checks, drone_boats, special_forces
from engine.options.ground.command_checks import Confusion
from engine.options.ground.drone_boats import DroneBoats, Usv
from engine.options.ground.special_forces import Attach, Attachment
from engine.series.ground.attack import battle
from engine.series.ground.column import work_out

_DUTIES = {
    "attack": "add special forces to the attack on",
    "defense": "add special forces to the defense of",
    "stay": "leave the special forces to help clear",
    "clearing": "send special forces to help clear",
}


@asks(Confusion, lambda view, decision: f"take a column at {view.name(decision.target)}, or roll for a SNAFU?")
def confusion(view: View, decision: Confusion) -> Iterator[Line]:
    yield f"The enemy failed its command check by {decision.margin}."
    yield f"Without the column: {next(iter(odds_lines(work_out(view, battle(view), declared=True))))}"
    results = [command_checks.snafu_result(view, decision, die) for die in range(FACES)]
    yield "A SNAFU roll, in place of the one sure column (SS4 4.8.2):"
    for result in dict.fromkeys(results):
        yield f"  {100 * results.count(result) // FACES}%: {command_checks.EFFECTS[result]}"


@asks(Attachment, lambda view, decision: f"{_DUTIES[decision.duty]} {view.name(decision.target)}?")
def attachment(view: View, decision: Attachment) -> Iterator[Line]:
    if decision.duty in ("attack", "defense"):
        yield f"As it stands: {next(iter(odds_lines(work_out(view, battle(view), declared=True))))}"
        yield f"A marker shifts it {count(view.const('sof-shift'), 'column')} your way (SS4 4.15.2)."
    else:
        yield f"A marker adds {view.const('sof-clearing')} to the clearing roll (SS4 4.15.3)."
    staying = decision.duty == "stay"
    nations = [special_forces.detachment(view, decision, Attach()).nation] if staying else markers(view, decision.side)
    risks = {nation: net(special_forces.risks(view, decision.side, nation)) for nation in nations}
    lives = (f"{nation} {chance(view.const('survival') - risk)}" for nation, risk in risks.items())
    yield f"It rolls for survival once, afterwards, and is used for the turn: {listed(lives, 'and')}."


@asks(DroneBoats, "attack with unmanned boats?")
def unmanned_boats(view: View, decision: DroneBoats) -> Iterator[Line]:
    left = count(view.track(drone_boats.TRACK, decision.side), "attack")
    yield f"You have {left} left in the game, and may make one now, as Naval {view.const('usv-strike')} (SS4 4.17)."
    yield ["In reach: ", Code(" ".join(first_words(view, Usv)))]
    yield from example(view, Usv)
