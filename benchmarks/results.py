"""Remakes the tables of docs/results.md and docs/findings.md as Markdown, and draws the latter's pictures.

    cargo build --release --bins --examples
    pip install '.[plot]' -r benchmarks/requirements.txt
    python benchmarks/results.py

It takes several hours of one core. Its runs and studies are kept, so it goes on where it was stopped.
"""

import argparse
import hashlib
import json
import math
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import findings
from measuring import PAYOFF, POINTS, ROOT, SEED, SEEDS, SHARE, Command, Mean, Table, of_row, reach, with_reach

#: Four of these tell their hands on their first turns.
OPEN = 'cards = "{}"\nchooser = "fixed"\nspeaker = "open"\n'
HAND_SIZES = range(8, 12)
#: By hand size: the deals that are solved with no departure, with one, and so on.
SOLVED_DEALS = {11: [2_000_000, 100_000, 12_000, 4_000, 400], 10: [100_000, 6_000, 400]}
#: The samples that PPO alone takes in the time of the default run.
UNTAUGHT_SAMPLES = 18_500_000


def networks(run: Command) -> list[str]:
    """The default run on each seed, and `bot`."""
    run.train("default", "default")
    return [*(f"default/seed-{seed}" for seed in SEEDS), "bot"]


def wins(result: Any) -> str:
    return with_reach(result["win_rate"], result["ci95"])


def crowned(run: Command, agent: str, games: int) -> str:
    """The wins of `agent` when three copies help it, and all tell their hands."""
    (run.folder / "open.toml").write_text(OPEN.format(agent))
    return wins(run.eval("open.toml", "open.toml@help:0", games)["players"][0])


def solver(run: Command, *words: object) -> Mean:
    """Runs crates/arena/examples/solved.rs."""
    printed = subprocess.check_output([run.binary.parent / "examples/solved", *map(str, words)], cwd=run.folder)
    value, reach = json.loads(printed)
    return value, reach


def by_network(run: Command, measure: Callable[[str], dict[str, str]]) -> Table:
    """A column for each network, and a row for each thing that `measure` gives of it."""
    columns = [measure(agent) for agent in networks(run)]
    yield ["Measure", *(f"Seed {seed}" for seed in SEEDS), "`bot`"]
    for words in columns[0]:
        yield [words, *(column[words] for column in columns)]


def strength(run: Command) -> Table:
    def measure(agent: str) -> dict[str, str]:
        free = run.eval(f"{agent}@temperament", "lowest", 1_000_000)["players"][0]
        return {
            "Wins against three `lowest`": wins(run.eval(agent, "lowest", 4_000_000)["players"][0]),
            "Crowned by three, in silence": wins(run.eval(agent, f"{agent}@help:0", 2_000_000)["players"][0]),
            "Crowned, hands told": crowned(run, agent, 2_000_000),
            "The Duck, siding with it": wins(run.eval(f"{agent}@duck", "lowest", 2_000_000)["duck"]),
            "Payoff, free to switch": with_reach(free["payoff"], free["payoff_ci95"], PAYOFF),
        }

    return by_network(run, measure)


def teacher(run: Command) -> Table:
    untaught = ["teacher.weight=0", f"samples={UNTAUGHT_SAMPLES}"]
    yield ["Run", "CPU", "Crowned, hands told", "In silence", "Against `lowest`"]
    for seed in SEEDS:
        for way, folder, settings in [("PPO alone", "untaught", untaught), ("taught", "default", [])]:
            seconds, name = run.train(folder, "default", *settings), f"{folder}/seed-{seed}"
            others = [wins(run.eval(name, other, 1_000_000)["players"][0]) for other in (f"{name}@help:0", "lowest")]
            yield [f"Seed {seed}, {way}", f"{seconds:.0f} s", crowned(run, name, 1_000_000), *others]


def odds(run: Command) -> Table:
    def worst(agent: str, cards: int) -> str:
        rows = run.study(agent, "calibration", 10_000, f"--hand-size={cards}").figures["calibration"]
        return of_row(max(rows, key=lambda row: abs(row["value"])), "{:.1f} ± {:.1f}")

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

        heeding = run.study(agent, "heeding", 10_000)
        plea = heeding.at("backing", "playing to win", "help_me")
        cells["Points that `help_me` adds to being helped"] = of_row(plea, POINTS)
        picked = heeding.at("new_helpers", "new helpers", "objective:duck")
        cells["New helpers who pick a declared Duck-sider"] = of_row(picked)
        for request in ("play_low", "play_high", "keep_below"):
            for way in ("as asked", "the other way"):
                moved = heeding.at("requests", way, f"{request}, to a helper")
                cells[f"Cards that `{request}` moves {way}"] = of_row(moved)
        return cells

    return by_network(run, measure)


@cache
def gain(run: Command, departures: int, cards: int = 11) -> Mean:
    """What the last of so many `departures` adds to the solver's wins."""
    deals = run.scaled(SOLVED_DEALS[cards][departures])
    return solver(run, "gain", departures, cards, deals, SEED.split("=")[1])


def added_up(means: list[Mean], form: str = SHARE) -> str:
    """The sum of means that were taken on different deals."""
    return form.format(100 * sum(value for value, _ in means), 100 * math.hypot(*(reach for _, reach in means)))


def solved(run: Command) -> Table:
    yield ["Cards, departures", "The fourth's wins", "Gain in points", "Deals"]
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
        parts = [solver(run, "lead", 2, "games.jsonl"), *(gain(run, departures) for departures in range(3))]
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


def speed(run: Command) -> None:
    """Each benchmark prints its own table."""
    crowd = run.binary.parent / "examples/crowd"
    here = ROOT / "benchmarks"
    subprocess.run([sys.executable, here / "compare.py", "--binary", run.binary], check=True)
    subprocess.run(["node", here / "web.js"], check=True)
    subprocess.run([crowd, run.binary], check=True)


def main() -> None:
    makers: list[Callable[[Command], Table | None]] = [strength, teacher, odds, talk, solved, search]
    makers += [difficulties, characters, *findings.TABLES, speed]
    tables = {table.__name__: table for table in makers}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=tables, default=tables, help="the tables to remake")
    parser.add_argument("--scale", type=float, default=1, help="a share of the games, to try it out")
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/zugzwang")
    parser.add_argument("--out", type=Path, default=ROOT / "runs/results", help="where runs and studies are kept")
    options = parser.parse_args()

    # Runs and studies are reused only by the build that made them, at the same scale.
    build = hashlib.sha256(options.binary.read_bytes()).hexdigest()[:8]
    folder = options.out.resolve() / f"build-{build}-scale-{options.scale:g}"
    folder.mkdir(parents=True, exist_ok=True)
    # A try leaves the manual's pictures alone.
    pictures = ROOT / "docs/findings" if options.scale == 1 else folder
    for name in options.only:
        if table := tables[name](Command(options.binary.resolve(), folder, options.scale, pictures)):
            header, *rows = table
            lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
            print("".join(f"| {' | '.join(cells)} |\n" for cells in lines), flush=True)


if __name__ == "__main__":
    main()
