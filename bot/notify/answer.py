"""The private answer to a request, as it grows."""

from collections.abc import Iterable
from dataclasses import replace

from bot.messages import Button, Message, Request, Span
from bot.refusals import Refused
from bot.storage.letters import Letter


class Answer:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.letters: list[Letter] = []
        self.refusal: Refused | None = None
        # Whether the answer should end with the caller's prompt.
        self.prompt_due = False

    def say(self, *text: Span, buttons: Iterable[Button] = ()) -> None:
        self.add(Letter(Message(text, tuple(buttons))))

    def add(self, letter: Letter) -> None:
        """Plain text runs on into the next message, so that an answer takes as few as it can."""
        if self.letters and self.letters[-1] == Letter(Message(text := self.letters[-1].message.text)):
            self.letters[-1] = replace(
                letter, message=replace(letter.message, text=(*text, "\n", *letter.message.text))
            )
        else:
            self.letters.append(letter)
