"""Studies showing a hand, lying and hiding in vocabulary 2, and prints each figure as a Markdown table."""

import argparse
from pathlib import Path
from typing import Any

from zugzwang import study

#: The figures that are paired differences, in points. The others are shares.
GAINS = {"showing", "lying_to_strangers", "lying_to_helpers", "disguises", "disguise_payoffs"}


def cell(row: dict[str, Any], is_gain: bool) -> str:
    value = 100 * row["value"]
    reach = 100 * max(row["high"] - row["value"], row["value"] - row["low"])
    return f"{value:+.2f} ± {reach:.2f}" if is_gain else f"{value:.1f}% ± {reach:.1f}"


def table(name: str, rows: list[dict[str, Any]]) -> str:
    """A line for each label, and a column for each series."""
    series = list(dict.fromkeys(row["series"] for row in rows))
    games = sorted({row["games"] for row in rows})
    lines = [f"| `{name}`, {games} games | {' | '.join(series)} |", "|---|" + "--:|" * len(series)]
    for label in dict.fromkeys(row["label"] for row in rows):
        cells = {row["series"]: cell(row, name in GAINS) for row in rows if row["label"] == label}
        lines.append(f"| {label} | {' | '.join(cells.get(each, '') for each in series)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the report")
    parser.add_argument("--agent", default="talker")
    parser.add_argument("--games", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=1001)
    options = parser.parse_args()
    sections = ["showing", "lying", "hiding"]
    figures = study.run(
        options.agent, out=options.out, games=options.games, seed=options.seed, vocabulary=2, only=sections
    )
    print("\n\n".join(table(name, rows) for name, rows in figures.items()))
