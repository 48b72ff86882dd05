"""Keccak-f[1600], the permutation inside SHAKE128, as FIPS 202 defines it."""

from .module import Module

_ROUNDS = 24


def _round_constants() -> list[int]:
    constants, register = [], 1
    for _ in range(_ROUNDS):
        constant = 0
        for bit in range(7):
            constant |= (register & 1) << (1 << bit) - 1
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        constants.append(constant - (constant >> 63 << 64))
    return constants


def _rotations() -> dict[tuple[int, int], int]:
    rotations, x, y = {(0, 0): 0}, 1, 0
    for step in range(24):
        rotations[x, y] = (step + 1) * (step + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return rotations


def _round(source: str, target: str, constant: str) -> list[str]:
    """From one state in memory to another, a row at a time, which needs few registers."""
    rotations, lines = _rotations(), []

    def lane(x: int, y: int) -> str:
        return f"{source} i64.load offset={8 * (x + 5 * y)}"

    for x in range(5):
        lines += [*(lane(x, y) for y in range(5)), "i64.xor " * 4, f"local.set $c{x}"]
    for x in range(5):
        lines.append(f"local.get $c{(x + 4) % 5} local.get $c{(x + 1) % 5}")
        lines.append(f"i64.const 1 i64.rotl i64.xor local.set $d{x}")
    for y in range(5):
        for x in range(5):
            column = (x + 3 * y) % 5
            lines.append(f"{lane(column, x)} local.get $d{column} i64.xor")
            lines.append(f"i64.const {rotations[column, x]} i64.rotl local.set $c{x}")
        for x in range(5):
            lines.append(f"{target} local.get $c{(x + 2) % 5} local.get $c{(x + 1) % 5}")
            lines.append(f"i64.const -1 i64.xor i64.and local.get $c{x} i64.xor")
            lines += [f"{constant} i64.xor"] * (x == y == 0)
            lines.append(f"i64.store offset={8 * (x + 5 * y)}")
    return lines


def keccak_function(module: Module, name: str) -> str:
    """It takes the address of the 25 lanes. An even number of rounds brings them back there."""
    constants = module.data.end
    module.data.words.extend(_round_constants())
    spare = module.data.end
    module.data.words.extend([0] * 25)
    lanes = " ".join(f"(local ${letter}{x} i64)" for letter in "cd" for x in range(5))
    return "\n".join(
        [
            f"(func {name} (param $state i64) (result i64) {lanes}",
            "(local $from i32) (local $to i32) (local $round i32)",
            f"local.get $state i32.wrap_i64 local.set $from i32.const {spare} local.set $to loop",
            *_round(
                "local.get $from", "local.get $to", f"local.get $round i64.load offset={constants}"
            ),
            "local.get $from local.get $to local.set $from local.set $to",
            "local.get $round i32.const 8 i32.add local.tee $round",
            f"i32.const {8 * _ROUNDS} i32.ne br_if 0 end i64.const 0)",
        ]
    )
