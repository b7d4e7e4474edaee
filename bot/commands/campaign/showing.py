"""Reports. Each is made from the campaign as the caller's side sees it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.commands.announcing import paragraphs
from bot.commands.campaign.asking import Ask, Verb
from bot.commands.campaign.sitting import NEWS, Sitting
from bot.commands.campaign.staff import decides, join_buttons
from bot.commands.campaign.words import THEATER_WORDS, unknown
from bot.commands.refusals import Refused
from bot.commands.seats.leaving import note_seen
from bot.messages import Bold, Button, Code, Message, Span
from bot.record.entries import PUBLIC
from bot.storage import history
from bot.storage.letters import Letter, Scene
from bot.text import side_title
from engine.campaign import boxes, opening, roster, transfers, turns
from engine.campaign.points import described
from engine.campaign.roster import counted, limits
from engine.campaign.secrets import save_campaign, seen_by
from engine.campaign.state import Campaign, Force
from engine.campaign.theaters import HOME, IRAN, NATIONS, SEASONS, SIDES, title
from engine.campaign.war import War
from engine.core.errors import listed
from engine.series.state import ALLIED, NON_ALLIED, side_name
from scenarios.checklists import checklist as items_for

_LONGEST_LOG = 40


def known(ask: Ask) -> War:
    sides = list(dict.fromkeys(each.side for each in ask.posts()))
    campaign = ask.war.campaign if len(sides) > 1 else seen_by(ask.war.campaign, next(iter(sides), None))
    return War(campaign, ask.war.components, ask.war.dice)


def leaders(sitting: Sitting) -> str:
    held = ((nation, sitting.holder(nation)) for nation in opening.led_nations(sitting.war.campaign))
    return (
        "National Leaders: "
        + ", ".join(f"{nation} {each.name if each else 'nobody yet'}" for nation, each in held)
        + "."
    )


def picture(sitting: Sitting) -> Scene:
    """The public's, whoever asks."""
    seen = seen_by(sitting.war.campaign, None)
    moving = {id: force for id, force in seen.forces.items() if force.origin and force.due is not None}
    return Scene(sitting.saved.bundle, save_campaign(replace(seen, forces=moving)), None, campaign=sitting.code)


def season_buttons(sitting: Sitting) -> list[Button]:
    campaign = sitting.war.campaign
    labels = {season: f"{'Keep' if season == campaign.season else 'Trump:'} {season}" for season in SEASONS}
    words = {season: f"season {season} {len(campaign.choosers)}" for season in SEASONS}
    return [sitting.button(labels[season] if campaign.season else season.title(), words[season]) for season in SEASONS]


def _standing(war: War, theater: str) -> str:
    front = war.fronts[theater]
    if front.verdict:
        return f"over, {turns.outcome(front.verdict)}. {turns.score_line(war, theater)}."
    if not front.open:
        return "not begun."
    when = f"turn {front.turn}, {front.weather}" if front.turn else "setting up"
    return f"{when}. {turns.score_line(war, theater)}."


def _front(sitting: Sitting, war: War, theater: str) -> Iterator[list[Span]]:
    front = war.fronts[theater]
    yield [Bold(title(theater)), f" ({'refereed' if theater == IRAN else 'companion'}): {_standing(war, theater)}"]
    teams = ((side, listed((each.name for each in sitting.team(side, theater)), "and")) for side in SIDES)
    notes = ["; ".join(f"{side_title(side)}: {names or 'free'}" for side, names in teams)]
    notes += ["Levels: " + ", ".join(f"{nation} {level}" for nation, level in front.levels.items())] * bool(
        front.levels
    )
    notes += (f"The {side_name(side)} side is ready" for side in front.ready)
    notes += (f"{box.title()} is suppressed" for box in front.suppressed)
    yield ["  " + ". ".join(notes) + "."]


