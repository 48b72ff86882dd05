"""Keeps trained models as files in the user's cache. A model is plain numbers, and never code."""

import hashlib
import json
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from ...game import Game
from ...runtime.core.vectors import Vectors
from .network import Model
from .training import Recipe

_MOST_FILES = 200
_DIGEST = hashlib.sha256().digest_size


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("cardrules", appauthor=False) / "players"


@cache
def _own_source() -> str:
    """Another version may read the same rules, or the same weights, differently."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def key_of(game: Game, players: int, recipe: Recipe) -> str:
    """It changes with anything that could change the model."""
    parts = [_own_source(), game.text, game.options, game.save_format, players, recipe]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def pack(model: Model) -> bytes:
    head = [model.keys, model.terms, model.piece_terms, model.win, model.point]
    return json.dumps(head).encode() + b"\n" + model.weights.tobytes()


@lru_cache(maxsize=16)
def unpack(packed: bytes) -> Model:
    head, _, weights = packed.partition(b"\n")
    keys, *rest = json.loads(head)
    return Model(keys, Vectors(weights), *rest)


def _seal(key: str, packed: bytes) -> bytes:
    return hashlib.sha256(key.encode() + packed).digest()


def stored(key: str) -> bytes | None:
    """A packed model. None if its file is missing, damaged or half written."""
    with suppress(OSError):
        data = (path := cache_folder() / key).read_bytes()
        if data[:_DIGEST] == _seal(key, data[_DIGEST:]):
            with suppress(OSError):
                path.touch()
            return data[_DIGEST:]
    return None


def store(key: str, packed: bytes) -> None:
    """Those that have gone longest unused make room. Raises OSError."""
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / key).write_bytes(_seal(key, packed) + packed)
    with suppress(OSError):  # another program may be clearing them too
        for old in sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime)[_MOST_FILES:]:
            old.unlink()
