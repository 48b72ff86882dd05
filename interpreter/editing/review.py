"""All that the workshop shows of a draft, as plain data."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..checks.validate import validate
from ..export.copy import copy_of
from ..export.differences import differences
from ..export.variant import Variant, as_source, bundled_in, smallest_variant
from ..game import Game
from ..language.sections.pictures import IMAGE
from ..language.symbols.values import spoken
from ..paper.cards import Designer
from ..runtime.views.visible_values import describe_piece
from ..source.base import bundled
from ..source.base.document import plain, spelt
from ..source.base.problems import Problem, RulesError
from ..source.rewrite.headings import heading_of
from ..source.variants.merge import OWN_KEYS
from ..typed.declarations import Component, Face, tags_of
from .draft import Draft
from .marks import marks_of

ROWS = 300
_COMMENT = re.compile(r"(?:^|\s)#(.*\w)", re.MULTILINE)


def review(draft: Draft) -> dict[str, Any]:
    """If it does not load, there are only its problems. `pictures` has each address's file."""
    source = draft.source()
    verdict = validate(source, with_trials=False)
    found = {"name": draft.name, "marks": _marks(verdict.problems, draft)}
    if (game := verdict.game) is None:
        return found | {"download": {"name": draft.file_name, "text": draft.text}}
    base, stack, variant = draft.base(game), draft.bundled_stack(game), _variant(draft, game)
    left_out = _left_out(draft, game, variant) if variant else []
    short = variant.text if variant and not left_out else None
    pictures = {key: _address(path) for key, path in game.rules.pictures.items()}
    return found | {
        "options": option_fields(game),
        "house_rules": list(_house_rules(stack)),
        "components": list(_tables(game, pictures)),
        "pictures": {_address(path): str(path) for path in game.rules.pictures.values()},
        "parts": [
            {"name": name, "text": bundled.parts()[name].read_text("utf-8")}
            for name in bundled_in(game, bundled.parts())
        ],
        "base": base and base.name,
        "counts": [n for n in game.player_counts if base and n in base.player_counts],
        "usual": game.count_players(None),
        "differences": list(map(asdict, differences(base, game))) if base else [],
        "variant": variant and variant.text,
        "left_out": left_out,
        "fingerprint": _fingerprint(game),
        "download": {"name": draft.file_name, "text": _standing_alone(draft, game, short)},
    }


def trial_games(draft: Draft) -> dict[str, Any]:
    verdict = validate(draft.source())
    problems = verdict.problems
    if verdict.game and verdict.count("error") and (variant := _variant(draft, verdict.game)):
        in_variant = validate(as_source(variant.text, draft.home)).problems
        causes = {p.code: p.origin.cause for p in in_variant if p.origin}
        problems = [_with_cause(problem, causes.get(problem.code, [])) for problem in problems]
    return {"marks": _marks(problems, draft), "games": sum(verdict.trials.values())}


def _with_cause(problem: Problem, cause: list[str]) -> Problem:
    """Only as a variant does it have changes, of which one can be blamed."""
    lines = [line.rpartition(", at line")[0] or line for line in cause]
    return problem if problem.origin else replace(problem, hint="\n".join([*lines, problem.hint]))


def _marks(problems: list[Problem], draft: Draft) -> list[dict[str, Any]]:
    """Without the lines of a hint that are for a terminal."""
    shorter = []
    for problem in problems:
        hint = "\n".join(
            line for line in problem.hint.splitlines() if line not in problem.to_repeat
        )
        shorter.append(replace(problem, hint=hint.replace(f"{bundled.RULESETS}/", "")))
    return [mark._asdict() for mark in marks_of(shorter, draft.source())]


def _variant(draft: Draft, game: Game) -> Variant | None:
    with suppress(RulesError):
        if stack := draft.bundled_stack(game):
            return smallest_variant(game, stack, draft.home)
    return None


