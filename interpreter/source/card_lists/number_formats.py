"""A workbook keeps a typed '%', '+', '$', fraction or leading zero in the cell's format."""

import re
from fractions import Fraction

# Quoted text, a currency as in [$€-407], an escaped character, or a sign that stands for itself.
_LITERAL = re.compile(r'"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\\(.)|([$€£¥+ ])')
# Padding, and colours such as [Red].
_SPACING = re.compile(r"[_*].|\[[A-Za-z]+\]")
_LONGEST_FORMAT = 255


def number_text(number: float, number_format: str) -> str:
    """As the sheet shows it, but never rounded, since rules read the whole number."""
    text = f"{number:.15g}"
    if len(number_format) > _LONGEST_FORMAT:
        return text
    if re.fullmatch(r"[0#.,]+ ?%", number_format):
        return f"{100 * number:.15g}%"
    if re.fullmatch("0+", number_format) and number == int(number):
        return text.zfill(len(number_format))
    if re.search(r"\?/[?\d]", number_format):
        return _fraction(number) or text
    return _with_signs(number, _SPACING.sub("", number_format.partition(";")[0])) or text


def _fraction(number: float) -> str:
    fraction = Fraction(abs(number)).limit_denominator(999)
    whole, part = divmod(fraction, 1)
    if not part or abs(fraction - abs(number)) > 1e-9:
        return ""
    return ("-" if number < 0 else "") + (f"{whole} {part}" if whole else str(part))


def _with_signs(number: float, number_format: str) -> str:
    literals = f"(?:{_LITERAL.pattern})*+"
    found = re.fullmatch(
        f"(?P<before>{literals})(?P<digits>[#0,.]+|General)(?P<after>{literals})", number_format
    )
    if not found:
        return ""
    before, after = (_LITERAL.sub(r"\1\2\3\4", found[side]) for side in ("before", "after"))
    decimals = found["digits"].partition(".")[2].count("0")
    digits = f"{abs(number):.{decimals}f}"
    if float(digits) != abs(number):
        digits = f"{abs(number):.15g}"
    if number <= 0:
        before = "-" * (number < 0) + before.removeprefix("+")
    return f"{before}{digits}{after}".strip()
