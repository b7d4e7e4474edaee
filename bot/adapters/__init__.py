"""The front ends. Each translates between its platform and `bot.messages`, and knows no rule."""


def plausible(token: str) -> bool:
    """Return whether it could go in an HTTP header at all."""
    return bool(token) and token.isascii() and token.isprintable()