def _left_out(draft: Draft, game: Game, variant: Variant) -> list[str]:
    """What the author wrote that a short variant cannot hold."""
    if bundled_in(game, bundled.games()):  # it is a variant already
        return []
    files = bundled.games() | bundled.variants()
    given = [files[name].read_text("utf-8") for name in draft.bundled_stack(game)]
    comments = set(_COMMENT.findall(draft.text))
    has_comments = any(all(c not in text for text in (*given, variant.text)) for c in comments)
    return [
        *(f"the unused '{name}'" for name in variant.left_out),
        *["your comments"] * has_comments,
    ]


def _fingerprint(game: Game) -> str:
    """It is the same for rules that differ only in their name, description, comments or layout."""
    rules = {key: part for key, part in plain(game.merged.document).items() if key not in OWN_KEYS}
    return hashlib.sha256(repr(rules).encode()).hexdigest()


def _standing_alone(draft: Draft, game: Game, variant: str | None) -> str:
    """A file that needs no other but the bundled ones, and any pictures."""
    is_a_variant = bool(bundled_in(game, bundled.games()))
    if variant and not is_a_variant:
        return variant
    if all(bundled.RULESETS in path.parents for path in game.merged.paths):
        return draft.text
    return variant or copy_of(game, game.name, None)


def option_fields(game: Game) -> list[dict[str, Any]]:
    section = game.merged.document.section("options")
    return [
        {
            "name": name,
            "about": section.section(name).text("about"),
            "value": game.options[name],
            "min": option.lowest,
            "max": option.highest,
            "one_of": option.one_of,
        }
        for name, option in game.rules.options.items()
    ]


def house_rule(name: str) -> dict[str, Any]:
    heading = heading_of(name)
    return {"id": name, "name": heading.name, "about": heading.about}


def _house_rules(stack: list[str]) -> Iterator[dict[str, Any]]:
    for name in bundled.variants_of(stack[0]) if stack else ():
        yield house_rule(name) | {"on": name in stack}


def _address(path: Path) -> str:
    return f"picture/{hashlib.sha256(bytes(path)).hexdigest()[:20]}"


def _tables(game: Game, pictures: dict[str, str]) -> Iterator[dict[str, Any]]:
    def picture(key: str) -> Markup | None:
        return Markup('<img src="{}" alt="">').format(pictures[key]) if key in pictures else None

    designer, drawn = Designer(game, picture), {}
    with suppress(RulesError):  # the trial games will say why the table cannot be set
        pieces = game.program(game.count_players(None)).layout.pieces
        drawn = {(piece.kind, piece.name): piece for piece in reversed(pieces)}
    for component in (c for c in game.rules.components if not any(f.sides for f in c.faces)):
        columns = _columns(game, component)
        rows = []
        for face in component.faces[:ROWS]:
            info = drawn.get((component.name, face.name))
            html = designer.html(describe_piece(info)) if info else ""
            cells = [_cell(game, face, column["name"]) for column in columns]
            rows.append({"name": face.name, "label": face.label, "html": html, "cells": cells})
        table = {"name": component.name, "title": spoken(component.name), "columns": columns}
        yield table | {"rows": rows, "more": len(component.faces) - len(rows)}


def _columns(game: Game, component: Component) -> list[dict[str, Any]]:
    """The attributes that rules read or that players see."""
    faces, found = component.faces, []
    for name in dict.fromkeys(name for face in faces for name in face.attributes):
        if name != IMAGE and (name in component.shows or ("attributes", name) in game.rules.used):
            values = [face.attributes[name] for face in faces if name in face.attributes]
            kinds = {type(value) for value in values}
            kind = "truth" if kinds == {bool} else "number" if kinds <= {int, float} else "text"
            words = dict.fromkeys(spelt(tag) for face in faces for tag in tags_of(face, name))
            choices = list(words)[:ROWS] if kind == "text" and tuple not in kinds else []
            found.append(
                {"name": name, "title": component.heading(name), "kind": kind, "choices": choices}
            )
    found.append({"name": "count", "title": "copies", "kind": "count", "choices": []})
    if any(face.text for face in faces):
        found.append({"name": "text", "title": "text", "kind": "words", "choices": []})
    return found


def _cell(game: Game, face: Face, column: str) -> str:
    if column in ("count", "text"):
        return game.entries[face].text(column, "1" * (column == "count"))
    return ", ".join(map(spelt, tags_of(face, column)))
