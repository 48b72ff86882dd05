"""The exact steps: all that is in force, put into words without the author's help."""

from ..language.sections.outdated import IN_PLACE_OF_A_TEXT
from ..language.symbols.readings import Thing
from ..source.base.document import Mapping, scalars
from ..typed.declarations import Face
from ..typed.types import TRUTH
from ..words.english import indefinite
from ..words.text import capital, either, listing, noted, say
from .in_force import InForce
from .lines import Entry, Line
from .sentences import Sentences
from .vocabulary import Phrase, the


def exact_steps(
    writer: Sentences, in_force: InForce, faces: list[Face], scoring: list[Line]
) -> list[Entry]:
    game = writer.phrases.words.game
    is_changed = game.merged.is_changed

    def paragraph_of(thing: Thing) -> Entry:
        steps = writer.body(thing) or [Line(say("Nothing else happens."))]
        return _paragraph(writer.heading(thing), steps, is_changed(in_force.bodies[thing]))

    play, settled = in_force.play, writer.settled
    terms = [t for t in in_force.of("terms") if not (settled and settled.is_spelt_out(t.name))]
    variables = [_variable(writer, t.name, in_force.bodies[t]) for t in in_force.of("variables")]
    return [
        *([Entry(say("To remember"), f"{capital('; '.join(variables))}.")] if variables else []),
        *([_paragraph(say("The game"), writer.steps(play), is_changed(play))] if play else []),
        *(paragraph_of(t) for kind in ("phases", "actions", "rules") for t in in_force.of(kind)),
        *(
            _paragraph(capital(face.label), lines, False)
            for face in faces
            # Without words of the author's, the box has these very lines.
            if face.text not in ("", IN_PLACE_OF_A_TEXT) and face in game.entries
            if (lines := writer.abilities(game.entries[face]))
        ),
        *([_paragraph(say("Scoring"), scoring, False)] if scoring else []),
        *(writer.term(term.name) for term in terms),
    ]


def _paragraph(heading: str, lines: list[Line], changed: bool) -> Entry:
    """One line goes beside its heading."""
    if len(lines) == 1 and not lines[0].inner:
        return Entry(heading, lines[0].text, [], changed)
    return Entry(heading, "", lines, changed)


def _variable(writer: Sentences, name: str, written: Mapping) -> str:
    phrases, words, variable = writer.phrases, writer.phrases.words, writer.catalog.variables[name]
    owner = words.noun(written.text("each"))
    if variable.type == TRUTH:
        fact = phrases.said_of(Phrase(indefinite(owner)), name) if owner else phrases.is_so(name)
        text = say("whether {test}", fact)
    else:
        noun = words.noun(name)
        text = say("each {owner}'s {noun}", owner, noun) if owner else the(noun)
    notes, start = [say("secret")] * variable.is_hidden, phrases.tree(written.get("start"))
    is_blank = start.is_nothing or start.is_name("false") or start.text == "0"
    notes += [] if is_blank else [say("at first {value}", phrases.noun(start))]
    if zones := [the(words.noun(zone.text)) for zone in scalars(written.get("while_in"))]:
        notes.append(say("while it is in {zone}", either(zones)))
    return noted(text, listing(notes) if notes else "")
