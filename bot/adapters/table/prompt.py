"""The prompt has history and completion."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from functools import partial

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText

from bot.adapters.table.console import LEAVING, Console
from bot.adapters.table.table import DEFAULT_CHANNEL
from bot.timer import TICK_SECONDS


class _Completer(Completer):
    def __init__(self, console: Console) -> None:
        self._console = console

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """The prompt only ever uses the asynchronous form."""
        return ()

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        typed = document.text_before_cursor
        for way in await self._console.completions(typed):
            kept = max(end for end in _word_starts(typed) if way.command.startswith(typed[:end]))
            yield Completion(way.command[kept:], kept - len(typed), display_meta=way.label)


def _word_starts(text: str) -> list[int]:
    return [0, *(index + 1 for index, char in enumerate(text) if char == " ")]


def _start_timer(session: PromptSession[str], console: Console) -> None:
    """It runs for as long as the prompt waits, and prints above it."""

    async def keep_time() -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if arrived := await console.due():
                print_formatted_text(FormattedText(arrived), end="")

    session.app.create_background_task(keep_time())


async def converse(console: Console, note: str) -> None:
    session: PromptSession[str] = PromptSession(completer=_Completer(console), complete_while_typing=False)
    print_formatted_text(FormattedText(await console.welcome(note)), end="")
    while True:
        place = "" if console.channel == DEFAULT_CHANNEL else f"#{console.channel or ''}"
        try:
            prompt = FormattedText([("bold", f"{console.user}{place}> ")])
            line = await session.prompt_async(prompt, pre_run=partial(_start_timer, session, console))
        except KeyboardInterrupt:
            if session.default_buffer.text:
                continue
            return
        except EOFError:
            return
        if line.strip().lower() in LEAVING:
            return
        if line.strip():
            print_formatted_text(FormattedText(await console.answer(line)), end="")
