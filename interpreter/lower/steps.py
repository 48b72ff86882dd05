"""Lowers steps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, assert_never

from ..runtime import decisions, faults
from ..runtime.layout import Shape
from ..runtime.observer import Observer
from ..typed import steps as typed
from ..typed.expressions import Attribute, Contents, Expr, Local
from ..typed.span import Span
from ..typed.steps import NEXT_TURN, Action, Procedure, Step
from ..typed.types import Type
from ..typed.walk import walk
from . import ir
from .builder import Builder
from .expressions import Expressions, negated, nested
from .inference import NOTHING, SECRET, of_item
from .moves import MOVES, Decisions, picked
from .secrecy import Secrecy, Sites, renamed, secret_register
from .unit import Unit
from .writes import can_never_end

_PLAYER, _MOVE, _WORD = Shape("player"), Shape("move"), Shape("word")
_A_CALL, _A_DECISION = 20, 20


class Shared(NamedTuple):
    unit: Unit
    sites: Sites
    decisions: Decisions


class _Argument(NamedTuple):
    value: ir.Value
    secret: ir.Value = ir.NOTHING


@dataclass(frozen=True)
class _Context:
    """What lies round the steps, as far as it is in the same lowered procedure."""

    labels: dict[str, ir.Label]
    # Holds who has the next turn, once a step has said so.
    upcoming: ir.Register | None = None
    loops: tuple[Span, ...] = ()


def framed_procedure(
    shared: Shared, procedure: Procedure, span: Span, is_the_game: bool = False
) -> ir.Procedure:
    """If it may end a block round its caller, its first result is that block's name or nothing.

    If it may give the next turn, its last result is that player or nothing.
    """
    unit = shared.unit
    parameters = [*procedure.parameters, *([procedure.player] if procedure.player else [])]
    registers = list(map(unit.register, parameters))
    for register in registers:
        register.secret = secret_register(register.name) if register.traits & SECRET else None

    def declare() -> ir.Procedure:
        secrets = [register.secret for register in registers if register.secret]
        return ir.Procedure(procedure.name, [*registers, *secrets], framed=True)

    def fill(builder: Builder) -> None:
        steps = Steps(shared, builder, procedure)
        for local, register in zip(parameters, registers, strict=True):
            steps.bind(local, _Argument(register, register.secret or ir.NOTHING))
        steps.run(procedure.body)
        builder.emit(ir.Finish() if is_the_game else steps.leave(None))

    return unit.procedure(procedure, declare, span, fill)


class Steps:
    def __init__(self, shared: Shared, builder: Builder, procedure: Procedure) -> None:
        self.shared, self.unit, self.builder = shared, shared.unit, builder
        self.layout, self.escapes = self.unit.tables.layout, procedure.escapes
        self.lower = Expressions(self.unit, builder)
        self.secrecy = Secrecy(self.lower, shared.sites)
        self.context = _Context({})
        self._own_upcoming = self._upcoming() if NEXT_TURN in self.escapes else None
        self.context = _Context({}, self._own_upcoming)

    def _upcoming(self) -> ir.Register:
        return self.builder.register(ir.NOTHING, _PLAYER, NOTHING, "upcoming")

    def leave(self, ended: str | None) -> ir.Op:
        results: list[ir.Value] = [ir.Const(ended)] if self.escapes - {NEXT_TURN} else []
        return ir.Leave((*results, *([self._own_upcoming] if self._own_upcoming else [])))

    def bind(self, local: Local, argument: _Argument) -> None:
        self.lower.values[local], self.secrecy.of_local[local] = argument
        self.lower.stored.add(local)

    @contextmanager
    def _within(self, **changes: Any) -> Iterator[None]:
        outer, self.context = self.context, replace(self.context, **changes)
        yield
        self.context = outer

    def run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._step(step)

    def _step(self, step: Step) -> None:
        match step:
            case typed.Let():
                self.unit.bounds.note(step.local, step.value)
                self.bind(step.local, self._stored(step.value, step.local.name, step.openly))
            case typed.Assign():
                self._assign(step)
            case typed.If():
                self._if(step)
            case typed.While():
                self._while(step)
            case typed.For():
                self._for(step)
            case typed.Rounds():
                self._rounds(step)
            case typed.NextTurn():
                assert self.context.upcoming is not None
                self.builder.emit(ir.Set(self.context.upcoming, self.lower(step.player)))
            case typed.Block():
                self._block(step)
            case typed.Exit():
                self._exit(step.name)
            case typed.Run():
                given = [*step.arguments, *([step.player] if step.player else [])]
                self._call(step.span, step.procedure, [self._stored(value) for value in given])
            case typed.Switch():
                self._switch(step)
            case typed.Ask():
                self._ask(step)
            case typed.Together():
                self._together(step)
            case typed.Perform():
                self._perform(step)
            case typed.Say():
                self._say(step)
            case _:
                assert_never(step)

    def _stored(self, expr: Expr, name: str = "", openly: bool = False) -> _Argument:
        """A value that steps may use later, also after a decision, with its secret."""
        value = self.lower.simple(expr, self.lower.frozen(expr), name)
        secret = self.secrecy.of(expr, name)
        if openly:
            self.secrecy.disclose(secret)
            if expr.type.shape.kind != "piece":
                return _Argument(value)
        if isinstance(secret, ir.Register) and not renamed(expr):
            # It needs a register of its own, which a resample may change.
            value = self.builder.register(value, expr.type.shape, self.unit.traits.of(expr), name)
            value.secret = secret
        return _Argument(value, secret)

    def _assign(self, step: typed.Assign) -> None:
        builder, secrecy, target = self.builder, self.secrecy, step.target
        builder.cost(2)
        value, slot = self.lower.frozen(step.value), self.lower.slot(target)
        info = self.layout.variable_at.get(self.unit.tables.first_slot[target.variable])
        has_secret = info is not None and self.unit.traits.of_variable(target.variable) & SECRET
        if has_secret or (info and info.allowed):
            value, slot = (
                self.lower.simple(step.value, value),
                builder.simple(slot, Shape("number")),
            )
        if info and info.allowed:
            builder.observe(Observer.check_value, ir.Const(step.value.span), slot, value)
        owner = secrecy.of(target.owner) if target.owner and not step.openly else ir.NOTHING
        is_in_doubt = target.variable.is_hidden and isinstance(owner, ir.Register)
        if target.owner and not target.variable.is_hidden:
            secrecy.show(target.owner, owner)
        if has_secret:
            secret = secrecy.of(step.value)
            if step.openly:
                secrecy.disclose(secret)
            if is_in_doubt and target.owner:
                is_in_doubt = secrecy.begin_branch(step, target.owner, owner)
            builder.observe(Observer.assign, ir.Const(step.value.span), slot, value, secret)
        builder.emit(ir.Store(slot, value))
        if is_in_doubt:
            secrecy.end_branch(step)

    def _if(self, step: typed.If) -> None:
        condition = self.lower.condition(step.condition)
        with self.secrecy.depending_on(step, step.condition):
            self._branches(
                step.span,
                condition,
                partial(self.run, step.then),
                partial(self.run, step.otherwise),
            )

    def _branches(
        self,
        span: Span,
        condition: ir.Value,
        then: Callable[[], None],
        otherwise: Callable[[], None],
    ) -> None:
        if isinstance(condition, ir.Const) and self.unit.folder:
            (then if condition.value else otherwise)()
            return
        choice = ir.If(condition, [], [])
        self.builder.emit(choice)
        for ops, fill in ((choice.then, then), (choice.otherwise, otherwise)):
            with self.builder.branch(ops, span):
                fill()

    def _dispatch(
        self, span: Span, key: ir.Value, cases: Sequence[tuple[Any, Callable[[], None]]]
    ) -> None:
        """Runs the case that has this key, as one of them must."""
        if len(cases) == 1:
            cases[0][1]()
            return
        half = 1 if len(cases) <= 4 else len(cases) // 2
        test = ir.Binary("==", key, ir.Const(cases[0][0]))
        if half > 1:
            test = ir.Binary("in", key, ir.Const(frozenset(own for own, _ in cases[:half])))
        sides = (partial(self._dispatch, span, key, some) for some in (cases[:half], cases[half:]))
        self._branches(span, test, *sides)

    @contextmanager
    def _until(
        self, step: typed.While | typed.Rounds, condition: Expr, stops_at: bool
    ) -> Iterator[None]:
        builder = self.builder
        endless = isinstance(step, typed.While) and can_never_end(self.unit.rules, step)
        nodes = walk(step.body, into_definitions=False)
        if any(isinstance(node, typed.Ask | typed.Together | typed.Run) for node in nodes):
            builder.emit(
                ir.Do(ir.Apply(step.span, decisions.note_loop, (ir.Const(step.span),), True))
            )
        with (
            builder.loop(step.span, faults.endless if endless else faults.too_much_work),
            self._within(loops=(*self.context.loops, step.span)),
        ):
            holds = self.lower.condition(condition)
            must_end = self.secrecy.begin_branch(step, condition)
            with builder.when(holds if stops_at else negated(holds)):
                builder.emit(ir.Break())
            yield
        if must_end:
            self.secrecy.end_branch(step)

    def _while(self, step: typed.While) -> None:
        with self._until(step, step.condition, stops_at=False):
            self.run(step.body)

    def _rounds(self, step: typed.Rounds) -> None:
        builder = self.builder
        player = builder.register(self.lower(step.first), _PLAYER, name="player")
        self.bind(step.player, _Argument(player))
        with self._until(step, step.until, stops_at=True):
            following = self.lower.neighbour(player, ir.Const(1))
            upcoming = self._upcoming() if _gives_next_turn(step.body) else None
            with self._within(upcoming=upcoming):
                self.run(step.body)
            if upcoming:
                following = ir.Select(ir.IsNothing(upcoming), following, upcoming)
            builder.emit(ir.Set(player, following))

    def _for(self, step: typed.For) -> None:
        builder, local = self.builder, step.local
        items, secrets = self._stored(step.items)
        item = ir.Register(local.name, local.type.shape, of_item(self.unit.traits.of(step.items)))
        if isinstance(secrets, ir.Register):
            item.secret = secret_register(local.name)
            builder.emit(ir.Set(item, ir.NOTHING))
            builder.emit(ir.Set(item.secret, ir.NOTHING))
        self.bind(local, _Argument(item, item.secret or ir.NOTHING))
        must_end = self.secrecy.begin_branch(step, step.items, secrets)
        longest = self.lower.longest(step.items, items)
        with builder.each(step.span, item, items, longest, in_advance=False):
            if item.secret:
                builder.observe(
                    Observer.secret_of_item, secrets, item.secret, item, result=item.secret
                )
            self.run(step.body)
        if must_end:
            self.secrecy.end_branch(step)

    def _block(self, step: typed.Block) -> None:
        label, body = ir.Label(), list[ir.Op]()
        upcoming = self._upcoming() if NEXT_TURN in step.names else self.context.upcoming
        labels = self.context.labels | dict.fromkeys(step.names, label)
        with self._within(labels=labels, upcoming=upcoming), self.builder.inside(body):
            self.run(step.body)
        self.builder.ops += [ir.Block(label, body)] if label.used else body

    def _exit(self, name: str) -> None:
        if label := self.context.labels.get(name):
            label.used = True
        self.builder.emit(ir.Exit(label) if label else self.leave(name))

    def _call(self, span: Span, procedure: Procedure, arguments: list[_Argument]) -> None:
        builder = self.builder
        parameters = [*procedure.parameters, *([procedure.player] if procedure.player else [])]
        if procedure in self.unit.inlined:
            for parameter, argument in zip(parameters, arguments, strict=True):
                self.bind(parameter, argument)
            self.run(procedure.body)
            return
        secrets = [
            argument.secret
            for parameter, argument in zip(parameters, arguments, strict=True)
            if self.unit.traits.of_local(parameter) & SECRET
        ]
        names = sorted(procedure.escapes - {NEXT_TURN})
        ended = ir.Register("ended", _WORD, NOTHING)
        given = ir.Register("given", _PLAYER, NOTHING)
        results = (*[ended] * bool(names), *[given] * (NEXT_TURN in procedure.escapes))
        builder.cost(_A_CALL)
        builder.calls = True
        with nested(builder, span, procedure.recursive):
            callee = framed_procedure(self.shared, procedure, span)
            values = (*(argument.value for argument in arguments), *secrets)
            builder.emit(ir.Run(callee, values, results, self.context.loops))
        if given in results and self.context.upcoming:
            with builder.when(ir.Not(ir.IsNothing(given))):
                builder.emit(ir.Set(self.context.upcoming, given))
        for name in names:
            with builder.when(ir.Binary("==", ended, ir.Const(name))):
                self._exit(name)

    def _switch(self, step: typed.Switch) -> None:
        numbers = {face: number for number, faces in enumerate(step.faces) for face in faces}
        table = ir.Const([numbers.get(face, -1) for face in self.unit.tables.faces])
        key = self.builder.register(ir.Item(table, self.lower.present(step.piece)), Shape("number"))
        cases = [(number, partial(self._step, case)) for number, case in enumerate(step.cases)]
        face = Attribute(step.span, Type("word"), step.piece, "name")
        with (
            self.secrecy.depending_on(step, face),
            self.builder.when(ir.Binary(">=", key, ir.Const(0))),
        ):
            self._dispatch(step.span, key, cases)

    def _decide(
        self,
        step: typed.Ask | typed.Together,
        player: ir.Value,
        then: Callable[[int, ir.Value], None],
    ) -> None:
        """Lists the moves and waits for one, which `then` gets with the number of its decision."""
        builder, span = self.builder, step.span
        number = self.shared.decisions.number(step.actions, span)
        moves, move = ir.Register("moves", MOVES), ir.Register("move", _MOVE)
        builder.cost(_A_CALL + _A_DECISION)
        builder.emit(ir.Call(self.shared.decisions.listers[number][0], (player,), moves))

        def decide() -> None:
            waiting = ir.Decide(player, moves, move, number, self.context.loops)
            if self.layout.players < self.layout.seats:
                by_chance = ir.Set(move, ir.Apply(span, decisions.dummy_move, (moves,), True))
                is_dummy = ir.Binary(">=", player, ir.Const(self.layout.players))
                builder.emit(ir.If(is_dummy, [by_chance], [waiting]))
            else:
                builder.emit(waiting)
            then(number, move)

        if step.otherwise is None:
            builder.emit(
                ir.Check(ir.Filled(moves), ir.Apply(span, decisions.no_legal_move, (player,), True))
            )
            decide()
        else:
            self._branches(span, ir.Filled(moves), decide, partial(self.run, step.otherwise))

    def _ask(self, step: typed.Ask) -> None:
        player = self.lower.simple(step.player)
        self._decide(
            step, player, lambda number, move: self._carry_out(step, number, player, move, None)
        )

    def _together(self, step: typed.Together) -> None:
        builder, span, seats = self.builder, step.span, self.layout.seats
        player = ir.Register("player", _PLAYER)
        self.bind(step.player, _Argument(player))

        def seal(number: int, move: ir.Value) -> None:
            builder.emit(ir.Do(ir.Apply(span, decisions.seal, (player, move), True)))
            builder.observe(Observer.seal, ir.Const(number))

        with builder.each(span, player, self.lower(step.players), seats, in_advance=False):
            skipped = self.lower.condition(step.skip) if step.skip else ir.FALSE
            self._branches(
                span, negated(skipped), partial(self._decide, step, player, seal), lambda: None
            )
        entry, number = (
            ir.Register("sealed", Shape("sealed")),
            self.shared.decisions.number(step.actions, span),
        )
        with builder.each(
            span, entry, ir.Apply(span, decisions.unseal, (), True), seats, in_advance=False
        ):
            seat, move, values = (
                builder.register(ir.Item(entry, ir.Const(index)), shape, name=shape.kind)
                for index, shape in enumerate((_PLAYER, _MOVE, Shape("picks")))
            )
            self._carry_out(step, number, seat, move, values)

    def _carry_out(
        self,
        step: typed.Ask | typed.Together,
        number: int,
        player: ir.Value,
        move: ir.Value,
        values: ir.Value | None,
    ) -> None:
        """A move that was sealed comes with the `values` of its picks."""
        builder = self.builder
        builder.observe(Observer.choose, ir.Const(number), player, move, values or ir.NOTHING)

        def take(action: Action) -> None:
            arguments = []
            for index, pick in enumerate(action.picks):
                value = picked(pick, ir.Item(move, ir.Const(index + 1)))
                register = self.unit.register(pick.local)
                builder.emit(
                    ir.Set(register, ir.Item(values, ir.Const(index)) if values else value)
                )
                arguments.append(register)
            for index, register in enumerate(arguments):
                if register.traits & SECRET:
                    register.secret = secret_register(register.name)
                    builder.observe(
                        Observer.secret_of_pick, ir.Const(index), result=register.secret
                    )
            given = [_Argument(register, register.secret or ir.NOTHING) for register in arguments]
            self._call(step.span, action.procedure, [*given, _Argument(player)])

        name = ir.Item(move, ir.Const(0))
        self._dispatch(
            step.span, name, [(action.name, partial(take, action)) for action in step.actions]
        )
        builder.observe(Observer.end_action)

    def _perform(self, step: typed.Perform) -> None:
        builder, lower, secrecy, operation = self.builder, self.lower, self.secrecy, step.operation
        builder.cost(operation.work)
        values = tuple(lower.present(a, value=lower.frozen(a)) for a in step.arguments)
        secrets: list[ir.Value] = []
        for index, argument in enumerate(step.arguments):
            is_pieces = argument.type.shape.kind == "piece"
            is_a_zone = isinstance(argument, Contents) and not secrecy.may_rest_on_one(
                argument.zone
            )
            is_unused = index in operation.private and not step.result
            if is_unused or (is_a_zone and not step.result):
                secrets.append(ir.NOTHING)
                continue
            secrets.append(secrecy.of(argument, method=Observer.secret_of_argument))
            if not (is_pieces or step.openly or index in operation.private):
                secrecy.show(argument, secrets[-1])
        if operation.has_events:
            builder.observe(
                Observer.begin_step, ir.Const(step.span), ir.Const(bool(step.result)), *secrets
            )
        call = ir.Apply(step.span, operation.body, values, takes_machine=True)
        if not step.result:
            builder.emit(ir.Do(call))
            return
        result = self.unit.register(step.result)
        builder.emit(ir.Set(result, call))
        if result.traits & SECRET:
            result.secret = secret_register()
            builder.observe(Observer.result, result=result.secret)
        self.bind(step.result, _Argument(result, result.secret or ir.NOTHING))

    def _say(self, step: typed.Say) -> None:
        self.builder.cost(50 + 50 * len(step.values))
        parts: list[ir.Value] = [ir.Const(step.texts[0])]
        for value, text in zip(step.values, step.texts[1:], strict=True):
            parts += [ir.Pack(self.secrecy.site(value)), ir.Const(text)]
        audience = ir.Pack(self.secrecy.site(step.audience)) if step.audience else ir.NOTHING
        self.builder.observe(
            Observer.say, ir.Const(step.span), ir.Const(step.openly), audience, *parts
        )


def _gives_next_turn(steps: list[Step]) -> bool:
    for node in walk(steps, into_definitions=False):
        procedure = node.procedure if isinstance(node, Action) else node
        if isinstance(node, typed.NextTurn) or (
            isinstance(procedure, Procedure) and NEXT_TURN in procedure.escapes
        ):
            return True
    return False
