import pytest

from bot.commands import register
from bot.referee.register import Command, Register


def command(name, **fields):
    return Command(name, name, "", lambda call, text: None, **fields)


@pytest.mark.parametrize(
    "commands",
    [
        [command("review", synonyms=("load",))],
        [command("seat"), command("team", synonyms=("seat",))],
        [command("sub", of_campaign=True), command("substitute", synonyms=("sub",))],
        [command("move", of_campaign=True)],
        [command("fly", of_campaign=True, counterparts=("fly",))] * 2,
    ],
)
def test_a_word_with_two_meanings_is_refused(commands):
    with pytest.raises(ValueError, match="has two meanings"):
        Register(commands)


def test_a_campaigns_command_shares_only_words_that_a_game_has():
    shared = {word for each in register().campaign.values() for word in each.counterparts}
    assert {word for word in shared if word not in register()} == set()


async def test_load_is_an_order(room):
    await room.begin()
    await room.reach("movement", "allied")
    load = await room.refuse("illegal", "ann", "load 1/7 on AMPH1")
    assert load.text() == (await room.refuse("illegal", "ann", "embark 1/7 on AMPH1")).text()
