"""How the results are measured and written down: the command, its studies, and a value with its interval."""

import json
import math
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zugzwang import study

ROOT = Path(__file__).resolve().parent.parent
#: No training or tuning has used its deals.
SEED = "--seed=2001"
#: The seeds of every run. No tuning has used them.
SEEDS = (14, 15, 16)

SHARE = "{:.2f}% ± {:.2f}"
POINTS = "{:.2f} ± {:.2f}"
PAYOFF = "{:.4f} ± {:.4f}"

Table = Iterator[list[str]]
#: A mean, and the reach of its interval.
Mean = tuple[float, float]
#: One point of a study's figure, by column.
Row = dict[str, Any]


@dataclass(frozen=True)
class Study:
    """The rows of each figure of a study."""

    figures: dict[str, list[Row]]

    def series(self, figure: str, series: str) -> list[Row]:
        return [row for row in self.figures[figure] if row["series"] == series]

    def at(self, figure: str, series: str, label: str) -> Row:
        """A point that no game gave a case has no value."""
        missing = dict.fromkeys(("value", "low", "high"), math.nan) | {"games": 0}
        return next((row for row in self.series(figure, series) if row["label"] == label), missing)


@dataclass(frozen=True)
class Command:
    """Runs `zugzwang` in one folder, on a `scale` of the manual's games. It goes on from what the folder holds."""

    binary: Path
    folder: Path
    scale: float
    #: Where the findings' pictures go.
    pictures: Path

    def __call__(self, *words: object) -> Any:
        printed = subprocess.check_output([self.binary, *map(str, words), "--json"], cwd=self.folder)
        return json.loads(printed.splitlines()[-1])

    def scaled(self, games: int) -> int:
        return 4 * max(2, round(games * self.scale / 4))

    def games(self, games: int) -> str:
        return f"--games={self.scaled(games)}"

    def eval(self, first: str, others: str, games: int, *flags: str) -> Any:
        return self("eval", first, *[others] * 3, self.games(games), SEED, *flags)

    def train(self, name: str, config: str, *settings: str) -> float:
        """Trains `config` on each seed, into the folder `name`. Gives the seconds of CPU that a seed took."""
        done = self.folder / name / "seconds"
        if not done.exists():
            short = [] if self.scale == 1 else ["samples=1", "ppo.rollout=2000", "evaluation.times=0", "ppo.odds_fit=0"]
            flags = [f"--set={setting}" for setting in (*settings, *short)]
            flags += [f"--seeds={','.join(map(str, SEEDS))}", *(["--resume"] if done.parent.exists() else [])]
            before = os.times().children_user
            if not self("train", config, f"--out={name}", *flags)["finished"]:
                raise KeyboardInterrupt
            # What a run took before it was stopped is not known.
            spent = math.nan if "--resume" in flags else os.times().children_user - before
            done.write_text(str(spent / len(SEEDS)))
        return float(done.read_text())

    def study(self, agent: str, sections: str, games: int, *flags: str) -> Study:
        out = self.folder / "studies" / "_".join([agent.replace("/", "_"), sections, *flags])
        done = out / "done"
        if not done.exists():
            self("study", agent, f"--out={out}", f"--only={sections}", self.games(games), SEED, *flags)
            done.touch()
        return Study(study.read(out))


def reach(value: float, ci95: list[float]) -> float:
    """How far an interval reaches on its longer side."""
    return max(ci95[1] - value, value - ci95[0])


def with_reach(value: float, ci95: list[float], form: str = SHARE) -> str:
    scale = 1 if form == PAYOFF else 100
    return form.format(scale * value, scale * reach(value, ci95))


def of_row(row: Row, form: str = SHARE) -> str:
    """Its value and interval, and in brackets any spread between seeds."""
    if math.isnan(row["value"]):
        return "no case"
    text = with_reach(row["value"], [row["low"], row["high"]], form)
    if "spread" not in row:
        return text
    spread = row["spread"]
    return f"{text} ({spread:.4f})" if form == PAYOFF else f"{text} ({100 * spread:.2f})"
