"""Remarks in both vocabularies, through the commands, Python and the JavaScript encoder."""

import copy
import json
import pickle
import subprocess

import numpy as np
import pytest
from conftest import ROOT, TINY, advise, lines
from conftest import zugzwang as command

import zugzwang

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
#: A network of 426 inputs.
NARROW = ROOT / "tests/fixtures/1/run"
TALK = {"talk": True}
METAGAME = {**TALK, "switching": True, "temperaments": {"loyalty": 0.3, "spite": 0.02, "honesty": 0.001}}
INPUTS = 887
ACTIONS = 126
SILENCE = 18
FIRST_COUNT = 60
TELL_HAND = 125
#: The input that says whether this turn's card has landed.
LANDED = 277
#: Seat 1 is to move, and seat 0 has told its hand.
POSITION = {
    "hand": [4, 9, "A"],
    "hand_size": 3,
    "pile": [{"card": 2, "by": "duck"}, {"card": 3, "by": 0, "say": "hand:7,K"}],
}


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    """A run with every input. It has hardly been trained."""
    folder = tmp_path_factory.mktemp("network")
    (folder / "tiny.toml").write_text(TINY)
    short = {"samples": 3000, "pool.every": 1500, "evaluation.times": 1}
    zugzwang.train(folder / "tiny.toml", out=folder / "run", settings=short)
    return folder / "run"


def hand_in(observation):
    return [RANKS[place % 13] for place in np.flatnonzero(observation[:52])]


def false_hand(observation):
    """The token for the observer's hand, with one card changed."""
    cards = hand_in(observation)
    cards[0] = next(rank for rank in RANKS if rank not in cards)
    return "hand:" + ",".join(sorted(cards, key=RANKS.index))


def always_lies(observations, masks):
    rows = zip(observations, masks, strict=True)
    return [false_hand(observation) if mask[SILENCE] else mask.argmax() for observation, mask in rows]


def some_action(observation, mask, generator):
    """Mostly the first action. Of the remarks, many tell true cards, or no told hand would last."""
    kind = generator.random()
    if not mask[SILENCE]:
        return mask.argmax() if kind < 0.9 else generator.choice(np.flatnonzero(mask))
    if kind < 0.3:
        return TELL_HAND
    if kind < 0.35:
        return false_hand(observation)
    if kind < 0.55:
        rank = generator.integers(13)
        return FIRST_COUNT + 5 * rank + hand_in(observation).count(RANKS[rank])
    return generator.integers(SILENCE, ACTIONS if kind < 0.6 else FIRST_COUNT)


def vectors_of_a_game(seed, folder):
    """A test vector for each step of a random game, but for those that follow a switch in their turn."""
    generator = np.random.default_rng(seed)
    env = zugzwang.env(hand_size=[11, 11, 9, 12, 5][seed % 5], **METAGAME)
    env.reset(seed)
    steps = []
    while not env.last()[2]:
        observation, mask = env.last()[0].values()
        landed = bool(observation[LANDED])
        step = "remark" if mask[SILENCE] else "card" if mask[:13].any() else "objective"
        turn = len(env.record()["moves"]) - landed
        steps.append((turn, {"step": step, "landed": landed, "ones": np.flatnonzero(observation).tolist()}))
        env.step(some_action(observation, mask, generator))

    (folder / "game.json").write_text(json.dumps(env.record()))
    positions = list(zugzwang.read_positions(folder / "game.json"))
    moves = [move if isinstance(move, dict) else {"card": move} for move in env.record()["moves"]]
    for turn, vector in steps:
        if "objective" in moves[turn] and vector["step"] != "objective":
            continue
        position = copy.deepcopy(positions[turn])
        if "duck_card" in position:
            position["pile"].append({"card": position.pop("duck_card"), "by": "duck"})
        elif vector["landed"]:
            position["hand"].remove(moves[turn]["card"])
            position["pile"].append({"card": moves[turn]["card"], "by": turn % 4})
        yield {"position": position, **vector}


def check_in_javascript(agent, folder, *vectors):
    """The cards that JavaScript picks. It fails unless it rebuilds each vector."""
    command("export", agent, "--onnx", folder / "bot.onnx")
    script = ROOT / "examples/javascript/onnx/check.js"
    return lines(subprocess.check_output(["node", script, folder / "bot.onnx", *vectors], text=True))


def test_javascript_rebuilds_the_wide_vectors_and_picks_the_native_cards(network, tmp_path):
    cards = check_in_javascript(network, tmp_path)
    vectors = lines((ROOT / "docs/observation-vectors-2.jsonl").read_text())
    plain = [
        (card, vector)
        for card, vector in zip(cards, [each for each in vectors if each["step"] == "card"], strict=True)
        if "temperament" not in vector["position"]
    ]
    replies = advise(network, [vector["position"] for _, vector in plain], "--explain")
    assert len(plain) >= 20
    for (card, vector), reply in zip(plain, replies, strict=True):
        assert vector["ones"] == np.flatnonzero(reply["observation"]).tolist()
        assert card == reply["card"]


