"""Reports. Each is made from the campaign as the caller's side sees it."""

from collections.abc import Iterable, Iterator

from bot.commands.campaign.posts import Topic, button, command, named_buttons, posts, sides_in, which_theater
from bot.games.campaign import NEWS, OpenCampaign
from bot.games.roster import note_seen
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Message, Span, paragraphs
from bot.notify.campaign import join_buttons, picture, ready_button, season_buttons
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.campaign_words import THEATER_WORDS, Words, unknown
from bot.refusals import Refused
from bot.storage import history
from bot.storage.entries import PUBLIC
from bot.storage.letters import Letter
from bot.text import side_title
from engine.campaign import boxes, opening, roster, transfers, turns
from engine.campaign.points import described
from engine.campaign.roster import counted, limits
from engine.campaign.secrets import seen_by
from engine.campaign.state import Campaign, Force
from engine.campaign.theaters import HOME, IRAN, NATIONS, SIDES, title
from engine.campaign.war import War
from engine.core.errors import listed
from engine.series.state import ALLIED, NON_ALLIED, side_name
from scenarios.checklists import checklist as items_for

_LONGEST_LOG = 40
# The eliminated are listed after what is due on any turn.
_LAST = 999


def known(call: Call) -> War:
    sides = list(dict.fromkeys(each.side for each in posts(call)))
    state = call.war.campaign if len(sides) > 1 else seen_by(call.war.campaign, next(iter(sides), None))
    return War(state, call.war.components, call.war.dice)


def leaders(campaign: OpenCampaign) -> str:
    held = ((nation, campaign.holder(nation)) for nation in opening.led_nations(campaign.war.campaign))
    return (
        "National Leaders: "
        + ", ".join(f"{nation} {each.name if each else 'nobody yet'}" for nation, each in held)
        + "."
    )


def _standing(war: War, theater: str) -> str:
    front = war.fronts[theater]
    if front.verdict:
        return f"over, {turns.outcome(front.verdict)}. {turns.score_line(war, theater)}."
    if not front.open:
        return "not begun."
    when = f"turn {front.turn}, {front.weather}" if front.turn else "setting up"
    return f"{when}. {turns.score_line(war, theater)}."


def _front(campaign: OpenCampaign, war: War, theater: str) -> Iterator[list[Span]]:
    front = war.fronts[theater]
    yield [Bold(title(theater)), f" ({'refereed' if theater == IRAN else 'companion'}): {_standing(war, theater)}"]
    teams = ((side, listed((each.name for each in campaign.team(side, theater)), "and")) for side in SIDES)
    notes = ["; ".join(f"{side_title(side)}: {names or 'free'}" for side, names in teams)]
    if front.levels:
        notes.append("Levels: " + ", ".join(f"{nation} {level}" for nation, level in front.levels.items()))
    notes += (f"The {side_name(side)} side is ready" for side in front.ready)
    notes += (f"{box.title()} is suppressed" for box in front.suppressed)
    yield ["  " + ". ".join(notes) + "."]


def _in_transit(state: Campaign) -> Iterator[str]:
    groups: dict[tuple[int, str, str], list[str]] = {}
    for force in state.forces.values():
        if force.origin and force.due is not None and not (force.aboard and force.kind == "air"):
            groups.setdefault((force.due, force.origin, force.theater), []).append(force.id)
    for each in (each for front in state.fronts.values() for each in front.shipments):
        groups.setdefault((each.due, each.origin, each.theater), []).append(
            described(each.what, each.nation, each.amount)
        )
    for (due, origin, theater), cargo in sorted(groups.items()):
        yield f"  {title(origin)} to {title(theater)}, turn {due}: {listed(cargo, 'and', most=30)}"


