"""Charts of studies and runs. They need the `plot` extra."""

import pathlib
from collections.abc import Sequence

try:
    import matplotlib.pyplot as plt
    import pandas as pd
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("zugzwang.plot needs matplotlib and pandas: pip install 'zugzwang[plot]'") from error

from ._options import Json, Path

__all__ = ["figure", "metrics"]

#: Okabe and Ito's, which the colour-blind can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]


def figure(rows: Sequence[Json], xlabel: str, ylabel: str, *, lines: bool = True, axes: Axes | None = None) -> Axes:
    """One figure of a study, with its 95% intervals and its games."""
    axes, frame = _ready(axes, xlabel, ylabel), pd.DataFrame(rows)
    labels = list(frame["label"].unique())
    for index, (series, part) in enumerate(frame.groupby("series", sort=False)):
        # Without lines to tell them apart, the series stand side by side.
        shift = 0 if lines else 0.12 * (index - (frame["series"].nunique() - 1) / 2)
        reach = [part["value"] - part["low"], part["high"] - part["value"]]
        places = [labels.index(label) + shift for label in part["label"]]
        axes.errorbar(places, part["value"], reach, fmt="o-" if lines else "o", capsize=3, label=series)
    axes.set_xticks(range(len(labels)), labels)
    axes.set_title(f"{frame['games'].min():,} games a point, with 95% intervals", loc="right", fontsize="small")
    if frame["series"].nunique() > 1:
        axes.legend()
    return axes


def metrics(run: Path, tags: Sequence[str], *, axes: Axes | None = None) -> Axes:
    """Some of a run's metrics, such as "trial/win", over its samples."""
    axes = _ready(axes, "Samples", tags[0] if len(tags) == 1 else "Value")
    frame = pd.read_json(pathlib.Path(run) / "metrics.jsonl", lines=True).set_index("samples")
    for tag in tags:
        values = frame[tag].dropna()
        axes.plot(values, "o-" if len(values) < 30 else "-", label=tag)
    axes.legend()
    return axes


def _ready(axes: Axes | None, xlabel: str, ylabel: str) -> Axes:
    axes = axes or plt.subplots(figsize=(7, 3.4), layout="constrained")[1]
    axes.set_prop_cycle(color=COLOURS)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.grid(axis="y", alpha=0.3)
    return axes
