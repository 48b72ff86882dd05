"""The games that a host can choose from. A browser picks by name, and never gives a path."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from ..export.starter import as_cited, new_variant
from ..game import Game, load
from ..source import bundled
from ..source.document import places
from ..source.files import source_from_text
from ..source.problems import Source

DRAFT = "my-variant.yaml"
_SERVED = "served"


class Served(NamedTuple):
    """The game that the command line named."""

    reference: str
    variants: Sequence[str]
    game: Game


class GameList:
    def __init__(self, served: Served | None) -> None:
        self.served = served
        self._stacks = {name: [name] for name in bundled.games()}
        if served:
            plain = served.reference in self._stacks and not served.variants
            self._first = served.reference if plain else _SERVED
            self._stacks = {self._first: [served.reference, *served.variants]} | self._stacks
        self._load = lru_cache(64)(lambda stack, options: load(stack[0], stack[1:], dict(options)))

    def _stack(self, name: str) -> list[str]:
        if name not in self._stacks:
            raise HTTPException(400, "There is no such game.")
        return self._stacks[name]

    def game(
        self, name: str, variants: Sequence[str] = (), options: dict[str, Any] | None = None
    ) -> Game:
        stack = self._stack(name)
        if not set(variants) <= set(bundled.variants_of(stack[0])):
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
                "name": self.game(name).name,
                "variants": [
                    {"id": variant, **_about(self._load((variant,), ()))}
                    for variant in bundled.variants_of(stack[0])
                    if variant not in stack
                ],
            }
            for name, stack in self._stacks.items()
        ]

    @property
    def _folder(self) -> Path | None:
        """Where a draft is taken to lie, so that it can extend the files that were served."""
        paths = self.served.game.merged.paths if self.served else []
        return next((path.parent for path in paths if bundled.RULESETS not in path.parents), None)

    def draft(self, text: str) -> Source:
        return replace(source_from_text(DRAFT, text), path=self._folder and self._folder / DRAFT)

    def workbench(self, name: str) -> dict[str, Any]:
        """The base game's files, and a variant of it to start from."""
        game = self.game(name)
        extends = [as_cited(reference, self._folder or Path()) for reference in self._stack(name)]
        sources = dict.fromkeys(
            [*game.merged.own_sources, *(p.source for p in places(game.merged.document))]
        )
        return {
            "files": [
                {"name": Path(source.name).name, "text": source.text}
                for source in sources
                if source.text
            ],
            "draft": new_variant("My variant", game, extends, game.changed_options),
        }


def _about(game: Game) -> dict[str, str]:
    return {"name": game.name, "about": game.merged.document.text("about")}


def describe(game: Game) -> dict[str, Any]:
    """What the host needs in order to set a table."""
    section = game.merged.document.section("options")
    options = [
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
    players = {"counts": list(game.player_counts), "usual": game.count_players(None)}
    return {**_about(game), **players, "options": options, "strategies": game.strategies}
