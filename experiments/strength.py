"""The strength of agents in each objective, on deals that no tuning has used."""

import argparse

import zugzwang

#: Each trial's table, with `{}` for the agent, and whose wins are counted.
TRIALS = {
    "against three `lowest`": (["{}", "lowest", "lowest", "lowest"], "player"),
    "among three copies": (["{}"] * 4, "player"),
    "with three helpers": (["{}", *["{}@help:0"] * 3], "player"),
    "the Duck, siding with it": (["{}@duck", "lowest", "lowest", "lowest"], "duck"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1002)
    options = parser.parse_args()
    print("| Agent |", " | ".join(TRIALS), "|")
    for agent in options.agents:
        cells = []
        for table, whose in TRIALS.values():
            report = zugzwang.evaluate([player.format(agent) for player in table], options.games, options.seed)
            result = report["duck"] if whose == "duck" else report["players"][0]
            cells.append(f"{result['win_rate']:.2%} [{100 * result['ci95'][0]:.2f}, {100 * result['ci95'][1]:.2f}]")
        print(f"| {agent} |", " | ".join(cells), "|", flush=True)
