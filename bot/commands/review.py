"""`review`: a finished game's export, loaded as a game that is over and that only its sender can look at."""

from bot.games.seeds import free_code
from bot.lines import Action
from bot.messages import Bold, CannotFetch, Code, ErrorKind, Request, Span, paragraphs
from bot.record.limits import LARGEST_FOR_REVIEW, BadExport, OversizedExport
from bot.record.loading import Loaded, load_export
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import printable
from bot.refusals import Refused
from bot.storage import games, records, requests, reviews
from bot.storage.arrangements import Person
from bot.storage.games import Details, SavedGame, Seat
from bot.text.phrases import verdict
from bot.workers import Rejected
from engine.core.dice import PUBLIC
from engine.core.saving import save_ledger, save_state
from engine.core.state import Ledger

_LONGEST_NAME = 80


def brings_export(request: Request) -> bool:
    return len(request.files) == 1 and request.files[0].name.lower().endswith(".json")


async def load_attached(call: Call, _: str) -> Loaded:
    return await call.services.workers.slow(call.request.user, _load, await _fetch(call.request))


def _load(data: bytes) -> Loaded:
    try:
        return load_export(data)
    except BadExport as problem:
        kind: ErrorKind = "limit" if isinstance(problem, OversizedExport) else "malformed"
        raise Rejected(kind, printable(f"I can't load that file: {problem}.")) from None


async def review(call: Call, words: str) -> None:
    services, request = call.services, call.request
    game = await load_attached(call, words)
    digest = await services.editions.store(game.bundle)
    async with services.database.writing() as db:
        await reviews.make_room(db, request.user)
        code = await free_code(db, services.seed)
        await games.save(db, _saved(game, code, digest, request), services.clock())
        await records.add(db, code, game.past)
        await requests.add(db, request, services.clock())
    outcome = game.state.outcome
    assert outcome
    lines: list[list[Span]] = [
        [Bold(f"Game {_shown(game.heading.game)}: {game.title}"), ", loaded for review."],
        [*verdict(outcome.winner, outcome.reason, outcome.rule)],
        [f"Its rolls and sealed choices agree with the commitment {game.heading.commitment}."],
        [
            "Only you can see it. Begin a command with ",
            Code(f"game {code}"),
            ", as in ",
            Code(str(Action.LOG.line(1, game=code))),
            ".",
        ],
    ]
    buttons = [Action.STATUS.named_button(code), Action.MAP.named_button(code), Action.LOG.button("Log", 0, game=code)]
    if game.past.phases:
        buttons.insert(2, Action.MAP.button("Earlier maps", "past", game=code))
        buttons.append(Action.REPLAY.named_button(code))
    call.say(*paragraphs(*lines), buttons=buttons)


async def _fetch(request: Request) -> bytes:
    if len(request.files) != 1:
        how = (" gave for a finished game in a direct message, or attach it to ", Code("pack"), ".")
        raise Refused("malformed", "Send me the one file that ", Code("export"), *how)
    if request.files[0].size > LARGEST_FOR_REVIEW:
        raise Refused("limit", f"That is too large: I load an export of up to {LARGEST_FOR_REVIEW // 2**20} MiB.")
    try:
        return await request.files[0].fetch()
    except CannotFetch as error:
        raise Refused("malformed", f"I could not get your file: {error}. Send it again.") from None


def _shown(text: str) -> str:
    return " ".join(printable(text[:_LONGEST_NAME]).split())


def _saved(game: Loaded, code: str, bundle: str, request: Request) -> SavedGame:
    heading, state = game.heading, game.state
    details = Details(
        scenario=state.scenario,
        options=state.options,
        creator=request.user,
        seed=heading.seed,
        later_seeds=list(heading.later_seeds),
        hint_seed="",
        fixed_seed=heading.fixed_seed,
        running_hash=heading.running_hash,
        counts=dict(game.counts),
        phrases=[("", phrase) for phrase in heading.phrases],
        turn=state.turn,
        winner=state.outcome.winner if state.outcome else None,
    )
    details.seating.spectators.append(Person(request.user, request.name))
    players = enumerate(heading.players)
    seats = [Seat(player.side, reviews.stand_in(request.user, index), _shown(player.name)) for index, player in players]
    ledger = save_ledger(Ledger({PUBLIC: heading.rolls}))
    return SavedGame(code, bundle, details, "over", save_state(state), ledger, seats=seats)


COMMANDS = (
    Command(
        "review",
        "review",
        "Load the attached export of a finished game, to look through it",
        review,
        details="Send the file in a direct message, or attach it to 'pack'. You get its log, every phase's map and the"
        f" replay. I keep your last {reviews.MOST_REVIEWS}.",
        synonyms=("import",),
        prepare=load_attached,
        rank=370,
    ),
)