def in_transit(campaign: Campaign) -> Iterator[str]:
    groups: dict[tuple[int, str, str], list[str]] = {}
    for force in campaign.forces.values():
        if force.origin and force.due is not None and not (force.aboard and force.kind == "air"):
            groups.setdefault((force.due, force.origin, force.theater), []).append(force.id)
    for each in (each for front in campaign.fronts.values() for each in front.shipments):
        groups.setdefault((each.due, each.origin, each.theater), []).append(
            described(each.what, each.nation, each.amount)
        )
    for (due, origin, theater), cargo in sorted(groups.items()):
        yield f"  {title(origin)} to {title(theater)}, turn {due}: {listed(cargo, 'and', most=30)}"


def _next(ask: Ask, war: War) -> tuple[list[Span], list[Button]]:
    """What the campaign waits for, and the caller's buttons for it."""
    sitting, campaign = ask.sitting, war.campaign
    free = join_buttons(sitting, [at for at, front in war.fronts.items() if not front.verdict])
    if not sitting.saved.active:
        return ["The campaign is over."], []
    if campaign.stage == "lobby":
        text: list[Span] = ["Once every side is taken, ", Code("campaign start"), " begins."]
        return text, free or [ask.button("Start", "start")]
    if campaign.stage == "season":
        holder = sitting.holder(opening.chooser(war))
        whose = f"Waiting for {holder.name if holder else 'a non-Allied player'} to "
        return [whose + (f"keep {campaign.season} or trump it." if campaign.season else "choose the season.")], (
            season_buttons(sitting) if holder and holder.user == ask.user else free
        )
    owing = (each.theater for each in ask.posts() if each.side not in war.fronts[each.theater].ready)
    own = [at for at in dict.fromkeys(owing) if not war.fronts[at].verdict and not (at == IRAN and war.fronts[at].open)]
    return [], [*(ready_button(sitting, theater) for theater in own), *free]


def ready_button(sitting: Sitting, theater: str) -> Button:
    turn = sitting.war.fronts[theater].turn
    return sitting.button(f"{title(theater)}: {f'end turn {turn}' if turn else 'ready'}", f"ready {theater} {turn}")


def _report(ask: Ask, war: War) -> tuple[Span, ...]:
    sitting, campaign = ask.sitting, war.campaign
    moving = list(in_transit(campaign))
    damage = (f"The {box.title()} box: {boxes.DAMAGE[level]}." for box, level in campaign.damage.items() if level)
    lines: list[list[Span]] = [
        [Bold(f"Campaign {sitting.code}"), f", in {campaign.season}" * bool(campaign.season)],
        *(line for theater in war.fronts for line in _front(sitting, war, theater)),
        [leaders(sitting)] * (len(war.fronts) > 1),
        [" ".join(damage)],
        [Bold("In transit"), "".join(f"\n{line}" for line in moving)] * bool(moving),
    ]
    return tuple(span for line in lines if any(line) for span in ("\n", *line))[1:]


def status(ask: Ask) -> None:
    war = known(ask)
    waiting, buttons = _next(ask, war)
    asked = sum(decides(ask, each) and not each.approved for each in ask.sitting.record.petitions)
    buttons += [ask.button(f"Answer {asked} request{'s' * (asked > 1)}", "requests")] * bool(asked)
    buttons += (ask.button(verb.title(), verb) for verb in ("roster", "checklist", "log", "help"))
    text = paragraphs(_report(ask, war), waiting)
    ask.call.add(Letter(Message(text, tuple(buttons[:20])), picture(ask.sitting)))


def share(ask: Ask) -> None:
    ask.sides()
    if (channel := ask.call.request.channel) not in ask.sitting.channels() or channel is None:
        raise Refused("illegal", "Give that in one of the campaign's channels.")
    public = War(seen_by(ask.war.campaign, None), ask.war.components, ask.war.dice)
    ask.sitting.show(channel, Letter(Message(_report(ask, public)), picture(ask.sitting)))
    ask.say("Posted.")


def show_map(ask: Ask) -> None:
    """A teammate from any theater sees Iran as their side does."""
    match = ask.sitting.match
    if (ask.named or ask.words.one_of(THEATER_WORDS)) != IRAN:
        ask.call.add(Letter(Message((f"Campaign {ask.sitting.code}.",)), picture(ask.sitting)))
    elif match is None or not match.saved.state:
        raise Refused("illegal", "There is no game of Iran to show yet.")
    else:
        side = ask.side() if ask.posts() and match.saved.stage == "playing" else None
        if side:
            match.changed |= note_seen(match.saved, side, [ask.user])
        whose = f"the {side_name(side)} side" if side else "everyone"
        ask.call.add(Letter(Message((f"Iran, as {whose} sees it.",)), match.scene(side, where="")))


