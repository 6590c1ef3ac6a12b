"""Remakes the tables of docs/results.md, but for speed, and prints them as Markdown.

    cargo build --release --bins --examples && python benchmarks/results.py

It takes about three hours of one core.
"""

import argparse
import csv
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
#: No training or tuning has used its deals.
SEED = "--seed=2001"
#: Four of these tell their hands on their first turns.
OPEN = 'cards = "{}"\nchooser = "fixed"\nspeaker = "open"\n'
DEAF = 'listener = "deaf"'
#: The default run on seeds that no tuning used, by the folder that each is trained into.
RUNS = {f"seed-{seed}": seed for seed in (14, 15, 16)}
HAND_SIZES = range(8, 12)
#: By hand size: the deals that are solved with no departure, with one, and so on.
SOLVED_DEALS = {11: [2_000_000, 100_000, 12_000, 4_000, 400], 10: [100_000, 6_000, 400]}
#: The samples that PPO alone takes in the time of the default run.
UNTAUGHT_SAMPLES = 18_500_000

#: What the manual quotes of the study: its words, and the figure, series and label.
FINDINGS = [
    ("Players who give up on winning", "first_switch", "all", "at all"),
    ("On their first turn", "first_switch", "all", "on the first turn"),
    ("Payoff from switching, over always playing to win", "choosers", "own", "win"),
    ("Over switching only once a win is ruled out", "choosers", "own", "ruled out"),
    ("Helpers who end on seat 0, which moves first", "crowned", "helpers", "0"),
    ("Wins added by one helper", "helpers", "helped", "1"),
    ("By three", "helpers", "helped", "3"),
    ("Games that a player wins, if all play to win", "defection", "any player", "never"),
    ("With one Duck-sider", "defection", "any player", "1"),
    ("Duck-siders named after two cards", "detection", "Duck-sider", "2"),
    ("Innocent players accused by then", "detection", "playing to win", "2"),
    ("The Duck's wins, if nobody has spite", "shared_spite", "games that the Duck wins", "0"),
    ("If all have spite 0.01", "shared_spite", "games that the Duck wins", "0.01"),
    ("Payoff from hearing the table, over being deaf", "talk_payoffs", "gain", "bots"),
    ("Wins added by showing your hand to rivals", "showing", "they check", "silent rivals"),
    ("To helpers", "showing", "they check", "helpers"),
    ("Wins added by claiming an extra Ace to strangers", "lying_to_strangers", "they check", "an extra Ace"),
    ("To helpers", "lying_to_helpers", "they check", "an extra Ace"),
    ("The Duck's wins added if its sider waits three turns", "disguise_payoffs", "they check", "waits three turns"),
]
SHARE = "{:.2f}% ± {:.2f}"
POINTS = "{:.2f} ± {:.2f} points"
PAYOFF = "{:.4f} ± {:.4f}"
IN_PAYOFF = {"choosers", "talk_payoffs"}
IN_POINTS = {"helpers", "showing", "lying_to_strangers", "lying_to_helpers", "disguise_payoffs"}

Table = Iterator[list[str]]
#: A mean, and the reach of its interval.
Mean = tuple[float, float]


