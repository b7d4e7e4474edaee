"""A path that a person types may begin with `~`."""

from pathlib import Path


def typed_path(text: str | Path) -> Path:
    """Expand a leading `~`, unless the path exists as it is written.

    Release 0.1 took the `~` for a folder's name, and the games that it kept there must still be found.
    """
    path = Path(text)
    if not str(text).startswith("~"):
        return path.absolute() if path.parts[:1] == ("~",) else path
    try:
        return path.absolute() if len(path.parts) > 1 and path.exists() else path.expanduser()
    except (OSError, RuntimeError, ValueError):
        # Like a shell, leave the name alone if there is no such user.
        return path


def tilde_warning(name: str, path: Path) -> str | None:
    """Say how to leave a folder that is named `~`, if the path is in one."""
    if "~" not in path.parts:
        return None
    return (
        f"{name} is still {path}, in a folder that is named '~' and is not your home folder. To use your home folder,"
        f" stop the bot and move {path.name} there, with every file whose name begins the same way."
        " Do not run 'rm -r ~', which deletes your home folder."
    )
