"""What players tell the bot about a companion theater: the season, the turn, the score and the tracks."""

import re

from bot.commands.campaign.posts import Topic, addressed, command, own_theater, sides_in
from bot.lines import Action
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.campaign_words import SIDE_WORDS, Words
from bot.refusals import Refused
from engine.campaign import opening, turns
from engine.campaign.boxes import AIR_LEVELS
from engine.campaign.state import Verdict
from engine.campaign.theaters import IRAN, SEASONS, SIDES, title
from engine.campaign.war import War, shown
from engine.core.dice import FACES, Modifier
from engine.options import OPTIONS
from engine.series.state import ALLIED, side_name
from scenarios.checklists import priced

_SEASONS = {**{season: season for season in SEASONS}, "autumn": "fall"}
_WEATHER = {word: word for word in ("clear", "overcast", "storm")}
_GAUGES = {
    **{word: word for word in ("weather", "air", "asw", "air-transport", "sea-transport")},
    **dict.fromkeys(("submarine-threat", "threat"), "submarine-threat"),
}
MOST_DICE = 20
HIGHEST_GAUGE = 20


def season(call: Call, words: Words) -> None:
    role = opening.chooser(call.war)
    state = call.war.campaign
    holder = call.campaign.holder(role)
    if holder is None or holder.user != call.request.user:
        raise Refused("forbidden", f"That is for {opening.role_title(role)}{f', {holder.name}' if holder else ''}.")
    # A button says how many have still to speak, so that a second press is not taken for a trump.
    if words.number() not in (None, len(state.choosers)):
        raise Refused("stale", "That was for a choice that has been made, so I did nothing with it.")
    kept = dict.fromkeys(("keep", "pass", "decline"), state.season) if state.season else {}
    choice = words.required({**_SEASONS, **kept}, "a season")
    call.campaign.act(lambda war: opening.choose_season(war, choice))


def _theater(call: Call, words: Words, unlike: str = IRAN) -> str:
    words.take_theater()
    return own_theater(call, words, unlike)


def ready(call: Call, words: Words) -> None:
    waits = IRAN in call.war.fronts and not call.war.fronts[IRAN].open
    theater = _theater(call, words, "" if waits else IRAN)
    number = words.number()
    front = call.war.fronts[theater]
    words.drop("end", "next", "done")
    words.end("campaign ready")
    if number not in (None, front.turn):
        raise Refused(
            "stale",
            f"{title(theater)} is on turn {front.turn}, so I did nothing. ",
            Code("campaign ready"),
            " ends it.",
        )
    sides = sides_in(call, theater)

    def finish(war: War) -> None:
        for side in [side for side in sides if side not in front.ready] or sides:
            turns.finish_turn(war, theater, side)

    call.campaign.act(finish)


def score(call: Call, words: Words) -> None:
    theater = own_theater(call, words, unlike=IRAN)
    side = words.one_of(SIDE_WORDS)
    points = words.number()
    if points is None:
        words.end("campaign score allied 5")
        call.say(
            f"{title(theater)}: {turns.score_line(call.war, theater)}. To add some: ", Code("campaign score allied 5")
        )
        return
    words.drop("vp", "vps")
    scorer = side or call.own_side()
    why = words.rest()
    call.campaign.act(lambda war: turns.score(war, theater, scorer, points, why))


def option(call: Call, words: Words) -> None:
    everywhere = bool(words.choice(("everywhere", "all", "shared")))
    theater = own_theater(call, words, unlike="" if everywhere else IRAN)
    side = words.one_of(SIDE_WORDS)
    points = words.number("vp", "vps")
    words.drop("to", "ss4")
    name = words.rest(60).removeprefix("ss4-")
    if printed := priced(theater, name):
        name = printed.title
        side = printed.paid_to
        points = printed.price if points is None else points
    elif known := OPTIONS.get(f"ss4-{name}"):
        if everywhere and call.war.iran and call.war.iran.option(known.id) is not None:
            raise Refused("illegal", f"{known.name} is one of Iran's options, and is paid for there (SS4 2.11).")
        name = known.name
        side = known.paid_to
        points = known.cost(call.war.components) if points is None else points
    if not name or side is None or points is None:
        advice = "Give its name, its price and who gets that, like this: "
        raise Refused("malformed", advice, Code("campaign option J-15 vp 5 to allied everywhere"))
    call.campaign.act(lambda war: turns.pay_for_option(war, theater, name, side, points, everywhere))