@dataclass(frozen=True)
class Command:
    """Runs `zugzwang` in one folder, on a `scale` of the manual's games."""

    binary: Path
    folder: Path
    scale: float

    def __call__(self, *words: object) -> Any:
        printed = subprocess.check_output([self.binary, *map(str, words), "--json"], cwd=self.folder)
        return json.loads(printed.splitlines()[-1])

    def scaled(self, games: int) -> int:
        return 4 * max(2, round(games * self.scale / 4))

    def games(self, games: int) -> str:
        return f"--games={self.scaled(games)}"

    def solver(self, *words: object) -> Mean:
        """Runs crates/arena/examples/solved.rs."""
        printed = subprocess.check_output([self.binary.parent / "examples/solved", *map(str, words)], cwd=self.folder)
        value, reach = json.loads(printed)
        return value, reach

    def eval(self, first: str, others: str, games: int, *flags: str) -> Any:
        return self("eval", first, *[others] * 3, self.games(games), SEED, *flags)

    def networks(self) -> list[str]:
        """The default runs, which are trained when they are first needed, and `bot`."""
        for name, seed in RUNS.items():
            train(self, name, seed)
        return [*RUNS, "bot"]

    def study(self, agent: str, games: int, *flags: str) -> Callable[[str], list[dict[str, str]]]:
        """Gives the rows of a figure of the study, by its name."""
        out = Path(tempfile.mkdtemp(dir=self.folder))
        self("study", agent, f"--out={out}", self.games(games), SEED, *flags)
        return lambda figure: list(csv.DictReader((out / f"{figure}.csv").read_text(encoding="utf-8").splitlines()))

    def crowned(self, player: str, games: int, *flags: str) -> str:
        """The wins of one player of this file, when three copies help it."""
        (self.folder / "player.toml").write_text(player)
        return wins(self.eval("player.toml", "player.toml@help:0", games, *flags)["players"][0])


@cache
def train(run: Command, name: str, seed: int, *flags: str) -> float:
    """Makes a default run on one thread, once, and gives the seconds of CPU that it took."""
    short = [] if run.scale == 1 else ["--set=samples=1", "--set=evaluation.games=40"]
    before = os.times().children_user
    run("train", f"--out={name}", f"--seed={seed}", "--threads=1", *flags, *short)
    return os.times().children_user - before


def reach(value: float, ci95: list[float]) -> float:
    """How far an interval reaches on its longer side."""
    return max(ci95[1] - value, value - ci95[0])


def with_reach(value: float, ci95: list[float], form: str = SHARE) -> str:
    scale = 1 if form == PAYOFF else 100
    return form.format(scale * value, scale * reach(value, ci95))


def wins(result: Any) -> str:
    return with_reach(result["win_rate"], result["ci95"])


def of_row(row: dict[str, str], form: str = SHARE) -> str:
    return with_reach(float(row["value"]), [float(row["low"]), float(row["high"])], form)


def find(rows: list[dict[str, str]], series: str, label: str) -> dict[str, str]:
    [row] = [row for row in rows if (row["series"], row["label"]) == (series, label)]
    return row


def by_network(run: Command, measure: Callable[[str], dict[str, str]]) -> Table:
    """A column for each network, and a row for each thing that `measure` gives of it."""
    columns = [measure(agent) for agent in run.networks()]
    yield ["Measure", *(f"Seed {seed}" for seed in RUNS.values()), "`bot`"]
    for words in columns[0]:
        yield [words, *(column[words] for column in columns)]


def strength(run: Command) -> Table:
    def measure(agent: str) -> dict[str, str]:
        free = run.eval(f"{agent}@temperament", "lowest", 1_000_000)["players"][0]
        return {
            "Wins against three `lowest`": wins(run.eval(agent, "lowest", 4_000_000)["players"][0]),
            "Crowned by three, in silence": wins(run.eval(agent, f"{agent}@help:0", 2_000_000)["players"][0]),
            "Crowned, hands told": run.crowned(OPEN.format(agent), 2_000_000),
            "The Duck, siding with it": wins(run.eval(f"{agent}@duck", "lowest", 2_000_000)["duck"]),
            "Payoff, free to switch": with_reach(free["payoff"], free["payoff_ci95"], PAYOFF),
        }

    return by_network(run, measure)


def teacher(run: Command) -> Table:
    untaught = ["--set=teacher.weight=0", f"--set=samples={UNTAUGHT_SAMPLES}"]
    yield ["Run", "CPU", "Crowned, hands told", "In silence", "Against `lowest`"]
    for taught, seed in RUNS.items():
        for way, name, flags in [("PPO alone", f"untaught-{seed}", untaught), ("taught", taught, [])]:
            seconds = train(run, name, seed, *flags)
            told = run.crowned(OPEN.format(name), 1_000_000)
            others = [wins(run.eval(name, other, 1_000_000)["players"][0]) for other in (f"{name}@help:0", "lowest")]
            yield [f"Seed {seed}, {way}", f"{seconds:.0f} s", told, *others]


