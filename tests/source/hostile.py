"""Rule files that pass each limit. benchmarks/waiting.py times their refusal."""

from ..helpers import tiny_game

_HEAD = "format: 1\nname: Big\nextends: bitwa-na-morzu\n"
_ALIASES = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]\n" for n in range(1, 12))
_DOUBLING = "".join(f"  t{n}: t{n - 1} + t{n - 1}\n" for n in range(1, 40))
_PHASES = "".join(f"  f{n}: [f{n - 1}, f{n - 1}]\n" for n in range(1, 30))
_COUNTER = "variables: {n: 2, all_of: {holds: numbers}}"

HOSTILE = {
    "file size": _HEAD + "# padding\n" * 200_000,
    "nesting": _HEAD + "about: " + "[" * 50_000 + "]" * 50_000,
    "aliases": _HEAD + "k0: &k0 [x]\n" + _ALIASES,
    "values": _HEAD + "players: {names: [" + "a," * 200_000 + "]}",
    "pieces by count": _HEAD + "components: {ships: {defaults: {count: 20000}}}",
    "pieces by product": _HEAD + "components: {ships: {every: {a: 1..999, b: 1..999, c: 1..999}}}",
    "pieces by copies": _HEAD + "components: {ships: {copies: 1000000000}}",
    "a huge number": _HEAD + "options: {rounds: " + "9" * 5000 + "}",
    "a huge range": tiny_game("{for: n, in: 1..999999999999, do: {shuffle: deck}}"),
    "a huge repeat": tiny_game("{repeat: 999999999999, do: {shuffle: deck}}"),
    "many dice": tiny_game("{roll: die, times: 999999999, as: faces}"),
    "a growing number": tiny_game("{repeat: 99, do: {set: {n: n * n}}}", _COUNTER),
    "a growing list": tiny_game("{repeat: 99, do: {add: {all_of: all_of + 1}}}", _COUNTER),
    "nested brackets": tiny_game("{say: '{" + "-(" * 600 + "1" + ")" * 600 + "}'}"),
    "doubling terms": tiny_game("{say: '{t39}'}", f"terms:\n  t0: 1\n{_DOUBLING}"),
    "doubling phases": tiny_game("f29", f"phases:\n  f0: [{{shuffle: deck}}]\n{_PHASES}"),
    "legal moves": tiny_game("{turns: go}", "actions: {go: {pick: {a: {from: 1..60, count: 30}}}}"),
    "legal moves by product": tiny_game(
        "{turns: go}", "actions: {go: {pick: {a: 1..999, b: 1..999, c: 1..999}}}"
    ),
    "sums": tiny_game("{let: {ways: 'sums(1..90, 900)'}}"),
    "steps": tiny_game("{while: true, do: {shuffle: deck}}"),
    "steps that talk": tiny_game(
        "{while: true, do: [{move: deck, to: table}, {move: table, to: deck}]}"
    ),
    "nested loops": tiny_game(
        "{repeat: 9999, do: {repeat: 9999, do: {repeat: 9999, do: {add: {n: 0}}}}}", _COUNTER
    ),
    "nested expressions": tiny_game(
        "{set: {n: sum(1..9999 by sum(1..9999 by sum(1..9999 by it + n)))}}", _COUNTER
    ),
    "depth": tiny_game(
        "{set: {n: deep(n)}}", _COUNTER + "\nterms: {deep(m): if m < 0 then 0 else deep(m + 1)}"
    ),
    "doubling calls": tiny_game(
        "twice(60)", "phases: {twice(m): [{if: m > 0, then: [twice(m - 1), twice(m - 1)]}]}"
    ),
    "combinations": tiny_game(
        "{turns: go}", "actions: {go: {pick: {a: {from: 1..30, count: 6, where: false}}}}"
    ),
    "decisions": tiny_game("{turns: go, until: false}", "actions: {go: {}}"),
}
