"""Options: their declarations, and the values that a user gives them."""

import re
from collections.abc import Mapping as Given

from ...source.base import limits
from ...source.base.document import Atom, Mapping
from ...source.base.problems import Place, Problems, Source, suggest
from ...source.formats.yaml_mistakes import REMOVE_QUOTES, decimal_comma_hint, is_quoted_by_mistake
from ...source.formats.yaml_reader import read_atom
from ...typed.declarations import Option
from ...typed.types import NUMBER, TRUTH, type_of
from .values import read_atoms

YES_OR_NO = {"yes": True, "on": True, "no": False, "off": False}


def read_options(section: Mapping, problems: Problems) -> dict[str, Option]:
    options = {}
    for key, definition in section.sections():
        default = definition.scalar("default")
        if default is None:
            if "default" not in problems.dropped:
                others = [name for name in section.entries if name != key.text]
                hint = suggest(key.text, others, "Add 'default:' with its usual value.")
                problems.error(
                    "missing-key", f"the option '{key.text}' has no default", key.place, hint
                )
            problems.dropped.add(key.text)
            continue
        one_of = read_atoms(definition.get("one_of"), problems)
        lowest, highest = definition.value("min"), definition.value("max")
        bounded = lowest is not None or highest is not None
        kind = NUMBER if bounded else type_of(one_of or [default.value])
        whole = not any(isinstance(v, float) for v in (default.value, lowest, highest, *one_of))
        option = Option(key.text, default.value, kind, lowest, highest, one_of, whole, key.place)
        if kind.kind == "word" and not one_of:
            hint = "Write true, false or a number; or list the words allowed under 'one_of'."
            hint = decimal_comma_hint(default.text) or hint
            problems.error("option", f"'{default.text}' cannot be a default", default.place, hint)
            problems.dropped.add(key.text)
            continue
        if wanted := _misfit(option, default.value):
            hint = "Choose a value that fits. If the rules can take this one, widen the option too."
            hint = decimal_comma_hint(default.text) or hint
            if is_quoted_by_mistake(default):
                hint = REMOVE_QUOTES
            message = f"'{key.text}' must be {wanted}, not {default.text}"
            problems.error("option", message, default.place, hint)
        options[key.text] = option
    return options


def choose_options(
    options: dict[str, Option], given: Given[str, object], problems: Problems
) -> dict[str, Atom]:
    """Every option's value. Text, as typed on a command line, is read as YAML would read it."""
    values = {name: option.default for name, option in options.items()}
    for name, typed in given.items():
        if name not in options:
            hint = suggest(str(name), options, "" if options else "This game has no options.")
            if name == "players":
                hint = "Give the number of players with --players, one run at a time."
            problems.error("option", f"there is no option '{name}'", Place(Source("--set")), hint)
            continue
        option, value = options[name], typed
        if isinstance(typed, str) and typed not in option.one_of:
            value = read_atom(typed.strip(), option.place)
            if option.type == TRUTH:
                value = YES_OR_NO.get(typed.strip().lower(), value)
        if wanted := _misfit(option, value):
            message = f"'{name}' must be {wanted}, not {str(typed)[:60]!r}"
            hint = hint_for_a_range(name, str(typed)) or decimal_comma_hint(str(typed))
            hint = hint or "A variant can change these bounds."
            problems.error("option", message, option.place, hint)
        elif isinstance(value, str | int | float):
            values[name] = int(value) if isinstance(value, float) and option.whole else value
    return values


def hint_for_a_range(name: str, typed: str) -> str:
    found = re.fullmatch(r"(\d{1,15}) *(?:[-–:…]|\.{2,3}|to) *(\d{1,15})", typed.strip())
    return f"To try a range, give --sweep {name}={found[1]}..{found[2]}" if found else ""


def _misfit(option: Option, value: object) -> str:
    """What the option wants, if this value is not that."""
    if option.one_of:
        return "" if value in option.one_of else f"one of {', '.join(map(str, option.one_of))}"
    if option.type == TRUTH:
        return "" if isinstance(value, bool) else "true or false"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "a number"
    if not abs(value) <= limits.NUMBER:
        return f"within {limits.NUMBER:,}"
    if option.whole and value != int(value):
        return "a whole number"
    if option.lowest is not None and value < option.lowest:
        return f"at least {option.lowest}"
    if option.highest is not None and value > option.highest:
        return f"at most {option.highest}"
    return ""
