"""What a player is asked, and how taps on the table add up to a move."""

from random import Random

import pytest

from interpreter.web.table.selection import Selection
from interpreter.web.table.targets import PIECE, Targets

from ..helpers import GAMES, loaded, positions, reported, start, tiny_game, trials

DEAL = "{deal: 3, from: deck, to: hand}"


def asked(action, steps="{ask: act, who: seat(1)}"):
    """The first player holds c1, c2 and c3."""
    return Targets(start(tiny_game(f"[{DEAL}, {steps}]", f"actions:\n  act: {action}")))


def after(targets, *labels):
    names = {thing.label: names[0] for thing, names in targets.names.items()}
    return Selection(targets, [names[label] for label in labels]).as_json()


@pytest.mark.parametrize(
    ("action", "selected", "prompt"),
    [
        ("{label: 'play {c}', pick: {c: hand}}", [], "Choose a card to play."),
        ("{label: 'play {c}', pick: {c: hand}}", ["c2"], "Confirm your move."),
        ("{label: 'turn up {two}', pick: {two: {from: hand, count: 2}}}", [], "two cards to turn"),
        ("{label: 'drop {c}', pick: {c: {from: hand, count: 2}}}", ["c1"], "one more card to drop"),
        ("{label: 'drop {c}', pick: {c: {from: hand, count: 0..3}}}", [], "up to three cards"),
        ("{label: 'give {c} to {p}', pick: {c: hand, p: players}}", ["c3"], "Give c3 to… Choose a"),
        ("{prompt: 'a gift for {next(player)}', pick: {c: hand}}", [], "A gift for Player 2."),
        ("{pick: {c: hand, n: {from: 1..9, prompt: 'Bet on {c}?'}}}", ["c2"], "Bet on c2?"),
        ("{prompt: 'Beat {top(deck otherwise others.hand)}', pick: {c: hand}}", [], "hidden"),
    ],
)
def test_prompts(action, selected, prompt):
    assert prompt in after(asked(action), *selected)["prompt"]


def test_a_choose_step_has_a_prompt_in_the_terminal_too(cli, write):
    choose = "{choose: {c: hand}, who: seat(1), prompt: 'Which of {count(hand)}?', do: {say: Hm}}"
    steps = f"[{DEAL}, {choose}]"
    output = cli("play", write("game.yaml", tiny_game(steps)), typed="").output
    assert "Your move: Which of 3?" in output


@pytest.mark.parametrize(
    ("prompt", "code"),
    [("Play {c}?", "not-yet"), ("Mind {hnad}", "unknown-name"), ("Mind {hand", "unclosed")],
)
def test_a_faulty_prompt_is_reported_at_its_line(prompt, code):
    action = f"actions:\n  act: {{prompt: '{prompt}', pick: {{c: hand}}}}"
    text = tiny_game(f"[{DEAL}, {{turns: act}}]", action)
    assert [(p.code, p.place.line) for p in reported(text)] == [(code, text.count("\n"))]


def test_actions_that_begin_alike_share_a_prompt_and_numbers_rise():
    actions = """actions:
      high: {label: "tell {who} about {n}", pick: {who: players, n: "[7, 5, 9, 6, 8]"}}
      low: {label: "tell {who} about {card}", pick: {who: players, card: hand}}"""
    steps = f"[{DEAL}, {{ask: [high, low], who: seat(1)}}]"
    choice = after(Targets(start(tiny_game(steps, actions))), "Player 2")
    assert choice["prompt"] == "Tell Player 2 about…"
    assert [button["number"] for button in choice["rows"][-1]["buttons"]] == [5, 6, 7, 8, 9]


def test_one_card_too_many_takes_the_place_of_the_first():
    choice = after(asked("{pick: {two: {from: hand, count: 2}}}"), "c1", "c2", "c3")
    assert [move["label"] for move in choice["moves"]] == ["act c2 and c3"]


def tap_towards(targets, number):
    """Taps only what is marked, until the move is on offer."""
    wanted, selected = targets.options[number].things, []
    while True:
        selection = Selection(targets, selected)
        choice = selection.as_json()
        buttons = [button for row in choice["rows"] for button in row["buttons"]]
        if number in [one["move"] for one in (*choice["moves"], *choice["places"])]:
            return selected
        names = [*choice["marked"], *(button["name"] for button in buttons)]
        names += [str(place["zone"]) for place in choice["places"] if place["move"] is None]
        missing = wanted - selection.things
        selected.append(
            next(n for n in names if n not in selected and targets.things[n] in missing)
        )


@pytest.mark.sampled(5)
@pytest.mark.parametrize("game", GAMES)
def test_any_legal_move_can_be_tapped_together_from_the_pieces_that_it_names(game):
    rng = Random(1)
    for state in positions(loaded(game).start(seed=1), most=trials(15, 300)):
        if state.over:
            break
        zones, targets = state.view(state.actor)["zones"], Targets(state)
        assert {option.real for option in targets.options} == set(state.legal)
        for name in tap_towards(targets, rng.randrange(len(targets.options))):
            if (thing := targets.things[name]).kind == PIECE:
                zone, place = map(int, name.split("."))
                drawn = zones[zone]["pieces"][place]
                assert thing.label == drawn.get("label", f"a hidden {drawn.get('back')}")
