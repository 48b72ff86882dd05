"""The points, the end of the game, and who wins."""

from collections.abc import Iterator

from ..language.symbols.readings import Thing
from ..language.symbols.values import spoken
from ..source.base.document import Mapping, listed
from ..words.text import capital, listing, say, sentences
from .course import Course
from .lines import Entry, Line
from .step_words import quoted
from .vocabulary import Whom


class Scoring:
    def __init__(self, course: Course) -> None:
        self.course, self.game, self.document = course, course.game, course.game.merged.document
        self.descriptions, self.phrases = course.descriptions, course.phrases
        self.in_force, self.settled = course.reach, course.descriptions.settled
        self.counts = self.settled.counts

    def aim(self) -> str:
        """For a game that does not say, or no longer says truly, what it is about."""
        scoring = self.document.section("scoring")
        if scoring.get("wins_if") or scoring.get("loses_if"):
            return " ".join(self._winning())
        is_low = self.game.rules.scoring.lowest_wins
        aim = say("End with the fewest points." if is_low else "End with the most points.")
        sources = listing(list(map(spoken, self._sources())))
        return sentences(aim, say("They come from {sources}.", sources))

    def _sources(self) -> dict[str, Mapping]:
        points = self.document.section("scoring").section("points").sections()
        awarded = {source.name for source in self.in_force.of("points")}
        return {key.text: s for key, s in points if s.get("worth") or key.text in awarded}

    def entries(self) -> Iterator[Entry]:
        scoring, is_changed = self.document.section("scoring"), self.game.merged.is_changed
        for name, source in self._sources().items():
            about, worth = self.descriptions.of(source), source.get("worth")
            lines = self.course.explained(worth, has_own_words=about is not None)
            if about is None and worth:
                about = say("You score {worth}.", self.phrases.phrase(self.phrases.tree(worth)))
            elif about is None:
                about = say("These are scored in {name}: see the exact steps.", self._scorers(name))
            yield Entry(capital(spoken(name)), about, lines, is_changed(source))
        rest = [node for key, node in scoring.items() if key.text != "points"]
        about = self.descriptions.of(scoring)
        is_by_rule = scoring.get("wins_if") or scoring.get("loses_if")
        # Who wins by a rule is for the author to say, where they have.
        ours = [] if about and is_by_rule else [*self._endings(), *self._winning()]
        rest += filter(None, [self.document.get("ends_when")])
        lines = [line for node in rest for line in self.course.explained(node, bool(about))]
        text = sentences(about or "", " ".join(ours))
        yield Entry(say("Who wins"), text, lines, any(map(is_changed, rest)))

    def _scorers(self, source: str) -> str:
        things = self.in_force.things.items()
        users = [quoted(user.name) for user, used in things if Thing("points", source) in used]
        return listing(users) if users else say("play")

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
            test = self.phrases.of(Whom.THEY).condition(condition)
            yield say("The game ends as soon as, for any player, {test}.", test)
        if times := self.document.value("stalemate"):
            key = "It is stuck, and ends, when a player has faced the same position {n} times."
            yield say(key, times)

    def _winning(self) -> Iterator[str]:
        scoring = self.document.section("scoring")
        wins, loses = scoring.get("wins_if"), scoring.get("loses_if")
        if wins:
            yield say("You win if {test}.", self.phrases.condition(wins))
        if loses:
            yield say("You lose if {test}.", self.phrases.condition(loses))
        if wins or loses:
            yield say("Otherwise you lose." if wins else "Otherwise you win.")
            return
        is_low = self.game.rules.scoring.lowest_wins
        yield say("The lowest score wins." if is_low else "The highest score wins.")
        for node in listed(scoring.get("tie_breaks")):
            yield say("In a tie, the most {measure} wins.", self.phrases.measure(node))
        if self.counts[-1] > 1:
            level = say("still level" if scoring.get("tie_breaks") else "level")
            yield say("Players who are {level} share the win.", level)
