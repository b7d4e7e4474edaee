"""The subcommands and their flags are declared here. `run` names the function in this package that carries one out."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from bot.paths import typed_path

SPEED_PARTS = ("orders", "pictures", "load", "random", "shares")


class Failure(Exception):
    """The program ends with this text and status 1."""


def parser() -> ArgumentParser:
    program = ArgumentParser(
        prog="nextwar",
        description="Referees Next War: Iran by post. Alone, it serves if it finds tokens, else opens the table.",
    )
    program.set_defaults(run="hosting:serve_or_play")
    subcommands = program.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, run: str, summary: str) -> ArgumentParser:
        subcommand = subcommands.add_parser(name, help=summary, description=summary)
        subcommand.set_defaults(run=run)
        return subcommand

    add("serve", "hosting:serve", "run the bot on each platform that has tokens")

    table = add("table", "hosting:table", "play in this terminal")
    table.add_argument("--db", type=typed_path, metavar="FILE", help="keep games in this database (default: in memory)")
    table.add_argument(
        "--out", type=typed_path, default=Path("out"), metavar="DIR", help="where files go (default: out)"
    )
    table.add_argument("--seed", metavar="TEXT", help="fix every die, draw, salt, game code and hint")
    table.add_argument("--jsonl", action="store_true", help="answer each line with one JSON object")

    for name, summary in (("scenarios", "list the scenarios"), ("options", "list the optional rules")):
        add(name, f"listings:list_{name}", summary).add_argument("--json", action="store_true", help="print JSON")

    simulate = add("simulate", "simulate:simulate", "play games in memory, checking the invariants")
    simulate.add_argument("scenario", metavar="SCENARIO")
    simulate.add_argument("--games", type=_positive, default=1, metavar="N", help="how many (default: 1)")
    simulate.add_argument("--seed", type=int, default=0, metavar="N", help="game i has seed N + i (default: 0)")
    simulate.add_argument("--turns", type=_positive, metavar="N", help="stop after this turn")
    simulate.add_argument(
        "--players",
        default="random",
        metavar="KIND,...",
        help="random (the default), passive or computer, for each side",
    )
    simulate.add_argument("--option", action="append", default=[], metavar="ID", help="an optional rule; repeatable")
    simulate.add_argument("--doctrine", default="off", metavar="PRESET", help="standing orders (default: off)")
    simulate.add_argument("--coverage", action="store_true", help="count each kind of step, decision and order")
    simulate.add_argument("--json", action="store_true", help="print a line of JSON for each game")

    trying = add("try-options", "simulate:try_options", "play random games with each option, and with random sets")
    trying.add_argument("--sets", type=_positive, default=100, metavar="N", help="how many sets (default: 100)")
    trying.add_argument("--turns", type=_positive, default=3, metavar="N", help="turns of each game (default: 3)")
    trying.add_argument("--seed", type=int, default=0, metavar="N", help="set i has seed N + i (default: 0)")
    trying.add_argument("--only", choices=("alone", "sets"), help="play one half of the trial")

    verify = add("verify", "verify:verify_file", "check a finished game's rolls and sealed choices")
    verify.add_argument("file", type=typed_path, metavar="FILE", help="from the export command")
    verify.add_argument("--commitment", metavar="HASH", help="the hash that was posted when the game was opened")

    add("doctor", "doctor:doctor", "check the settings, the tokens' permissions and the storage")

    backup = add("backup", "upkeep:backup", "copy the database, while the bot runs or not")
    backup.add_argument("file", type=typed_path, metavar="FILE")
    restore = add("restore", "upkeep:restore", "put a backup back, with the bot stopped")
    restore.add_argument("file", type=typed_path, metavar="FILE")
    restore.add_argument("--game", metavar="CODE", help="only this game, beside those that are there")
    move = add("move", "upkeep:move", "write one game for another host and stop it here, with the bot stopped")
    move.add_argument("code", metavar="CODE", help="the game, or a campaign with its theaters")
    move.add_argument("file", type=typed_path, metavar="FILE", help="a new file, for 'restore FILE --game CODE'")
    forget = add("forget", "upkeep:forget", "delete a user's data, with the bot stopped")
    forget.add_argument("platform", choices=("discord", "slack", "table"))
    forget.add_argument("user", metavar="USER_ID")
    forget.add_argument("--workspace", default="", metavar="ID", help="the user's Slack workspace")
    for each in (backup, restore, move, forget):
        each.add_argument("--db", type=typed_path, metavar="FILE", help="the database (default: NEXTWAR_DB)")

    bench = add("bench", "bench:bench", "measure the bot on this machine")
    parts = f"{', '.join(SPEED_PARTS)} (default: all of those), or kills, which checks that nothing is lost"
    bench.add_argument("parts", type=_part, nargs="*", metavar="PART", help=parts)
    bench.add_argument("--json", action="store_true", help="print the speed figures as JSON")
    for flag, default, what in (
        ("--turns", 16, "stop games after this turn"),
        ("--stored", 10_000, "games in the database"),
        ("--games", 500, "games under load"),
        ("--rate", 100, "orders a second under load"),
        ("--seconds", 60, "how long the load lasts"),
        ("--kills", 200, "how many kills"),
    ):
        bench.add_argument(flag, type=_positive, default=default, metavar="N", help=f"{what} (default: {default})")
    bench.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the games to kill (default: 0)")

    summary = "correct the game's data in a spreadsheet"
    pack = subcommands.add_parser("pack", help=summary, description=summary).add_subparsers(required=True)
    export = pack.add_parser("export", help="write the data as CSV files")
    export.add_argument("directory", type=typed_path, metavar="DIR")
    export.add_argument("--force", action="store_true", help="overwrite files that differ")
    export.set_defaults(run="pack:export_pack")
    check = pack.add_parser("check", help="check edited files, and print what they change")
    check.add_argument(
        "paths", type=typed_path, nargs="+", metavar="PATH", help="a directory, or a CSV, XLSX or zip file"
    )
    check.set_defaults(run="pack:check_pack")
    return program


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _part(text: str) -> str:
    if text not in (*SPEED_PARTS, "kills"):
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(SPEED_PARTS)} and kills")
    return text
