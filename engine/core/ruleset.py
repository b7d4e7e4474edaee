"""How rules are put together. Each module of rules makes its contribution to hooks, named steps and answers."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.core.dice import Modifier
from engine.core.errors import Refusal
from engine.core.orders import Done, Draft, Order, Word
from engine.core.state import Decision, Step

if TYPE_CHECKING:
    from engine.core.game import Game
    from engine.core.view import View

F = TypeVar("F")
S = TypeVar("S")
T = TypeVar("T")
D = TypeVar("D", bound=Decision)
O = TypeVar("O", bound=Order)  # noqa: E741

# What has no rank comes after all that has one.
UNRANKED = 10_000


class Hook(Generic[F]):
    """A hook is a question that any contribution may have a say in. They are asked in the ruleset's order."""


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


class Proposals(Hook[Callable[["View", S], Iterable[Order]]]):
    """Each rule yields orders that it would advise. It is asked only when the earlier ones have been used up."""

    def __call__(self, view: "View", subject: S) -> Iterator[Order]:
        for rule in view.rules.hooks.get(self, ()):
            yield from rule(view, subject)


class Modifiers(Gather[S, Modifier]):
    """Each rule yields modifiers, and those that come to nothing are left out."""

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
    """Each rule takes the value so far and returns it, as in a `Value`, but may also roll and act."""

    def __call__(self, game: "Game", subject: S, value: T) -> T:
        for rule in game.rules.hooks.get(self, ()):
            value = rule(game, subject, value)
        return value


def allowed(check: Callable[..., object], *arguments: object) -> bool:
    """Return whether a check lets something pass."""
    try:
        check(*arguments)
    except Refusal:
        return False
    return True


class Answer(Generic[D, O]):
    """An answer says how one kind of order settles one kind of decision."""

    # A shortcut for what other orders can do makes no decision worth asking.
    shortcut = False
    # The words of a secret order must never be shown to another side.
    secret = False

    def worth_asking(self, view: "View", decision: D) -> bool:
        """Return whether the chance to give this order is reason enough to put the decision to a player."""
        return not self.shortcut

    def check(self, view: "View", decision: D, order: O) -> None:
        """Raise a refusal unless it is legal."""

    def apply(self, game: "Game", decision: D, order: O) -> None:
        raise NotImplementedError

    def spend(self, game: "Game", decision: D, order: O) -> None:
        """Use up what the order costs whatever the dice say. `apply` calls this, and so does a plan."""

    def suppose(self, game: "Game", decision: D, order: O) -> None:
        """Change a plan's copy of the position to what its later lines can count on."""
        self.spend(game, decision, order)

    def offer(self, view: "View", decision: D, draft: Draft, slot: str) -> Iterable[Word]:
        """Return words for a slot. Some may lead nowhere: they are checked before anyone sees them."""
        return ()


class Decline(Answer[Decision, Done]):
    def apply(self, game: "Game", decision: Decision, order: Done) -> None:
        game.close(decision)


StepRule = Callable[["Game", str], None]
A = TypeVar("A", bound=type[Answer[Any, Any]])
K = TypeVar("K", bound=type[Step])


class Rules:
    """Rules are one contribution, or several joined.

    A later step or answer of the same name replaces an earlier one. A game joins its modules' contributions by `rank`,
    which is thus the order in which hooks ask them.
    """

    def __init__(self, *parts: "Rules", rank: int = UNRANKED) -> None:
        self.rank = rank
        # In a game whose options can change after its start, this gives the rules that go with any others.
        self.for_options: Callable[[tuple[str, ...]], Rules] | None = None
        self.hooks: dict[Hook[Any], list[Any]] = {}
        self.steps: dict[str, StepRule] = {}
        self.inner_steps: set[type[Step]] = set()
        self.answers: dict[type[Decision], dict[type[Order], Answer[Any, Any]]] = {}
        for part in parts:
            for hook, rules in part.hooks.items():
                self.hooks.setdefault(hook, []).extend(rules)
            self.steps.update(part.steps)
            self.inner_steps |= part.inner_steps
            for decision, answers in part.answers.items():
                self.answers.setdefault(decision, {}).update(answers)

    def without(self, *rules: object) -> "Rules":
        """Return the rules less some contributions to hooks and classes of answer, for a game that has its own way."""
        rest = Rules(self)
        rest.hooks = {hook: [rule for rule in all if rule not in rules] for hook, all in rest.hooks.items()}
        for decision, answers in rest.answers.items():
            rest.answers[decision] = {order: each for order, each in answers.items() if type(each) not in rules}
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

    def inner_step(self, kind: K) -> K:
        """Declare a step that these rules push themselves, and that no sequence of play names."""
        self.inner_steps.add(kind)
        return kind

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
