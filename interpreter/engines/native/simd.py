"""The functions behind library/vectors.py, in WebAssembly's 128-bit instructions.

Their parameters are 32-bit addresses, unless said. None multiplies and adds in one rounding, as not
every processor can.
"""

from collections.abc import Callable

from ...runtime.core.vectors import LANES, WIDTH

ROW_BYTES = 4 * WIDTH
_OFFSETS = range(0, ROW_BYTES, 16)
# So many vectors stay in registers through a loop, on a processor that has sixteen.
_HELD = 8
_PASSES = [_OFFSETS[first : first + _HELD] for first in range(0, len(_OFFSETS), _HELD)]
_ZERO = "v128.const i64x2 0 0"


def _function(name: str, parameters: str, body: list[str], result: str = "") -> str:
    declared = [
        f"(param ${each} {'f64' if each == 'scale' else 'i32'})" for each in parameters.split()
    ]
    own = ["(local $at i32) (local $row i32) (local $by v128)"]
    own += [f"(local $v{number} v128)" for number in range(_HELD)]
    return "\n".join([f"(func {name}", *declared, result, *own, *body, ")"])


def _load(address: str, offset: int) -> str:
    return f"local.get ${address} v128.load offset={offset}"


def _for_each_listed(body: list[str]) -> list[str]:
    """Sets $row to each listed row of $table, and $by to its scale. $size is the lists' bytes."""
    return [
        "i32.const 0 local.set $at block local.get $size i32.eqz br_if 0 loop",
        f"local.get $rows local.get $at i32.add i32.load i32.const {ROW_BYTES} i32.mul",
        "local.get $table i32.add local.set $row",
        "local.get $scales local.get $at i32.add f64.load f32.demote_f64 f32x4.splat local.set $by",
        *body,
        "local.get $at i32.const 8 i32.add local.tee $at local.get $size i32.ne br_if 0 end end",
    ]


def _gather(name: str) -> str:
    body = []
    for offsets in _PASSES:
        held = list(enumerate(offsets))
        body += [f"{_ZERO} local.set $v{n}" for n, _ in held]
        body += _for_each_listed(
            [
                f"local.get $v{n} local.get $by {_load('row', at)} "
                f"f32x4.mul f32x4.add local.set $v{n}"
                for n, at in held
            ]
        )
        body += [f"local.get $one local.get $v{n} v128.store offset={at}" for n, at in held]
    return _function(name, "one table rows scales size", body)


def _adding(target: str, offset: int, vector: str) -> str:
    added = f"{vector} local.get $by f32x4.mul {_load(target, offset)} f32x4.add"
    return f"local.get ${target} {added} v128.store offset={offset}"


def _scatter(name: str) -> str:
    body = []
    for offsets in _PASSES:
        held = list(enumerate(offsets))
        body += [f"{_load('one', at)} local.set $v{n}" for n, at in held]
        body += _for_each_listed([_adding("row", at, f"local.get $v{n}") for n, at in held])
    return _function(name, "one table rows scales size", body)


def _add_row(name: str) -> str:
    body = [_adding("one", offset, _load("other", offset)) for offset in _OFFSETS]
    scale = "local.get $scale f32.demote_f64 f32x4.splat local.set $by"
    return _function(name, "one other scale", [scale, *body])


def _clear_row(name: str) -> str:
    return _function(
        name, "one", [f"local.get $one {_ZERO} v128.store offset={at}" for at in _OFFSETS]
    )


def _dot(name: str) -> str:
    body, sums = [], LANES // 4
    for number, offset in enumerate(_OFFSETS):
        body.append(f"{_load('one', offset)} {_load('other', offset)} f32x4.mul")
        body.append(f"local.get $v{number % sums} f32x4.add" * (number >= sums))
        body.append(f"local.set $v{number % sums}")
    while sums := sums // 2:
        body += [
            f"local.get $v{n} local.get $v{n + sums} f32x4.add local.set $v{n}" for n in range(sums)
        ]
    for pair in ((0, 2), (1, 3)):
        body += [*(f"local.get $v0 f32x4.extract_lane {lane}" for lane in pair), "f32.add"]
    return _function(name, "one other", [*body, "f32.add f64.promote_f32"], "(result f64)")


def _keep_where_positive(name: str) -> str:
    body = [
        f"local.get $one {_load('other', at)} {_load('gate', at)} {_ZERO} f32x4.gt v128.and"
        f" v128.store offset={at}"
        for at in _OFFSETS
    ]
    return _function(name, "one other gate", body)


def _positive_places(name: str) -> str:
    """As a bit mask."""
    body = [
        f"{_load('one', at)} {_ZERO} f32x4.gt i32x4.bitmask i64.extend_i32_u"
        f" i64.const {at // 4} i64.shl i64.or"
        for at in _OFFSETS
    ]
    return _function(name, "one", ["i64.const 0", *body], "(result i64)")


SIMD_FUNCTIONS: dict[str, Callable[[str], str]] = {
    f"${write.__name__[1:]}": write
    for write in (
        _gather,
        _scatter,
        _add_row,
        _clear_row,
        _dot,
        _keep_where_positive,
        _positive_places,
    )
}