def odds(run: Command) -> Table:
    def worst(agent: str, cards: int) -> str:
        rows = run.study(agent, 10_000, "--only=calibration", f"--hand-size={cards}")("calibration")
        return of_row(max(rows, key=lambda row: abs(float(row["value"]))), "{:.1f} ± {:.1f}")

    return by_network(run, lambda agent: {f"{cards} cards": worst(agent, cards) for cards in HAND_SIZES})


def talk(run: Command) -> Table:
    def measure(agent: str) -> dict[str, str]:
        cells = {}
        for cost in (0, 0.0003, 0.001, 0.003, 0.01):
            free, temperament = f"{agent}@temperament", f"--temperament=loyalty=0.3,spite=0.03,honesty={cost}"
            habits = run.eval(free, free, 20_000, temperament)["players"][0]["habits"]
            cells[f"False claims at honesty {cost}"] = with_reach(habits["lied"]["value"], habits["lied"]["ci95"])
        claimed = habits["talk"]["claimed"]
        cells["Games with a claim, at 0.01"] = with_reach(claimed["value"], claimed["ci95"])

        rows = run.study(agent, 10_000, "--only=heeding")
        plea = find(rows("backing"), "playing to win", "help_me")
        cells["Points that `help_me` adds to being helped"] = of_row(plea, "{:.2f} ± {:.2f}")
        picked = find(rows("new_helpers"), "new helpers", "objective:duck")
        cells["New helpers who pick a declared Duck-sider"] = of_row(picked)
        for request in ("play_low", "play_high", "keep_below"):
            for way in ("as asked", "the other way"):
                moved = find(rows("requests"), way, f"{request}, to a helper")
                cells[f"Cards that `{request}` moves {way}"] = of_row(moved)
        return cells

    return by_network(run, measure)


def mixing(run: Command) -> Table:
    """A crowned player and three helpers, each of whom is of the seed with that index."""
    names = run.networks()[:-1]

    def crowned(table: list[int], listener: str) -> Any:
        for place, index in enumerate(table):
            (run.folder / f"{place}.toml").write_text(OPEN.format(names[index]) + listener)
        helpers = [f"{place}.toml@help:0" for place in (1, 2, 3)]
        return run("eval", "0.toml", *helpers, run.games(1_000_000), SEED)["players"][0]

    yield ["The crowned, then its helpers", "Deaf", "Hearing", "Gain"]
    for table in ([0] * 4, [1] * 4, [2] * 4, [0, 1, 2, 1], [1, 2, 0, 2], [2, 0, 1, 0]):
        deaf, hearing = crowned(table, DEAF), crowned(table, "")
        seeds = ", ".join(str(RUNS[names[index]]) for index in table)
        yield [f"Seeds {seeds}", wins(deaf), wins(hearing), f"{100 * (hearing['win_rate'] - deaf['win_rate']):.2f}"]


def hearing(run: Command) -> Table:
    yield ["Four of", "11 cards", "9 cards"]
    for name, player in [("`bot`, deaf", OPEN.format("bot") + DEAF), ("`bot`", OPEN.format("bot"))]:
        yield [name, *(run.crowned(player, 400_000, f"--hand-size={cards}") for cards in (11, 9))]


@cache
def gain(run: Command, departures: int, cards: int = 11) -> Mean:
    """What the last of so many `departures` adds to the solver's wins."""
    deals = run.scaled(SOLVED_DEALS[cards][departures])
    return run.solver("gain", departures, cards, deals, SEED.split("=")[1])


def added_up(means: list[Mean], form: str = SHARE) -> str:
    """The sum of means that were taken on different deals."""
    return form.format(100 * sum(value for value, _ in means), 100 * math.hypot(*(reach for _, reach in means)))


