"""A match as a saved game, and back."""

import json
from pathlib import Path
from typing import Any

from ...engines.failures import PlayError
from ...game import SAVE_FORMAT, Game, load_text
from ...position import start_text, started_as
from ...runtime.core.chance import Script
from ...runtime.core.moves import find_move
from ...source.base import limits
from ...source.base.files import decode, read_bytes
from ...source.base.problems import Place, RulesError, Source, refusal
from ...source.formats.schema import schema_errors
from ..match import Match

Record = dict[str, Any]


def record_of(match: Match, first: int = 0) -> Record:
    """Its moves begin at `first`. Unless that is 0, it serves only one who has those before."""
    given = start_text(match.game)
    return {
        "format": match.game.save_format,
        "id": match.identity,
        "seats": match.seats[:],
        "names": match.names,
        "seed": str(match.seed),
        "options": match.game.options,
        "moves": [played.record for played in match.played[first:]],
        "chance": match.outcomes_since(first) if first else match.outcomes,
        **({"given": given} if given else {}),
        "rules": match.game.text,
    }


def record_text(record: Record) -> str:
    lines = [f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in record.items()]
    return "{" + ",\n".join(lines) + "}\n"


def damaged(name: str, what: str, line: int = 1, column: int = 1) -> RulesError:
    hint = "The file has been left as it is. Use another copy, or start a new game."
    message = f"this is not a whole saved game: {what}"
    return refusal("save", message, Place(Source(name), line, column), hint)


def read_json(path: Path) -> Any:
    text = decode(read_bytes(path, limit=limits.SAVE_BYTES), str(path)).text
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if path.suffix.lower() in (".yaml", ".yml"):
            hint = "To start a game from a rule file, use 'cardrules play'."
            place = Place(Source(str(path)))
            raise refusal("save", "this is YAML, and not a saved game", place, hint) from None
        what = "the text is cut off or garbled here"
        raise damaged(str(path), what, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise damaged(str(path), "it holds a value that is far too large") from None


def read_record(path: Path) -> Record:
    record = read_json(path)
    version = record.get("format") if isinstance(record, dict) else None
    if type(version) is int and version > SAVE_FORMAT:
        message = f"this save is in format {version}, and this cardrules reads up to {SAVE_FORMAT}"
        raise refusal("format", message, Place(Source(str(path))), "Update cardrules.")
    for error in schema_errors(record, "save"):
        where = ".".join(map(str, error.absolute_path))
        raise damaged(str(path), f"'{where}' is garbled" if where else "it lacks a save's parts")
    return dict(record)


def restore(record: Record, name: str, game: Game | None = None) -> Match:
    """Plays a record through."""
    game = game or load_text(
        record["rules"], record["options"], f"{name} (rules)", record["format"]
    )
    if given := record.get("given"):
        game = started_as(game, given, len(record["seats"]), f"{name} (given)")
    try:
        seats, seed, names = record["seats"], int(record["seed"]), record["names"]
        match = Match(game, seats, seed, names, record["chance"], record["id"])
        for number, saved in enumerate(match.story.skimming(record["moves"]), 1):
            move = find_move(saved, match.state.legal)
            if move is None:
                raise damaged(name, f"move {number} is not legal")
            match.play(move, saved)
    except PlayError as error:
        raise damaged(name, error.problems[0].message) from None
    chance = match.state.chance
    assert isinstance(chance, Script)
    # A kill may have come between the writing of the last move and that of its chance.
    outcomes, listed = match.outcomes, len(record["chance"])
    if match.played and listed == len(outcomes) - len(match.outcomes_since(len(match.played) - 1)):
        del outcomes[listed:]
    # A scenario may list just the top of a shuffle, but a save holds all of it.
    shuffles = [outcome["shuffle"] for outcome in outcomes if "shuffle" in outcome]
    if (
        len(outcomes) != listed
        or any(map(chance.unused, chance.outcomes))
        or list(map(len, shuffles)) != list(map(len, chance.outcomes.get("shuffle", [])))
    ):
        raise damaged(name, "its shuffles and rolls do not fit its moves")
    return match
