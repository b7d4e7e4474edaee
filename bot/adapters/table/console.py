"""A person at the table need not say who is speaking, and picks a button by its number."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.adapters.table.attachments import typed_paths
from bot.adapters.table.table import DEFAULT_CHANNEL, Outcome, Said, Shown, Table, plain
from bot.messages import Bold, Button, Code, Mention
from bot.referee.referee import Standing

# Text with its style, as prompt_toolkit takes it.
Styled = list[tuple[str, str]]

LEAVING = ("quit", "exit")

_FIRST_USER = "player"
_MANAGING = re.compile(r"\b(manage|admin|seat replace)\b", re.IGNORECASE)
_STYLES = {Bold: "bold", Code: "ansicyan", Mention: "ansiyellow"}
_WELCOME = Shown(
    "",
    (
        Bold("nextwar"),
        " referees Next War: Iran. This table is the same bot as on Discord and Slack, in your terminal.\n",
        "Type a button's number to press it, or a command such as ",
        Code("help"),
        ". You act for whoever is to move; to act as someone else, begin with a name: ",
        Code("ann: join allied"),
        ". Tab completes, and ",
        Code("quit"),
        " leaves.\nNew to the game? ",
        Code("new tutorial"),
        " teaches it in about fifteen minutes.",
    ),
)
_FIRST_GAME = (
    Button("Play the first scenario, on both sides", "new qeshm; join allied; join non-allied; start"),
    Button("Tutorial, against the computer", "new tutorial"),
    Button("Choose a scenario", "scenarios"),
    Button("Help", "help"),
)


class Console:
    def __init__(self, table: Table, width: int) -> None:
        self._table = table
        self._width = width
        # Who speaks, and where, if a line does not say.
        self.user = _FIRST_USER
        self.channel: str | None = DEFAULT_CHANNEL
        # Each button on show, with the user to whom it was shown, if it was not public.
        self._buttons: list[tuple[Button, str]] = []

    async def welcome(self, note: str) -> Styled:
        """Lead into a first game, or back into the one that was left."""
        standing = await self._table.standing(self._filled(Said("", "")))
        greeting = replace(_WELCOME, text=(*_WELCOME.text, f"\n{note}"))
        if standing.turn is None or standing.over:
            return self._show(Outcome(None, standing, (replace(greeting, buttons=_FIRST_GAME),)))
        self.user = standing.waiting[0].user.id if standing.waiting else self.user
        return [*self._show(Outcome(None, standing, (greeting,))), *await self.answer("status")]

    async def answer(self, line: str) -> Styled:
        said = Said.read(line)
        if re.fullmatch(r"[0-9]{1,4}", said.text):
            if not 1 <= int(said.text) <= len(self._buttons):
                return [("ansired", f"There is no button {said.text}.\n")]
            button, reader = self._buttons[int(said.text) - 1]
            said = replace(self._filled(said), text=button.command, user=said.user or reader or self.user)
        if paths := typed_paths(said.text):
            said = replace(said, text="pack", files=tuple(paths))
        # Whoever sits at the terminal is its host.
        said = replace(self._filled(said), manager=bool(_MANAGING.search(said.text)))
        outcome = await self._table.say(said)
        waiting = [seat.user.id for seat in outcome.standing.waiting]
        self.user = said.user if said.user in waiting or not waiting else waiting[0]
        self.channel = said.channel
        return self._show(outcome)

    async def due(self) -> Styled:
        """The numbers stay with the buttons on show, in case one is being typed."""
        arrived = tuple(replace(shown, buttons=()) for shown in await self._table.due(regular=True))
        return self._show(Outcome(None, Standing(), arrived)) if arrived else []

    async def completions(self, line: str) -> list[Button]:
        """Each command is the whole line."""
        said = self._filled(Said.read(line))
        said = replace(said, text=said.text + line[len(line.rstrip()) :] if said.text else "")
        head = line.removesuffix(said.request().text)
        return [Button(way.label, head + way.command) for way in await self._table.complete(said)]

    def _filled(self, said: Said) -> Said:
        return said if said.user else replace(said, user=self.user, channel=self.channel)

    def _show(self, outcome: Outcome) -> Styled:
        # Only the last set of buttons is numbered: earlier ones lead to the same place or have been overtaken.
        last = next((shown for shown in reversed(outcome.messages) if shown.buttons), None)
        styled: Styled = []
        for shown in outcome.messages:
            styled += [("ansibrightblack", f"── {shown.to}\n")] if shown.to else []
            styled += ((_STYLES.get(type(span), ""), plain(span)) for span in shown.text)
            styled.append(("", "\n"))
            styled += (("ansigreen", f"  file: {path}\n") for path, _ in shown.files)
            if shown is last:
                self._buttons = [(button, shown.to[1:] if shown.to[:1] == "@" else "") for button in shown.buttons]
                styled += self._rows(shown.buttons)
        return [*styled, ("", "\n")]

    def _rows(self, buttons: tuple[Button, ...]) -> Iterator[tuple[str, str]]:
        used = 0
        for number, button in enumerate(buttons, 1):
            width = len(f"  [{number}] {button.label}")
            if used and used + width > self._width:
                yield "", "\n"
                used = 0
            yield from (("bold ansiblue", f"  [{number}] "), ("", button.label))
            used += width
        yield "", "\n"
