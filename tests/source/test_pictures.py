"""Pictures of pieces, backs and attributes: where they may lie, and what they may hold."""

import base64
import struct
import zlib
from pathlib import Path

import pytest

import interpreter
from interpreter.checks.validate import validate
from interpreter.source.base import limits
from interpreter.source.base.pictures import read_picture

from ..helpers import FIRST_GAMES, loaded, write_exactly

JPEG_START = b"\xff\xd8\xff\xe0\x00\x04ab\xff\xc0\x00\x11\x08"


def svg(inside="<circle r='1'/>", before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} viewBox="0 0 2 2">{inside}</svg>'


def png(width=1):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    parts = [b"IHDR" + struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0)]
    parts += [b"IDAT" + zlib.compress(bytes(width + 1)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


def jpeg(width=1):
    return JPEG_START + struct.pack(">HH", 1, width) + bytes(20) + b"\xff\xd9"


@pytest.fixture
def with_picture(variant):
    """Bitwa with this for its sloop's picture."""

    def write_game(data, name="sloop.svg"):
        write_exactly(name, data)
        return variant(f"components: {{ships: {{list: {{sloop: {{image: '{name}'}}}}}}}}")

    return write_game


def own_pictures(game):
    paths = game.rules.pictures.items()
    return {key: path.name for key, path in paths if Path.cwd() in path.parents}


EMBEDDED = f'<image href="data:image/png;base64,{base64.b64encode(png()).decode()}"/>'
FROM_AN_EDITOR = (
    '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd"><!-- A -->'
)
GOOD = {
    "png": png(limits.PICTURE_PIXELS),
    "jpeg": jpeg(limits.PICTURE_PIXELS),
    "svg": svg('<linearGradient id="a"/><circle fill="url(#a)"/><use xlink:href="#a"/>'),
    "svg with an embedded picture": svg(EMBEDDED),
    "svg from an editor": svg(before=FROM_AN_EDITOR),
    "svg with a byte order mark": svg().encode("utf-8-sig"),
    "svg in UTF-16": svg().encode("utf-16"),
}
DOUBLING = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 2 + "</g>" for n in range(30))
BAD = {
    "missing": (None, "does not exist"),
    "empty": (b"", "is not a PNG, JPEG or SVG, or is damaged"),
    "a web page": ("<html></html>", "is not a PNG, JPEG or SVG, or is damaged"),
    "half a jpeg": (jpeg()[:-9], "is not a PNG, JPEG or SVG, or is damaged"),
    "a jpeg with no picture": (b"\xff\xd8\xff\xd9", "is not a PNG, JPEG or SVG, or is damaged"),
    "half a png": (png()[:40], "is not a PNG, JPEG or SVG, or is damaged"),
    "heavy": (png() + bytes(limits.PICTURE_BYTES), "2,000,000 bytes"),
    "a wide png": (png(4097), "4,096 pixels"),
    "a wide jpeg": (jpeg(4097), "4,096 pixels"),
    "doubling": (svg(f'<g id="g0"/>{DOUBLING}'), "20,000 parts"),
    "circular": (svg('<g id="a"><use href="#a"/></g>'), "20,000 parts"),
    "script": (svg("<script>alert(1)</script>"), "holds a script"),
    "handler": (svg("<circle onLoad='alert(1)'/>"), "holds a script"),
    "foreign": (svg("<foreignObject/>"), "holds a script"),
    "link": (svg("<a href='javascript:alert(1)'/>"), "names another file"),
    "image": (svg("<image xlink:href='other.png'/>"), "names another file"),
    "nested svg": (svg("<use href='data:image/svg+xml,x'/>"), "names another file"),
    "import": (svg("<style>@import 'other.css'</style>"), "names another file"),
    "url": (svg("<circle style='fill: URL( other.svg#a)'/>"), "names another file"),
    "escaped url": (svg(r"<style>g { fill: u\72l(other.svg) }</style>"), "names another file"),
    "style sheet": (svg(before='<?xml-stylesheet href="other.css"?>'), "names another file"),
    "entity": (svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "house.yaml">]>'), "entities"),
}


@pytest.mark.parametrize("case", GOOD)
def test_a_picture_is_known_by_its_contents(with_picture, case):
    game = interpreter.load(with_picture(GOOD[case]))
    assert (list(game.warnings), own_pictures(game)) == ([], {"piece/ships/sloop": "sloop.svg"})


@pytest.mark.parametrize("case", BAD)
def test_a_bad_picture_is_left_out_with_a_warning_at_its_line(with_picture, case):
    data, words = BAD[case]
    game = interpreter.load(with_picture(data))
    (warning,) = game.warnings
    assert words in warning.message
    assert (warning.place.line, own_pictures(game)) == (4, {})


@pytest.mark.parametrize(
    "name",
    ["../out.png", "{outside}", "link.png", "C:\\\\out.png", "https://example.invalid/a.png"],
)
def test_a_picture_outside_the_folder_is_refused(tmp_path, variant, name):
    (outside := tmp_path / "out.png").write_bytes(png())
    back = f"{{image: '{name.format(outside=outside)}'}}"
    path = variant(f"components: {{ships: {{back: {back}}}}}", name="game/house.yaml")
    (path.parent / "link.png").symlink_to(outside)
    with pytest.raises(interpreter.RulesError) as caught:
        interpreter.load(path)
    assert [problem.code for problem in caught.value.problems] == ["outside-folder"]


def test_backs_headings_and_a_sheets_column_have_pictures(write, variant):
    for name in ("lists/Raft.SVG", "art/barge.svg", "back.svg", "guns.svg"):
        write(name, svg())
    rows = "Raft,1,0,1,3,raft.svg\nBarge,0,2,4,3,art\\barge.svg\nLog,0,0,1,1,\n"
    write("lists/ships.csv", f"Name,Speed,Guns,Treasure,Qty,Image\n{rows}")
    ships = "list: lists/ships.csv, back: {image: back.svg}, headings: {guns: {image: guns.svg}}"
    game = interpreter.load(variant(f"components: {{ships: {{{ships}}}}}"))
    assert list(game.warnings) == []
    assert own_pictures(game) == {
        "piece/ships/raft": "Raft.SVG",
        "piece/ships/barge": "barge.svg",
        "back/ship": "back.svg",
        "heading/ships/guns": "guns.svg",
    }


@pytest.mark.parametrize(
    ("slip", "hint"),
    [
        ("back: a.png", "Write back: {image: a.png}."),
        ("list: {raft: {image: a}}", "Give its whole name: a.png."),
        ("list: cards.csv", "To show it, call 'picture' 'image'."),
        ("headings: {gusn: {image: a.png}}", "Did you mean 'guns'?"),
    ],
)
def test_a_picture_in_the_wrong_place_gets_a_hint(write, variant, slip, hint):
    Path("a.png").write_bytes(png())
    write("cards.csv", "Name,Speed,Picture\nRaft,1,a.png\nTub,2,a.png\n")
    problems = validate(variant(f"components: {{ships: {{{slip}}}}}")).problems
    assert [problem.hint for problem in problems].count(hint) == 1


def test_a_folder_is_listed_once_however_many_names_are_not_in_it(write, variant, monkeypatch):
    write("pics/Ship0.svg", svg())
    rows = "".join(f"ship{n},1,1,1,pics/ship{n}.svg\n" for n in range(50))
    write("cards.csv", f"Name,Speed,Guns,Treasure,Image\n{rows}")
    listed, iterdir = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: listed.append(path) or iterdir(path))
    game = interpreter.load(variant("components: {ships: {list: cards.csv}}"))
    assert list(own_pictures(game)) == ["piece/ships/ship0"]
    assert listed.count(Path.cwd() / "pics") == 1