def _next(call: Call, war: War) -> tuple[list[Span], list[Button]]:
    """Return what the campaign waits for, and the caller's buttons for it."""
    campaign, state = call.campaign, war.campaign
    free = join_buttons(campaign, [at for at, front in war.fronts.items() if not front.verdict])
    if not campaign.saved.active:
        return ["The campaign is over."], []
    if state.stage == "lobby":
        text: list[Span] = ["Once every side is taken, ", Code("campaign start"), " begins."]
        return text, free or [button(call, "Start", Action.CAMPAIGN_START)]
    if state.stage == "season":
        holder = campaign.holder(opening.chooser(war))
        whose = f"Waiting for {holder.name if holder else 'a non-Allied player'} to "
        choice = f"keep {state.season} or trump it." if state.season else "choose the season."
        choosing = holder and holder.user == call.request.user
        return [whose + choice], season_buttons(campaign) if choosing else free
    owing = (each.theater for each in posts(call) if each.side not in war.fronts[each.theater].ready)
    own = [at for at in dict.fromkeys(owing) if not war.fronts[at].verdict and not (at == IRAN and war.fronts[at].open)]
    return [], [*(ready_button(campaign, theater) for theater in own), *free]


def _report(call: Call, war: War) -> tuple[Span, ...]:
    campaign, state = call.campaign, war.campaign
    moving = list(_in_transit(state))
    damage = (f"The {box.title()} box: {boxes.DAMAGE[level]}." for box, level in state.damage.items() if level)
    lines: list[list[Span]] = [
        [Bold(f"Campaign {campaign.code}"), f", in {state.season}" if state.season else ""],
        *(line for theater in war.fronts for line in _front(campaign, war, theater)),
        [leaders(campaign)] if len(war.fronts) > 1 else [],
        [" ".join(damage)],
        [Bold("In transit"), "".join(f"\n{line}" for line in moving)] if moving else [],
    ]
    return tuple(span for line in lines if any(line) for span in ("\n", *line))[1:]


def status(call: Call, _: Words) -> None:
    war = known(call)
    waiting, buttons = _next(call, war)
    asked = sum(bool(consent.answers(call.match, each, call.request.user)) for each in consent.pending(call.match))
    if asked:
        buttons.append(button(call, f"Answer {asked} request{'s' if asked > 1 else ''}", Action.CAMPAIGN_REQUESTS))
    buttons += named_buttons(
        call, Action.CAMPAIGN_ROSTER, Action.CAMPAIGN_CHECKLIST, Action.CAMPAIGN_LOG, Action.CAMPAIGN_HELP
    )
    text = paragraphs(_report(call, war), waiting)
    call.add(Letter(Message(text, tuple(buttons[:MOST_BUTTONS])), picture(call.campaign)))


def share(call: Call, _: Words) -> None:
    call.player_sides()
    if (channel := call.request.channel) not in call.campaign.channels() or channel is None:
        raise Refused("illegal", "Give that in one of the campaign's channels.")
    public = War(seen_by(call.war.campaign, None), call.war.components, call.war.dice)
    call.campaign.show(channel, Letter(Message(_report(call, public)), picture(call.campaign)))
    call.say("Posted.")


def show_map(call: Call, words: Words) -> None:
    """A teammate from any theater sees Iran as their side does."""
    match = call.campaign.iran
    if (words.theater or words.one_of(THEATER_WORDS)) != IRAN:
        call.add(Letter(Message((f"Campaign {call.campaign.code}.",)), picture(call.campaign)))
    elif match is None or not match.saved.state:
        raise Refused("illegal", "There is no game of Iran to show yet.")
    else:
        side = call.own_side() if posts(call) and match.saved.stage == "playing" else None
        if side:
            match.changed |= note_seen(match.saved, side, [call.request.user])
        whose = f"the {side_name(side)} side" if side else "everyone"
        call.add(Letter(Message((f"Iran, as {whose} sees it.",)), match.scene(side, where="")))


def _listing(forces: Iterable[Force]) -> Iterator[list[Span]]:
    groups: dict[tuple[int, str], list[str]] = {}
    for force in forces:
        place = f" in the {roster.box_title(force.box)} box" if force.box else ""
        state = f"due {roster.when(force.due)}" if force.due is not None else "eliminated" if force.lost else ""
        order = _LAST if force.lost else -1 if force.due is None else force.due
        notes = " (reduced)" if force.reduced else ""
        if force.aboard and force.ground:
            notes += f" (aboard {force.aboard})"
        heading = f"{force.nation}, {state}{place}" if state else f"{force.nation}{place}"
        if not (force.aboard and force.kind == "air"):
            groups.setdefault((order, heading), []).append(force.id + notes)
    for (_, heading), ids in sorted(groups.items()):
        yield [f"{heading}: {', '.join(ids)}"]


