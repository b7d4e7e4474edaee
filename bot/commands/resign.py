"""`resign` and `draw`: ending a game that the rules have not ended."""

from dataclasses import dataclass

from bot.games.match import Match
from bot.games.roster import require_active, teammates
from bot.lines import Action
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, pending, propose
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Need, Proposal
from bot.text import side_title
from engine.series.state import side_name

CONFIRMING = ("confirm", "yes")


async def resign(call: Call, text: str) -> None:
    match = _under_way(call)
    side = call.own_side()
    winner = _winner(match, side)
    if first_word(text)[0] not in CONFIRMING:
        result = f"{side_title(winner)} wins" if winner else "nobody wins"
        shared = " A teammate has to agree too." if teammates(match, side, call.request.user) else ""
        call.say(
            f"Resign game {match.code} for {side_title(side)}? It ends for good, {result}, and every secret is"
            f" published.{shared}",
            buttons=[
                Action.RESIGN.button("Yes, resign", "confirm", game=match.code, side=side, serial=match.serial(side)),
                Action.SEAT_OFFER.button("Find a substitute", game=match.code, side=side),
                Action.STATUS.button("Play on", game=match.code, side=side),
            ],
        )
        return
    # With no single winner, it would take the game away from the sides that are still fighting for it.
    needs = [Need(side), *([] if winner else every_side(call))]
    await propose(call, _Resignation(side), f"wants the {side_name(side)} side to resign", needs, this_turn=True)


@dataclass(frozen=True)
class _Resignation(Terms):
    kind = "resignation"
    side: str


@enacts(_Resignation)
def _resigned(call: Call, proposal: Proposal) -> None:
    match = call.match
    side = _Resignation.of(proposal).side
    match.end(_winner(match, side), f"the {side_name(side)} side resigned")
    call.say(f"The {side_name(side)} side has resigned game {match.code}.")


async def draw(call: Call, text: str) -> None:
    match = _under_way(call)
    word = first_word(text)[0]
    if word not in ("", "offer", "accept", "agree", *CONFIRMING):
        raise Refused("malformed", Code("draw"), " offers a draw or accepts one, and ", Code("refuse"), " declines.")
    if any(match.rights.is_unmanned(side, call.services.clock()) for side in match.sides):
        raise Refused("illegal", "The computer does not agree to draws. ", Code("resign"), " ends the game.")
    needs = every_side(call)
    if not any(match.saved.people_of(need.side) for need in needs) and word not in CONFIRMING:
        button = Action.DRAW.button("Yes, end it", "confirm", game=match.code)
        call.say(
            f"Nobody else plays another side, so this ends game {match.code} at once and for good.", buttons=[button]
        )
        return
    if word in ("accept", "agree") and not any(each.kind == _Draw.kind for each in pending(match)):
        raise Refused("illegal", "Nobody has offered a draw. ", Code("draw"), " offers one.")
    # Someone who plays every side still shares the game with their teammates.
    needs = [need for need in needs if match.saved.people_of(need.side)] or list(map(Need, match.scenario.sides))
    await propose(call, _Draw(), "offers a draw, until this game turn ends", needs, this_turn=True)


class _Draw(Terms):
    kind = "draw"


@enacts(_Draw)
def _drawn(call: Call, _: Proposal) -> None:
    call.match.end(None, "the players agreed to it")
    call.say(f"Game {call.match.code} is drawn.")


def _under_way(call: Call) -> Match:
    call.player_sides()
    if not require_active(match := call.match).saved.state:
        ways = (Code("leave"), " gives up your side, and ", Code("cancel"), " calls it off.")
        raise Refused("illegal", f"Game {match.code} has not started. ", *ways)
    return match


def _winner(match: Match, loser: str) -> str | None:
    others = match.scenario.enemies(loser)
    return others[0] if len(others) == 1 else None


COMMANDS = (
    Command(
        "resign",
        "resign",
        "Concede the game",
        resign,
        details="It asks first. In a team, one teammate has to agree.",
        synonyms=("concede", "surrender", "forfeit"),
        rank=410,
    ),
    Command("draw", "draw", "Offer a draw, or accept one", draw, details="An offer lasts for the game turn.", rank=420),
)
