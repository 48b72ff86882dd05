"""Rich output. Everything goes out as Text, so that markup in a name is only shown."""

from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from ..game import Game
from ..rulebook.lines import Entry
from ..source.base.problems import printable
from ..words.text import FigureTable, player_range


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


class Screen:
    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)

    def line(self, words: str | Text = "", style: str = "", indent: int = 0) -> None:
        shown = text(words, style) if isinstance(words, str) else words
        for part in shown.wrap(self.console, max(self.console.width - indent, 20)):
            part.rstrip()
            self.console.print(Text(" " * indent * bool(part)) + part, soft_wrap=True)

    def verbatim(self, words: str, style: str = "") -> None:
        """Never wrapped, so that it can be copied."""
        self.console.print(text(words, style), soft_wrap=True)

    def heading(self, words: str) -> None:
        self.line()
        self.line(words, "bold")

    def table(self, table: FigureTable) -> None:
        self.heading(table.title)
        grid = Grid(box=None, show_header=any(table.headings), header_style="dim", pad_edge=False)
        for number, heading in enumerate(table.headings):
            grid.add_column(text(heading), justify="right" if number else "left", overflow="fold")
        for row in table.rows:
            grid.add_row(*map(text, row))
        self.console.print(Padding(grid, (0, 0, 0, 2), expand=False))
        if table.note:
            self.line(table.note, "dim", indent=2)

    def rules(self, game: Game, players: int | None, is_whole: bool) -> None:
        """In a game, the exact steps and the options would only push the rules off the screen."""
        from ..rulebook.book import Rulebook

        book = Rulebook(game, players)
        sections = [*book.sections(), book.options()] if is_whole else book.sections()
        self.line(f"{game.name} ({player_range(book.counts)})", "bold")
        if credit := game.merged.document.text("credit"):
            self.line(credit)
        for section in sections:
            if section.entries and (is_whole or not section.is_appendix):
                self.heading(section.title)
                for entry in section.entries:
                    self._entry(entry)

    def _entry(self, entry: Entry) -> None:
        title = text(entry.title + " (changed)" * (entry.changed and bool(entry.title)), "cyan")
        if entry.title or entry.about:
            joint = ": " if entry.title and entry.about else ""
            self.line(Text.assemble(title, joint, text(entry.about)), indent=2)
        for line in entry.lines:
            for depth, inner in line.flat(2 if entry.title or entry.about else 1):
                self.line(inner.text + " (changed)" * inner.changed, indent=2 * depth)
