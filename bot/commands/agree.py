"""`agree` and `refuse`: answering what another player has asked."""

from collections.abc import Iterator

from bot.referee import consent
from bot.referee.call import Call
from bot.referee.register import Command


async def agree(call: Call, text: str) -> None:
    await consent.accept(call, consent.named(call, text))


def refuse(call: Call, text: str) -> None:
    consent.decline(call, consent.named(call, text, to_withdraw=True))


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    known = () if words else consent.visible_to(call.match, call.request.user)
    return ((f"{each.by.name} {each.what}", str(each.number)) for each in known)


COMMANDS = (
    Command(
        "agree",
        "agree [N]",
        "Agree to what another player has asked",
        agree,
        details="'seat' lists what is waiting for an answer. Any one player speaks for a side.",
        synonyms=("accept", "approve"),
        suggest=_suggest,
        rank=180,
    ),
    Command(
        "refuse",
        "refuse [N]",
        "Refuse what another player has asked, or withdraw your own request",
        refuse,
        synonyms=("reject", "disagree"),
        suggest=_suggest,
        rank=190,
    ),
)
