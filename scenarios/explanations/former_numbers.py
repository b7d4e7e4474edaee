"""Release 0.1 numbered its guesses at the Series Rules as BR, and the logs of its games still cite them."""

import re

from engine.notation import clean

_FORMER = re.compile(r"[\[(]?br(?:[\s_-]*([0-9]{1,2}(?:\.[0-9]{1,2})*))?[\])]?")
# Each section's subjects, in the order of their numbers, as words to search for.
_SUBJECTS = (
    "sequence of play, initiative, weather, victory points, automatic victory",
    "ground movement, stacking, zones of control, elite reaction, exploitation, clearing, combat, losses, retreat,"
    " advance after combat, replacement points, chemical weapons",
    "air transport, paradrop, airmobile movement, attack helicopters, air points",
    "sea boxes, rolling for sea control, moving ships, patrol boats, sea transport, amphibious assault,"
    " naval support, mines",
    "hqs, supply, isolation and surrender, detection, special forces, air superiority with air units, air combat,"
    " strike phases, sams and aaa, strike markers, air units, naval detection, repair, deliberate damage",
)
SUBJECTS = {
    f"{section}.{number}": subject
    for section, subjects in enumerate(_SUBJECTS, 1)
    for number, subject in enumerate(subjects.split(", "), 1)
}


def former_subject(text: str) -> str | None:
    """Return what such a number was about, which is empty if it was no rule. Return None for any other text."""
    found = _FORMER.fullmatch(clean(text))
    return SUBJECTS.get(found[1], "") if found else None
