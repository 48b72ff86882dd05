"""The decorators that declare steps and functions. docs/contributing.md walks through both."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ..language.expressions import build
from ..language.expressions.call import Call
from ..language.steps.clause import Clause
from ..language.symbols.library import Function, Key, Library, Verb
from ..typed.expressions import Apply, Expr
from ..typed.primitives import Primitive
from ..typed.steps import Step
from ..typed.types import NUMBER, Type
from .ranking import MOST_KEYS, ranking_keys

Body = TypeVar("Body", bound=Callable[..., Any])
CheckStep = Callable[[Clause], list[Step]]
CheckCall = Callable[[Call], Expr]

_AN_EXPRESSION = {"$ref": "#/definitions/expression"}
EXPRESSION = {"type": ["string", "number", "boolean", "array"], "items": _AN_EXPRESSION}
EXPRESSIONS_BY_NAME = {"type": "object", "additionalProperties": _AN_EXPRESSION}
NAME = {"type": ["string", "number"]}
NAMES = {"type": ["string", "array"], "items": {"type": "string"}}
PICKS = {
    "type": "object",
    "minProperties": 1,
    "additionalProperties": {"$ref": "#/definitions/pick"},
}
SWITCH = {"type": ["boolean"]}
STEPS = {"allOf": [{"$ref": "#/definitions/steps"}]}

# A key that only one step has is declared with that step.
_SHARED_KEYS = {
    "from": Key("The zone to take from, or the player who has the first turn.", EXPRESSION),
    "to": Key(
        "The zone that gets the pieces, or the players who get the points or the news.", EXPRESSION
    ),
    "openly": Key(
        "Everyone sees the pieces as they move, "
        "or learns this value though it comes from something hidden.",
        SWITCH,
    ),
    "as": Key(
        "The name or variable that keeps the result; for 'score', the source of points.", NAME
    ),
    "else": Key(
        "The steps to run if the condition does not hold, "
        "or if the player asked has no legal move or passes.",
        STEPS,
    ),
    "do": Key("The steps to repeat, or to run after a choice.", STEPS),
    "who": Key("The player who is asked. The current player, if left out.", EXPRESSION),
    "quiet": Key("Leave this step out of the log.", SWITCH),
    "about": Key("A description for players, shown in help and on the rule sheet.", NAME),
}
LIBRARY = Library({}, dict(_SHARED_KEYS), {})


def step(
    verb: str,
    description: str,
    value: Mapping[str, Any] = EXPRESSION,
    *,
    needs: str = "",
    allows: str = "",
    keys: Mapping[str, Key] = {},
    sentence: Sequence[str],
    goes_with_others: bool = False,
) -> Callable[[CheckStep], CheckStep]:
    """Declares the step that this function checks."""

    def declare(check: CheckStep) -> CheckStep:
        key = Key(description if goes_with_others else f"Step: {description}", value)
        LIBRARY.keys.update(keys)
        LIBRARY.verbs[verb] = Verb(
            check,
            key,
            tuple(needs.split()),
            tuple(allows.split()),
            tuple(sentence),
            goes_with_others,
        )
        return check

    return declare


def composed(
    usage: str, phrases: str | Mapping[int, str], is_addition: bool = False
) -> Callable[[CheckCall], CheckCall]:
    """Declares a function that is made of other expressions. `usage` begins with its name."""

    def declare(check: CheckCall) -> CheckCall:
        by_count = {1: phrases} if isinstance(phrases, str) else phrases
        LIBRARY.functions[usage.partition("(")[0]] = Function(check, usage, by_count, is_addition)
        return check

    return declare


class ListBy(NamedTuple):
    """A first argument that is a list, with a key for `by` and for `per`: a number, or anything."""

    keys: tuple[Type | None, ...] = ()


LIST, BY_NUMBER, BY_ANYTHING = ListBy(), ListBy((NUMBER,)), ListBy((None,))


def function(
    usage: str,
    phrase: str,
    takes: Sequence[ListBy | Type],
    gives: Type | Callable[[Type], Type],
    is_addition: bool = False,
    **traits: Any,
) -> Callable[[Body], Body]:
    """Declares the function whose body this is. The `traits` are those of a Primitive.

    The body gets a list, then a list of each of its keys, and then the other arguments.
    `gives` may go by the type of the first argument.
    """

    def declare(body: Body) -> Body:
        primitive, first = Primitive(body, **traits), takes[0]

        def applied(call: Call, items: Expr, keys: list[Expr]) -> Expr:
            rest = [
                call.argument(index, kind)
                for index, kind in enumerate(takes)
                if index and isinstance(kind, Type)
            ]
            kind = gives if isinstance(gives, Type) else gives(items.type)
            return Apply(call.span, kind, primitive, [items, *keys, *rest])

        def key(call: Call, items: Expr, kind: Type | None, clause: int) -> Expr:
            if primitive.chooses and call.tree.parts[0].kind == "by":
                return ranking_keys(call, items)
            keys = call.keys(items, kind, clause)
            return build.present(keys, unless_alone=primitive.chooses) if kind else keys

        phrases = {len(takes): phrase}
        if primitive.chooses:
            phrases |= dict.fromkeys(range(2, MOST_KEYS + 1), phrase + ", and then {rest}")

        @composed(usage, phrases, is_addition)
        def check(call: Call) -> Expr:
            if call.count > len(takes) and call.tree.parts[0].kind != "by":
                return call.misused(f"'{call.name}' does not take {call.count} in its brackets")
            if isinstance(first, Type):
                return applied(call, call.argument(0, first), [])
            if not first.keys:
                return applied(call, call.plain_items(), [])
            return build.binding(
                call.items(),
                lambda items: applied(
                    call, items, [key(call, items, k, n) for n, k in enumerate(first.keys, 1)]
                ),
            )

        return body

    return declare


def an_item(items: Type) -> Type:
    return items.element


def some_items(items: Type) -> Type:
    return items