def _roster(war: War, theater: str, side: str) -> list[list[Span]]:
    forces = [each for each in war.forces.values() if each.side == side and theater in roster.sharing(each)]
    lines = list(_listing(forces))
    if theater and len(war.fronts) > 1:
        tied = ((lift, transfers.tied_up(war, theater, side, lift)) for lift in ("air", "sea"))
        lines += ([f"Transfers take {bulk:g} of its {lift} transport."] for lift, bulk in tied if bulk)
    return [[Bold(f"{title(theater).title()}, {side_name(side)}")], *lines] if lines else []


def show_roster(call: Call, words: Words) -> None:
    words.take_theater()
    words.end("campaign roster korea")
    theater = which_theater(call, words)
    war = known(call)
    lines = [line for side in SIDES for line in _roster(war, theater, side)]
    advice: list[Span] = [f"{title(theater)} has nothing on its roster. Enter what may matter elsewhere, like this: "]
    call.say(*paragraphs(*lines or [[*advice, Code("campaign add 1/82 2/82 turn 3")]]))


def team(call: Call, _: Words) -> None:
    side = call.own_side()
    war = War(seen_by(call.war.campaign, side), call.war.components, call.war.dice)
    people = ", ".join(f"{each.name} ({title(each.theater)})" for each in call.campaign.members if each.side == side)
    lines = (line for theater in (*war.fronts, HOME) for line in _roster(war, theater, side))
    buttons = named_buttons(call, Action.CAMPAIGN_REQUESTS, Action.CAMPAIGN_POOLS, Action.CAMPAIGN_LOG)
    if IRAN in war.fronts:
        buttons.append(button(call, "Iran's map", Action.CAMPAIGN_MAP, IRAN))
    call.say(*paragraphs([Bold(f"The {side_name(side)} side: "), people], *lines), buttons=buttons)


def show_pools(call: Call, _: Words) -> None:
    war = known(call)
    taken = counted(war.forces.values())
    owners = dict[str, list[str]]()
    sides = {each.side for each in posts(call)} or set(SIDES)
    for pool, most in limits(war.components).items():
        owner, type = pool.split("-", 1)
        if (NATIONS[owner].side if owner in NATIONS else ALLIED) in sides:
            owners.setdefault(owner, []).append(f"{type} {taken[pool]}/{most}")
    heading = "Taken from each pool, counting what is still to come (SS4 2.6.2.6, 2.6.3.1):"
    lines: list[list[Span]] = [[Bold(owner), ": " + ", ".join(types)] for owner, types in owners.items()]
    call.say(*paragraphs([heading], *lines))


def sea_named(typed: list[str], seas: Iterable[str]) -> str:
    word = "-".join(typed).replace("spratly-islands", "spratlys").replace("ryukyu-islands", "ryukyus")
    known = list(seas)
    found = [sea for sea in known if sea == word] or [sea for sea in known if word and f"-{word}" in f"-{sea}"]
    found = found or [
        sea for sea in known if sea.replace("-of-", "-") == word or word == "".join(w[0] for w in sea.split("-"))
    ]
    if len(found) != 1:
        raise unknown(word, "an At Sea Box", found or known)
    return found[0]


def sea(call: Call, words: Words) -> None:
    lines: list[list[Span]] = []
    for box in [sea_named(words.left, boxes.SEAS)] if words.typed else boxes.SEAS:
        found = boxes.waters(call.war, box)
        air = boxes.AIR_LEVELS[abs(found.air)]
        if found.air:
            air = f"{side_name(ALLIED if found.air > 0 else NON_ALLIED)} {air}"
        rolled = "Always rolled for." if found.always_rolled else "Rolled for when Taiwan's rules say."
        if (ocean := call.war.campaign.oceans.get("pacific")) and ocean.combined and found.asw != found.threat:
            favored = side_name(ALLIED if found.asw > found.threat else NON_ALLIED)
            rolled += f" Sea movement: {abs(found.asw - found.threat)} in the {favored} side's favor (SS1 2.3)."
        levels = f": Submarine Threat {found.threat}, ASW {found.asw}, air {air}, from "
        lines.append(
            [Bold(box.replace("-", " ").title()), f"{levels}{listed(map(title, found.theaters), 'and')}. {rolled}"]
        )
    call.say(*paragraphs(*lines, ["Each theater reports its levels with ", Code("campaign set asw 3"), " (SS4 2.13)."]))


