"""Buttons and menus that build an order one word at a time, so that nobody has to type."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from bot.games.match import Match
from bot.lines import Action, Line
from bot.messages import LONGEST_BUTTON_COMMAND, MOST_BUTTONS, MOST_MENU_CHOICES, Button, Menu
from bot.storage.drafts import StoredDraft
from bot.text import choice_label, order_label
from bot.text.labels import fitted
from engine.advanced.air.forces import planes
from engine.advanced.orders import Intervene
from engine.advanced.targets import known
from engine.core.choices import CAUTIONS, STAKES, Choice, completion, confirmed, finished, next_choices
from engine.core.errors import Refusal
from engine.core.orders import Done, Draft, Order, Slot
from engine.core.view import View
from engine.forecasts import is_rolled_for
from engine.iran.victory import objectives
from engine.notation import parse_draft, write
from engine.series.orders import Auto, Defend

_TARGET_KINDS = ("detection", "sams", "aaa", "missiles", "nukes", "boats", "ship", "ssm", "airbase", "hq", "unit")

# More than this many choices for a slot go in a menu, or behind a button of their own.
_MOST_AS_BUTTONS = 6
_MOST_BESIDE = 2
_MOST_JUMPS = 10
# More places than this can't be shown with legible numbers, so the map has those of one page.
_MOST_LIT = 250


@dataclass(frozen=True, slots=True)
class Panel:
    """`draft` and `slot` are what the controls go on from, if anything."""

    buttons: tuple[Button, ...] = ()
    menu: Menu | None = None
    draft: Draft | None = None
    slot: Slot | None = None
    # Where the slot is for a place, those that it can be.
    places: tuple[str, ...] = ()
    warning: str = ""


class Controls:
    """These answer one side's open decision. Each button names the game, side and decision, so it can go stale."""

    gives_at_once = True

    def __init__(self, match: Match, side: str) -> None:
        self._match = match
        self._side = side
        self.view: View = match.game.view(side)

    def button(self, label: str, action: Action, *words: str) -> Button:
        return self._button(label, action.line(*words))

    def order_button(self, label: str, order: Order | Draft) -> Button:
        verb, _, rest = write(order).partition(" ")
        return self._button(label, Line(verb, rest))

    def _button(self, label: str, line: Line) -> Button:
        return self._fitted(label, replace(line, serial=self.view.serial))

    def _fitted(self, label: str, line: Line) -> Button:
        """A command that is too long for a button is kept in the database."""
        line = replace(line, game=self._match.code, side=self._side)
        if len(str(line)) > LONGEST_BUTTON_COMMAND:
            stored = StoredDraft(self._side, self.view.serial, line.text)
            self._match.drafts.append(stored)
            line = replace(line, word=Action.RECALL, rest=stored.key)
        return line.button(label)

    def give(self, order: Order) -> Button:
        """The label carries the warning that a typed order would be stopped for."""
        label = order_label(self.view, order)
        if self.gives_at_once and order.final and (cautions := CAUTIONS(self.view, order)):
            return self.button(fitted(f"{cautions[0].label}: {label}"), Action.ANYWAY, write(order))
        return self.order_button(label, order)

    def aids(self) -> tuple[Button, ...]:
        """Hints and maps never go stale: they answer for whatever is open when they are pressed."""
        actions = (Action.HINT, Action.MAP, Action.PLAN, Action.DOCTRINE)
        hint, *others = (action.named_button(self._match.code, self._side) for action in actions)
        undo = [self.button("Undo", Action.UNDO)] if self._match.can_take_back(self._side) else []
        return (hint, *undo, *others)

    def opening(self) -> Panel:
        """Offer the kinds of order that can be given: the default first, and declining last."""
        verbs = sorted(next_choices(self.view), key=lambda c: (c.draft.kind is not Auto, c.draft.kind is Done))
        worded = [choice for choice in verbs if choice.draft.kind.grammar]
        if len(worded) != 1 or any(choice.draft.kind is Auto for choice in verbs):
            buttons = [button for choice in verbs for button in self._verb(choice)]
            return Panel(_within_limit(buttons, self.aids()))
        # With one kind of order to build, asking which would waste a tap.
        panel = self._panel(worded[0].draft)
        # A bare `defend` or `intervene` is the same as `done`, and has its button already.
        bare = (
            [] if worded[0].draft.kind in (Defend, Intervene) else [choice for choice in verbs if choice not in worded]
        )
        others = [self.give(choice.draft.order()) for choice in bare]
        return replace(panel, buttons=_within_limit(panel.buttons, (*others, *self.aids())))

    def onward(self, draft: Draft, slot: str = "", page: int = 1) -> Panel:
        """Offer the ways to go on from a draft, or with `slot` one page of those for that slot."""
        panel = self._panel(draft, slot, page)
        return replace(panel, buttons=_within_limit(panel.buttons, (self.button("Start over", Action.ORDER),)))

    def _verb(self, choice: Choice) -> Iterator[Button]:
        if order := finished(self.view, choice.draft):
            yield self.give(order)
        if choice.draft.kind.grammar:
            yield self.button(f"{choice_label(self.view, choice)}…", Action.DRAFT, write(choice.draft))

    def _panel(self, draft: Draft, named: str = "", page: int = 1) -> Panel:
        draft = draft if named else self._past_forced_words(draft)
        order = finished(self.view, draft)
        slots = draft.open_slots()
        main = next((slot for slot in slots if slot.name == named), None) or draft.missing()
        if main is None and order is None and slots:
            main = slots[0]
        buttons = [self.give(order)] if order else []
        if order and is_rolled_for(self.view, order):
            buttons.append(self.button("Odds", Action.ODDS, write(order)))
        listing = self._listing(draft, main, page) if main else Panel()
        beside = (button for slot in slots if slot != main for button in self._beside(draft, slot))
        whole = order or confirmed(draft)
        warning = " ".join(STAKES(self.view, whole)) if whole else ""
        return Panel((*buttons, *listing.buttons, *beside), listing.menu, draft, main, listing.places, warning)

    def _listing(self, draft: Draft, slot: Slot, page: int) -> Panel:
        """List one page of a slot's choices. Whole stacks come before single units, and many places in map order."""
        found = list(self._choices(draft, slot))
        found = in_map_order(self.view, found) if slot.kind == "place" else found
        found = best_targets_first(self.view, found) if slot.kind == "target" else found
        stacks = whole_stacks(self.view, draft, found) if slot.kind == "unit" and slot.many else ()
        stacks = whole_types(self.view, found) if slot.kind == "aircraft" and slot.many else stacks
        entries: list[tuple[str, Draft] | Choice] = [*stacks, *found]
        pages = [entries[start : start + MOST_MENU_CHOICES] for start in range(0, len(entries), MOST_MENU_CHOICES)]
        here = pages[page - 1] if page <= len(pages) else []
        choices = tuple(
            self._word(each) if isinstance(each, Choice) else self.button(each[0], Action.DRAFT, write(each[1]))
            for each in here
        )
        menu = Menu(_capitalised(slot.description), choices) if len(choices) > _MOST_AS_BUTTONS else None
        buttons = [] if menu else list(choices)
        buttons += [self._page("Earlier choices", draft, slot, page - 1)] if page > 1 else []
        buttons += [self._page("More choices", draft, slot, page + 1)] if page < len(pages) else []
        if slot.kind != "place":
            return Panel(tuple(buttons), menu)
        places = [str(choice.word) for choice in found]
        if len(pages) > 2:
            for other in sorted({1 + n * (len(pages) - 1) // (_MOST_JUMPS - 1) for n in range(_MOST_JUMPS)} - {page}):
                label = f"From {places[(other - 1) * MOST_MENU_CHOICES]}" if other > 1 else "Near the objectives"
                buttons.append(self._page(label, draft, slot, other))
        on_page = places[(page - 1) * MOST_MENU_CHOICES :][:MOST_MENU_CHOICES]
        return Panel(tuple(buttons), menu, places=tuple(dict.fromkeys(places if len(places) <= _MOST_LIT else on_page)))

    def _past_forced_words(self, draft: Draft) -> Draft:
        while draft.missing() and len(choices := list(islice(next_choices(self.view, draft), 2))) == 1:
            draft = choices[0].draft
        return draft

    def _choices(self, draft: Draft, slot: Slot) -> Iterator[Choice]:
        def narrow(choices: list[Choice]) -> None:
            choices[:] = [choice for choice in choices if choice.slot == slot]

        return next_choices(self.view, draft, narrow)

    def _beside(self, draft: Draft, slot: Slot) -> Iterator[Button]:
        choices = list(islice(self._choices(draft, slot), _MOST_BESIDE + 1))
        if len(choices) > _MOST_BESIDE:
            label = f"Add to {slot.description}" if draft.all(slot.name) else _capitalised(slot.description)
            # The description of a word only lists the words.
            label = _capitalised(slot.name) if slot.kind == "word" else label
            yield self._page(f"{label}…", draft, slot, 1)
        else:
            yield from (self._word(choice, "+ ") for choice in choices)

    def _word(self, choice: Choice, mark: str = "") -> Button:
        """The last word that an order can have gives it, unless there are odds to see first."""
        more = choice.draft.open_slots() or mark or is_rolled_for(self.view, choice.draft.order())
        label = mark + choice_label(self.view, choice)
        return self.button(label, Action.DRAFT, write(choice.draft)) if more else self.order_button(label, choice.draft)

    def _page(self, label: str, draft: Draft, slot: Slot, page: int) -> Button:
        return self.button(label, Action.DRAFT, f"{slot.name}:{page}", write(draft))


def _within_limit(buttons: list[Button] | tuple[Button, ...], last: tuple[Button, ...]) -> tuple[Button, ...]:
    return (*buttons[: MOST_BUTTONS - len(last)], *last)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def whole_stacks(view: View, draft: Draft, choices: Iterable[Choice]) -> Iterator[tuple[str, Draft]]:
    """Yield a label and a draft for each place from which several of the units on offer can go on together."""
    by_place: dict[str, list[Choice]] = {}
    for choice in choices:
        if (unit := view.units.get(str(choice.word))) and unit.in_play:
            by_place.setdefault(unit.at, []).append(choice)
    for place, stack in by_place.items():
        together = Draft(draft.kind, (*draft.words, *(choice.draft.words[-1] for choice in stack)))
        if len(stack) > 1 and completion(view, together):
            yield f"All {len(stack)} at {view.name(place)}", together


def whole_types(view: View, choices: Iterable[Choice]) -> Iterator[tuple[str, Draft]]:
    """Yield a label and a draft for each type of air unit of which several can go, with as many as can."""
    for name, choice in {planes(view)[str(choice.word)].counter.type: choice for choice in choices}.items():
        with suppress(Refusal):
            together = parse_draft(view, f"{write(choice.draft)} all {name}")
            if (more := len(together.words) - len(choice.draft.words)) and completion(view, together):
                yield f"{more + 1} × {name}", together


def best_targets_first(view: View, choices: list[Choice]) -> list[Choice]:
    """Sort by kind, with what is oftenest struck on the first page, and roads and bridges on the last."""

    def rank(choice: Choice) -> tuple[bool, int, str]:
        kind = known(view, str(choice.word)).kind
        return kind in ("roads", "bridge"), (*_TARGET_KINDS, kind).index(kind), kind

    return sorted(choices, key=rank)


def in_map_order(view: View, choices: list[Choice]) -> list[Choice]:
    """Put boxes first, then hexes by number. Several pages begin with one more, of those nearest an objective."""
    if len(choices) <= MOST_MENU_CHOICES:
        return choices
    hexes = view.board.hexes
    ordered = sorted(choices, key=lambda choice: (choice.word in hexes, str(choice.word)))
    if len(choices) <= 2 * MOST_MENU_CHOICES:
        return ordered
    goals = [place for place in objectives(view) if place in hexes]

    def remoteness(choice: Choice) -> int:
        return min((view.board.distance(str(choice.word), goal) for goal in goals if choice.word in hexes), default=0)

    return [*sorted(ordered, key=remoteness)[:MOST_MENU_CHOICES], *ordered]
