"""The binary, as a person or a program runs it."""

import json
import resource
import subprocess

import pytest
from conftest import BINARY, ROOT, advise, lines, zugzwang
from safetensors import safe_open

POSITION = {"hand": ["3", "9", "A"], "pile": [{"card": "5", "by": "duck"}], "hand_size": 3}


def test_train_needs_no_arguments_but_ends_with_its_summary(tmp_path):
    for number in (1, 2):
        summary = lines(zugzwang("train", "--samples", "2e4", "--json", cwd=tmp_path).stdout)[-1]
        assert summary["checkpoint"] == f"runs/default-{number}/latest.safetensors"
    assert summary["samples"] >= 20_000 and summary["seconds"] > 0 and summary["samples_per_second"] > 0
    with safe_open(tmp_path / summary["checkpoint"], "numpy") as file:
        assert json.loads(file.metadata()["zugzwang"])["networks"] == summary["networks"]
        assert list(file.get_tensor("actor.0.weight").shape) == summary["networks"][0][1::-1]


def test_records_replay_to_the_results_of_eval(tmp_path):
    records = tmp_path / "parties jouées.jsonl"
    players = ["bot@temperament", "liar", "lowest@help:0", "loyal"]
    [report] = lines(zugzwang("eval", *players, "--games", 2000, "--fixed-seats", "--record", records, "--json").stdout)
    games = lines(zugzwang("replay", records, "--json").stdout)
    assert len(games) == report["games"] == 2000
    assert sum(game["outcome"] == "duck" for game in games) / 2000 == report["duck"]["win_rate"]
    for seat, player in enumerate(report["players"]):
        assert sum(game["payoffs"][seat] for game in games) / 2000 == pytest.approx(player["payoff"])
    telling = zugzwang("replay", records).stdout
    assert "secretly switches to help:" in telling and "(a lie)" in telling


def test_a_temperament_on_the_command_line_holds_for_everyone():
    players = ["bot@temperament"] * 4
    [report] = lines(zugzwang("eval", *players, "--games", 400, "--temperament", "spite=1", "--json").stdout)
    assert all(player["final_objective"]["duck"] > 0.9 for player in report["players"])


def test_advise_answers_each_line_at_once_and_goes_on_after_a_bad_one():
    process = subprocess.Popen([BINARY, "advise", "lowest"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    replies = []
    for line in ("{", "x" * (2 << 20), json.dumps(POSITION)):
        print(line, file=process.stdin, flush=True)
        replies.append(json.loads(process.stdout.readline()))
    process.stdin.close()
    assert "not JSON" in replies[0]["error"] and "1 MiB" in replies[1]["error"]
    assert replies[2] == {"card": "9", "probabilities": {"9": 1.0, "A": 0.0}, "odds": None}
    assert process.wait() == 2


@pytest.mark.parametrize(
    "written",
    [
        json.dumps([POSITION] * 2),
        json.dumps([POSITION] * 2, indent=2),
        (json.dumps(POSITION, indent="\t") + "\n") * 2,
        (json.dumps(POSITION).replace(' "pile"', '\r\n "pile"') + "\r\n") * 2,
    ],
    ids=["array", "pretty array", "pretty", "folded"],
)
def test_advise_takes_positions_as_files_lay_them_out(written):
    assert lines(zugzwang("advise", "bot", input=written).stdout) == advise("bot", [POSITION] * 2)


def test_advise_takes_the_whole_turn_only_with_a_temperament():
    position = {"hand": [*"23456789JQA"], "pile": POSITION["pile"]}
    plain, whole = advise("bot", [position, {**position, "temperament": {"spite": 1}}])
    assert set(plain) == {"card", "probabilities", "odds"} and sum(plain["odds"]) == pytest.approx(1)
    assert set(whole) - set(plain) == {"objective", "say"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("eval bot bot bot lowst", "did you mean `lowest`?"),
        ("eval bot bot@help:1 bot bot", "cannot help itself"),
        ("eval bot bot bot bot --games 0", "out of range"),
        ("eval bot bot bot bot --games 1e18", "too large"),
        ("eval bot bot bot bot --temperament spite=nan", "NaN"),
        ("train --set ppo.clipp=1", "did you mean `ppo.clip`?"),
        ("train --set device=cuda", "--features cuda"),
        ("train --set network.actor=[1000000]", "from 1 to 1024"),
        ("train --set ppo.rollout=1e10", "out of range"),
        ("train --threads 0", "out of range"),
        ("train /dev/zero", "limit of 1 MiB"),
        ("replay /dev/zero", "not text"),
        ("inspect /dev/zero", "limit of 256 MiB"),
        ("replay missing.jsonl", "missing.jsonl: there is no such file"),
        ("export lowest --onnx out.onnx", "no network"),
        ("study lowest --out out", "is a script"),
        ("study --only tlak --out out", "did you mean `talk`?"),
    ],
)
def test_bad_input_is_refused_under_a_memory_cap_and_leaves_nothing(arguments, cause, tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    assert cause in zugzwang(*arguments.split(), code=2, cwd=tmp_path, preexec_fn=cap).stderr
    assert not list(tmp_path.iterdir())


def test_a_closed_pipe_is_a_quiet_exit(tmp_path):
    zugzwang("eval", *["lowest"] * 4, "--games", 2000, "--record", tmp_path / "games")
    process = subprocess.Popen([BINARY, "replay", tmp_path / "games"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (0, b"")


def test_ten_times_the_records_take_the_same_memory(tmp_path):
    def peak(games):
        zugzwang("eval", *["lowest"] * 4, "--games", games, "--record", tmp_path / "games")
        process = subprocess.Popen([BINARY, "replay", tmp_path / "games", "--json"], stdout=subprocess.PIPE)
        for _ in range(games - 2000):
            process.stdout.readline()
        with open(f"/proc/{process.pid}/status") as status:
            [kilobytes] = [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
        process.communicate()
        return kilobytes

    assert peak(100_000) < peak(10_000) + 1000


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_completions_know_the_flags(shell):
    assert "fixed-seats" in zugzwang("completions", shell).stdout


def test_one_deal_has_no_interval_and_says_so():
    printed = zugzwang("eval", "bot@temperament", "lowest", "lowest", "lowest", "--games", 4).stdout
    assert "NaN" not in printed and "too few deals" in printed


def test_replay_shows_what_a_function_paid():
    record = json.loads((ROOT / "tests/fixtures/1/games.jsonl").read_text().splitlines()[0])
    paid = {**record, "paid_by": "function", "payoffs": [1, 2, 3, 4]}
    games = "\n".join(map(json.dumps, [record, paid, {**paid, "paid_by": "my bank"}, {**paid, "moves": []}]))
    by_rule, *others = [status["payoffs"] for status in lines(zugzwang("replay", "-", "--json", input=games).stdout)]
    assert others == [[1, 2, 3, 4], by_rule, None]
    assert zugzwang("replay", "-", input=games).stdout.count("Payoffs: [1.0000, 2.0000, 3.0000, 4.0000]") == 1
