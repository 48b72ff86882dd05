"""A game being changed in the workshop: its text, and what that started from."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..export.copy import copy_of
from ..export.starter import new_game
from ..export.variant import as_one_file, as_source, bundled_in
from ..game import Game, load, load_text
from ..source.base import bundled
from ..source.base.document import as_name
from ..source.base.files import tidy
from ..source.base.problems import RulesError, Source
from ..source.formats.yaml_writer import write_yaml
from ..source.rewrite.yaml_editing import read_own


@dataclass
class Draft:
    """Its text is most often a whole game. One that `extends` a game says its base itself."""

    text: str
    # The bundled game that it is a copy of, if any, and the house rules that are written into it.
    game: str = ""
    house_rules: list[str] = field(default_factory=list)
    # The merged rules that it started as, unless those are just that bundled game.
    origin: str = ""
    # Where its pictures and other files lie. A browser never sets this.
    folder: str = ""

    @property
    def name(self) -> str:
        """Also while the text cannot be read."""
        try:
            return read_own(self.text).text("name") or "Untitled"
        except RulesError:
            found = re.search(r"(?m)^name: *(\S.*)", self.text)
            return found[1].strip("\"' ") if found else "Untitled"

    @property
    def file_name(self) -> str:
        return f"{as_name(self.name).replace('_', '-')[:60] or 'untitled'}.yaml"

    @property
    def home(self) -> Path | None:
        return Path(self.folder) if self.folder else None

    def source(self) -> Source:
        return as_source(self.text, self.home, "this draft")

    def load(self) -> Game:
        return load(self.source())

    def bundled_stack(self, game: Game) -> list[str]:
        """The bundled game and house rules that a variant of it would extend. `game` is this."""
        if own := bundled_in(game, bundled.games()):
            return [own[0], *bundled_in(game, bundled.variants())]
        return [self.game, *self.house_rules] if self.game else []

    def base(self, game: Game) -> Game | None:
        """What it is compared with."""
        name = "".join(self.bundled_stack(game)[:1])
        if self.origin and name == self.game:
            return _origin(self.origin)
        return _bundled(name) if name else None


@lru_cache(maxsize=4)
def _origin(text: str) -> Game:
    return load_text(text, {})


@lru_cache(maxsize=4)
def _bundled(name: str) -> Game:
    return load(name)


def draft_of(game: Game, title: str, folder: Path | None) -> Draft:
    stack = [*bundled_in(game, bundled.games())[:1], *bundled_in(game, bundled.variants())]
    is_plain = len(stack) == len(game.merged.own_sources) == 1 and not game.settings
    origin = "" if is_plain else write_yaml(as_one_file(game))
    text = copy_of(game, title, folder)
    return Draft(text, "".join(stack[:1]), stack[1:], origin, str(folder or ""))


def blank_draft(title: str) -> Draft:
    return opened_draft(new_game(title), None)


def opened_draft(text: str, folder: Path | None) -> Draft:
    """Of a file as it is, even if it does not load. An edited copy finds its bundled game again."""
    draft = Draft(tidy(text), folder=str(folder or ""))
    lines = {line.strip() for line in draft.text.splitlines()}
    for name, path in bundled.games().items():
        own = [line.strip() for line in path.read_text("utf-8").splitlines() if len(line) > 20]
        if sum(line in lines for line in own) > len(own) / 2:
            draft.game = name
            return draft
    try:
        game = draft.load()
    except RulesError:
        return draft
    if not bundled_in(game, bundled.games()):
        draft.origin = write_yaml(game.merged.document)
    return draft
