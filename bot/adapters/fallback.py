"""A message that a platform cannot show as it is goes in a simpler form."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.messages import LONGEST_BUTTON_COMMAND, MOST_BUTTONS, MOST_MENU_CHOICES, Button, File, Menu, Message, Span

log = logging.getLogger(__name__)


def with_note(message: Message, *note: Span) -> Message:
    return replace(message, text=(*message.text, "\n", *note))


def described(message: Message, files: Sequence[File] | None = None) -> Message:
    """Return the message with its files, or only the given ones, replaced by their alt text."""
    lost = message.files if files is None else files
    for file in lost:
        message = with_note(message, f"[{file.name}: {file.alt}]")
    return replace(message, files=tuple(file for file in message.files if file not in lost))


def with_usable_controls(message: Message) -> Message:
    """A platform refuses a whole message for one control too many or too long; better to lose the control."""
    choices = _usable(message.menu.choices, MOST_MENU_CHOICES) if message.menu else ()
    menu = Menu(message.menu.prompt, choices) if message.menu and choices else None
    return replace(message, buttons=_usable(message.buttons, MOST_BUTTONS), menu=menu)


def _usable(buttons: Sequence[Button], most: int) -> tuple[Button, ...]:
    usable = [button for button in buttons if 0 < len(button.command) <= LONGEST_BUTTON_COMMAND][:most]
    if len(usable) < len(buttons):
        log.error("Left out %d controls that break the limits in bot.messages", len(buttons) - len(usable))
    return tuple(Button(button.label.strip() or button.command, button.command) for button in usable)
