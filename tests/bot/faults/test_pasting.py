"""A command that the bot prints runs when it is pasted, and what is not a command is not printed as one."""

import ast
import re
from pathlib import Path

import pytest

import bot
import engine
from bot.commands import register
from bot.messages import Code, Message
from engine.core.orders import Order
from engine.core.tagged import kinds
from tests.bot.adapters.fake import FakeCommands
from tests.bot.faults.hosting import Host

EXAMPLES = (
    *register().game,
    *(command.usage for command in register().game.values()),
    *(kind.example for kind in kinds(Order)),
    *("new qeshm", "new qeshm gsr-16.3", "join allied", "join allied my phrase: lucky", "log 2", "map qeshm town"),
    *("pack show", "pack default clear", "option add ss4-6.0", "move 173", "help move", "rule text: where: x"),
    *("game K7QX link move", "as allied at 12 done", "plan elite: move 1/23 to 2309; done", "done; status"),
)


@pytest.fixture
def commands():
    commands = FakeCommands()
    commands.signatures = register().signatures
    return commands


async def printed(chat, adapter, examples):
    await adapter.send(chat.address(), Message(tuple(span for text in examples for span in (Code(text), "\n"))), "1")
    return chat.channel().codes


def meaning(text):
    return text.removeprefix("order").strip()


@pytest.mark.parametrize("where", ["channel", "direct message", "plain direct message", "the text of /nw order"])
async def test_every_form_of_command_keeps_its_words(chat, commands, where):
    examples = list(dict.fromkeys(EXAMPLES))
    for code in await printed(chat, await chat.connect(commands), examples):
        if where == "plain direct message":
            await chat.write("ann", f"`{code}`")
        elif where == "the text of /nw order":
            await chat.type("ann", code)
        else:
            await chat.paste("ann", code, "table" if where == "channel" else None)
    kept = [example for example in examples if meaning(example) or where != "plain direct message"]
    assert list(map(meaning, commands.heard)) == list(map(meaning, kept))


async def test_a_name_a_hash_or_a_part_of_an_order_is_shown_bare(chat, commands):
    parts = ("escort 1", "air 2", "gulf-inshore", "9f" * 32, "as allied", "game K7QX", "roll=4")
    assert await printed(chat, await chat.connect(commands), parts) == parts


async def test_all_that_help_prints_is_understood(tmp_path, chat):
    async with Host(tmp_path, chat):
        codes = []
        for topic in ("orders", "seat", "remind", "rule", "umpire", "units"):
            codes += (await chat.type("ann", f"help {topic}")).codes
        words = [re.sub(r" (order text:|\w+:)", " ", code, count=1) for code in codes]
        assert {"/nw seat join allied", "/nw remind off", "/nw rule zoc", "/nw umpire flip 173"} <= set(words)
        for code in codes:
            answer = (await chat.paste("ann", code)).text
            assert "is not a command" not in answer, code
            assert "I referee" not in answer, code


async def test_a_game_is_opened_and_played_by_pasting(tmp_path, chat):
    def find(posts, words):
        return next(code for code in posts.codes if words in code)

    async with Host(tmp_path, chat) as host:
        await chat.paste("ann", find(await chat.type("ann", "status"), "qeshm"))
        await chat.type("ann", "join allied")
        await chat.type("bob", "join non-allied; start")
        await host.wait()
        await chat.paste("bob", find(chat.inbox("bob"), "auto"))
        await host.wait()
        assert "Waiting for @ann" in chat.channel().text
        await chat.paste("ann", find(await chat.type("ann", "link move"), "-"), "annex")
        await host.wait()
        assert "has moved it" in chat.channel("annex").text
        assert (await chat.paste("ann", "/nw order", "annex")).buttons


@pytest.mark.parametrize(
    ("refused", "advised"),
    [
        ("done", "auto"),
        ("doctrine keep calm", "doctrine keep 1 air"),
        ("umpire flip", "umpire flip 8Najaf"),
        ("calc asw", "calc sea-control"),
        ("calc combat odds=many", "calc combat odds="),
        ("plan remove", "plan help"),
    ],
)
async def test_the_command_that_a_refusal_advises_runs_when_it_is_pasted(tmp_path, chat, refused, advised):
    async with Host(tmp_path, chat) as host:
        await chat.type("ann", "new qeshm; join allied")
        await chat.type("bob", "join non-allied; start")
        await host.wait()
        codes = (await chat.type("bob", refused)).codes
        (code,) = (code for code in codes if advised in re.sub(r" (order text:|\w+:)", " ", code, count=1))
        assert code.startswith("/nw ")
        answer = (await chat.paste("bob", code)).text
        assert not any(words in answer for words in ("is not a command", "I referee", "I can't read"))


async def test_a_players_own_words_are_not_shown_as_a_command(tmp_path, chat):
    async with Host(tmp_path, chat):
        answer = await chat.type("ann", "calc resign")
        assert "'resign'" in answer.text
        assert not any("resign" in code for code in answer.codes)


def test_no_refusals_advice_quotes_the_player():
    files = (file for package in (bot, engine) for file in Path(package.__file__).parent.rglob("*.py"))
    calls = (node for file in files for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Call))
    refusals = [call for call in calls if getattr(call.func, "id", "") in ("Illegal", "Malformed", "Ambiguous")]
    advice = [
        ast.unparse(words)
        for call in refusals
        for words in (*call.args[2:], *(keyword.value for keyword in call.keywords if keyword.arg == "advice"))
    ]
    assert len(advice) > 100
    assert [words for words in advice if "quoted(" in words] == []
