"""A message that did not go is tried again, sent another way or set aside, and its readers are told."""

import logging
import zlib
from dataclasses import replace

from bot.lines import Action
from bot.messages import (
    Channel,
    Code,
    DirectMessagesBlocked,
    Mention,
    Message,
    NotConnected,
    Span,
    TryLater,
    Undeliverable,
    Unreachable,
    User,
)
from bot.storage import Transaction, games, outbox, servers
from bot.storage.games import SavedGame
from bot.storage.letters import Addressed, Letter
from bot.storage.outbox import Pending

log = logging.getLogger(__name__)

_HOUR, _DAY = 3600.0, 86400.0
KEPT = 30 * _DAY
_LONGEST_WAIT = 600.0
# After so many tries, a message that meets a fault of our own lets the later ones pass.
_ATTEMPTS_AFTER_A_FAULT = 5
_TEAM_CHANNEL_PATIENCE = _HOUR


async def settle_failure(db: Transaction, pending: Pending, failure: Exception, now: float) -> None:
    """An unfinished game gives up a message only for its content, or when it has left the message's channel."""
    game = await games.load_if_sound(db, pending.game)
    to = pending.to
    # The text of any other exception might hold a part of the message.
    reason = str(failure) if isinstance(failure, TryLater | Undeliverable) else f"A fault ({type(failure).__name__})"
    team_channel = game is not None and to in game.details.seating.team_channels.values()
    if isinstance(failure, DirectMessagesBlocked) and isinstance(to, User):
        await _use_private_replies(db, game, pending, to, reason, now)
    elif game and isinstance(to, Channel) and team_channel and _has_lasted(pending, failure, now):
        await _bypass_team_channel(db, game, pending, to, reason, now)
    elif now - pending.created > KEPT and not await outbox.is_unfinished(db, pending.game):
        await _set_aside(db, pending, reason, now)
    elif isinstance(failure, Unreachable):
        await _wait_for_reopening(db, game, pending, reason, now)
    elif isinstance(failure, TryLater):
        await _postpone(db, pending, reason, now + (failure.seconds or _backoff(pending, now)))
    elif isinstance(failure, Undeliverable) or not await _is_readable(db, pending):
        await _set_aside(db, pending, reason, now)
        await _tell_readers(db, pending, "could not be delivered here", now)
    else:
        await _work_around_fault(db, pending, reason, now)


async def _wait_for_reopening(
    db: Transaction, game: SavedGame | None, pending: Pending, reason: str, now: float
) -> None:
    to = pending.to
    if game and isinstance(to, Channel) and to not in game.channels:
        if to in game.details.seating.venues:
            # The game has left that channel, and its posts went with it.
            await outbox.remove(db, pending.id)
        else:
            await _set_aside(db, pending, reason, now)
        return
    if game and game.active and isinstance(to, Channel) and reason != pending.failure:
        await outbox.add(db, game.code, _channel_lost(game, to, reason), now)
    await _postpone(db, pending, reason, now + _backoff(pending, now))


async def _work_around_fault(db: Transaction, pending: Pending, reason: str, now: float) -> None:
    if pending.attempts + 1 < _ATTEMPTS_AFTER_A_FAULT:
        await _postpone(db, pending, reason, now + _backoff(pending, now))
        return
    await outbox.park(db, pending.id, reason)
    if pending.attempts + 1 == _ATTEMPTS_AFTER_A_FAULT or reason != pending.failure:
        log.warning("Message %d of game %s lets later ones pass: %s", pending.id, pending.game, reason)
        await _tell_readers(db, pending, "is held up by a fault on my side, and follows once that is mended", now)


async def _is_readable(db: Transaction, pending: Pending) -> bool:
    try:
        await outbox.letter(db, pending.id)
    except (ValueError, zlib.error):
        return False
    return True


def _backoff(pending: Pending, now: float) -> float:
    if now - pending.created > _DAY:
        return _HOUR
    return min(2.0 ** min(pending.attempts, 10), _LONGEST_WAIT)


