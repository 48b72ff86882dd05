"""Checks the gaps in descriptions: `{rounds}` for a value, and `[if passing: …]` for a choice.

A gap that is not a sound expression is no error, since braces may be meant as they stand, as in
'Pay {T}'. `validate` warns of those that look like slips.
"""

import re
from contextlib import suppress
from dataclasses import replace

from ...source.base.document import Mapping, Scalar, walk, word
from ...source.base.problems import Problems, RulesError
from ...typed.expressions import Local
from ...typed.span import Span
from ...typed.types import PLAYER
from ..expressions.check import check
from ..symbols.catalog import SIZE, Gap
from ..symbols.scope import Scope, use

VALUE = re.compile(r"\{([^{}]*)\}")
CHOICE = re.compile(r"\[if ([^:\[\]]+):([^\[\]]*)\]")


def gaps_in(text: str) -> list[re.Match[str]]:
    return [*CHOICE.finditer(text), *VALUE.finditer(text)]


def texts_in(document: Mapping, *keys: str) -> list[Scalar]:
    mappings = (node for node in walk(document) if isinstance(node, Mapping))
    return list(filter(None, (mapping.scalar(key) for mapping in mappings for key in keys)))


def check_gaps(scope: Scope, texts: list[str]) -> None:
    """After the rules, so that a name in a gap does not count as a use of it."""
    catalog, place = scope.catalog, scope.catalog.document.place
    scope = replace(scope, player=use(Local("player", PLAYER), Span(word("", place))))
    before, catalog.size = (catalog.problems, catalog.size), 0
    for written in dict.fromkeys(
        " ".join(gap[1].split()) for text in texts for gap in gaps_in(text)
    ):
        # Figures alone, as in '{2}', are left as they are written.
        if re.search(r"[^\W\d]", written) and catalog.size < SIZE:
            text, catalog.problems = word(written, place), Problems()
            catalog.size += 1
            with suppress(RulesError):
                expr = check(scope, text)
                catalog.gaps[written] = Gap(text, None if catalog.problems.has_errors else expr)
    catalog.problems, catalog.size = before
