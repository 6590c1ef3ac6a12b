"""PPO self-play in PyTorch, on `BatchEnv`: one network plays all four seats, and learns to beat `lowest`.

    pip install torch matplotlib && python examples/python/self_play.py

It prints its learning curve as it goes, and writes the curve and the weights into a folder.

A player wins only one game in twenty, so most games teach nothing by their result alone. Three things make up for it:
the critic sees every card, it predicts who wins rather than one seat's reward, and the first policy leans to low cards.
"""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from torch import Tensor, nn

import zugzwang

SEATS = 4
#: Seats 0 to 3 win, or the Duck does.
OUTCOMES = 5
GAMES = 1024  # in play at once
STEPS = 48  # of each game, between two updates
MINIBATCH = 1024
HIDDEN = 128
LEARNING_RATE = 1e-3  # at the start; it falls to zero
LAMBDA = 0.88  # for each step, whoever takes it
CLIP = 0.2
ENTROPY = 0.01
LOW_CARD_BIAS = 0.7  # the fall in the first policy's logit from each rank to the next
CURVE_POINTS = 10

#: For each seat, the outcomes as it sees them: its own win, those of the seats after it, the Duck's.
SEEN_FROM = torch.tensor([[(seat + distance) % SEATS for distance in range(SEATS)] + [SEATS] for seat in range(SEATS)])


def network(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, outputs)
    )


