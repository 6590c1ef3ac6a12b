"""Tournaments."""

import json
import threading
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from . import _arguments, _native
from ._evaluate import entry_for
from ._policy import Agent
from ._types import Json, Path
from ._warnings import warn_of_each

_Player: TypeAlias = Agent | tuple[Agent, str]


def rank(
    agents: Sequence[_Player] | Mapping[str, _Player],
    games: int = 1_000_000,
    seed: int = 0,
    *,
    against: _Player = "lowest",
    cross_games: int | None = None,
    payoff: str = "commitment",
    hand_size: int = 11,
    vocabulary: int = 1,
    chart: Path | None = None,
) -> Json:
    """Plays each agent against three of `against` on the same deals, and returns what `zugzwang rank --json` prints.

    Agents are written as for `evaluate`, in a list, or in a dict that names them. In a list, a run
    folder stands for its best and its latest checkpoint. Each also plays `cross_games` against
    three of each other: by default `games`, up to 100,000. `chart` names an .svg or .html file.

    >>> [agent["name"] for agent in rank(["random", "lowest"], games=1000)["agents"]]
    ['lowest', 'random']
    """
    names: list[str | None]
    if isinstance(agents, Mapping):
        by_name = _arguments.optional_dict("agents", agents)
        names = list(by_name)
        listed = list(by_name.values())
    else:
        listed = _arguments.items("agents", agents, "a list of agents, or a dict of them by name")
        names = [None] * len(listed)

    # The matches run on several threads, and few models expect that.
    lock = threading.Lock()
    entries = [entry_for(f"agents[{index}]", agent, lock) for index, agent in enumerate(listed)]
    options = {
        "games": _arguments.count("games", games),
        "cross_games": None if cross_games is None else _arguments.count("cross_games", cross_games),
        "seed": _arguments.count("seed", seed),
        "payoff": _arguments.text("payoff", payoff),
        "hand_size": _arguments.plain("hand_size", hand_size),
        "vocabulary": _arguments.vocabulary(vocabulary),
    }
    chart = _arguments.optional_path("chart", chart)

    tournament = _native.Tournament(entries, names, entry_for("against", against, lock), json.dumps(options))
    warn_of_each(tournament.warnings)
    return tournament.play(chart)
