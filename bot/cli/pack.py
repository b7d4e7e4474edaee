"""`pack export` writes the data as files, and `pack check` says what edited ones would change."""

from argparse import Namespace

import scenarios
from bot.cli.arguments import Failure
from scenarios import packs


def export_pack(arguments: Namespace) -> None:
    files = {arguments.directory / name: data for name, data in packs.export(scenarios.release()).items()}
    try:
        edited = [path for path, data in files.items() if path.exists() and path.read_bytes() != data]
        if edited and not arguments.force:
            raise Failure(f"{edited[0]} may hold your edits. Export to another directory, or give --force.")
        arguments.directory.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            path.write_bytes(data)
    except OSError as error:
        raise Failure(f"Cannot write to {arguments.directory}: {error.strerror}.") from None
    print(f"Wrote {len(files)} files to {arguments.directory}. Edit any of them, then give it to 'nextwar pack check'.")


def check_pack(arguments: Namespace) -> None:
    try:
        applied = packs.apply(scenarios.release(), packs.read_paths(arguments.paths))
    except packs.PackError as error:
        raise Failure(f"This pack can't be used.\n{error}") from None
    for line in (*applied.notes, *applied.changes):
        print(line)
    count = len(applied.changes)
    print(f"The pack is sound, and makes {count or 'no'} {'change' if count == 1 else 'changes'}.")
