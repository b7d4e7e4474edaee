"""`forget`: a user has their own data deleted."""

from bot.lines import Action
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.register import Command
from bot.refusals import Refused
from bot.upkeep import forgetting


async def forget_me(call: Call, words: str) -> None:
    if words.lower().split()[-1:] != ["confirm"]:
        call.say(
            "This deletes your name, id, settings and uploads from all that I keep, and can't be undone. Your seats in"
            " unfinished games go to your teammates, or are offered to anyone. Your orders and dice phrases stay in"
            " those games' records, and the host's backups keep a copy until they are replaced.\nUntil each such game"
            " ends I keep a keyed hash of your id, only to know whose secrets you have seen. To go ahead, give ",
            Code("forget me confirm"),
            ".",
            buttons=[Action.FORGET.button("Delete my data", "me", "confirm")],
        )
        return
    if words.lower().split() not in (["confirm"], ["me", "confirm"]):
        raise Refused("malformed", "You can have only your own data deleted: ", Code("forget me confirm"), ".")
    if call.unsaved or (call.found_campaign and call.found_campaign.addressed):
        raise Refused("malformed", "Give ", Code("forget me confirm"), " by itself.")
    games = await forgetting.forget(call.services.database, call.request.user, call.services.clock())
    # The game that was open for this request still has their name, and must not be saved over the one without it.
    call.found = Refused("forbidden", "You are in no game now.")
    call.found_campaign = None
    call.services.posted()
    call.say(
        f"I have deleted your data, and taken your name off {games} game{'' if games == 1 else 's'}. Where you have"
        " seen a side's secrets, a keyed hash of your id stays until that game ends."
    )


COMMANDS = (
    Command(
        "forget",
        "forget me",
        "Delete what I keep about you",
        forget_me,
        details="It asks before it does anything.",
        synonyms=("privacy",),
        rank=230,
    ),
)