class Agent(nn.Module):
    def __init__(self, state: zugzwang.Batched) -> None:
        super().__init__()
        assert state.states is not None
        cards = state.masks.shape[1]
        self.actor = network(state.observations.shape[1], cards)
        self.critic = network(state.states.shape[1], OUTCOMES)
        self.lean = -LOW_CARD_BIAS * torch.arange(cards)

    def logits(self, observations: Tensor, masks: Tensor) -> Tensor:
        logits: Tensor = self.actor(observations.float()) + self.lean
        return logits.masked_fill(~masks, -1e9)

    @torch.no_grad()
    def odds_by_seat(self, states: Tensor, seats: Tensor) -> Tensor:
        """The critic's odds. It counts from the seat on turn, and these count from seat 0."""
        odds = self.critic(states.float()).softmax(dim=1)
        return torch.empty_like(odds).scatter_(1, SEEN_FROM[seats], odds)

    @torch.no_grad()
    def best_cards(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The finished player, as `zugzwang.evaluate` and `zugzwang.rank` take one."""
        return self.logits(torch.from_numpy(observations), torch.from_numpy(masks)).argmax(dim=1).numpy()


@dataclass
class Samples:
    """One row for each decision that had more than one option."""

    observations: Tensor
    masks: Tensor
    states: Tensor
    actions: Tensor
    log_probabilities: Tensor
    advantages: Tensor
    #: What the critic should have said, counted from the seat that decided.
    target_odds: Tensor


@torch.no_grad()
def collect(agent: Agent, env: zugzwang.BatchEnv, state: zugzwang.Batched) -> tuple[Samples, zugzwang.Batched]:
    """Plays `STEPS` steps from `state`. Returns their samples, and the state that they end in."""
    history = [state]
    actions = []
    log_probabilities = []
    for _ in range(STEPS):
        logits = agent.logits(torch.from_numpy(state.observations), torch.from_numpy(state.masks))
        policy = torch.distributions.Categorical(logits=logits, validate_args=False)
        actions.append(policy.sample())
        log_probabilities.append(policy.log_prob(actions[-1]))
        state = env.step(actions[-1].numpy())
        history.append(state)

    def stacked(field: str) -> Tensor:
        return torch.from_numpy(np.stack([getattr(step, field) for step in history]))

    states = stacked("states")
    seats = stacked("seats").long()
    outcomes = stacked("outcomes").long()
    odds = torch.stack([agent.odds_by_seat(states[step], seats[step]) for step in range(STEPS + 1)])

    # The λ-return of the odds, worked backward. A game that ends is replaced at once, and its return is its outcome.
    targets = odds.clone()
    for step in reversed(range(STEPS)):
        targets[step] = torch.lerp(odds[step + 1], targets[step + 1], LAMBDA)
        ended = outcomes[step + 1] >= 0
        targets[step, ended] = torch.eye(OUTCOMES)[outcomes[step + 1, ended]]

    masks = stacked("masks")[:STEPS]
    is_choice = masks.sum(dim=2) > 1
    from_seat = SEEN_FROM[seats[:STEPS][is_choice]]
    target_odds = targets[:STEPS][is_choice].gather(1, from_seat)
    expected_odds = odds[:STEPS][is_choice].gather(1, from_seat)
    # A card is worth what it did to the chance of the seat's own win.
    advantages = target_odds[:, 0] - expected_odds[:, 0]
    samples = Samples(
        observations=stacked("observations")[:STEPS][is_choice],
        masks=masks[is_choice],
        states=states[:STEPS][is_choice],
        actions=torch.stack(actions)[is_choice],
        log_probabilities=torch.stack(log_probabilities)[is_choice],
        advantages=(advantages - advantages.mean()) / (advantages.std() + 1e-8),
        target_odds=target_odds,
    )
    return samples, state


def update(agent: Agent, optimiser: torch.optim.Optimizer, samples: Samples) -> None:
    """One pass of PPO over `samples`."""
    count = len(samples.actions)
    for rows in torch.randperm(count).chunk(max(1, count // MINIBATCH)):
        logits = agent.logits(samples.observations[rows], samples.masks[rows])
        policy = torch.distributions.Categorical(logits=logits, validate_args=False)
        ratio = (policy.log_prob(samples.actions[rows]) - samples.log_probabilities[rows]).exp()
        advantages = samples.advantages[rows]
        surrogate = torch.min(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        actor_loss = -(surrogate + ENTROPY * policy.entropy()).mean()
        critic_loss = nn.functional.cross_entropy(agent.critic(samples.states[rows].float()), samples.target_odds[rows])

        optimiser.zero_grad()
        (actor_loss + critic_loss).backward()
        optimiser.step()


@dataclass(frozen=True)
class Gain:
    """The agent's win rate against three `lowest`, less that of a fourth `lowest` on the same deals, in points."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:+.2f} points over lowest [{self.low:+.2f}, {self.high:+.2f}]"


def measure(agent: Agent, games: int, seed: int) -> Gain:
    ranking = zugzwang.rank({"agent": agent.best_cards, "lowest": "lowest"}, games, seed, cross_games=0)
    [difference] = ranking["differences"]
    sign = 100 if difference["first"] == "agent" else -100
    low, high = sorted(sign * end for end in difference["ci95"])
    return Gain(sign * difference["value"], low, high)


def draw(curve: dict[int, Gain], path: Path) -> None:
    millions = [samples / 1e6 for samples in curve]
    figure = Figure(figsize=(4.8, 3), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color="grey", linewidth=1)
    axes.fill_between(
        millions, [gain.low for gain in curve.values()], [gain.high for gain in curve.values()], alpha=0.25
    )
    axes.plot(millions, [gain.value for gain in curve.values()], "o-")
    axes.set(xlabel="Decisions trained on, in millions", ylabel="Win rate over lowest, in points")
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--updates", type=int, default=120)
    parser.add_argument("--games", type=int, default=400_000, help="of the last match; each point plays a tenth")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("runs/self-play"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    # Networks this small gain little from more threads.
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    env = zugzwang.BatchEnv(GAMES, states=True, seed=options.seed)
    state = env.reset()
    agent = Agent(state)
    optimiser = torch.optim.Adam(agent.parameters(), LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, options.updates)

    start = time.perf_counter()
    trained_on = 0
    curve = {}
    for number in range(1, options.updates + 1):
        samples, state = collect(agent, env, state)
        update(agent, optimiser, samples)
        schedule.step()
        trained_on += len(samples.actions)
        if number % max(1, options.updates // CURVE_POINTS) == 0:
            curve[trained_on] = measure(agent, options.games // CURVE_POINTS, seed=1)
            print(f"{time.perf_counter() - start:4.0f} s  {trained_on:9,} decisions  {curve[trained_on]}", flush=True)

    torch.save(agent.state_dict(), options.out / "agent.pt")
    draw(curve, options.out / "curve.png")
    print(f"On {options.games:,} other games: {measure(agent, options.games, seed=2)}")


if __name__ == "__main__":
    main()