def _has_lasted(pending: Pending, failure: Exception, now: float) -> bool:
    """Tell whether the message would reach its readers sooner by another way."""
    if isinstance(failure, TryLater):
        return not isinstance(failure, NotConnected) and now - pending.created > _TEAM_CHANNEL_PATIENCE
    return isinstance(failure, Undeliverable) or pending.attempts + 1 >= _ATTEMPTS_AFTER_A_FAULT


async def _postpone(db: Transaction, pending: Pending, reason: str, due: float) -> None:
    if reason != pending.failure:
        log.warning("Message %d of game %s has to wait: %s", pending.id, pending.game, reason)
    await outbox.postpone(db, pending.id, due, reason)


async def _set_aside(db: Transaction, pending: Pending, reason: str, now: float) -> None:
    log.warning("Set aside message %d of game %s: %s", pending.id, pending.game, reason)
    await outbox.set_aside(db, pending.id, now, reason)


def _channel_lost(game: SavedGame, channel: Channel | User, reason: str) -> list[Addressed]:
    text: tuple[Span, ...] = (
        f"I can't post in the {channel.platform.title()} channel of game {game.code}. {reason}.\nIts posts are kept,"
        " and follow within an hour once that is put right. Or move the game, and they go to the new channel: ",
        Code(f"game {game.code} link move"),
        " gives you a code to use there. Meanwhile you can play from here.",
    )
    letter = Letter(Message(text, (Action.LINK_MOVE.button("Move the game", game=game.code),)))
    users = dict.fromkeys(seat.user for seat in game.seats) or [game.details.creator]
    return [Addressed(user, letter, "notice") for user in users]


async def _tell_readers(db: Transaction, pending: Pending, what: str, now: float) -> None:
    if pending.purpose == "notice":
        return
    text = (f"A message of game {pending.game} {what}. ", Code("log"), " has all that happened.")
    buttons = (action.named_button(pending.game) for action in (Action.LOG, Action.STATUS))
    await outbox.add(db, pending.game, [Addressed(pending.to, Letter(Message(text, tuple(buttons))), "notice")], now)


async def _bypass_team_channel(
    db: Transaction, game: SavedGame, pending: Pending, channel: Channel, reason: str, now: float
) -> None:
    """What a side's own channel will not take goes to those of its players who were to read it there."""
    await _set_aside(db, pending, reason, now)
    try:
        letter = await outbox.letter(db, pending.id)
    except Exception:
        log.exception("Could not read message %d of game %s", pending.id, pending.game)
        return
    text = (*letter.message.text, f"\nThis was for your side's channel. {reason}.")
    letter = replace(letter, message=replace(letter.message, text=text))
    sides = [side for side, own in game.details.seating.team_channels.items() if own == channel]
    readers = await servers.sighted_in(db, channel)
    users = (seat.user for side in sides for seat in game.seats_of(side) if seat.user in readers)
    await outbox.add(db, game.code, (Addressed(user, letter, "news") for user in users), now)


async def _use_private_replies(
    db: Transaction, game: SavedGame | None, pending: Pending, user: User, advice: str, now: float
) -> None:
    await outbox.note_blocked(db, user, advice)
    # Only a prompt is mentioned in the channel: everyone knows whose turn it is, but not who has had news.
    if pending.purpose != "prompt":
        await outbox.hold(db, pending.id, now)
    else:
        await outbox.remove(db, pending.id)
    if game and pending.purpose in ("prompt", "briefing") and await outbox.note_told(db, user):
        name = next((seat.name for seat in game.seats if seat.user == user), "A player")
        text: tuple[Span, ...] = (
            Mention(user, name),
            f": {advice} Until then, ",
            Code("status"),
            " gives you your prompt in a reply that only you can see.",
        )
        notice = Letter(Message(text, (Action.STATUS.button("Show my prompt", game=game.code),)))
        await outbox.add(db, game.code, (Addressed(channel, notice) for channel in game.channels), now)
