"""How pieces and worked-out values look to one viewer."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from ...words.text import listing, say
from ..core import limits
from ..core.layout import Layout, PieceInfo, Role, StateInfo
from ..core.machine import Display, Machine
from ..core.piece_state import is_turned_up, state_text
from ..core.subset import FAULTS
from ..core.wording import Wording
from ..knowledge.observer import Observer
from ..knowledge.secrets import Fact, Member, Secret
from ..knowledge.tracing import traced

_UNKNOWN = object()


def describe_piece(piece: PieceInfo) -> dict[str, Any]:
    """As it is printed. It is new throughout, so the caller may change it."""
    described = piece.described.copy()
    described["attributes"] = attributes = piece.shown.copy()
    described["printed"] = printed = {}
    for name in piece.lists:
        attributes[name] = list(attributes[name])
    for name, (heading, text) in piece.printed.items():
        printed[name] = {"heading": heading, "text": text}
    return described


def wording_of(secret: Secret, observer: Observer, viewer: int) -> Wording:
    """It names only the pieces that the viewer knows to be in the secret's value."""
    knowers = observer.secrets.knowers
    return Wording(
        observer.layout, observer.names, lambda piece: knowers(Member(secret, piece)) >> viewer & 1
    )


@lru_cache(maxsize=1024)
def _hint_words(layout: Layout, fitting: frozenset[int]) -> tuple[tuple[str, ...], str]:
    """The names that fit, and what is known in words."""
    known, denied = [], []
    for texts in layout.hinted.values():
        possible = {texts[piece] for piece in fitting}
        every = [text for text in dict.fromkeys(texts) if text]
        yes, no = [t for t in every if t in possible], [t for t in every if t not in possible]
        if no and len(yes) <= len(no):
            known.append("/".join(yes))
        elif no:
            denied.append(say("not {values}", "/".join(no)))
    names = dict.fromkeys(layout.pieces[piece].name for piece in sorted(fitting))
    return tuple(names), ", ".join(known + denied)