def _listing(forces: Iterable[Force]) -> Iterator[list[Span]]:
    groups: dict[tuple[int, str], list[str]] = {}
    for force in forces:
        place = f" in the {roster.box_title(force.box)} box" * bool(force.box)
        state = f"due {roster.when(force.due)}" if force.due is not None else "eliminated" if force.lost else ""
        order = 999 if force.lost else -1 if force.due is None else force.due
        notes = "".join(
            (" (reduced)" * force.reduced, f" (aboard {force.aboard})" * bool(force.aboard and force.ground))
        )
        if not (force.aboard and force.kind == "air"):
            groups.setdefault((order, f"{force.nation}{f', {state}' * bool(state)}{place}"), []).append(
                force.id + notes
            )
    for (_, heading), ids in sorted(groups.items()):
        yield [f"{heading}: {', '.join(ids)}"]


def _roster(war: War, theater: str, side: str) -> list[list[Span]]:
    forces = [each for each in war.forces.values() if each.side == side and theater in roster.sharing(each)]
    lines = list(_listing(forces))
    if theater and len(war.fronts) > 1:
        tied = ((lift, transfers.tied_up(war, theater, side, lift)) for lift in ("air", "sea"))
        lines += ([f"Transfers take {bulk:g} of its {lift} transport."] for lift, bulk in tied if bulk)
    return [[Bold(f"{title(theater).title()}, {side_name(side)}")], *lines] if lines else []


def show_roster(ask: Ask) -> None:
    ask.named = ask.named or ask.words.one_of(THEATER_WORDS) or ""
    ask.words.end("campaign roster korea")
    theater, war = ask.theater(), known(ask)
    lines = [line for side in SIDES for line in _roster(war, theater, side)]
    advice: list[Span] = [f"{title(theater)} has nothing on its roster. Enter what may matter elsewhere, like this: "]
    ask.say(*paragraphs(*lines or [[*advice, Code("campaign add 1/82 2/82 turn 3")]]))


def team(ask: Ask) -> None:
    side = ask.side()
    war = War(seen_by(ask.war.campaign, side), ask.war.components, ask.war.dice)
    people = ", ".join(f"{each.name} ({title(each.theater)})" for each in ask.sitting.members if each.side == side)
    lines = (line for theater in (*war.fronts, HOME) for line in _roster(war, theater, side))
    buttons = [ask.button(verb.title(), verb) for verb in ("requests", "pools", "log")]
    buttons += [ask.button("Iran's map", "map iran")] * (IRAN in war.fronts)
    ask.say(*paragraphs([Bold(f"The {side_name(side)} side: "), people], *lines), buttons=buttons)


def show_pools(ask: Ask) -> None:
    war = known(ask)
    taken, owners = counted(war.forces.values()), dict[str, list[str]]()
    sides = {each.side for each in ask.posts()} or set(SIDES)
    for pool, most in limits(war.components).items():
        owner, type = pool.split("-", 1)
        if (NATIONS[owner].side if owner in NATIONS else ALLIED) in sides:
            owners.setdefault(owner, []).append(f"{type} {taken[pool]}/{most}")
    heading = "Taken from each pool, counting what is still to come (SS4 2.6.2.6, 2.6.3.1):"
    lines: list[list[Span]] = [[Bold(owner), ": " + ", ".join(types)] for owner, types in owners.items()]
    ask.say(*paragraphs([heading], *lines))


def sea_named(typed: list[str], seas: Iterable[str]) -> str:
    word, known = (
        "-".join(typed).replace("spratly-islands", "spratlys").replace("ryukyu-islands", "ryukyus"),
        list(seas),
    )
    found = [sea for sea in known if sea == word] or [sea for sea in known if word and f"-{word}" in f"-{sea}"]
    found = found or [
        sea for sea in known if sea.replace("-of-", "-") == word or word == "".join(w[0] for w in sea.split("-"))
    ]
    if len(found) != 1:
        raise unknown(word, "an At Sea Box", found or known)
    return found[0]


