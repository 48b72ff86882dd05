"""The games that a host can choose from. A browser picks by name, and never gives a path."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from ...checks.idle_options import idle_options
from ...editing.review import house_rule, option_fields
from ...game import Game, load
from ...rulebook.descriptions import Descriptions
from ...source.base import bundled
from ...source.base.problems import RulesError
from ...source.rewrite.headings import Heading, games_by_group, heading_of

_SERVED = "served"
_GAMES_KEPT = 64


class Served(NamedTuple):
    """The game that the command line named."""

    reference: str
    variants: Sequence[str]
    game: Game


class GameList:
    def __init__(self, served: Served | None) -> None:
        self.served = served
        self._stacks = {name: [name] for name in games_by_group()}
        self._first, self._served_paths = "", served.game.merged.paths if served else []
        if served:
            plain = served.reference in self._stacks and not served.variants
            self._first = served.reference if plain else _SERVED
            self._stacks = {self._first: [served.reference, *served.variants]} | self._stacks
        self._loaded: dict[object, tuple[Game, object]] = {}

    def _load(self, stack: tuple[str, ...], options: tuple[tuple[str, str], ...]) -> Game:
        """As its files are now."""
        game, stamps = self._loaded.pop((stack, options), (None, None))
        if game is None or stamps != _stamps(game):
            game = load(stack[0], stack[1:], dict(options))
        self._loaded[stack, options] = game, _stamps(game)
        for oldest in list(self._loaded)[:-_GAMES_KEPT]:
            self._loaded.pop(oldest, None)
        return game

    def _house_rules(self, name: str) -> list[str]:
        """Of the bundled game that it is or builds on, but for those that it has already."""
        stack, paths = self._stack(name), self._served_paths if name == self._first else []
        bases = [game for game, path in bundled.games().items() if path in paths] or stack[:1]
        offered = [variant for base in bases for variant in bundled.variants_of(base)]
        return [variant for variant in offered if bundled.variants()[variant] not in paths]

    def _stack(self, name: str) -> list[str]:
        if name not in self._stacks:
            raise HTTPException(400, "There is no such game.")
        return self._stacks[name]

    def game(
        self, name: str, variants: Sequence[str] = (), options: dict[str, Any] | None = None
    ) -> Game:
        stack = self._stack(name)
        if not set(variants) <= set(self._house_rules(name)):
            raise HTTPException(400, "That is not one of this game's variants.")
        if not all(isinstance(value, str | int | float) for value in (options or {}).values()):
            raise HTTPException(400, "An option's value must be a number, a word, true or false.")
        given = self._settings(name) | (options or {})
        # As text, because a cache would take true and 1 for the same value.
        return self._load((*stack, *variants), tuple((key, str(v)) for key, v in given.items()))

    def _settings(self, name: str) -> dict[str, Any]:
        """What the command line changed."""
        return self.served.game.settings if self.served and name == self._first else {}

    def listing(self) -> list[dict[str, Any]]:
        return [
            {
                "id": name,
                "name": heading.name,
                "group": heading.group,
                "counts": list(heading.counts),
                "variants": list(map(house_rule, self._house_rules(name))),
            }
            for name in self._stacks
            if (heading := self._heading(name))
        ]

    def _heading(self, name: str) -> Heading:
        """A served file that has just been spoilt stays in the list, and says why when chosen."""
        if name != _SERVED or self.served is None:
            return heading_of(name)
        try:
            game = self.game(name)
        except RulesError:
            game = self.served.game
        return Heading(game.name, "", game.merged.document.text("group"), game.player_counts)

    @property
    def served_key(self) -> str:
        return self.key_of(self._first) if self.served else ""

    def key_of(self, name: str) -> str:
        """Tells a served file from any that was served on another day."""
        return (
            " ".join(map(str, map(Path.resolve, self._served_paths))) if name == _SERVED else name
        )

    def folder_of(self, name: str) -> Path | None:
        return self.folder if name == _SERVED else None

    @property
    def folder(self) -> Path | None:
        """Where a draft is taken to lie, so that it can extend the files that were served."""
        paths = self._served_paths
        own = (path.parent.resolve() for path in paths if bundled.RULESETS not in path.parents)
        return next(own, None)


def _stamps(game: Game) -> object:
    """Changes when one of its own files does. A missing picture may have come at any time."""
    if any(warning.code == "image" for warning in game.warnings):
        return object()
    paths = [*game.merged.paths, *game.rules.pictures.values()]
    try:
        found = [path.stat() for path in paths if bundled.RULESETS not in path.parents]
    except OSError:
        return object()
    return [(stat.st_mtime_ns, stat.st_size) for stat in found]


def describe(game: Game, players: int) -> dict[str, Any]:
    """What the host needs in order to set a table."""
    idle = idle_options(game, players if players in game.player_counts else None)
    options = [option | {"is_idle": option["name"] in idle} for option in option_fields(game)]
    return {
        "name": game.name,
        "summaries": Descriptions(game).summaries(),
        "counts": list(game.player_counts),
        "usual": game.count_players(None),
        "options": options,
        "strategies": game.strategies,
    }