class Sight:
    """One viewer's sight of the game: it gives a piece or a value only as far as they know it."""

    def __init__(self, machine: Machine, observer: Observer, viewer: int) -> None:
        self.machine, self.layout, self.observer = machine, machine.layout, observer
        self.viewer, self.wording = viewer, observer.wording(viewer)
        self._displays = list(filter(self._is_of_pieces, machine.program.displays))
        # One budget serves the whole view, so that a slow term cannot hang it.
        self._work_left = limits.WORK

    def _is_of_pieces(self, display: Display) -> bool:
        """An attribute is as it is printed, unless something that changes it is in play."""
        names, at = self.layout.zone_names, self.machine.at
        return display.of == "piece" or any(names[at[p]] in zones for p, zones in display.givers)

    def _value(self, display: Display, subject: int | None, usual: Any = None) -> Any:
        """_UNKNOWN if it is just the `usual`, or fails, or rests on what the viewer cannot know."""
        kept, key = self.observer.worked_out, (display.of, display.name, subject)
        found = kept.get(key) if kept else None
        if found is None:
            if self._work_left <= 0:
                return _UNKNOWN
            found = self._work_out(display, subject, usual)
            if kept is not None:
                kept[key] = found
        return found[0] if found[1] >> self.viewer & 1 else _UNKNOWN

    def _work_out(self, display: Display, subject: int | None, usual: Any) -> tuple[Any, int]:
        """The value, and the viewers who are to be shown it."""
        machine, arguments = self.machine, [subject] * display.has_subject
        outer = machine.observer, machine.work_left, machine.depth
        try:
            machine.observer, machine.work_left, machine.depth = None, self._work_left, 0
            value = display.site.function()(machine, *arguments)
            if value == usual:
                return None, 0
            if not display.may_be_secret:
                return value, self.layout.everyone
            secrets = self.observer.secrets.copy(self.observer.knowledge)
            _, secret = traced(machine, secrets, display.site, arguments + [None] * len(arguments))
        except FAULTS:
            return None, 0
        finally:
            self._work_left = machine.work_left
            machine.observer, machine.work_left, machine.depth = outer
        facts: list[Fact] = [secret, *(Member(secret, p) for p in secret.pieces)] if secret else []
        return value, secrets.knowers_of_all(facts)

    def _entry(self, display: Display, value: Any) -> dict[str, Any]:
        shape = display.site.shape
        return {
            "value": self.layout.meaning(value, shape),
            "text": self.observer.public.value(value, shape),
        }

    def values(self) -> Iterator[dict[str, Any]]:
        """The shown terms of the game and of each player."""
        owners = {"game": [None], "player": range(self.layout.seats)}
        for display in self.machine.program.displays:
            for owner in owners.get(display.of, ()):
                if (value := self._value(display, owner)) is not _UNKNOWN:
                    yield {"name": display.name, "owner": owner, **self._entry(display, value)}

    def prompt_value(self, name: str, seat: int) -> str:
        displays = self.machine.program.displays
        display = next(d for d in displays if (d.of, d.name) == ("prompt", name))
        value = self._value(display, seat, _UNKNOWN)
        return "(hidden)" if value is _UNKNOWN else self._entry(display, value)["text"]

    def is_out(self, seat: int) -> bool:
        displays = (d for d in self.machine.program.displays if d.of == "out")
        return any(self._value(display, seat, False) is True for display in displays)

    def _state(self, state: StateInfo, slot: int) -> dict[str, Any]:
        value, secrets = self.machine.slots[slot], self.observer.secrets
        secret = secrets.of_variable.get(slot)
        if not secrets.knowers(secret) >> self.viewer & 1:
            return {"value": None, "text": say("{name} hidden", state.name.replace("_", " "))}
        wording = wording_of(secret, self.observer, self.viewer) if secret else self.observer.public
        is_plain = state.shape.kind != "piece" or state.role == Role.HOST
        return {
            "value": self.layout.meaning(value, state.shape) if is_plain else None,
            "text": state_text(self.layout, state, value, wording),
        }

    def _has_changed(self, slot: int) -> bool:
        """A secret counts, or its being left out would tell what it is."""
        secrets = self.observer.secrets
        secret = secrets.of_variable.get(slot)
        is_secret = secret is not None and not secrets.knowers(secret) >> self.viewer & 1
        return is_secret or self.machine.slots[slot] != self.machine.program.slots[slot]

    def zone_state(self, zone: int) -> dict[str, Any]:
        if self.layout.zones[zone].as_needed and not self.machine.zones[zone]:
            return {}
        return {
            state.name: self._state(state, state.first + zone)
            for state in self.layout.zone_states
            if state.zones[zone] and not state.quiet
        }

    def pieces(self, pieces: list[int]) -> list[dict[str, Any]]:
        knowledge = self.observer.knowledge
        if self.layout.piece_states or self._displays or knowledge.could_be:
            return list(map(self.piece, pieces))
        known, bit, infos = knowledge.known, 1 << self.viewer, self.layout.pieces
        return [
            describe_piece(infos[p]) if known[p] & bit else {"back": infos[p].back} for p in pieces
        ]

    def piece(self, piece: int) -> dict[str, Any]:
        """What says nothing is left out: a piece as it was printed has no more keys than that."""
        layout, info = self.layout, self.layout.pieces[piece]
        hinted = {}
        if fitting := self.observer.knowledge.could_be.get(piece):
            names, text = _hint_words(layout, fitting)
            hinted = {"could_be": list(names), "hint": text}
        if not self.wording.knows(piece):
            return {"back": info.back, **hinted}
        found = describe_piece(info) | hinted
        if info.sides:
            face = self.machine.slots[layout.first_face + piece]
            found["face"] = layout.meaning(face, layout.face_shape)
            found["label"] = self.wording.value(face, layout.face_shape)
        if is_turned_up(self.machine, piece):
            found["face_up"] = True
        if layout.piece_states or self._displays:
            found |= self._present(piece)
        return found

    @cached_property
    def _attached(self) -> dict[int, list[int]]:
        """For each host, what is attached to it."""
        machine, first, found = self.machine, self.layout.first_host, dict[int, list[int]]()
        for piece in chain(*machine.zones) if first >= 0 else ():
            host = machine.slots[first + piece]
            if host is not None and machine.at[host] == machine.at[piece]:
                found.setdefault(host, []).append(piece)
        return found

    def _present(self, piece: int) -> dict[str, Any]:
        layout, machine = self.layout, self.machine
        state = {
            own.name: self._state(own, own.first + piece)
            for own in layout.piece_states
            if not own.quiet and self._has_changed(own.first + piece)
        }
        words = [entry["text"] for entry in state.values()]
        if attached := self._attached.get(piece):
            words.append(say("with {things}", listing([layout.pieces[p].label for p in attached])))
        now = {}
        for display in self._displays:
            if (
                display.zones is not None
                and layout.zone_names[machine.at[piece]] not in display.zones
            ):
                continue
            usual = (
                layout.printed_values[display.name][piece] if display.of == "attribute" else None
            )
            if (value := self._value(display, piece, usual)) is not _UNKNOWN:
                now[display.name] = self._entry(display, value)
        parts = {"state": state, "status": ", ".join(words), "now": now}
        return {key: part for key, part in parts.items() if part}
