"""Remakes the tables of docs/results.md, but for speed, and prints them as Markdown.

    cargo build --release && python benchmarks/results.py

It takes about 40 minutes of one core, most of them for the table `search`.
"""

import argparse
import csv
import json
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
#: No training or tuning has used its deals.
SEED = "--seed=2001"
#: Four of these tell their hands on their first turns.
OPEN = 'cards = "bot"\nchooser = "fixed"\nspeaker = "open"\n'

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
    ("Chance of being helped that one `help_me` adds", "backing", "playing to win", "help_me"),
    ("A helper's cards that `play_high` raises", "requests", "as asked", "play_high, to a helper"),
    ("And that it lowers", "requests", "the other way", "play_high, to a helper"),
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
IN_POINTS = {
    "helpers",
    "backing",
    "showing",
    "lying_to_strangers",
    "lying_to_helpers",
    "disguise_payoffs",
    "calibration",
}

Table = Iterator[list[str]]


@dataclass
class Command:
    """Runs `zugzwang` in one folder, on a `scale` of the manual's games."""

    binary: Path
    folder: Path
    scale: float

    def __call__(self, *words: object) -> Any:
        printed = subprocess.check_output([self.binary, *map(str, words), "--json"], cwd=self.folder)
        return json.loads(printed.splitlines()[-1])

    def games(self, games: int) -> str:
        return f"--games={4 * max(2, round(games * self.scale / 4))}"

    def eval(self, first: str, others: str, games: int, *flags: str) -> Any:
        return self("eval", first, *[others] * 3, self.games(games), SEED, *flags)

    def crowned(self, player: str, games: int, *flags: str) -> str:
        """The wins of one player of this file, when three copies help it."""
        (self.folder / "player.toml").write_text(player)
        return wins(self.eval("player.toml", "player.toml@help:0", games, *flags)["players"][0])


def reach(value: float, ci95: list[float]) -> float:
    """How far an interval reaches on its longer side."""
    return max(ci95[1] - value, value - ci95[0])


def with_reach(value: float, ci95: list[float], form: str = SHARE) -> str:
    scale = 1 if form == PAYOFF else 100
    return form.format(scale * value, scale * reach(value, ci95))


def wins(result: Any) -> str:
    return with_reach(result["win_rate"], result["ci95"])


def strength(run: Command) -> Table:
    run("train", "--out=run", "--seed=1", *([] if run.scale == 1 else ["--samples=1", "--set=evaluation.games=40"]))
    yield ["Agent", "Wins against three `lowest`", "Wins, helped by three copies", "The Duck wins, with it"]
    for name, agent in [("`lowest`", "lowest"), ("What `zugzwang train` makes", "run"), ("`bot`", "bot")]:
        alone = run.eval(agent, "lowest", 2_000_000)["players"][0]
        helped = run.eval(agent, f"{agent}@help:0", 2_000_000)["players"][0]
        duck = run.eval(f"{agent}@duck", "lowest", 2_000_000)["duck"]
        yield [name, wins(alone), wins(helped), wins(duck)]


def hearing(run: Command) -> Table:
    yield ["Four of", "11 cards", "9 cards"]
    for name, player in [("`bot`, deaf", OPEN + 'listener = "deaf"'), ("`bot`", OPEN)]:
        yield [name, *(run.crowned(player, 400_000, f"--hand-size={cards}") for cards in (11, 9))]


def search(run: Command) -> Table:
    thinker = OPEN + "search = { worlds = 256 }"
    yield ["Four of", "11 cards", "9 cards"]
    yield ["`thinker`", run.crowned(thinker, 1200), run.crowned(thinker, 4000, "--hand-size=9")]


def characters(run: Command) -> Table:
    names = ("easy", "normal", "hard", "loyal", "spiteful", "liar")
    tables = [run.eval("lowest", name, 100_000)["players"][:2] for name in names]
    widest = 100 * max(reach(player["win_rate"], player["ci95"]) for table in tables for player in table)
    yield ["Name", f"`lowest` wins, ± {widest:.2f}", "It wins", "Ends on win/help/Duck", "Speaks", "Lies"]
    for name, (person, player) in zip(names, tables, strict=True):
        ends = "/".join(f"{100 * player['final_objective'][kind]:.0f}" for kind in ("win", "help", "duck"))
        talk = [f"{player['habits'][habit]['value'] or 0:.0%}" for habit in ("spoke", "lied")]
        yield [f"`{name}`", f"{person['win_rate']:.2%}", f"{player['win_rate']:.2%}", f"{ends}%", *talk]


def honesty(run: Command) -> Table:
    yield ["Honesty", "Games with a claim", "False claims"]
    for cost in (0, 0.001, 0.01):
        temperament = f"--temperament=loyalty=0.3,spite=0.03,honesty={cost}"
        habits = run.eval("bot@temperament", "bot@temperament", 20_000, temperament)["players"][0]["habits"]
        estimates = [habits["talk"]["claimed"], habits["lied"]]
        yield [str(cost), *(with_reach(each["value"], each["ci95"]) for each in estimates)]


def findings(run: Command) -> Table:
    run("study", "bot", "--out=study", run.games(10_000), SEED)

    def rows(figure: str) -> list[dict[str, str]]:
        return list(csv.DictReader((run.folder / f"study/{figure}.csv").read_text(encoding="utf-8").splitlines()))

    def cells(figure: str, row: dict[str, str]) -> list[str]:
        form = PAYOFF if figure in IN_PAYOFF else POINTS if figure in IN_POINTS else SHARE
        value = with_reach(float(row["value"]), [float(row["low"]), float(row["high"])], form)
        return [value, f"{int(row['games']):,}"]

    yield ["Measure", "Result", "Games"]
    for words, figure, series, label in FINDINGS:
        [row] = [row for row in rows(figure) if (row["series"], row["label"]) == (series, label)]
        yield [words, *cells(figure, row)]
    worst = max(rows("calibration"), key=lambda row: abs(float(row["value"])))
    yield ["Its odds' worst error in any tenth", *cells("calibration", worst)]

    ranking = run("rank", ROOT / "examples/python/my_bot.toml", "lowest", run.games(100_000), "--cross-games=0", SEED)
    [gap] = ranking["differences"]
    yield ["Wins added by the rule of thumb", with_reach(gap["value"], gap["ci95"], POINTS), f"{ranking['games']:,}"]


def main() -> None:
    tables = {table.__name__: table for table in (strength, hearing, search, characters, honesty, findings)}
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
