"""Charts of studies, rankings and runs. They need the `plot` extra."""

import pathlib
from collections.abc import Mapping, Sequence

try:
    import matplotlib.pyplot as plt
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("zugzwang.plot needs matplotlib and pandas: pip install 'zugzwang-rl[plot]'") from error

from . import _arguments
from ._native import InputError
from ._types import Json, Path

__all__ = ["figure", "metrics", "ranking"]

#: Okabe and Ito's, which the colour-blind can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]

_FIGURE_COLUMNS = {"series", "label", "value", "low", "high", "games"}
#: The gap between the points of two series at one label, where the labels are 1 apart.
_SERIES_GAP = 0.12
#: A curve with fewer points than this shows each as a dot.
_FEW_POINTS = 30


def figure(rows: Sequence[Json], xlabel: str, ylabel: str, *, lines: bool = True, axes: Axes | None = None) -> Axes:
    """One figure of a study, with its 95% intervals and its games."""
    frame = _frame_of(rows)
    lines = _arguments.flag("lines", lines)
    axes = _ready(axes, _arguments.text("xlabel", xlabel), _arguments.text("ylabel", ylabel))

    labels = list(frame["label"].unique())
    series_count = frame["series"].nunique()
    for index, (series, points) in enumerate(frame.groupby("series", sort=False)):
        # Without lines to tell them apart, the series stand side by side.
        shift = 0 if lines else _SERIES_GAP * (index - (series_count - 1) / 2)
        places = [labels.index(label) + shift for label in points["label"]]
        below = points["value"] - points["low"]
        above = points["high"] - points["value"]
        axes.errorbar(places, points["value"], [below, above], fmt="o-" if lines else "o", capsize=3, label=series)
    axes.set_xticks(range(len(labels)), labels)
    axes.set_title(f"{frame['games'].min():,} games a point, with 95% intervals", loc="right", fontsize="small")
    if series_count > 1:
        axes.legend()
    return axes


def metrics(run: Path, tags: Sequence[str], *, axes: Axes | None = None) -> Axes:
    """Some of a run's metrics, such as "trial/win", over its samples."""
    file = pathlib.Path(_arguments.path("run", run), "metrics.jsonl")
    tags = _arguments.items("tags", tags, 'a list such as ["trial/win"]')
    if not file.is_file():
        raise InputError(f"run: there is no {file}; name a run's folder")
    frame = pd.read_json(file, lines=True)
    if "samples" not in frame:
        raise InputError(f"run: {file} holds no metrics yet")
    frame = frame.set_index("samples")
    for tag in tags:
        if _arguments.text("tags", tag) not in frame:
            raise InputError(f"tags: the run has no metric {tag!r}; it has {', '.join(frame.columns)}")

    axes = _ready(axes, "Samples", tags[0] if len(tags) == 1 else "Value")
    for tag in tags:
        values = frame[tag].dropna()
        axes.plot(values, "o-" if len(values) < _FEW_POINTS else "-", label=tag)
    axes.legend()
    return axes


def ranking(result: Json, *, axes: Axes | None = None) -> Axes:
    """The payoff of each agent in what `zugzwang.rank` returned, the best on top, with its 95% interval."""
    if not isinstance(result, Mapping) or not {"agents", "against", "games"} <= result.keys():
        raise _arguments.wrong_type("result", result, "what zugzwang.rank returns")
    agents = result["agents"]
    axes = _ready(axes, f"Payoff against three of {_as_text(result['against'])}", "")
    payoffs = np.array([agent["payoff"] for agent in agents])
    lows, highs = np.array([agent["ci95"] for agent in agents], float).T
    axes.errorbar(payoffs, range(len(agents)), xerr=[payoffs - lows, highs - payoffs], fmt="o", capsize=3)
    axes.set_yticks(range(len(agents)), [_as_text(agent["name"]) for agent in agents])
    axes.set_ylim(len(agents) - 0.5, -0.5)
    axes.set_title(f"{result['games']:,} games each, with 95% intervals", loc="right", fontsize="small")
    return axes


def _as_text(name: str) -> str:
    """`name`, with nothing that Matplotlib would take for a formula, or that SVG forbids."""
    printable = "".join(character if character.isprintable() else "\ufffd" for character in name)
    return printable.replace("$", r"\$")


def _frame_of(rows: Sequence[Json]) -> pd.DataFrame:
    wanted = 'the rows of one figure, such as study.read(folder)["choosers"]'
    try:
        frame = pd.DataFrame(rows)
    except (TypeError, ValueError):
        raise _arguments.wrong_type("rows", rows, wanted) from None
    if not _FIGURE_COLUMNS.issubset(frame.columns):
        raise _arguments.wrong_type("rows", rows, wanted)
    return frame


def _ready(axes: Axes | None, xlabel: str, ylabel: str) -> Axes:
    if axes is None:
        _, axes = plt.subplots(figsize=(7, 3.4), layout="constrained")
    if not isinstance(axes, Axes):
        raise _arguments.wrong_type("axes", axes, "Matplotlib's Axes, or None for new ones")
    axes.set_prop_cycle(color=COLOURS)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.grid(axis="y", alpha=0.3)
    return axes