def test_an_older_files_attribute_called_image_is_still_an_attribute(write):
    rules = """
        format: 1
        name: Fame
        players: 1
        components: {cards: {start: deck, list: {star: {image: 3}, extra: {image: 1}}}}
        zones: {deck: {seen_by: all}}
        play: {shuffle: deck}
        scoring: {points: {fame: sum(deck by image)}}
    """
    path = write("fame.yaml", rules)
    assert [p.code for p in validate(path).problems if p.code == "image"] == []
    view = interpreter.load(path).start(seed=1).view(0)
    assert view["seats"][0]["score"] == 4
    assert all("image" in piece["printed"] for piece in view["zones"][0]["pieces"])


@pytest.mark.parametrize("name", FIRST_GAMES)
def test_every_piece_of_the_first_games_has_a_sound_picture(name):
    game = loaded(name)
    faces = {f"piece/{c.name}/{face.name}" for c in game.rules.components for face in c.faces}
    assert faces <= set(game.rules.pictures)
    for path in game.rules.pictures.values():
        assert read_picture(path).media_type == "image/svg+xml"


def test_a_save_opens_without_its_pictures(cli, with_picture):
    rules = with_picture(png(), "sloop.png")
    cli("play", rules, "--seats", "random,random", "--seed", 1, "--save", "game.json")
    for name in (rules, "sloop.png"):
        Path(name).unlink()
    result = cli("replay", "game.json")
    assert ("Final score" in result.output, result.stderr) == (True, "")


def test_a_served_picture_has_no_powers_and_is_checked_each_time(serve, with_picture):
    server = serve(with_picture(good := svg()))
    link = server.create("served", ["human"] * 2)[0]
    server.restart()
    answers = [server.client.get(f"{link}picture/{number}") for number in range(18)]
    (own,) = [answer for answer in answers if answer.text == good]
    assert own.headers["content-type"] == "image/svg+xml"
    assert own.headers["content-security-policy"].startswith("sandbox; default-src 'none'")
    assert answers[-1].status_code == 404
    Path("sloop.svg").write_text(svg("<script/>"))
    assert server.client.get(own.url).status_code == 404
    Path("sloop.svg").unlink()
    server.restart()
    assert server.news(link)["game"]["name"] == "House"