def checklist(call: Call, words: Words) -> None:
    """With numbers, it ticks those items off, or on again."""
    words.take_theater()
    if (theater := which_theater(call, words, unlike=IRAN)) == IRAN:
        raise Refused("illegal", "I set Iran up myself, so it has no checklist.")
    front = call.war.fronts[theater]
    state = call.war.campaign
    items = items_for(theater, front.scenario, state.fronts.keys(), state.scenario)
    numbers = set()
    while (number := words.number()) is not None:
        if not 1 <= number <= len(items):
            raise Refused("malformed", f"The checklist has items 1 to {len(items)}.")
        numbers.add(number)
    if numbers:
        sides_in(call, theater)
        front.ticked = sorted(numbers ^ set(front.ticked))
    lines: Iterator[list[Span]] = (
        [f"{'☑' if n in front.ticked else '☐'} {n}. ", Bold(item.title), f" ({item.rule}): {item.text}"]
        for n, item in enumerate(items, 1)
    )
    heading = Bold(f"Setting up {title(theater)}: {front.scenario.replace('-', ' ').title()}")
    how: list[Span] = [
        "Tick items off with ",
        Code("campaign checklist 1 2"),
        ". I can't see your table, so I check none.",
    ]
    call.say(*paragraphs([heading], *lines, how))


async def log(call: Call, words: Words) -> None:
    theater = words.theater or words.one_of(THEATER_WORDS)
    sides = {PUBLIC, *(each.side for each in posts(call))}
    page = max(1, words.number() or 1)
    async with call.services.database.reading() as db:
        entries = [each for each in await history.entries(db, call.campaign.code) if each.tag == NEWS]
    events = (each.event for each in entries if each.audience in sides)
    texts = [each["text"] for each in events if not theater or theater in (each["theaters"] or [theater])]
    end = max(0, len(texts) - (page - 1) * _LONGEST_LOG)
    earlier = (
        [button(call, "Earlier", Action.CAMPAIGN_LOG, f"{theater or ''} {page + 1}")] if end > _LONGEST_LOG else []
    )
    call.say("\n".join(texts[max(0, end - _LONGEST_LOG) : end]) or "Nothing has happened yet.", buttons=earlier)


COMMANDS = (
    command(
        Topic.REPORTS,
        "status",
        "status",
        "Every theater's turn and score, what is in transit, and the picture",
        status,
        looks=True,
        counterparts=("status",),
    ),
    command(Topic.REPORTS, "share", "share", "Post that in the channel", share, looks=True, counterparts=("share",)),
    command(
        Topic.REPORTS,
        "map",
        "map iran",
        "The campaign picture, or Iran as your side sees it",
        show_map,
        ("picture",),
        looks=True,
        counterparts=("map",),
    ),
    command(Topic.REPORTS, "team", "team", "Your whole side, in private", team, looks=True),
    command(
        Topic.REPORTS,
        "roster",
        "roster korea",
        "What a theater has, and what is coming",
        show_roster,
        ("units",),
        looks=True,
        counterparts=("units",),
    ),
    command(Topic.REPORTS, "pools", "pools", "What is taken from each national force pool", show_pools, looks=True),
    command(Topic.REPORTS, "sea", "sea south china", "The levels that count in a Pacific At Sea Box", sea, looks=True),
    command(
        Topic.REPORTS,
        "checklist",
        "checklist",
        "What Supplement 4 changes in your game's set-up",
        checklist,
        ("check",),
        looks=True,
    ),
    command(
        Topic.REPORTS, "log", "log korea", "What has happened, with every roll", log, looks=True, counterparts=("log",)
    ),
)
