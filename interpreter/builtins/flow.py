"""The steps that decide what happens next: effects, ends, loops and conditions."""

from ..language.expressions import build
from ..language.steps.clause import Clause
from ..language.steps.procedures import run_effect
from ..language.symbols.library import Key
from ..runtime.core import limits
from ..runtime.core.faults import Fault
from ..runtime.core.numbers import Number
from ..typed.expressions import Local
from ..typed.primitives import FROM_TO, Primitive
from ..typed.span import Span
from ..typed.steps import Block, Exit, For, If, Step, While
from ..typed.types import NUMBER, NUMBERS, PIECE, TRUTH
from .declare import EXPRESSION, NAME, STEPS, SWITCH, step


@step("resolve", "carry out this piece's effect.", sentence=["do what {resolve} says"])
def resolve(clause: Clause) -> list[Step]:
    return run_effect(clause.scope, clause.value("resolve", PIECE), clause.span, clause.check_steps)


@step(
    "end",
    "end the 'turn', the 'turns', the 'game', the 'offer', or the named phase or action.",
    NAME,
    allows="with_rules",
    keys={
        "with_rules": Key(
            "First run the 'after' rules of the action or phase that this step is in.", SWITCH
        )
    },
    sentence=[
        "this ends {end}",
        ", once the rules that come after this have been carried out{with_rules}",
    ],
)
def end(clause: Clause) -> list[Step]:
    name = clause.name("end")
    clause.scope.catalog.ends += 1
    rules = clause.scope.after_rules() if clause.node.value("with_rules") else []
    if any(isinstance(block, Block) and name.text in block.names for block in rules):
        clause.warn_no_effect("with_rules", f"as the rules after '{name.text}' run anyway")
        rules = []
    return [*rules, Exit(Span(name), name.text, is_wound_up=bool(rules))]


def repeats(count: Number) -> Number:
    if count > limits.LIST:
        message = f"a step can be repeated at most {limits.LIST:,} times, which is the limit"
        raise Fault("limit", message, "Repeat it fewer times, or put one 'repeat' inside another.")
    return count


_REPEATS = Primitive(repeats, instant=True)


@step("repeat", "run 'do' this many times.", needs="do", sentence=["do this {repeat} times"])
def repeat(clause: Clause) -> list[Step]:
    count = build.apply(_REPEATS, NUMBER, clause.value("repeat", NUMBER))
    times = build.apply(FROM_TO, NUMBERS, clause.constant(1), count)
    return [For(clause.span, Local("", NUMBER), times, clause.steps("do"))]


@step(
    "for",
    "run 'do' for each item of 'in', under this name.",
    NAME,
    needs="in do",
    keys={"in": Key("The list to go through.", EXPRESSION)},
    sentence=["for each {for} among {in}"],
)
def for_(clause: Clause) -> list[Step]:
    items = build.expect_many(clause.scope, clause.any_value("in"))
    local, inner = clause.scope.introduce(clause.name("for"), items.type.element)
    clause.scope.catalog.loop_locals.add(local)
    return [For(clause.span, local, items, clause.steps("do", inner))]


@step("while", "run 'do' for as long as this holds.", needs="do", sentence=["while {while}"])
def while_(clause: Clause) -> list[Step]:
    return [While(clause.span, clause.value("while", TRUTH), clause.steps("do"))]


@step(
    "until",
    "Run 'do', or go on with 'turns', until this holds. It is tested before each pass.",
    needs="do",
    sentence=["until {until}"],
    goes_with_others=True,
)
def until(clause: Clause) -> list[Step]:
    return [While(clause.span, build.negate(clause.value("until", TRUTH)), clause.steps("do"))]


@step(
    "if",
    "Run 'then' if this holds, and 'else' if not. "
    "Beside another step: run that step only if this holds.",
    needs="then",
    allows="else",
    keys={"then": Key("The steps to run if the condition holds.", STEPS)},
    sentence=["if {if}"],
    goes_with_others=True,
)
def if_(clause: Clause) -> list[Step]:
    return [If(clause.span, clause.value("if", TRUTH), clause.steps("then"), clause.steps("else"))]
