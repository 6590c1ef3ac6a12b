"""Charts of studies, rankings and runs. They need the `plot` extra."""

import os
import pathlib
from collections.abc import Mapping, Sequence

try:
    import matplotlib.pyplot as plt
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("zugzwang.plot needs matplotlib and pandas: pip install 'zugzwang-rl[plot]'") from error

from . import _arguments, _native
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
_DASHES = ["-", "--", ":", "-."]


def figure(rows: Sequence[Json], xlabel: str, ylabel: str, *, lines: bool = True, axes: Axes | None = None) -> Axes:
    """One figure of a study, with its 95% intervals and its games. A pale bar is the spread between seeds."""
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
        colour, style = COLOURS[index % len(COLOURS)], "o-" if lines else "o"
        axes.errorbar(places, points["value"], [below, above], fmt=style, color=colour, capsize=3, label=series)
        if "spread" in points:
            axes.errorbar(places, points["value"], points["spread"], fmt="none", color=colour, elinewidth=9, alpha=0.25)
    axes.set_xticks(range(len(labels)), labels)
    axes.set_title(f"{frame['games'].min():,} games a point, with 95% intervals", loc="right", fontsize="small")
    if series_count > 1:
        axes.legend()
    return axes


def metrics(run: Path | Sequence[Path], tags: Sequence[str], *, axes: Axes | None = None) -> Axes:
    """Some metrics, such as "trial/win", over the samples of a run, or of each in a list.

    A folder of seeds is one curve: their mean, in a band of one standard deviation between them. Curves
    that are added to the same `axes` get colours and names of their own.
    """
    runs = [run] if isinstance(run, str | os.PathLike) else _arguments.items("run", run, "a folder, or a list of them")
    tags = [_arguments.text("tags", tag) for tag in _arguments.items("tags", tags, 'a list such as ["trial/win"]')]
    curves = []
    for name in (_arguments.path("run", each) for each in runs):
        frames = [_metrics_of(folder, tags) for folder in _native.seed_folders(os.path.abspath(name)) or [name]]
        curves += [(name, tag, _side_by_side([frame[tag].dropna() for frame in frames])) for tag in tags]

    axes = _ready(axes, "Samples", tags[0] if len(tags) == 1 else "Value")
    for name, tag, seeds in curves:
        mean, spread = seeds.mean(axis=1), seeds.std(axis=1)
        index = len(axes.lines)
        # The colours come round again with another kind of line.
        style = ("o" if len(mean) < _FEW_POINTS else "") + _DASHES[index // len(COLOURS) % len(_DASHES)]
        colour = COLOURS[index % len(COLOURS)]
        axes.plot(mean, style, color=colour, markersize=4, label=f"{_as_text(name)}: {tag}")
        if seeds.shape[1] > 1:
            axes.fill_between(mean.index, mean - spread, mean + spread, color=colour, alpha=0.2, linewidth=0)
    # Given like this, a label may start with an underscore.
    axes.legend(axes.lines, [str(line.get_label()) for line in axes.lines])
    return axes


def ranking(result: Json, *, axes: Axes | None = None) -> Axes:
    """The payoff of each agent in what `zugzwang.rank` returned, the best on top, with its 95% interval.

    A ring is one seed of a folder of them.
    """
    if not isinstance(result, Mapping) or not {"agents", "against", "games"} <= result.keys():
        raise _arguments.wrong_type("result", result, "what zugzwang.rank returns")
    agents = result["agents"]
    axes = _ready(axes, f"Payoff against three of {_as_text(result['against'])}", "")
    payoffs = np.array([agent["payoff"] for agent in agents])
    lows, highs = np.array([agent["ci95"] for agent in agents], float).T
    axes.errorbar(payoffs, range(len(agents)), xerr=[payoffs - lows, highs - payoffs], fmt="o", capsize=3)
    for place, agent in enumerate(agents):
        if "seeds" in agent:
            seeds = agent["seeds"]["values"]
            axes.plot(seeds, [place] * len(seeds), "o", color="grey", fillstyle="none")
    axes.set_yticks(range(len(agents)), [_as_text(agent["name"]) for agent in agents])
    axes.set_ylim(len(agents) - 0.5, -0.5)
    axes.set_title(f"{result['games']:,} games each, with 95% intervals", loc="right", fontsize="small")
    return axes


def _metrics_of(run: Path, tags: Sequence[str]) -> pd.DataFrame:
    file = pathlib.Path(run, "metrics.jsonl")
    if not file.is_file():
        raise InputError(f"run: there is no {file}; name a run's folder")
    frame = pd.read_json(file, lines=True)
    if "samples" not in frame:
        raise InputError(f"run: {file} holds no metrics yet")
    frame = frame.set_index("samples")
    for tag in tags:
        if tag not in frame:
            raise InputError(f"tags: {run} has no metric {tag!r}; it has {', '.join(frame.columns)}")
    return frame


def _side_by_side(curves: Sequence["pd.Series[float]"]) -> pd.DataFrame:
    """A column for each curve, at the samples of the one that ends first. Seeds' rollouts differ in size."""
    samples = min((curve.index for curve in curves), key=max)
    return pd.DataFrame(np.transpose([np.interp(samples, curve.index, curve) for curve in curves]), samples)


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
