"""A request's mail, adapted to each channel and copied to spectators and to the sides' own channels."""

from collections.abc import Iterator
from dataclasses import replace

from bot.games.match import Match
from bot.games.team_channels import close_unsafe
from bot.messages import Channel, Mention, Message, Span, User
from bot.notify.announcements import narrated
from bot.storage import Transaction, games, outbox, servers
from bot.storage.entries import standing
from bot.storage.letters import Addressed, Letter


async def route(db: Transaction, match: Match, caller: User, mail: list[Addressed]) -> list[Addressed]:
    await close_unsafe(db, match)
    copies = list(_for_spectators(match, mail))
    for side, channel in match.details.seating.team_channels.items():
        # What goes to someone who plays several sides may hold another side's secrets.
        team = [seat.user for seat in match.saved.seats if match.saved.sides_of(seat.user) == [side]]
        letters = max(([each.letter for each in mail if each.to == user] for user in team), key=len, default=[])
        if team == [caller]:
            letters = [*_own_news(match, side), *letters]
        readers = set(team) & set(await servers.sighted_in(db, channel))
        mail = [each for each in mail if each.to not in readers]
        copies += (Addressed(channel, letter, "secret") for letter in letters)
    mail = [*await _following_a_move(db, match), *await _recalled(db, match), *mail, *copies]
    return [replace(each, letter=localised(each.letter, each.to)) for each in mail]


async def _following_a_move(db: Transaction, match: Match) -> list[Addressed]:
    """What the old channel has not had goes to the new one."""
    if not match.details.seating.venues:
        return []
    before = await games.channels(db, match.code)
    after = match.saved.channels
    moves = zip((old for old in before if old not in after), (new for new in after if new not in before), strict=False)
    return [Addressed(new, letter) for old, new in moves for letter in await outbox.withdraw(db, match.code, old)]


async def _recalled(db: Transaction, match: Match) -> list[Addressed]:
    """Secrets that have yet to reach a channel which their side has given up go by direct message."""
    return [
        Addressed(user, letter, "news")
        for channel, users in match.former_channels.items()
        if channel not in match.details.seating.team_channels.values()
        for letter in await outbox.withdraw(db, match.code, channel, ["secret"])
        for user in users
    ]


def _for_spectators(match: Match, mail: list[Addressed]) -> Iterator[Addressed]:
    for post in (each for each in mail if each.to in match.saved.channels[:1]):
        text = [replace(span, ping=False) if isinstance(span, Mention) else span for span in post.letter.message.text]
        named = any(f"Game {match.code}" in str(span) for span in text[:1])
        copy = replace(post.letter, message=Message(tuple(text) if named else (f"Game {match.code}: ", *text)))
        yield from (Addressed(spectator.user, copy, post.purpose) for spectator in match.details.seating.spectators)


def _own_news(match: Match, side: str) -> Iterator[Letter]:
    """The caller is told in their answer, so with no teammate there is no letter to copy."""
    secrets = [entry for entry in standing(match.entries) if not entry.public and entry.seen_by(side)]
    if secrets and (news := narrated(match.components, secrets)):
        yield Letter(Message((f"Game {match.code}, for your side alone:\n", *news)))


def localised(letter: Letter, to: Channel | User) -> Letter:
    """An id means nothing on another platform or in another workspace, so there a mention is just the name."""

    def shown(span: Span) -> Span:
        if isinstance(span, Mention) and (span.user.platform != to.platform or span.user.realm not in ("", to.realm)):
            return span.name
        return span

    return replace(letter, message=replace(letter.message, text=tuple(map(shown, letter.message.text))))
