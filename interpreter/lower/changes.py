"""Lowers the steps that change the game or say something, with what the observer is told."""

from ..runtime.core.layout import Role, Shape
from ..runtime.core.running import note_rule
from ..runtime.knowledge.observer import Observer
from ..typed import steps as typed
from ..typed.expressions import Contents
from . import ir
from .flow import Argument, Flow
from .inference import SECRET
from .secrecy import secret_register


class Changes:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.builder, self.lower = flow, flow.builder, flow.lower
        self.unit, self.layout, self.secrecy = flow.unit, flow.layout, flow.secrecy

    def assign(self, step: typed.Assign) -> None:
        builder, secrecy, target = self.builder, self.secrecy, step.target
        builder.cost(2)
        value, slot = self.lower.frozen(step.value), self.lower.slot(target)
        info = self.layout.variable_at.get(self.unit.tables.first_slot[target.variable])
        is_traced = info is not None and info.role != Role.MEASURE
        has_secret = is_traced and self.unit.traits.of_variable(target.variable) & SECRET
        if has_secret or (info and info.allowed):
            value = self.lower.simple(step.value, value)
            slot = builder.simple(slot, Shape("number"))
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

    def perform(self, step: typed.Perform) -> None:
        builder, lower, secrecy, operation = self.builder, self.lower, self.secrecy, step.operation
        builder.cost(operation.work)
        values = lower.arguments_of(step)
        if self.unit.notes_use and operation.works_on is not None:
            self._note_use(step, values[operation.works_on])
        secrets: list[ir.Value] = []
        for index, argument in enumerate(step.arguments):
            is_pieces = argument.type.shape.kind == "piece"
            is_a_zone = isinstance(argument, Contents) and not secrecy.may_rest_on_one(
                argument.zone
            )
            is_unused = index in operation.private and not (step.result or operation.keeps_secrets)
            if is_unused or (is_a_zone and not step.result):
                secrets.append(ir.NOTHING)
                continue
            secrets.append(secrecy.of(argument, method=Observer.secret_of_argument))
            if is_pieces or index in operation.private:
                continue
            if step.openly:
                secrecy.disclose(secrets[-1])
            else:
                secrecy.show(argument, secrets[-1], operation.awards_points)
        if operation.has_events:
            builder.observe(
                Observer.begin_step, ir.Const(step.span), ir.Const(bool(step.result)), *secrets
            )
            if step.quiet:
                builder.observe(Observer.keep_quiet)
            if step.always_told:
                builder.observe(Observer.tell_always)
        call = ir.Apply(step.span, operation.body, values, takes_machine=True)
        result = self.unit.register(step.result) if step.result else None
        builder.emit(ir.Set(result, call) if result else ir.Do(call))
        if operation.has_events:
            builder.observe(Observer.end_step)
        if not (step.result and result):
            return
        if result.traits & SECRET:
            result.secret = secret_register()
            builder.observe(Observer.result, result=result.secret)
        self.flow.bind(step.result, Argument(result, result.secret or ir.NOTHING))

    def _note_use(self, step: typed.Perform, items: ir.Value) -> None:
        reached, used = (
            ir.Do(ir.Apply(step.span, note_rule, (ir.Const(note),), takes_machine=True))
            for note in step.notes_of_use
        )
        self.builder.emit(reached)
        with self.builder.when(ir.Filled(items)):
            self.builder.emit(used)

    def say(self, step: typed.Say) -> None:
        self.builder.cost(50 + 50 * len(step.values))
        parts: list[ir.Value] = [ir.Const(step.texts[0])]
        for value, text in zip(step.values, step.texts[1:], strict=True):
            parts += [ir.Pack(self.secrecy.site(value)), ir.Const(text)]
        audience = ir.Pack(self.secrecy.site(step.audience)) if step.audience else ir.NOTHING
        self.builder.observe(
            Observer.say, ir.Const(step.span), ir.Const(step.openly), audience, *parts
        )
