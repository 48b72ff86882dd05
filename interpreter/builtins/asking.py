"""The steps that put a question to a player: ask, choose and offer."""

from dataclasses import replace

from ..language.expressions import build
from ..language.expressions.check import check_as, is_out, mentioned_names
from ..language.steps.actions import Offered, check_action, check_actions, cleared
from ..language.steps.clause import Clause
from ..language.steps.endings import test_for_stalemate, test_for_the_end
from ..language.symbols.catalog import Definition
from ..language.symbols.library import Key
from ..language.symbols.scope import Scope, use
from ..source.base.document import Mapping, as_name, scalars, word
from ..source.formats.shorthand import expand_picks
from ..typed.expressions import Expr, Local
from ..typed.span import Span
from ..typed.steps import NO_MOVE, Action, Ask, Block, Exit, For, If, Let, Procedure, Step, While
from ..typed.types import PLAYER, PLAYERS, TRUTH
from .declare import NAME, NAMES, PICKS, SWITCH, step

# Names of blocks that no rule file can use.
_PASSED, _ANSWERED, _ASK_THE_NEXT, _AGAIN = "a pass", "an answer", "the next one", "a new round"


def named_player(clause: Clause, player: Expr, steps: list[Step], checked: bool = True) -> Expr:
    """Everyone sees whose turn it is."""
    local = Local("player", PLAYER)
    steps.append(Let(clause.span, local, build.present(player), openly=True, is_checked=checked))
    return use(local, player.span)


def decision(
    scope: Scope, span: Span, player: Expr, offered: list[Offered], otherwise: list[Step] | None
) -> list[Step]:
    actions = [action for action, _ in offered]
    given = [step for one in offered for step in one.before()]
    clearing = [step for action in actions for step in cleared(action)]
    stalemate = [] if actions[-1].is_pass else test_for_stalemate(scope, player)
    otherwise = None if otherwise is None else [*clearing, *otherwise]
    asked = Ask(span, player, actions, otherwise)
    return [
        *test_for_the_end(scope),
        *stalemate,
        *given,
        asked,
        *clearing,
        *test_for_the_end(scope),
    ]


def _may_pass(
    scope: Scope, span: Span, player: Expr, offered: list[Offered], passed: list[Step]
) -> list[Step]:
    """The same steps run whether the player passes or has nothing else to do."""
    if any(action.name == "pass" for action, _ in offered):
        hint = "Leave it out: a player can always pass here."
        scope.fail("duplicate-name", "there would be two actions called 'pass'", span, hint)
    local = Local("player", PLAYER)
    clearing = [step for action, _ in offered for step in cleared(action)]
    procedure = Procedure("pass", [], local, [*clearing, Exit(span, _PASSED)])
    passing = Action(
        "pass", "pass", False, False, False, local, None, [], procedure, span, [], True
    )
    scope.catalog.passes.append(passing)
    asked = decision(scope, span, player, [*offered, Offered(passing, [])], [Exit(span, _PASSED)])
    return [
        Block(
            span, (_ANSWERED,), [Block(span, (_PASSED,), [*asked, Exit(span, _ANSWERED)]), *passed]
        )
    ]


def _asked(clause: Clause, steps: list[Step]) -> tuple[Expr, Scope]:
    outer, span = clause.scope, clause.span
    if clause.has("who"):
        who = clause.value("who", PLAYER)
    else:
        who = outer.current_player(f"'{clause.verb}'", span)
    player, turn_has_else = named_player(clause, who, steps), outer.turn_has_else
    return player, replace(
        outer, player=player, turn_has_else=turn_has_else and not clause.has("who")
    )


