"""What is legal. `check` is the authority; `next_choices` offers one word of an order at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from engine.core.errors import Illegal, Malformed, OutOfTurn, listed
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, Gather, allowed
from engine.core.state import Decision
from engine.core.view import View

# A prompt asks several times what can be ordered. That can be a secret, so it is not in the memory that views share.
_TRIED: WeakKeyDictionary[View, dict[Draft, Order | None]] = WeakKeyDictionary()
_UNTRIED = Order()


class Choice(NamedTuple):
    """A choice is a verb (no slot) or one more word. Its draft can always be completed."""

    slot: Slot | None
    word: Word
    draft: Draft


def owed(view: View) -> Decision:
    if view.outcome:
        raise OutOfTurn("The game is over")
    if (decision := view.decision) is None:
        raise OutOfTurn("It is not your turn")
    return decision


def answer_to(view: View, kind: type[Order]) -> Answer[Any, Any]:
    answers = view.rules.answers[type(owed(view))]
    if kind not in answers:
        verbs = listed((str(choice.word) for choice in next_choices(view)), most=20)
        raise Illegal(f"You can't {kind.tag} now" if kind.grammar else f"'{kind.tag}' does not fit now", "SR 3.0",
                      f"What you can give: {verbs}.")  # fmt: skip
    return answers[kind]


def check(view: View, order: Order) -> None:
    """Raise a refusal unless this view's side may give the order now."""
    answer = answer_to(view, type(order))
    for slot in order.grammar:
        value = getattr(order, slot.name)
        if slot.many and not slot.optional and not value:
            raise Malformed(f"'{order.tag}' needs {slot.description}")
        if slot.kind == "number" and value < 0:
            raise Malformed(f"{slot.description.capitalize()} can't be negative")
    answer.check(view, owed(view), order)


def finished(view: View, draft: Draft) -> Order | None:
    """Return the order, if the draft is a legal one as it stands."""
    return None if draft.missing() else _checked(view, draft)


def _checked(view: View, draft: Draft) -> Order | None:
    order, decision = draft.order(), owed(view)
    kind = view.rules.answers[type(decision)].get(draft.kind)
    return order if kind and allowed(kind.check, view, decision, order) else None


def next_choices(
    view: View, draft: Draft | None = None, shuffle: Callable[[list[Choice]], None] | None = None
) -> Iterator[Choice]:
    """Yield the ways to go on from a draft, or the verbs to begin with. Each is checked only when reached."""
    if view.decision is None:
        return
    answers = view.rules.answers[type(view.decision)]
    choices: Iterable[Choice]
    if draft is None:
        choices = (Choice(None, kind.tag, Draft(kind)) for kind in answers)
    elif draft.kind in answers:
        choices = (
            Choice(slot, word, draft.plus(slot, word))
            for slot in draft.open_slots()
            for word in offered(view, draft, slot)
        )
    else:
        return
    if shuffle:
        shuffle(choices := list(choices))
    yield from (choice for choice in choices if completion(view, choice.draft))


def completion(view: View, draft: Draft) -> Order | None:
    """Return some legal order that begins with the draft."""
    # A game changes, but a plain view of it never does.
    return _completion(view, draft, _TRIED.setdefault(view, {}) if type(view) is View else {})


def _completion(view: View, draft: Draft, tried: dict[Draft, Order | None]) -> Order | None:
    if (order := tried.get(draft, _UNTRIED)) is _UNTRIED:
        order = tried[draft] = _complete(view, draft, tried)
    return order


def _complete(view: View, draft: Draft, tried: dict[Draft, Order | None]) -> Order | None:
    if missing := draft.missing():
        # An optional word before it can be what makes the order legal, as when a stack has to retreat in parts.
        skipped = [each for each in draft.open_slots() if each.optional and not draft.all(each.name)]
        for each in (missing, *skipped):
            for word in offered(view, draft, each):
                if order := _completion(view, draft.plus(each, word), tried):
                    return order
        return None
    if order := _checked(view, draft):
        return order
    if not draft.words:
        # An order whose every word is optional can still need one.
        drafts = (draft.plus(slot, word) for slot in draft.open_slots() for word in offered(view, draft, slot))
        return next(filter(None, (finished(view, longer) for longer in drafts)), None)
    # Too few units can be what is wrong, as with an attack at odds that the chart does not have.
    slot = next(iter(draft.open_slots()), None)
    if slot and slot.kind == "place" and slot.optional and not slot.many:
        # A place that one decision lets go unsaid can be needed in another, as when a missile strikes a ship.
        return next(filter(None, (finished(view, draft.plus(slot, w)) for w in offered(view, draft, slot))), None)
    if slot and slot.many and not slot.optional:
        larger = draft
        for word in list(offered(view, draft, slot)):
            larger = larger.plus(slot, word)
            if order := finished(view, larger):
                return order
    # A last word can change what is asked for, as when a unit can drop only in its other form.
    words = (each for each in draft.open_slots() if each.kind == "word" and each.optional)
    drafts = (draft.plus(each, word) for each in words for word in offered(view, draft, each))
    return next(filter(None, (finished(view, longer) for longer in drafts)), None)


def legal_orders(view: View, draft: Draft | None = None) -> Iterator[Order]:
    """Yield every legal order, lazily, since there can be millions."""
    if draft and (order := finished(view, draft)):
        yield order
    for choice in next_choices(view, draft):
        yield from legal_orders(view, choice.draft)


def forced(view: View) -> Order | None:
    """Return the only legal answer, if there is just one."""
    decision = owed(view)
    answers = view.rules.answers[type(decision)]
    verbs = (Draft(kind) for kind, answer in answers.items() if answer.worth_asking(view, decision))
    # Two verbs that can be completed settle it, and an order of one word is the quickest to try.
    possible = (draft for draft in sorted(verbs, key=lambda draft: bool(draft.kind.grammar)) if completion(view, draft))
    drafts = list(islice(possible, 2))
    while len(drafts) == 1:
        order = finished(view, drafts[0])
        drafts = [choice.draft for choice in islice(next_choices(view, drafts[0]), 1 if order else 2)]
        if order:
            return None if drafts else order
    return None


def offered(view: View, draft: Draft, slot: Slot) -> Iterable[Word]:
    """Return the words for a slot, unchecked, so some may lead nowhere. Go through them only once."""
    # A typed draft can name a counter that is not in the game, which no answer should have to expect.
    for name, word in draft.words:
        if name in draft.kind.unit_slots and word not in view.units:
            return ()
    taken, decision = draft.all(slot.name), owed(view)
    words = view.rules.answers[type(decision)][draft.kind].offer(view, decision, draft, slot.name)
    return (word for word in words if word not in taken) if taken else words


class Caution(NamedTuple):
    """A caution warns of what a legal order would bring, in three lengths: in full, for a plan and for a button."""

    text: str
    brief: str
    label: str


CAUTIONS: Gather[Order, Caution] = Gather()
# Sentences on what is at stake in an order that has to be confirmed.
STAKES: Gather[Order, str] = Gather()


def confirmed(draft: Draft) -> Order | None:
    """Return the whole order if the draft lacks only its confirmation, which is a flag that is not optional."""
    slot = draft.missing()
    if slot is None or slot.kind != "flag" or (whole := draft.plus(slot, True)).missing():
        return None
    return whole.order()
