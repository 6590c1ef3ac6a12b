"""Trains SB3's MaskablePPO in one seat, and measures it against `random` in the same seat.

    pip install sb3-contrib && python examples/python/maskable_ppo.py

Standard hands are won too rarely for a minute of training to learn from, so these have five cards.
"""

import argparse

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import zugzwang

HAND_SIZE = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=60_000)
    steps = parser.parse_args().steps

    torch.set_num_threads(1)
    tables = make_vec_env(lambda: zugzwang.SeatEnv("random", hand_size=HAND_SIZE), n_envs=32, seed=0)
    model = MaskablePPO("MlpPolicy", tables, n_steps=64, batch_size=256, n_epochs=4, learning_rate=1e-3, seed=0)
    model.learn(steps)

    def maskable_ppo(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.asarray(model.predict(observations, action_masks=masks, deterministic=True)[0])

    for player in (maskable_ppo, "random"):
        report = zugzwang.evaluate([player, "random", "random", "random"], 40_000, seed=1, hand_size=HAND_SIZE)
        first = report["players"][0]
        print(first["name"], f"{first['win_rate']:.4f}", *(f"{end:.4f}" for end in first["ci95"]), report["games"])


if __name__ == "__main__":
    main()