@step(
    "ask",
    "a player takes one of these actions.",
    NAMES,
    allows="who else",
    sentence=["ask {who} to ", "choose {ask}"],
)
def ask(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    player, scope = _asked(clause, steps)
    asker = clause.scope.player if clause.has("who") else None
    offered = check_actions(scope, scalars(clause.node.get("ask")), clause.check_steps, asker)
    otherwise = clause.steps("else", scope) if clause.has("else") else None
    if not offered:
        return steps + (otherwise or [])
    if otherwise is None and scope.turn_has_else:
        otherwise = [Exit(clause.span, NO_MOVE)]
    return steps + decision(scope, clause.span, player, offered, otherwise)


def _as_action(clause: Clause) -> Mapping:
    body = Mapping(clause.node.place)
    expand_picks(clause.node.section("choose"))  # a scenario's steps still have their short forms
    body.put(word("pick", clause.node.place), clause.node.entries["choose"])
    for key, node in clause.node.items():
        if key.text in ("label", "prompt", "secret", "do"):
            body.put(key, node)
    return body


@step(
    "choose",
    "a player makes these picks, and 'do' runs with them. With nothing to pick, it is skipped.",
    PICKS,
    needs="do",
    allows="who optional label prompt secret else",
    keys={
        "optional": Key("The player may pass instead.", SWITCH),
        "label": Key("How the move reads, with picks in {braces}.", NAME),
        "prompt": Key("What the player is asked. Expressions go in {braces}.", NAME),
        "secret": Key("Other players are not told the numbers, words or players picked.", SWITCH),
    },
    sentence=["ask {who} to ", "{choose}", ", or pass{optional}", ", in secret{secret}"],
)
def choose(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    span, body = clause.span, _as_action(clause)
    player, scope = _asked(clause, steps)
    name = as_name(clause.node.text("label").partition("{")[0].partition("[")[0]) or "choose"
    given = dict(mentioned_names(scope, body, span))
    definition = Definition(name, clause.node.keys["choose"], body, "", list(given))
    offered = [check_action(scope, definition, list(given.values()), span, clause.check_steps)]
    otherwise = clause.steps("else", scope)
    if clause.node.value("optional"):
        return steps + _may_pass(scope, span, player, offered, otherwise)
    return steps + decision(scope, span, player, offered, otherwise)


@step(
    "offer",
    "each player in 'to' may take one of these actions, or pass. Nobody learns who could.",
    NAMES,
    allows="to until else",
    sentence=[
        "offer {offer}",
        " to {to}, in turn",
        ", starting again after each taker, until {until}",
    ],
)
def offer(clause: Clause) -> list[Step]:
    outer, span, local = clause.scope, clause.span, Local("player", PLAYER)
    if clause.has("to"):
        players = clause.value("to", PLAYERS)
    else:
        players = build.as_list(outer.current_player("'offer'", span))
    body: list[Step] = []
    player = named_player(clause, use(local, span), body, checked=False)  # only they are told
    scope = outer.bind("player", player)
    asker = outer.player if clause.has("to") else None
    offered = check_actions(scope, scalars(clause.node.get("offer")), clause.check_steps, asker)
    passed = clause.steps("else", scope)
    if clause.has("until"):
        # It ends when all have passed, so while it goes on that is never so.
        inner = scope.bind("all_pass", clause.constant(False))
        until = check_as(inner, clause.node.entries["until"], TRUTH)
        body.append(If(span, until, [Exit(span, "offer")], []))
        passed = [*passed, Exit(span, _ASK_THE_NEXT)]
    asked = _may_pass(scope, span, player, offered, passed) if offered else passed
    if clause.has("until"):
        asked = [Block(span, (_ASK_THE_NEXT,), [*asked, Exit(span, _AGAIN)])]
    out = is_out(scope, player)
    body += [If(span, build.negate(out), asked, [])] if out else asked
    once: list[Step] = [For(span, local, players, body)]
    if clause.has("until"):
        a_round = Block(span, (_AGAIN,), [*once, Exit(span, "offer")])
        once = [While(span, clause.constant(True), [a_round])]
    return [Block(span, ("offer",), once)]
