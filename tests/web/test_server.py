import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from websockets.exceptions import InvalidStatus

from interpreter.session.lobby import TABLES

from ..helpers import tiny_game
from .server import Server, next_news

DRAFT_ACTIONS = [
    "new",
    "save",
    "delete",
    "look",
    "trials",
    "change",
    "assist",
    "compare",
    "progress",
]
TWO = ["human", "human"]
HEAD = "format: 1\nname: Draft\nextends: kuhn-poker\n"


def test_it_listens_on_loopback_and_checks_host_and_origin(server):
    link, *_ = server.create("kuhn-poker", TWO)
    assert link.startswith("http://127.0.0.1:")
    get = server.client.get
    assert get(link + "rules", headers={"Host": f"localhost:{server.port}"}).status_code == 200
    assert get(link + "rules", headers={"Host": "evil.example"}).status_code == 403
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1"):
        answer = server.client.post(link + "play", json={}, headers={"Origin": origin})
        assert (answer.status_code, "other sites" in answer.text) == (403, True)
        with pytest.raises(InvalidStatus, match="403"):
            server.follow(link, origin=origin)
    assert "default-src 'self'" in get(link).headers["Content-Security-Policy"]


def test_only_the_host_sets_tables_and_uses_the_workshop(server):
    link, *_ = server.create("kuhn-poker", TWO)
    token = link.split("/")[-2]
    assert len(token) >= 22
    for key in (token, "guess", "%C5%82"):
        base = f"http://127.0.0.1:{server.port}/host/{key}/"
        answers = [
            server.client.get(base + page)
            for page in (
                "",
                "workshop",
                "tables",
                "games",
                f"qr/{token}",
                "drafts",
                "draft",
                "picture/0",
            )
        ]
        answers += [
            server.client.post(base + page, json={})
            for page in (
                "create",
                "game",
                "close",
                "again",
                "seat",
                "scenario",
                *(f"draft/{action}" for action in DRAFT_ACTIONS),
            )
        ]
        assert {answer.status_code for answer in answers} == {404}
    assert server.client.get(link.replace(token, token[:-1]) + "rules").status_code == 404


def test_a_doubled_stale_or_out_of_turn_click_plays_nothing(server):
    first, *others = server.create("kuhn-poker", TWO)
    version = server.news(first)["version"]
    assert [server.play(link, version, 0).status_code for link in others] == [403, 403]
    first, second, spectator = server.create("goofspiel", TWO)
    version = server.news(first)["version"]
    with ThreadPoolExecutor(4) as pool:
        clicks = pool.map(lambda _: server.play(first, version, 0).status_code, range(4))
    assert sorted(clicks) == [200, 409, 409, 409]
    server.move(second, Random(1))
    assert server.play(first, version, 0).status_code == 409
    assert sum(": bid" in line for line in server.news(spectator)["log"]["lines"]) == 2


def test_a_later_seat_chooses_first_and_the_others_learn_only_that_it_has(server):
    first, second, _ = server.create("goofspiel", TWO)
    with server.follow(first) as news:
        before = next_news(news)
        assert server.play(second, before["version"], 4).status_code == 200
        after = next_news(news)
    assert {key for key in after if after[key] != before[key]} <= {
        *("version", "awaited", "log", "scenes", "designs")
    }
    assert (after["awaited"], after["log"]["lines"], after["scenes"]) == ([0], [], [])
    assert server.play(second, after["version"], 5).status_code == 403
    assert server.play(first, before["version"], 0).status_code == 200
    server.move(second, Random(1))  # it waits for the next round
    bids = [line for line in server.news(first)["log"]["lines"] if re.match(r"Player \d: ", line)]
    assert bids == ["Player 1: bid 1♠", "Player 2: bid 5♠"]


def test_bots_with_nobody_to_wait_for_leave_time_for_each_scene(serve):
    server = serve(pause=0.03)
    server.create("bitwa-na-morzu", ["human"] * 3)  # loads the game
    start = time.monotonic()
    position = server.news(link := server.create("bitwa-na-morzu", ["random"] * 3)[-1])
    while not position["table"]["over"]:
        position = server.news(link, position["version"])
    seconds = time.monotonic() - start
    # There are 18 moves, and five of them come after the seven scenes that end a round.
    assert seconds > 0.03 * (13 + 5 * 13)


def test_a_spectator_changes_nothing_and_a_game_is_not_dealt_again_halfway(server):
    first, _, spectator = server.create("goofspiel", TWO)
    body = {"version": server.news(first)["version"], "move": 0, "game": server.newest_save().stem}
    for route in ("select", "play", "again", "bot"):
        assert server.client.post(spectator + route, json=body).status_code == 403
    assert server.client.post(first + "again", json=body).status_code == 409
    assert server.client.post(first + "play", json=body | {"move": 13}).status_code == 400
    assert server.news(first)["version"] == body["version"]