def solved(run: Command) -> Table:
    yield ["Cards, departures", "The fourth's wins", "Gain", "Deals"]
    for cards, all_deals in SOLVED_DEALS.items():
        for departures, deals in enumerate(all_deals):
            gains = [gain(run, fewer, cards) for fewer in range(departures + 1)]
            last = added_up(gains[-1:], POINTS) if departures else ""
            yield [f"{cards}, {departures}", added_up(gains), last, f"{deals:,}"]


def search(run: Command) -> Table:
    (run.folder / "open.toml").write_text(OPEN.format("thinker"))
    command = json.dumps([sys.executable, str(ROOT / "benchmarks/lying_ally.py")])
    # A program talks only if it has a temperament.
    (run.folder / "liar.toml").write_text(f'command = {command}\nobjective = "help:0"\ntemperament.loyalty = 1')
    helper = "open.toml@help:0"

    yield ["Table", "The fourth's wins", "Games"]
    for words, last, games in [("Four `thinker`", helper, 3000), ("Three, and a helper who lies", "liar.toml", 1600)]:
        run("eval", "open.toml", helper, helper, last, run.games(games), SEED, "--record=games.jsonl")
        parts = [run.solver("lead", 2, "games.jsonl"), *(gain(run, departures) for departures in range(3))]
        yield [words, added_up(parts), f"{games:,}"]


def difficulties(run: Command) -> Table:
    yield ["Beside three of", *(f"{cards} cards" for cards in HAND_SIZES)]
    for name in ("easy", "normal", "hard"):
        reports = [run.eval("lowest", name, 400_000, f"--hand-size={cards}") for cards in HAND_SIZES]
        yield [f"`{name}`", *(wins(report["players"][0]) for report in reports)]


def characters(run: Command) -> Table:
    names = ("easy", "normal", "hard", "loyal", "spiteful", "liar")
    tables = [run.eval("lowest", name, 100_000)["players"][:2] for name in names]
    widest = 100 * max(reach(player["win_rate"], player["ci95"]) for table in tables for player in table)
    yield ["Name", f"`lowest` wins, ± {widest:.2f}", "It wins", "Ends on win/help/Duck", "Speaks", "Lies"]
    for name, (person, player) in zip(names, tables, strict=True):
        ends = "/".join(f"{100 * player['final_objective'][kind]:.0f}" for kind in ("win", "help", "duck"))
        talk = [f"{player['habits'][habit]['value'] or 0:.0%}" for habit in ("spoke", "lied")]
        yield [f"`{name}`", f"{person['win_rate']:.2%}", f"{player['win_rate']:.2%}", f"{ends}%", *talk]


def findings(run: Command) -> Table:
    rows = run.study("bot", 10_000)
    yield ["Measure", "Result", "Games"]
    for words, figure, series, label in FINDINGS:
        row = find(rows(figure), series, label)
        form = PAYOFF if figure in IN_PAYOFF else POINTS if figure in IN_POINTS else SHARE
        yield [words, of_row(row, form), f"{int(row['games']):,}"]

    ranking = run("rank", ROOT / "examples/python/my_bot.toml", "lowest", run.games(100_000), "--cross-games=0", SEED)
    [gap] = ranking["differences"]
    yield ["Wins added by the rule of thumb", with_reach(gap["value"], gap["ci95"], POINTS), f"{ranking['games']:,}"]


def main() -> None:
    makers = (strength, teacher, odds, talk, mixing, hearing, solved, search, difficulties, characters, findings)
    tables = {table.__name__: table for table in makers}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=tables, default=tables, help="the tables to remake")
    parser.add_argument("--scale", type=float, default=1, help="a share of the games, to try it out")
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/zugzwang")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            header, *rows = tables[name](Command(options.binary.resolve(), Path(folder), options.scale))
            lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
            print("".join(f"| {' | '.join(cells)} |\n" for cells in lines), flush=True)


if __name__ == "__main__":
    main()