def sea(ask: Ask) -> None:
    lines: list[list[Span]] = []
    for box in [sea_named(ask.words.left, boxes.SEAS)] if ask.words.typed else boxes.SEAS:
        found = boxes.waters(ask.war, box)
        air = (
            f"{side_name(ALLIED if found.air > 0 else NON_ALLIED)} " * bool(found.air)
            + boxes.AIR_LEVELS[abs(found.air)]
        )
        rolled = "Always rolled for." if found.always_rolled else "Rolled for when Taiwan's rules say."
        if (ocean := ask.war.campaign.oceans.get("pacific")) and ocean.combined and found.asw != found.threat:
            favored = side_name(ALLIED if found.asw > found.threat else NON_ALLIED)
            rolled += f" Sea movement: {abs(found.asw - found.threat)} in the {favored} side's favor (SS1 2.3)."
        levels = f": Submarine Threat {found.threat}, ASW {found.asw}, air {air}, from "
        lines.append(
            [Bold(box.replace("-", " ").title()), f"{levels}{listed(map(title, found.theaters), 'and')}. {rolled}"]
        )
    ask.say(*paragraphs(*lines, ["Each theater reports its levels with ", Code("campaign set asw 3"), " (SS4 2.13)."]))


def checklist(ask: Ask) -> None:
    """With numbers, it ticks those items off, or on again."""
    ask.named = ask.named or ask.words.one_of(THEATER_WORDS) or ""
    if (theater := ask.theater(unlike=IRAN)) == IRAN:
        raise Refused("illegal", "I set Iran up myself, so it has no checklist.")
    front, campaign = ask.war.fronts[theater], ask.war.campaign
    items, numbers = items_for(theater, front.scenario, campaign.fronts.keys(), campaign.scenario), set()
    while (number := ask.words.number()) is not None:
        if not 1 <= number <= len(items):
            raise Refused("malformed", f"The checklist has items 1 to {len(items)}.")
        numbers.add(number)
    if numbers:
        ask.sides_in(theater)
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
    ask.say(*paragraphs([heading], *lines, how))


async def log(ask: Ask) -> None:
    theater, sides = ask.named or ask.words.one_of(THEATER_WORDS), {PUBLIC, *(each.side for each in ask.posts())}
    page = max(1, ask.words.number() or 1)
    async with ask.call.services.database.reading() as db:
        entries = [each for each in await history.entries(db, ask.sitting.code) if each.tag == NEWS]
    events = (each.event for each in entries if each.audience in sides)
    texts = [each["text"] for each in events if not theater or theater in (each["theaters"] or [theater])]
    end = max(0, len(texts) - (page - 1) * _LONGEST_LOG)
    earlier = [ask.button("Earlier", f"log {theater or ''} {page + 1}")] * (end > _LONGEST_LOG)
    ask.say("\n".join(texts[max(0, end - _LONGEST_LOG) : end]) or "Nothing has happened yet.", buttons=earlier)


VERBS = (
    Verb("status", "status", "Every theater's turn and score, what is in transit, and the picture", status, looks=True),
    Verb("share", "share", "Post that in the channel", share, looks=True),
    Verb("map", "map iran", "The campaign picture, or Iran as your side sees it", show_map, ("picture",), looks=True),
    Verb("team", "team", "Your whole side, in private", team, looks=True),
    Verb("roster", "roster korea", "What a theater has, and what is coming", show_roster, ("units",), looks=True),
    Verb("pools", "pools", "What is taken from each national force pool", show_pools, looks=True),
    Verb("sea", "sea south china", "The levels that count in a Pacific At Sea Box", sea, looks=True),
    Verb(
        "checklist", "checklist", "What Supplement 4 changes in your game's set-up", checklist, ("check",), looks=True
    ),
    Verb("log", "log korea", "What has happened, with every roll", log, looks=True),
)
