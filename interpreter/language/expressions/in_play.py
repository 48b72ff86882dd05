"""Expressions for the pieces whose abilities may be working."""

from collections.abc import Collection, Iterable

from ...typed import expressions as typed
from ...typed.declarations import Face, Zone
from ...typed.expressions import Expr
from ...typed.types import PIECES, PLAYER, TRUTH, Type
from ..symbols.catalog import Catalog
from . import build


def zone_of(catalog: Catalog, piece: Expr) -> Expr:
    return typed.ZoneOf(piece.span, Type("zone", choices=frozenset(catalog.zones)), piece)


def owner_of(zone: Expr) -> Expr:
    return typed.ZoneFact(zone.span, PLAYER, zone, "owner")


def is_called(zone: Expr, names: Collection[str]) -> Expr:
    name = typed.ZoneFact(zone.span, Type("word"), zone, "name")
    return build.is_among(name, sorted(names))


def has_face(piece: Expr, faces: Iterable[Face]) -> Expr:
    by_kind: dict[str, list[str]] = {}
    for face in faces:
        by_kind.setdefault(face.component.name, []).append(face.name)

    def is_one_of(attribute: str, values: list[str]) -> Expr:
        return build.is_among(typed.Attribute(piece.span, Type("word"), piece, attribute), values)

    return build.balanced(
        [build.both(is_one_of("kind", [k]), is_one_of("name", n)) for k, n in by_kind.items()],
        lambda a, b: typed.Logic(a.span, TRUTH, "or", a, b),
    )


def pieces_in_zones(catalog: Catalog, names: Collection[str], players: Expr) -> Expr:
    """Zone by zone as they are declared, and those of one name in the order of these players."""
    lists = [_pieces_in(zone, players) for zone in catalog.zones.values() if zone.name in names]
    catalog.used.update(("zones", name) for name in names)
    return lists[0] if len(lists) == 1 else typed.Join(players.span, PIECES, lists)


def _pieces_in(zone: Zone, players: Expr) -> Expr:
    def pieces(owner: Expr | None) -> Expr:
        return build.as_pieces(build.zone_named(zone, owner, players.span))

    return build.flattened(build.mapped(players, pieces)) if zone.per_player else pieces(None)