def test_javascript_rebuilds_every_observation_of_random_games(network, tmp_path):
    vectors = [vector for seed in range(1000, 1060) for vector in vectors_of_a_game(seed, tmp_path)]
    (tmp_path / "vectors.jsonl").write_text("\n".join(map(json.dumps, vectors)))
    assert len(check_in_javascript(network, tmp_path, tmp_path / "vectors.jsonl")) > 1000


def test_eval_speaks_vocabulary_2_unless_asked_and_reports_the_remarks(tmp_path):
    (tmp_path / "open.toml").write_text('cards = "lowest"\nspeaker = "open"')
    match = ["eval", tmp_path / "open.toml", "liar", "normal", "bot", "--games", 200]
    for number, flags in [(1, ["--vocabulary", 1]), (2, [])]:
        [report] = lines(command(*match, *flags, "--json", "--record", tmp_path / "games").stdout)
        games = (tmp_path / "games").read_text()
        assert {record["vocabulary"] for record in lines(games)} == {number} and ("hand:" in games) == (number == 2)

    shows, lies, answers = (player["habits"]["talk"] for player in report["players"][:3])
    assert [kind for kind, share in shows["said"].items() if share["value"]] == ["hand"]
    assert (shows["claimed"]["value"], shows["lied_about_cards"]["value"]) == (1, 0)
    assert 0 < lies["exposed"]["value"] < lies["lied_about_cards"]["value"]
    assert answers["exposed"]["value"] == 0
    assert "says hand        100.00%" in command(*match).stdout


def test_every_remark_goes_through_a_report_a_record_and_a_position(network, tmp_path):
    generator = np.random.default_rng(0)

    def babbles(observations, masks):
        return [some_action(*row, generator) for row in zip(observations, masks, strict=True)]

    players = [(babbles, "temperament"), "bot", "bot", "bot"]
    report = zugzwang.evaluate(players, 400, record=tmp_path / "games")
    said = report["players"][0]["habits"]["talk"]["said"]
    assert len(said) == 12 and all(share["value"] > 0 for share in said.values())

    told = command("replay", tmp_path / "games").stdout
    for words in ("My hand is", "Keep it under", "Let's get seat", "is with the Duck", "the pile now disproves"):
        assert words in told
    positions = command("replay", tmp_path / "games", "--positions").stdout.splitlines()[:300]
    for agent in (network, NARROW):
        assert len(lines(command("advise", agent, input="\n".join(positions)).stdout)) == 300


def test_the_vocabulary_sets_the_widths_only_at_a_table_that_talks():
    def widths(**options):
        state = zugzwang.BatchEnv(1, **options).reset()
        table = zugzwang.SeatEnv(**options)
        assert (*table.observation_space.shape, table.action_space.n) == (state.observations.size, state.masks.size)
        return state.observations.size, state.masks.size

    assert widths() == widths(vocabulary=1) == (275, 13)
    assert (
        widths(switching=True) == widths(switching=True, vocabulary=1) == widths(talk=True, vocabulary=1) == (426, 40)
    )
    assert widths(talk=True) == widths(talk=True, vocabulary=2) == (INPUTS, ACTIONS)
    assert "from 1 to 2" in command("eval", *["bot"] * 4, "--vocabulary", 3, code=2).stderr


def test_advise_takes_the_vocabulary_from_the_position_or_else_from_the_flag(network):
    for position, flags in [(POSITION, ["--vocabulary", 1]), ({**POSITION, "vocabulary": 1}, [])]:
        refusal = command("advise", "bot", *flags, input=json.dumps(position), code=2).stdout
        assert "is not in vocabulary 1" in refusal
    for agent, width in [(network, INPUTS), (NARROW, 426), ("lowest", INPUTS)]:
        [reply] = advise(agent, [POSITION], "--explain")
        assert [reply] == advise(agent, [{**POSITION, "vocabulary": 2}], "--explain", "--vocabulary", 1)
        assert len(reply["observation"]) == width
    with pytest.warns(UserWarning, match="trained on hands of 11"):
        assert zugzwang.Bot.load(network).advise(POSITION)["card"] == advise(network, [POSITION])[0]["card"]
    with pytest.raises(zugzwang.InputError, match="is not in vocabulary 1"):
        zugzwang.Bot.load(network).advise(POSITION, vocabulary=1)
    [description] = lines(command("inspect", network, "--json").stdout)
    assert (description["observation_version"], description["observation_width"]) == (2, INPUTS)


