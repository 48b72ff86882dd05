"""The points, the end of the game, and who wins."""

from collections.abc import Iterator

from ..language.symbols.values import spoken
from ..source.base.document import Mapping, bare_name, listed
from ..words.text import capital, listing, sentences
from .course import Course
from .lines import Entry, Line


class Scoring:
    def __init__(self, course: Course) -> None:
        self.course, self.game, self.document = course, course.game, course.game.merged.document
        self.descriptions, self.phrases, self.in_force = (
            course.descriptions,
            course.phrases,
            course.reach,
        )
        self.settled = course.descriptions.settled
        self.counts = self.settled.counts

    def aim(self) -> str:
        """For a game that does not say, or no longer says truly, what it is about."""
        scoring = self.document.section("scoring")
        if scoring.get("wins_if") or scoring.get("loses_if"):
            return " ".join(self._winning())
        best = "fewest" if scoring.text("wins") == "lowest" else "most"
        sources = listing([spoken(name) for name in self._sources()])
        return f"End with the {best} points. They come from {sources}."

    def _sources(self) -> dict[str, Mapping]:
        points = self.document.section("scoring").section("points").sections()
        return {k.text: s for k, s in points if s.get("worth") or k.text in self.in_force.names}

    def entries(self) -> Iterator[Entry]:
        scoring, is_changed = self.document.section("scoring"), self.game.merged.is_changed
        for name, source in self._sources().items():
            about, worth = self.descriptions.of(source), source.get("worth")
            lines = self.course.explained(worth, has_own_words=about is not None)
            if about is None and worth:
                about = f"You score {self.phrases.phrase(self.phrases.tree(worth))}."
            elif about is None:
                about = f"These are scored in {self._scorers(name)}: see the exact steps."
            yield Entry(capital(spoken(name)), about, lines, is_changed(source))
        rest = [node for key, node in scoring.items() if key.text != "points"]
        about = self.descriptions.of(scoring)
        is_by_rule = scoring.get("wins_if") or scoring.get("loses_if")
        # Who wins by a rule is for the author to say, where they have.
        ours = [] if about and is_by_rule else [*self._endings(), *self._winning()]
        rest += filter(None, [self.document.get("ends_when")])
        lines = [
            line for node in rest for line in self.course.explained(node, has_own_words=bool(about))
        ]
        text = sentences(about or "", " ".join(ours))
        yield Entry("Who wins", text, lines, any(map(is_changed, rest)))

    def _scorers(self, source: str) -> str:
        users = [
            f"“{spoken(bare_name(thing.name))}”"
            for thing in self.in_force.things
            if thing.section in ("phases", "actions", "rules")
            and source in self.in_force.names_in(self.in_force.bodies[thing])
        ]
        return listing(users) if users else "play"

    def exact(self) -> list[Line]:
        """Of the scoring, all that the author's words may have stood in for."""
        lines = [
            Line(f"{capital(spoken(name))}: {self.phrases.value(source.get('worth'))}.")
            for name, source in self._sources().items()
            if source.get("worth")
        ]
        scoring = self.document.section("scoring")
        if scoring.get("wins_if") or scoring.get("loses_if"):
            lines += map(Line, [*self._endings(), *self._winning()])
        return lines

    def _endings(self) -> Iterator[str]:
        condition = self.document.get("ends_when")
        if condition and self.settled.truth(condition) is not False:
            theirs = self.phrases.of("their")
            yield f"The game ends as soon as, for any player, {theirs.condition(condition)}."
        if times := self.document.value("stalemate"):
            yield f"It is stuck, and ends, when a player has faced the same position {times} times."

    def _winning(self) -> Iterator[str]:
        scoring = self.document.section("scoring")
        wins, loses = scoring.get("wins_if"), scoring.get("loses_if")
        if wins:
            yield f"You win if {self.phrases.condition(wins)}."
        if loses:
            yield f"You lose if {self.phrases.condition(loses)}."
        if wins or loses:
            yield f"Otherwise you {'lose' if wins else 'win'}."
            return
        yield f"The {scoring.text('wins', 'highest')} score wins."
        for node in listed(scoring.get("tie_breaks")):
            yield f"In a tie, the most {self.phrases.measure(node)} wins."
        if self.counts[-1] > 1:
            level = "still level" if scoring.get("tie_breaks") else "level"
            yield f"Players who are {level} share the win."