@pytest.mark.own_process
def test_each_table_has_a_long_seed_of_its_own_which_the_tests_can_repeat(server):
    def new_seed():
        server.create("kuhn-poker", TWO)
        return int(json.loads(server.newest_save().read_text("utf-8"))["seed"])

    first, second = new_seed(), new_seed()
    assert first != second
    assert min(first, second) > 2**100
    server.restart()
    assert new_seed() == first


def test_a_spectator_sees_no_hand(server):
    *_, spectator = server.create("hearts", ["human"] * 4)
    position = server.news(spectator)
    assert position["turn"] is None
    assert not set("♠♥♦♣") & set(json.dumps(position, ensure_ascii=False))


def test_undo_is_for_ones_own_move_while_nothing_has_been_shown(server):
    first, second, _ = server.create("goofspiel", TWO)

    def undo(link):
        return server.client.post(
            link + "undo", json={"version": server.news(link)["version"]}
        ).status_code

    server.move(first, Random(1))
    assert (undo(second), undo(first)) == (409, 200)
    server.move(first, Random(1))
    server.move(second, Random(1))
    assert undo(second) == 409


@pytest.mark.parametrize(
    "body",
    [
        b"not json",
        b"[]",
        b"[" * 100_000,
        b'{"game": "\\ud800"}',
        *(
            json.dumps({"game": "kuhn-poker", "seats": TWO} | change).encode()
            for change in [
                {"game": "rulesets/hearts.yaml"},
                {"game": 3},
                {"variants": ["../x.yaml"]},
                {"seats": ["bot.py", "human"]},
                {"seats": ["human"] * 9},
                {"seats": []},
                {"seats": "human"},
                {"options": {"ante": [1]}},
                {"options": {"ante": -1}},
                {"names": ["x" * 41]},
                {"draft_id": 3},
            ]
        ),
    ],
    ids=lambda body: body[-30:].decode(),
)
def test_a_bad_request_is_refused_in_words(shared_server, body):
    answer = shared_server.client.post(shared_server.host_link + "create", content=body)
    assert (answer.status_code, type(answer.json()["error"])) == (400, str)


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("tables"))
    yield running
    running.stop()


def test_request_sizes_and_table_counts_have_limits(server):
    create = server.host_link + "create"
    assert server.client.post(create, json={"game": "x" * 200_001}).status_code == 413
    links = [server.create("kuhn-poker", TWO)[0] for _ in range(TABLES)]
    assert server.client.post(create, json={"game": "kuhn-poker", "seats": TWO}).status_code == 429
    newest = server.client.get(server.host_link + "tables").json()["tables"][0]
    server.client.post(server.host_link + "close", json={"id": newest["id"]})
    assert server.client.get(links[-1] + "rules").status_code == 404
    assert server.create("kuhn-poker", TWO)


@pytest.mark.own_process
def test_bots_go_on_after_a_restart_and_a_damaged_table_spoils_no_other(server, tmp_path):
    broken, *_ = server.create("kuhn-poker", TWO)
    (save,) = tmp_path.glob("tables/*.json")
    link, *_ = server.create("goofspiel", ["human", "search:20"], options={"length": 3})
    server.move(link, Random(1))
    host_link = server.host_link
    save.write_text("{")
    server.restart()
    assert server.host_link == host_link
    assert (server.client.get(broken + "rules").status_code, save.read_text()) == (410, "{")
    assert [server.move(link, Random(1))["table"]["over"] for _ in range(3)][-1]


def test_each_level_and_a_strategy_take_a_seat_and_keep_it_after_a_restart(server):
    seats = ["human", "easy", "expert", "steady"]
    link, *_ = server.create("goofspiel", seats, options={"length": 2})
    server.move(link, Random(1))
    server.restart()
    assert [server.move(link, Random(1))["table"]["over"] for _ in range(2)][-1]
    other_games = {"game": "kuhn-poker", "seats": ["human", "steady"]}
    assert server.client.post(server.host_link + "create", json=other_games).status_code == 400


@pytest.mark.own_process
def test_a_thinking_bot_does_not_stall_another_table(server):
    # Its first search has millions of long sums to do, which no machine finishes in this test.
    toil = "{set: {n: 'sum(1..500 as a by sum(1..100 by (it * a + n) mod 7))'}}"
    rules = tiny_game(
        "{turns: [go, stay], until: moves is 2000}",
        f"variables: {{n: 0, moves: 0}}\nactions:\n  go: {{do: [{toil}, {{add: {{moves: 1}}}}]}}\n"
        f"  stay: {{do: [{toil}, {{add: {{moves: 1}}}}]}}",
    )
    *_, slow = server.create_from(rules, ["search:9999", "search:9999"])
    link, *_ = server.create("goofspiel", ["human", "search:5"], options={"length": 2})
    before = server.news(slow)["version"]
    assert [server.move(link, Random(1))["table"]["over"] for _ in range(3)][-1]
    after = server.news(slow)
    assert (after["version"], after["trouble"], after["table"]["over"]) == (before, "", False)


