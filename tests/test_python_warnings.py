"""Nothing is ignored, misreported or overwritten in silence."""

import json
import shutil
import warnings

import numpy as np
import pytest
from conftest import ROOT
from conftest import zugzwang as command

import zugzwang
from zugzwang import study

METAGAME = {"switching": True, "talk": True, "temperaments": "default"}
OTHERS = ["lowest"] * 3
# Any warning that a test does not expect fails it.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def play(bot, by, steps=40, **options):
    batch = zugzwang.BatchEnv(32, **options)
    state = batch.reset()
    for _ in range(steps):
        state = batch.step(bot.act_in(batch) if by == "env" else bot.act_batch(state.observations, state.masks))


def finish(env):
    while not env.last()[2]:
        env.step(env.last()[0]["action_mask"].argmax())


def seat_games(table, count):
    """The seat and the record of each of so many games."""
    for seed in range(count):
        table.reset(seed=seed)
        while not table.step(table.action_masks().argmax())[2]:
            pass
        yield table.seat, table._referee.game.record()


@pytest.fixture(scope="module")
def card_player(tmp_path_factory):
    """A network that was trained only to win the plain game."""
    out = tmp_path_factory.mktemp("card_player") / "run"
    with warnings.catch_warnings(action="ignore"):
        zugzwang.train(ROOT / "configs/win.toml", out=out, samples=1000, settings={"evaluation.games": 40})
    return out


@pytest.mark.parametrize("make", [zugzwang.env, zugzwang.SeatEnv, lambda **options: zugzwang.BatchEnv(4, **options)])
def test_a_warning_points_at_the_users_line(make, card_player):
    with pytest.warns(UserWarning, match="trained on hands of") as caught:
        env = make(hand_size=5)
        env.reset(seed=0)
        zugzwang.Bot.load(card_player).act_in(env)
    assert [warning.filename for warning in caught] == [__file__]


def test_players_who_may_switch_get_the_default_population():
    def outcomes(**options):
        batch = zugzwang.BatchEnv(256, switching=True, records=True, **options)
        batch.reset(seed=0)
        bot = zugzwang.Bot.load("bot")
        records = [record for _ in range(200) for record in batch.step(bot.act_in(batch)).records.values()]
        return [zugzwang.replay(record)["outcome"] for record in records]

    by_default = outcomes()
    assert by_default == outcomes(temperaments="default")
    assert by_default.count("duck") < 0.9 * len(by_default)
    all_at_stake = outcomes(temperaments={"loyalty": 1, "spite": 1})
    assert all_at_stake.count("duck") > 0.99 * len(all_at_stake)


@pytest.mark.parametrize("name", ["loyal", "spiteful", "hard", "liar"])
def test_a_character_says_once_that_it_is_dealt_another_temperament(name):
    with pytest.warns(UserWarning, match=f"`{name}` has a temperament of its own.*`temperaments`") as caught:
        play(zugzwang.Bot.load(name), "env", **METAGAME)
    assert len(caught) == 1

    bot = zugzwang.Bot.load(name)
    play(bot, "env", switching=True, talk=True, temperaments=bot.describe()["population"][0])
    play(bot, "env")
    play(zugzwang.Bot.load("bot"), "env", **METAGAME)


def test_a_bot_says_that_it_is_dealt_another_objective():
    with pytest.warns(UserWarning, match="`easy` starts on `help:0`.*`objectives`"):
        play(zugzwang.Bot.load("easy"), "env")
    play(zugzwang.Bot.load("easy"), "env", objectives=["win", "help:0", "help:0", "help:0"])


def test_a_seats_opponents_bring_their_objectives_and_temperaments():
    table = zugzwang.SeatEnv(["loyal", "easy", "spiteful"], **METAGAME)
    seats = set()
    for seat, record in seat_games(table, 20):
        seats.add(seat)
        assert record["temperaments"][(seat + 1) % 4] == {"loyalty": 0.7, "spite": 0, "honesty": 0.01}
        assert record["objectives"][(seat + 2) % 4] == f"help:{seat}"
        assert record["temperaments"][(seat + 3) % 4] == {"loyalty": 0, "spite": 0.03, "honesty": 0.01}
    assert seats == {0, 1, 2, 3}


def test_the_options_of_a_seat_overrule_its_opponents_with_a_word():
    table = zugzwang.SeatEnv("loyal", switching=True, temperaments={"spite": 0.5})
    with pytest.warns(UserWarning, match="`loyal` has a temperament of its own"):
        [(_, record)] = seat_games(table, 1)
    assert [temperament["spite"] for temperament in record["temperaments"]] == [0.5] * 4


def test_an_agent_says_what_it_was_not_trained_to_do(card_player, tmp_path):
    untrained = "was not trained to (switch|talk)"
    with pytest.warns(UserWarning, match=untrained):
        zugzwang.evaluate([(card_player, "temperament"), *OTHERS], 4)
    with pytest.warns(UserWarning, match=untrained):
        zugzwang.evaluate([(zugzwang.Bot.load(card_player), "temperament"), *OTHERS], 4)
    with pytest.warns(UserWarning, match=untrained):
        list(seat_games(zugzwang.SeatEnv(card_player, **METAGAME), 1))
    for by in ("env", "bits"):
        with pytest.warns(UserWarning, match=untrained):
            play(zugzwang.Bot.load(card_player), by, **METAGAME)
    with pytest.warns(UserWarning) as caught:
        study.run(card_player, out=tmp_path, games=1, only=["detection"])
    assert "was not trained to switch" in str(caught[0].message)
    with pytest.warns(UserWarning, match="trained on hands of 11"):
        play(zugzwang.Bot.load(card_player), "env", hand_size=5)
    position = next(zugzwang.read_positions(ROOT / "tests/fixtures/1/games.jsonl"))
    position = {key: position[key] for key in ("hand", "pile")}
    with pytest.warns(UserWarning, match=untrained):
        zugzwang.Bot.load(card_player).advise({**position, "temperament": {"loyalty": 0.3}})

    zugzwang.Bot.load(card_player).advise(position)
    zugzwang.evaluate([card_player, *OTHERS], 4)
    play(zugzwang.Bot.load(card_player), "env")


