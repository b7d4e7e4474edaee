"""How rules are put together. Each module of rules makes its contribution to hooks, named steps and answers."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.core.dice import Modifier
from engine.core.errors import Refusal
from engine.core.orders import Done, Draft, Order, Word
from engine.core.state import Decision

if TYPE_CHECKING:
    from engine.core.game import Game
    from engine.core.view import View

F = TypeVar("F")
S = TypeVar("S")
T = TypeVar("T")
D = TypeVar("D", bound=Decision)
O = TypeVar("O", bound=Order)  # noqa: E741


class Hook(Generic[F]):
    """A question that any contribution may have a say in. Contributions are asked in the ruleset's order."""


class Value(Hook[Callable[["View", S, T], T]]):
    """Each rule takes the value so far and returns it, changed or not."""

    def __call__(self, view: "View", subject: S, value: T) -> T:
        for rule in view.rules.hooks.get(self, ()):
            value = rule(view, subject, value)
        return value


class Gather(Hook[Callable[["View", S], Iterable[T]]]):
    """Each rule yields what it has to add."""

    def __call__(self, view: "View", subject: S) -> tuple[T, ...]:
        found: list[T] = []
        for rule in view.rules.hooks.get(self, ()):
            found += rule(view, subject)
        return tuple(found)


class Modifiers(Gather[S, Modifier]):
    """Those that come to nothing are left out."""

    def __call__(self, view: "View", subject: S) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier in super().__call__(view, subject) if modifier.amount)


class Check(Hook[Callable[["View", S], None]]):
    """Each rule may raise a refusal."""

    def __call__(self, view: "View", subject: S) -> None:
        for rule in view.rules.hooks.get(self, ()):
            rule(view, subject)


class Trigger(Hook[Callable[["Game", S], None]]):
    """Each rule may act on something that has happened."""

    def __call__(self, game: "Game", subject: S) -> None:
        for rule in game.rules.hooks.get(self, ()):
            rule(game, subject)


class Verdict(Hook[Callable[["Game", S, T], T]]):
    """As a `Value`, but each rule may roll and act."""

    def __call__(self, game: "Game", subject: S, value: T) -> T:
        for rule in game.rules.hooks.get(self, ()):
            value = rule(game, subject, value)
        return value


def allowed(check: Callable[..., object], *arguments: object) -> bool:
    """Whether a check lets something pass."""
    try:
        check(*arguments)
    except Refusal:
        return False
    return True


class Answer(Generic[D, O]):
    """How one kind of order answers one kind of decision."""

    # A shortcut for what other orders can do makes no decision worth asking.
    shortcut = False
    # The words of a secret order must never be shown to another side.
    secret = False

    def check(self, view: "View", decision: D, order: O) -> None:
        """Raise a refusal unless it is legal."""

    def apply(self, game: "Game", decision: D, order: O) -> None:
        raise NotImplementedError

    def offer(self, view: "View", decision: D, draft: Draft, slot: str) -> Iterable[Word]:
        """Words for a slot. Some may lead nowhere: they are checked before anyone sees them."""
        return ()


class Decline(Answer[Decision, Done]):
    def apply(self, game: "Game", decision: Decision, order: Done) -> None:
        game.close(decision)


StepRule = Callable[["Game", str], None]
A = TypeVar("A", bound=type[Answer[Any, Any]])


class Rules:
    """A contribution, or several joined. A later step or answer of the same name replaces an earlier one."""

    def __init__(self, *parts: "Rules") -> None:
        self.hooks: dict[Hook[Any], list[Any]] = {}
        self.steps: dict[str, StepRule] = {}
        self.answers: dict[type[Decision], dict[type[Order], Answer[Any, Any]]] = {}
        for part in parts:
            for hook, rules in part.hooks.items():
                self.hooks.setdefault(hook, []).extend(rules)
            self.steps.update(part.steps)
            for decision, answers in part.answers.items():
                self.answers.setdefault(decision, {}).update(answers)

    def without(self, *rules: object) -> "Rules":
        """Less some of its contributions to hooks, for a game that has its own way with those things."""
        rest = Rules(self)
        rest.hooks = {hook: [rule for rule in all if rule not in rules] for hook, all in rest.hooks.items()}
        return rest

    def on(self, hook: Hook[F]) -> Callable[[F], F]:
        def add(rule: F) -> F:
            self.hooks.setdefault(hook, []).append(rule)
            return rule

        return add

    def step(self, name: str) -> Callable[[StepRule], StepRule]:
        def add(rule: StepRule) -> StepRule:
            self.steps[name] = rule
            return rule

        return add

    def answer(self, decision: type[Decision], order: type[Order]) -> Callable[[A], A]:
        def add(answer: A) -> A:
            self.answers.setdefault(decision, {})[order] = answer()
            return answer

        return add

    def may_decline(self, decision: type[Decision]) -> None:
        self.answer(decision, Done)(Decline)

    def orders(self) -> list[type[Order]]:
        return list(dict.fromkeys(order for answers in self.answers.values() for order in answers))


# Each yields a sentence for anything that no sequence of legal orders should be able to bring about.
INVARIANTS: Gather[None, str] = Gather()