def test_a_failure_in_the_rules_tells_a_browser_no_seed(server):
    draft = HEAD + "rules: {x: {after: check, do: {draw: 9, from: deck, to: hand}}}"
    link, *_ = server.create_from(draft, TWO)
    answer, news = server.play(link, server.news(link)["version"], 0), server.news(link)
    assert "The rules failed at line 4 of " in news["trouble"]
    seed = json.loads(server.newest_save().read_text("utf-8"))["seed"]
    assert seed not in answer.text + json.dumps(news)
    server.play(link, news["version"], 1).raise_for_status()
    assert server.news(link)["trouble"] == ""


def test_a_served_file_is_offered_first_and_can_be_varied(variant, serve):
    server = serve(variant("", "kuhn-poker"), "--set", "ante=3")
    first = server.client.get(server.host_link + "games").json()["games"][0]
    draft = server.ask_host("draft/new", game=first["id"])
    assert (first["name"], draft["name"]) == ("House", "My House")
    for link, *_ in (server.create(first["id"], TWO), server.create("", TWO, draft_id=draft["id"])):
        assert {f["text"] for f in server.news(link)["table"]["facts"] if f["name"] == "stake"} == {
            "3"
        }


def test_a_draft_reads_nothing_outside_its_folder(server):
    draft = server.ask_host("draft/new", game="kuhn-poker")
    text = "format: 1\nextends: ../x.yaml"
    server.ask_host("draft/save", id=draft["id"], version=draft["version"], text=text)
    asked = {"draft_id": draft["id"], "seats": TWO}
    assert server.client.post(server.host_link + "create", json=asked).status_code == 400


@pytest.mark.own_process
def test_ctrl_c_stops_it_cleanly(server):
    server.stop()
    assert server.process.returncode == 0


def test_a_port_in_use_gets_a_clear_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as held:
        assert (
            "Try another --port" in cli("serve", "--port", held.getsockname()[1], status=1).stderr
        )


def post(server, link, action, **fields):
    return server.client.post(
        link + action, json={"version": server.news(link)["version"]} | fields
    )


def test_choices_made_before_their_turn_outlast_a_restart(server):
    first, second, third, _ = server.create("goofspiel", ["human"] * 3)
    for link, card in ((second, 4), (third, 7)):
        server.play(link, server.news(link)["version"], card).raise_for_status()
    server.restart()
    assert [bool(server.news(link)["turn"]) for link in (second, third)] == [False, False]
    server.play(first, server.news(first)["version"], 0).raise_for_status()
    server.move(third, Random(1))  # it waits for the next round
    bids = [line for line in server.news(first)["log"]["lines"] if re.match(r"Player \d: ", line)]
    assert bids == ["Player 1: bid 1♠", "Player 2: bid 5♠", "Player 3: bid 8♠"]
    post(server, third, "undo").raise_for_status()
    server.restart()
    assert server.news(third)["turn"]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_move_stands_when_its_maker_hands_their_seat_to_a_bot(serve, write, restarts):
    actions = "actions: {left: {do: {say: Left}}, right: {do: {say: Right}}}"
    steps = "[{repeat: 3, do: [{turns: [left, right]}]}]"
    server = serve(write("game.yaml", tiny_game(steps, actions)))
    game = server.client.get(server.host_link + "games").json()["games"][0]["id"]
    first, second, _ = server.create(game, TWO)
    server.move(first, Random(1))
    server.move(second, Random(1))
    post(server, second, "bot", plays=True).raise_for_status()
    if restarts:
        server.restart()
    assert post(server, first, "undo").json() == {"error": "The last move was somebody else's."}


def test_whoever_asks_to_play_again_has_their_seat_back_from_the_bot(server):
    link, _, _ = server.create("kuhn-poker", ["human", "random"])
    post(server, link, "bot", plays=True).raise_for_status()
    while not (position := server.news(link))["table"]["over"]:
        server.news(link, position["version"])
    post(server, link, "again", game=server.newest_save().stem).raise_for_status()
    assert server.news(link)["kinds"] == ["human", "random"]


def test_a_table_is_not_said_to_be_closed_while_its_folder_is_away(server):
    link, *_ = server.create("goofspiel", TWO)
    table = {"id": server.newest_save().stem}
    away = server.folder.rename("away")
    refusal = server.client.post(server.host_link + "close", json=table)
    assert "cannot use its folder" in refusal.json()["error"]
    away.rename(server.folder)
    server.client.post(server.host_link + "close", json=table).raise_for_status()
    server.restart()
    assert server.client.get(link + "rules").status_code == 404