def test_training_gives_each_of_its_warnings_once(tiny, tmp_path):
    with pytest.warns(UserWarning) as caught:
        summary = zugzwang.train(tiny, out=tmp_path / "run", samples=3000)
    messages = [str(warning.message) for warning in caught]
    assert messages == summary["warnings"] and any("pool.every" in message for message in messages)


def test_a_record_keeps_what_a_payoff_function_paid(tmp_path):
    draws = np.random.default_rng(0)
    env = zugzwang.env(payoff=lambda standing, outcome: draws.random())
    env.reset(seed=0)
    assert zugzwang.replay(env.record())["payoffs"] is None
    finish(env)
    paid = list(env.rewards.values())
    record = env.record()
    assert zugzwang.replay(record)["payoffs"] == paid

    (tmp_path / "games").write_text(json.dumps(record))
    [stored] = zugzwang.read_records(tmp_path / "games")
    assert zugzwang.replay(stored)["payoffs"] == paid
    command("replay", tmp_path / "games")

    # Cut short and played on, it is paid by the environment that finishes it.
    plain = zugzwang.env()
    plain.reset(options={"record": {**record, "moves": record["moves"][:3]}})
    finish(plain)
    assert set(plain.rewards.values()) <= {0, 1} and "paid_by" not in plain.record()


@pytest.mark.parametrize("options", [{"switching": True, "payoff": max}, {"talk": True}, {"payoff": "flat"}])
def test_a_reset_from_a_record_names_the_option_that_it_overrules(options):
    plain = zugzwang.env()
    plain.reset(seed=0)
    env = zugzwang.env(**options)
    with pytest.warns(UserWarning, match=f"`{next(iter(options))}` does not apply"):
        env.reset(options={"record": plain.record()})
    env.reset(seed=0)
    env.reset(options={"record": env.record()})


@pytest.mark.parametrize("make", [zugzwang.env, zugzwang.SeatEnv])
def test_an_unknown_option_and_a_render_without_a_mode_are_warned_of(make):
    env = make()
    with pytest.warns(UserWarning, match="recrod"):
        env.reset(options={"recrod": {}})
    with pytest.warns(UserWarning, match="render_mode"):
        env.render()


def test_a_policy_gets_the_width_that_it_asks_for():
    shapes = set()

    def lowest(observations, masks):
        shapes.add((observations.shape[1], masks.shape[1]))
        return masks.argmax(axis=1)

    def shapes_seen(player, **options):
        shapes.clear()
        rules = {key: value for key, value in options.items() if key != "temperaments"}
        report = zugzwang.evaluate([(player, "temperament" if options else "win"), *OTHERS], 40, **rules)
        assert report["players"][0]["name"].startswith("lowest")
        list(seat_games(zugzwang.SeatEnv(player, **options), 2))
        return set(shapes)

    assert shapes_seen(lowest) == {(275, 13)}
    assert shapes_seen(lowest, **METAGAME) == {(887, 126)}
    assert (
        shapes_seen(lowest, talk=True, vocabulary=1) == shapes_seen(lowest, switching=True, talk=False) == {(426, 40)}
    )
    assert shapes_seen(zugzwang.Policy(lowest, inputs=426)) == {(426, 40)}
    assert shapes_seen(zugzwang.Policy(lowest, inputs=426), **METAGAME) == {(426, 40)}
    assert shapes_seen(zugzwang.Policy(lowest, inputs=275), **METAGAME) == {(275, 13)}


def test_a_wide_policy_plays_the_plain_game_as_its_native_twin():
    twin = zugzwang.Policy(zugzwang.Bot.load("bot").act_batch, inputs=426)
    report = zugzwang.evaluate([twin, *OTHERS], 2000)
    report["players"][0]["name"] = "bot"
    assert report == zugzwang.evaluate(["bot", *OTHERS], 2000)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("file", lambda folder: zugzwang.Bot.load().export(folder / "file")),
        ("file", lambda folder: zugzwang.evaluate(["lowest"] * 4, 4, record=folder / "file")),
        ("file", lambda folder: study.run(out=folder / "file", games=1, only=["detection"])),
        ("file", lambda folder: zugzwang.train(out=folder / "file", samples=1)),
        ("report.html", lambda folder: study.run(out=folder, games=1, only=["detection"])),
        ("detection.csv", lambda folder: study.run(out=folder, games=1, only=["detection"])),
        ("latest.safetensors", lambda folder: zugzwang.train(out=folder, samples=1)),
    ],
)
def test_no_call_replaces_a_file_of_another_kind(name, write, tmp_path):
    checkpoint = ROOT / "tests/fixtures/1/run/best.safetensors"
    shutil.copy(checkpoint, tmp_path / name)
    with pytest.raises(zugzwang.InputError):
        write(tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / name]
    assert (tmp_path / name).read_bytes() == checkpoint.read_bytes()


def test_reading_a_study_leaves_out_a_users_own_csv(tmp_path):
    (tmp_path / "notes.csv").write_text("day,idea\n1,more spite\n")
    figures = study.run(out=tmp_path, games=1, only=["detection"])
    assert study.read(tmp_path).keys() == figures.keys()
