"""A host shares the log to get help, so it holds no token and no secret of a game."""

import logging
import re
import traceback
from collections.abc import Iterable
from types import TracebackType

from pydantic import ValidationError

# Slack's tokens and reply URLs, Discord's bot and interaction tokens, and anything as long as a seed.
_SECRETS = re.compile(
    r"x(?:ox[a-z]|app)-[\w-]+|[\w-]{23,}\.[\w-]{6}\.[\w-]{27,}|(?<=/)[\w-]{60,}|\b[0-9a-f]{64}\b"
    r"|(?<=hooks\.slack\.com/)\S+|(?<=ticket=)[\w-]+"
)
# An exception from these can hold a hex, an order or a whole state in its text.
_SECRETIVE = re.compile(r"[/\\](engine|render)[/\\]|[/\\]bot[/\\](commands|games|notify|referee|text|record)[/\\]")


class RedactingFormatter(logging.Formatter):
    """A line loses every token and seed, and any text of an exception that a game may have supplied."""

    def __init__(self, tokens: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._tokens = [token for token in tokens if token]

    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have put the traceback into words already.
        record.exc_text = None
        text = super().format(record)
        for token in self._tokens:
            text = text.replace(token, "[hidden]")
        return _SECRETS.sub("[hidden]", text)

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        return described(ei[1])


def described(error: BaseException | None) -> str:
    """Return the whole traceback, with an exception's text only where it cannot have come from a game."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\nwhich led to\n".join(map(_described, reversed(chain)))


def _described(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame.filename for frame in frames if re.search(r"[/\\](engine|render|bot)[/\\]", frame.filename)]
    secretive = isinstance(error, ValidationError) or bool(ours and _SECRETIVE.search(ours[-1]))
    last = f"{type(error).__name__}: {'(its text is withheld)' if secretive else error}"
    return "\n".join(("Traceback:", "".join(frames.format()).rstrip(), last, *getattr(error, "__notes__", ())))


def start_logging(level: str, tokens: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(tokens))
    logging.basicConfig(handlers=[handler])
    # The libraries stay at warnings: at lower levels they log whole messages, players' secrets included.
    logging.getLogger("bot").setLevel(level.upper())
