"""Changes a network's weights by backpropagation and RMSProp. Both engines run this."""

import math
from dataclasses import dataclass

from ...runtime.core.vectors import (
    Vectors,
    add_row,
    clear_row,
    count_rows,
    dot,
    gather,
    keep_where_positive,
    new_vectors,
    number_at,
    scatter,
    set_number,
)
from .network import (
    DENSE,
    FIXED_ROWS,
    HIDDEN,
    MOVE_OUTPUT,
    SLOTS,
    SPARE,
    STATE,
    SUM,
    VALUE_BIAS,
    VALUE_OUTPUT,
    Network,
)

# How much of a row's mean square of gradients is kept at each step.
_MEMORY = 0.97
# The rate of the rows that every decision uses, beside that of the rest.
_FIXED_RATE = 0.5
# For each decision, this is added to a square, so that a tiny gradient takes a small step.
_FLOOR = 0.003


@dataclass
class Gradients:
    """Which way each row should change to do better."""

    of_work: Vectors
    of_weights: Vectors
    # For each row of weights, the mean square of its gradients, by which its steps are divided.
    squares: Vectors
    # The rows of weights that have a gradient, as a list and as a flag for each.
    changed: list[int]
    is_changed: list[bool]


def new_gradients(network: Network, squares: Vectors) -> Gradients:
    rows = count_rows(network.weights)
    return Gradients(new_vectors(SLOTS), new_vectors(rows), squares, [], [False] * rows)


def value_of(network: Network) -> float:
    """Of the state: what the seat expects to gain from here on."""
    work = network.work
    clear_row(work, HIDDEN)
    add_row(work, HIDDEN, work, STATE, 1.0)
    add_row(work, HIDDEN, network.weights, VALUE_BIAS, 1.0)
    keep_where_positive(work, HIDDEN, work, HIDDEN, work, HIDDEN)
    return dot(work, HIDDEN, network.weights, VALUE_OUTPUT)


def raise_value(network: Network, gradients: Gradients, amount: float) -> None:
    value_of(network)
    add_row(gradients.of_weights, VALUE_OUTPUT, network.work, HIDDEN, amount)
    keep_where_positive(network.work, SPARE, network.weights, VALUE_OUTPUT, network.work, HIDDEN)
    add_row(gradients.of_weights, VALUE_BIAS, network.work, SPARE, amount)
    add_row(gradients.of_work, STATE, network.work, SPARE, amount)


def raise_score(
    network: Network, gradients: Gradients, start: int, stop: int, amount: float
) -> None:
    """Of the move whose inputs lie there."""
    work, inputs = network.work, network.inputs
    gather(work, HIDDEN, work, inputs.rows, inputs.scales, start, stop)
    keep_where_positive(work, HIDDEN, work, HIDDEN, work, HIDDEN)
    add_row(gradients.of_weights, MOVE_OUTPUT, work, HIDDEN, amount)
    clear_row(work, SPARE)
    add_row(work, SPARE, network.weights, MOVE_OUTPUT, amount)
    keep_where_positive(work, SPARE, work, SPARE, work, HIDDEN)
    scatter(work, SPARE, gradients.of_work, inputs.rows, inputs.scales, start, stop)


def pass_back(
    network: Network,
    gradients: Gradients,
    start: int,
    stop: int,
    first_active: int,
    last_active: int,
) -> None:
    """Takes the state's gradient back to the features, whose inputs lie from `start` to `stop`."""
    of_work, active, inputs = gradients.of_work, network.active, network.inputs
    scatter(
        of_work, STATE, gradients.of_weights, active.rows, active.scales, first_active, last_active
    )
    clear_row(of_work, SUM)
    for index in range(first_active, last_active - 1):
        row = active.rows[index]
        set_number(of_work, row - DENSE, dot(of_work, STATE, network.weights, row))
    scatter(of_work, SUM, of_work, inputs.rows, inputs.scales, start, stop)
    clear_row(of_work, STATE)


def take_step(network: Network, gradients: Gradients, rate: float, decisions: int) -> None:
    """Each row moves by about the rate, however often its feature comes up."""
    of_weights, factors = gradients.of_weights, network.factors
    for slot in network.used:
        start, stop = network.starts[slot], network.starts[slot + 1]
        scatter(gradients.of_work, slot, of_weights, factors.rows, factors.scales, start, stop)
        clear_row(gradients.of_work, slot)
        for index in range(start, stop):
            if not gradients.is_changed[factors.rows[index]]:
                gradients.is_changed[factors.rows[index]] = True
                gradients.changed.append(factors.rows[index])
    floor = _FLOOR * decisions
    for row in range(FIXED_ROWS):
        _step(network, gradients, row, rate * _FIXED_RATE, floor * 0.01)
    for row in gradients.changed:
        gradients.is_changed[row] = False
        _step(network, gradients, row, rate, floor)
    network.cost += 30 * len(gradients.changed)
    gradients.changed.clear()
    network.used.clear()
    network.version += 1


def _step(network: Network, gradients: Gradients, row: int, rate: float, floor: float) -> None:
    square = dot(gradients.of_weights, row, gradients.of_weights, row) + floor
    usual = number_at(gradients.squares, row)
    usual = _MEMORY * usual + (1.0 - _MEMORY) * square if usual > 0.0 else square
    set_number(gradients.squares, row, usual)
    add_row(network.weights, row, gradients.of_weights, row, rate / math.sqrt(usual))
    clear_row(gradients.of_weights, row)
