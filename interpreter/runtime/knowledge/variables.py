"""Who may see each variable, and the secret of what it holds."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..core.layout import Shape, VariableInfo
from ..core.machine import Machine
from .secrets import Branch, Guess, Secret, Secrets
from .tracing import audiences, flattened, shortened


class _OpenBranch(NamedTuple):
    condition: Secret
    # For each slot that it may change, what that held before, unless it is sure to be changed.
    before: dict[int, tuple[Any, Secret | None] | None]
    formulas: dict[int, Secret | None]


class Variables:
    """The audience and the Secret of each variable, also when a hidden condition sets it."""

    def __init__(self, secrets: Secrets) -> None:
        self.secrets, self.layout = secrets, secrets.layout
        # For each hidden variable that has been set, the viewers who have not been shown it.
        self.hidden_from: dict[int, int] = {}
        # Steps under a secret condition, which nobody has yet seen to be running. Outermost first.
        self.branches: dict[int, _OpenBranch] = {}
        # Inside those, each variable's secret for one who knows the conditions.
        self._inner: dict[int, Secret | None] = {}

    def copy(self, secrets: Secrets) -> "Variables":
        twin = Variables(secrets)
        twin.hidden_from = dict(self.hidden_from)
        return twin

    def audience(self, variable: VariableInfo) -> int:
        """An open variable is withheld while what it holds rests on something hidden."""
        if variable.sees == self.layout.everyone:
            return self.secrets.knowers(self.secrets.of_variable.get(variable.slot))
        return self.layout.everyone & ~self.hidden_from.get(variable.slot, 0)

    def assign(self, variable: VariableInfo, value: Any, secret: Secret | None) -> None:
        secrets = self.secrets
        if variable.sees != self.layout.everyone:
            self.hidden_from[variable.slot] = self.layout.everyone & ~variable.sees
            if not self._branches_round(variable.slot):
                secrets.open(secret, variable.sees)
        if secret and secret.recipe == Guess(()) and variable.possible:
            known = audiences(secrets, secret)
            secret = flattened(secrets, value, variable.shape, Guess(variable.possible), known)
        self._store(variable, value, secret)

    def hide_if_any_is(self, slot: int, sources: Iterable[int]) -> None:
        """The slot's list now holds these variables. If it is hidden, a resample empties it."""
        secrets = self.secrets
        held = [secrets.of_variable[source] for source in sources if source in secrets.of_variable]
        if secrets.knowers_of_all(held) != self.layout.everyone:
            secrets.of_variable[slot] = secrets.new((), Shape("number", 1), Guess(()), None)

    def reveal(self, slot: int, audience: int) -> None:
        self.hidden_from[slot] = self.hidden_from.get(slot, 0) & ~audience
        self.secrets.open(self.secrets.of_variable.get(slot), audience)
        self.secrets.knowledge.disclosures += 1

    def begin_branch(
        self,
        machine: Machine,
        key: int,
        condition: Secret | None,
        slots: dict[int, bool],
        formulas: dict[int, Secret | None],
    ) -> None:
        """`slots` are those that the steps may change, each with whether they are sure to."""
        secrets = self.secrets
        doubters = self.layout.everyone & ~secrets.knowers(condition)
        if condition is None or not doubters:
            return
        if formulas:  # they say just whose variables are meant
            slots = {slot: slots[slot] for slot in formulas}
        if again := self.branches.get(key):
            both = secrets.new(None, Shape(""), Guess(()), (again.condition, condition))
            both.depth = again.condition.depth + 1
            self.branches[key] = _OpenBranch(shortened(secrets, both, ()), again.before, {})
        else:
            for slot in slots:
                if not self._branches_round(slot):
                    self._inner[slot] = secrets.of_variable.get(slot)
            before = {
                slot: None if sure else (machine.slots[slot], self._inner[slot])
                for slot, sure in slots.items()
            }
            self.branches[key] = _OpenBranch(condition, before, formulas)
        for slot in slots:
            variable = self.layout.variable_at[slot]
            self.hidden_from[slot] = self.hidden_from.get(slot, 0) | doubters & ~variable.sees
            self._store(variable, machine.slots[slot], self._inner[slot])

    def end_branch(self, machine: Machine, key: int) -> None:
        if branch := self.branches.pop(key, None):
            for slot in branch.before:
                variable, value = self.layout.variable_at[slot], machine.slots[slot]
                self._inner[slot] = self._in_doubt(variable, value, self._inner[slot], branch)

    def _branches_round(self, slot: int) -> list[_OpenBranch]:
        return [branch for branch in self.branches.values() if slot in branch.before]

    def _store(self, variable: VariableInfo, value: Any, secret: Secret | None) -> None:
        for index, branch in enumerate(reversed(self._branches_round(variable.slot))):
            if not index:
                self._inner[variable.slot] = secret
            secret = self._in_doubt(variable, value, secret, branch)
        if secret:
            self.secrets.of_variable[variable.slot] = secret
        else:
            self.secrets.of_variable.pop(variable.slot, None)

    def _in_doubt(
        self, variable: VariableInfo, value: Any, actual: Secret | None, branch: _OpenBranch
    ) -> Secret:
        recipe = Branch(
            branch.condition,
            variable.possible,
            branch.before[variable.slot],
            actual,
            branch.formulas.get(variable.slot),
        )
        reads = [branch.condition, *([actual] if actual else [])]
        secret = self.secrets.new(value, variable.shape, recipe, reads, audience=variable.sees)
        return shortened(self.secrets, secret, variable.possible)