def test_a_false_hand_is_told_by_its_token_and_costs_a_lie():
    env = zugzwang.env(temperaments={"honesty": 0.25}, objectives=["help:1", "win", "win", "win"], **TALK)
    env.reset(seed=0)
    assert env.state_space.contains(env.state())
    with pytest.raises(zugzwang.InputError, match="must play a card now"):
        env.step("hand:2")
    env.step(env.last()[0]["action_mask"].argmax())
    before = env.record()
    for token, cause in [("hand:2", "names 1 cards"), ("hands:2", "hand:CARDS.*other"), ("accuse:0", "itself")]:
        with pytest.raises(zugzwang.InputError, match=cause):
            env.step(token)
    assert env.record() == before

    lie = false_hand(env.last()[0]["observation"])
    env.step(lie)
    for twin in (env, pickle.loads(pickle.dumps(env))):
        while not twin.last()[2]:
            twin.step(twin.last()[0]["action_mask"].argmax())
        assert twin.record()["moves"][0]["say"] == lie
        assert twin.rewards["player_0"] == -0.25


def test_a_batch_takes_tokens_among_its_indices_and_its_copy_keeps_them():
    batch = zugzwang.BatchEnv(16, temperaments={"honesty": 1}, **TALK)
    state = batch.reset()
    assert (state.observations.shape, state.masks.shape) == ((16, INPUTS), (16, ACTIONS))
    with pytest.raises(zugzwang.InputError, match="1 actions for 16 games"):
        batch.step(["hand:2"])
    paid = []
    for _ in range(100):
        actions = always_lies(state.observations, state.masks)
        twin = copy.deepcopy(batch)
        state = batch.step(actions)
        assert (twin.step(np.array(actions, object)).observations == state.observations).all()
        paid.extend(state.payoffs[state.outcomes >= 0].ravel())
    assert len(paid) >= 64 and max(paid) < -2


def test_a_function_may_answer_with_tokens():
    report = zugzwang.evaluate([(always_lies, "temperament"), "bot", "bot", "bot"], 40)
    assert report["players"][0]["habits"]["lied"]["value"] == 1

    table = zugzwang.SeatEnv(always_lies, seat=3, render_mode="ansi", **TALK)
    observation, _ = table.reset(seed=0)
    assert table.render().count("My hand is") == 3
    observation, *_ = table.step(table.action_masks().argmax())
    with pytest.raises(zugzwang.InputError, match="name as many as it holds"):
        table.step("hand:2")
    assert "illegal" not in table.step(false_hand(observation))[4]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_bot_that_tells_a_false_hand_returns_its_token():
    liar = zugzwang.Bot.load("liar")
    batch = zugzwang.BatchEnv(128, **{**METAGAME, "temperaments": {"loyalty": 0.3}})
    tokens = []
    for _ in range(100):
        actions = liar.act_in(batch)
        tokens += [action for action in actions if isinstance(action, str)]
        batch.step(actions)
    assert tokens and all(token.startswith("hand:") for token in tokens)


@pytest.mark.parametrize("vocabulary", [1, 2])
@pytest.mark.parametrize(("agent", "inputs"), [(NARROW, 426), (NARROW, INPUTS), ("bot", INPUTS), ("network", INPUTS)])
def test_a_bot_plays_the_same_from_bare_observations(agent, inputs, vocabulary, network):
    """Its objectives and remarks are drawn, so only the cards can be compared."""
    path = network if agent == "network" else agent
    others = [(network, "temperament"), "liar", (network, "temperament")]
    policy = zugzwang.Policy(zugzwang.Bot.load(path).act_batch, inputs)
    native, by_bits = (zugzwang.evaluate([first, *others], 200, vocabulary=vocabulary) for first in (path, policy))
    by_bits["players"][0]["name"] = native["players"][0]["name"]
    assert by_bits == native


def test_a_bot_of_either_width_gives_a_chance_for_each_action(network):
    env = zugzwang.env(**TALK)
    env.reset(seed=0)
    env.step(env.last()[0]["action_mask"].argmax())
    older, newer = (zugzwang.Bot.load(agent).probabilities(env.last()[0]) for agent in (NARROW, network))
    assert older.shape == newer.shape == (ACTIONS,)
    assert older.sum() == pytest.approx(1) and newer.sum() == pytest.approx(1)
    assert not older[40:].any() and newer[TELL_HAND] > 0


def test_an_environment_goes_on_only_from_a_record_whose_remarks_it_knows():
    older = zugzwang.env(vocabulary=1, **TALK)
    newer = zugzwang.env(**TALK)
    older.reset(seed=0)
    newer.reset(seed=0)
    with pytest.raises(zugzwang.InputError, match="make it with vocabulary=2"):
        older.reset(options={"record": newer.record()})
    newer.reset(options={"record": older.record()})
    newer.step(newer.last()[0]["action_mask"].argmax())
    assert np.flatnonzero(newer.last()[0]["action_mask"]).tolist() == list(range(SILENCE, 40))