def gauge(call: Call, words: Words) -> None:
    theater = own_theater(call, words, unlike=IRAN)
    name = words.required(_GAUGES, "something that I keep")
    words.drop("to", "level")
    if name == "weather":
        said = words.required(_WEATHER, "a kind of weather")
    elif name == "air":
        side = words.one_of(SIDE_WORDS)
        level = words.required({word: n for n, word in enumerate(AIR_LEVELS)}, "a level of air superiority")
        side = side or (call.own_side() if level else ALLIED)
        value = level if side == ALLIED else -level
        said = f"{side_name(side)} {AIR_LEVELS[level]}" if level else AIR_LEVELS[level]
    else:
        if name.endswith("transport"):
            name += f"-{words.one_of(SIDE_WORDS) or call.own_side()}"
        if (number := words.number()) is None or not 0 <= number <= HIGHEST_GAUGE:
            raise Refused("malformed", f"Give a number from 0 to {HIGHEST_GAUGE}.")
        value = number
        said = str(number)
    words.end("campaign set asw 3")

    def note(war: War) -> None:
        front = war.companion(theater)
        if name == "weather":
            front.weather = said
        else:
            front.gauges[name] = value
        war.tell(f"{title(theater)}, {name.replace('-', ' ', 2).replace('asw', 'ASW')}: {said}.", theater)

    call.campaign.act(note)


def roll(call: Call, words: Words) -> None:
    """Roll dice that are written as `roll`, `roll 3`, `roll -2 attack on 2314` or `roll 2d6`."""
    theater = own_theater(call, words)
    count = 1
    faces = FACES
    change = 0
    if words.typed and (dice := re.fullmatch(r"([0-9]{1,2})?d([0-9]{1,3})|([0-9]{1,2})", words.left[0])):
        count = int(dice[1] or dice[3] or 1)
        faces = int(dice[2] or FACES)
        del words.typed[0]
    if words.typed and re.fullmatch(r"[+-][0-9]{1,2}", words.left[0]):
        change = words.number() or 0
    if not (1 <= count <= MOST_DICE and faces >= 2):
        raise Refused("malformed", f"Roll 1 to {MOST_DICE} dice, each of at least 2 faces.")
    why = words.rest()

    def throw(war: War) -> None:
        rolls = (shown(war.roll((Modifier(change, "modifier", ""),), faces)) for _ in range(count))
        kind = f" (0 to {faces - 1})" if faces != FACES else ""
        war.tell(f"{title(theater)}{f', {why}' if why else ''}{kind}. {'. '.join(rolls)}.", theater)

    call.campaign.act(throw)


def victory(call: Call, words: Words) -> None:
    theater = _theater(call, words)
    automatic = bool(words.choice(("automatic", "auto")))
    verdict = Verdict(words.required({**SIDE_WORDS, "draw": ""}, "the winner"), automatic)
    sure = words.choice(["confirm"])
    words.end("campaign victory allied automatic")
    own = sides_in(call, theater)
    # A side that nobody plays any more has nothing to say against it.
    sides = [*own, *(side for side in SIDES if side not in own and not call.campaign.team(side))]

    def state(war: War) -> None:
        for side in sides:
            if side == sides[0] or not war.fronts[theater].verdict:
                turns.claim(war, theater, side, verdict)

    state(trial := call.war.copy())
    if trial.fronts[theater].verdict and not sure and not call.war.fronts[theater].claims:
        again = Action.CAMPAIGN_VICTORY.line(
            verdict.winner or "draw", "automatic" if automatic else "", "confirm in", theater
        )
        warning = f"That ends {title(theater)} for good, as {turns.outcome(verdict)}. To go ahead: "
        call.say(warning, Code(again.text), buttons=[addressed(call, again).button("Yes, it is over")])
    else:
        call.campaign.act(state)


COMMANDS = (
    command(
        Topic.TURNS,
        "season",
        "season summer",
        "Choose the season, trump it, or keep it",
        season,
        ("trump",),
        counterparts=("season",),
    ),
    command(
        Topic.TURNS,
        "ready",
        "ready",
        "Say that your side has finished the set-up or the turn",
        ready,
        ("turn", "done", "next"),
        counterparts=("done",),
    ),
    command(
        Topic.TURNS,
        "score",
        "score allied 5 Pusan",
        "Add victory points, or take some back with a minus",
        score,
        ("vp",),
    ),
    command(
        Topic.TURNS, "roll", "roll -2 attack on 2314", "Roll in public: one die, or a number of them", roll, ("dice",)
    ),
    command(
        Topic.TURNS, "set", "set asw 3", "Set the weather, air, asw, threat, air-transport or sea-transport", gauge
    ),
    command(
        Topic.TURNS,
        "option",
        "option 4.14.2",
        "Pay for an optional rule, here or everywhere",
        option,
        counterparts=("option",),
    ),
    command(Topic.TURNS, "victory", "victory allied automatic", "Record who has won a companion theater", victory),
)
