"""Mangled orders, commands and packs get a refusal, never a fault. NEXTWAR_FUZZ=50 makes it 50 times as long."""

import os
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import scenarios
from bot.commands.catalog import COMMANDS
from engine.core.choices import check
from engine.core.errors import Refusal
from engine.core.ruleset import allowed
from engine.notation import ORDERS, complete, parse, parse_draft, write
from engine.players import PLAYERS
from scenarios import checks, packs
from tests.scenarios.packs.packing import applied, as_csv, as_workbook, exported

SEEDS = range(int(os.environ.get("NEXTWAR_FUZZ", "1")))
ODD = (
    *("", " ", "0", "-1", "1.5", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "²", "٣", "½", "１２", "İ", "ß", "🙂"),
    *("all", "none", "with", "to", "at", "as", "game", "confirm", "off", "allied", "2410", "0000", "9999", "1/7"),
    *("'", '"', "\\", "/", "(", "[", "*", "%s", "{0}", "=1+1", ",", ";", ":", "\n", "\t", "\0", "\u200b", "<@1>", "#"),
)


def mangled(rng, words, others):
    words = list(words)
    for _ in range(rng.randint(1, 3)):
        at, new = rng.randrange(len(words) + 1), rng.choice(rng.choice((ODD, others)))
        old = "".join(words[at : at + 1])
        words[at : at + 1] = rng.choice(([], [new], [old, new], [old + new], [old, old], [old[:-1]]))
    return words


@pytest.mark.parametrize("seed", SEEDS)
def test_orders(opening, seed):
    """The first order of each kind in a random game, beginning with an Advanced one."""
    rng, ids = Random(seed), list(scenarios.load().scenarios)
    game = opening(ids[(ids.index("tactical-surprise") + seed) % len(ids)]).game
    words, seen = [kind.tag for kind in ORDERS], Counter()
    for _ in range(600 if seed else 120):
        if not game.waiting:
            break
        view = game.view(side := game.waiting[0])
        order = PLAYERS["random"](view, rng)
        words += write(order).split()
        seen[order.tag] += 1
        for attempt in range(10 * (seen[order.tag] <= (3 if seed else 1))):
            text = " ".join(mangled(rng, write(order).split(), words))
            with suppress(Refusal):
                parse_draft(view, text)
            try:
                read = parse(view, text)
            except Refusal as refusal:
                assert 0 < len(str(refusal)) < 2000, text
            else:
                assert parse(view, write(read)) == read, text
                allowed(check, view, read)
            if not attempt:
                assert len(complete(view, text)) <= 25
        game.play(side, order)


@pytest.mark.parametrize("seed", SEEDS)
async def test_commands(room, seed):
    """The room fails the test at any error in the log, too."""
    rng = Random(seed)
    await room.begin()
    await room.do("bob", "auto")
    usages = {
        command.name: re.findall(r"[\w/-]+", f"{command.usage} {command.details}") for command in COMMANDS.values()
    }
    for _ in range(60):
        name = rng.choice(list(usages))
        words = [name, *rng.choices(usages[name][1:8] or ODD, k=rng.randrange(3))]
        if rng.random() < 0.3:
            words = rng.choice([button["command"] for answer in room.heard[-20:] for button in answer.buttons()] or ODD)
            words = words.split()
        text, user = " ".join(mangled(rng, words, usages[name])), rng.choice(("ann", "ann", "bob", "eve"))
        how = {"manager": rng.random() < 0.3, "complete": rng.random() < 0.15, "channel": rng.choice(("table", None))}
        answer = await room.say(user, text, **how)
        assert answer["error"] != "internal", text
        assert answer.text(f"@{user}"), text


@pytest.mark.parametrize("seed", SEEDS)
def test_packs(monkeypatch, seed):
    monkeypatch.setattr(checks, "trials", lambda before, after: [])
    rng = Random(seed)
    names = [name for name in packs.export(scenarios.release()) if name.endswith(".csv")]
    for _ in range(10):
        name = rng.choice(names)
        header, *rows = exported(name)
        table = [header, *map(list, rng.sample(rows, min(3, len(rows))))]
        row, cells = rng.choice(table), [cell for each in table for cell in each]
        if rng.random() < 0.8:
            at = rng.randrange(len(row))
            row[at] = " ".join(mangled(rng, row[at].split(), cells))
        else:
            row[:] = mangled(rng, row, cells)
        data = as_csv(table).encode()
        if rng.random() < 0.4:
            workbook = as_workbook(sheet=[[cell.replace("\0", "") for cell in each] for each in table])
            name, data = rng.choice(((name, data), ("pack.zip", packs.zipped({name: data})), ("pack.xlsx", workbook)))
            at = rng.randrange(len(data))
            data = data[:at] + rng.randbytes(1) + data[at + rng.choice((1, 1, 1, 0, len(data))) :]
        try:
            applied({name: data})
        except packs.PackError as refusal:
            assert str(refusal)
