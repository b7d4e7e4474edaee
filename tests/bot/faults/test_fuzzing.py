"""Mangled orders, commands and packs get a refusal, never a fault."""

import re
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import scenarios
from bot.commands import register
from engine.core.choices import check
from engine.core.errors import Refusal
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.tagged import kinds
from engine.notation import complete, parse, parse_draft, write
from engine.simulation import PLAYERS
from scenarios import packs
from tests.bot.room import Room
from tests.positions import THOROUGH, opening
from tests.scenarios.packs.packing import applied, as_csv, as_workbook, exported

ODD = (
    *("", " ", "0", "-1", "1.5", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "²", "٣", "½", "１２", "İ", "ß", "🙂"),
    *("all", "none", "with", "to", "at", "as", "game", "confirm", "off", "allied", "2410", "0000", "9999", "1/7"),
    *("'", '"', "\\", "/", "(", "[", "*", "%s", "{0}", "=1+1", ",", ";", ":", "\n", "\t", "\0", "\u200b", "<@1>", "#"),
)
# These fixtures only patch, so one setting up serves every example.
shares_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])


@st.composite
def mangled(draw, words, others):
    """Drop, replace, add, join, repeat or cut short one to three of the words."""
    words = list(words)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        old = "".join(words[at : at + 1])
        new = draw(st.sampled_from(ODD) | st.sampled_from(others) | st.text(max_size=8))
        words[at : at + 1] = draw(st.sampled_from(([], [new], [old, new], [old + new], [old, old], [old[:-1]])))
    return words


@cache
def first_orders(scenario):
    """Return the first order of each kind in a random game, as its view and its words."""
    game = opening(scenario).game
    rng = Random(scenario)
    found = {}
    for _ in range(600 if THOROUGH else 120):
        if not game.waiting:
            break
        view = game.view(game.waiting[0])
        order = PLAYERS["random"](view, rng)
        found.setdefault(order.tag, (view, write(order).split()))
        game.play(view.side, order)
    return found


@pytest.mark.parametrize("scenario", list(scenarios.load().scenarios) if THOROUGH else ["tactical-surprise"])
@settings(max_examples=8 * settings.default.max_examples)
@given(data=st.data())
def test_orders(scenario, data):
    orders = first_orders(scenario)
    vocabulary = sorted(
        {*(kind.tag for kind in kinds(Order)), *(word for _, words in orders.values() for word in words)}
    )
    view, words = orders[data.draw(st.sampled_from(list(orders)))]
    text = " ".join(data.draw(mangled(words, vocabulary)))
    with suppress(Refusal):
        parse_draft(view, text)
    try:
        read = parse(view, text)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 2000
    else:
        assert parse(view, write(read)) == read
        allowed(check, view, read)
    assert len(complete(view, text)) <= 25


@st.composite
def commands(draw, buttons):
    """Mangle a command made of words from its own help, or one that a button sends."""
    command = register().game[draw(st.sampled_from(sorted(register().game)))]
    usage = re.findall(r"[\w/-]+", f"{command.usage} {command.details}")
    typed = st.lists(st.sampled_from(usage[1:8] or ODD), max_size=2).map(lambda words: [command.name, *words])
    pressed = st.sampled_from(buttons or ODD).map(str.split)
    return " ".join(draw(mangled(draw(typed | pressed), usage)))


@shares_fixtures
@given(data=st.data())
async def test_commands(tmp_path, sketches, no_faults, data):
    sender = st.sampled_from(("ann", "bob", "eve"))
    manner = st.fixed_dictionaries(
        {"manager": st.booleans(), "channel": st.sampled_from(("table", None))}, optional={"complete": st.booleans()}
    )
    async with Room(tmp_path) as room:
        await room.begin()
        await room.do("bob", "auto")
        for _ in range(6):
            buttons = [button["command"] for answer in room.heard for button in answer.buttons()]
            user, text, how = data.draw(st.tuples(sender, commands(buttons), manner))
            answer = await room.say(user, text, **how)
            assert answer["error"] != "internal"
            assert answer.text(f"@{user}")


@cache
def table_names():
    return [name for name in packs.export(scenarios.release()) if name.endswith(".csv")]


@st.composite
def tables(draw):
    """Take a few rows of an exported file, and mangle one cell or one row."""
    name = draw(st.sampled_from(table_names()))
    header, *rows = exported(name)
    table = [header, *map(list, draw(st.lists(st.sampled_from(rows), min_size=1, max_size=3, unique_by=tuple)))]
    cells = [cell for row in table for cell in row]
    row = table[-draw(st.integers(1, len(table)))]
    if draw(st.booleans()):
        row[:] = draw(mangled(row, cells))
    else:
        at = draw(st.integers(0, len(row) - 1))
        row[at] = " ".join(draw(mangled(row[at].split(), cells)))
    return name, table


def assert_applied_or_explained(name, content):
    try:
        applied({name: content})
    except packs.PackError as refusal:
        assert str(refusal)


@shares_fixtures
@given(tables())
def test_packs(unrehearsed, named_table):
    name, table = named_table
    assert_applied_or_explained(name, as_csv(table))


@shares_fixtures
@given(data=st.data())
def test_damaged_files(unrehearsed, data):
    name = data.draw(st.sampled_from(table_names()))
    table = exported(name)[:4]
    content = as_csv(table).encode()
    files = {name: content, "pack.zip": packs.zipped({name: content}), "pack.xlsx": as_workbook(sheet=table)}
    name = data.draw(st.sampled_from(list(files)))
    content = files[name]
    # A workbook's length varies with the time that is written in it, so the range can't depend on that.
    at = data.draw(st.integers(0, 9999)) % len(content)
    lost = data.draw(st.sampled_from((1, 0, None)), label="bytes lost, or None for all the rest")
    rest = b"" if lost is None else content[at + lost :]
    assert_applied_or_explained(name, content[:at] + data.draw(st.binary(min_size=1, max_size=1)) + rest)
