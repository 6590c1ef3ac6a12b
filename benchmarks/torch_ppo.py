"""PPO in PyTorch on our networks and a free environment, and one move's time."""

import time

import torch
from torch import nn
from work import ENVIRONMENTS, OUTCOMES, STEPS, Work, serve

CARDS = 13


def network(widths: list[int]) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in zip(widths, widths[1:], strict=False):
        layers += [nn.Linear(inputs, outputs), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers[:-1])


def moves_per_second(work: Work) -> float:
    """One position at a time, with its observation given: `move-module`, or `move-bare` without modules."""
    module = network(work.actor).eval()
    layers = [(layer.weight.detach().T, layer.bias.detach()) for layer in module if isinstance(layer, nn.Linear)]
    observation, illegal = (torch.rand(1, work.actor[0]) < 0.15).float(), torch.rand(1, CARDS) < 0.6

    def bare(values: torch.Tensor) -> torch.Tensor:
        for index, (weights, bias) in enumerate(layers):
            values = torch.addmm(bias, values.relu_() if index else values, weights)
        return values

    actor = bare if work.setting == "move-bare" else module
    moves = 20_000
    with torch.inference_mode():
        for move in range(-1000, moves):
            if move == 0:
                start = time.perf_counter()
            actor(observation)[:, OUTCOMES : OUTCOMES + CARDS].masked_fill(illegal, -1e9).argmax().item()
    return moves / (time.perf_counter() - start)


def samples_per_second(work: Work) -> float:
    """The whole loop. The setting is the type of the products, with `-compiled` for torch.compile."""
    actor, critic, dtype = network(work.actor), network(work.critic), getattr(torch, work.setting.split("-")[0])
    parameters = [*actor.parameters(), *critic.parameters()]
    optimiser = torch.optim.Adam(parameters, 1e-3, fused=True)
    kept = work.kept_environments
    observations = (torch.rand(STEPS, ENVIRONMENTS, work.actor[0]) < 0.1).to(dtype)
    states = (torch.rand(STEPS, kept, work.critic[0]) < 0.1).to(dtype)
    illegal, ends = torch.rand(STEPS, ENVIRONMENTS, work.actions) < 0.6, torch.rand(STEPS, kept, 1) < 0.05
    # An environment would write these as it goes, so they are not copied in each rollout.
    seen = [observations[:, :kept].contiguous(), states, illegal[:, :kept].contiguous()]

    def forward(observation: torch.Tensor, state: torch.Tensor, illegal: torch.Tensor) -> list[torch.Tensor]:
        with torch.autocast("cpu", torch.bfloat16, enabled=dtype == torch.bfloat16):
            outputs, values = actor(observation).float(), critic(state).float()
        actions = outputs[:, OUTCOMES:].masked_fill(illegal, -1e9)
        return [logits.log_softmax(1) for logits in (actions, outputs[:, :OUTCOMES], values[:, :OUTCOMES])]

    if work.setting.endswith("compiled"):
        forward = torch.compile(forward, dynamic=False)

    @torch.no_grad()
    def collect() -> list[torch.Tensor]:
        steps = []
        for step in range(STEPS):
            logs, _, values = forward(observations[step], states[step], illegal[step])
            action = torch.searchsorted(logs.exp().cumsum(1), torch.rand(ENVIRONMENTS, 1)).clamp_max(work.actions - 1)
            steps.append((action[:kept], logs.gather(1, action)[:kept], values.exp()))
        actions, taken, values = (torch.stack(column) for column in zip(*steps, strict=True))
        targets, later = torch.empty_like(values), values[-1]
        for step in reversed(range(STEPS)):
            targets[step] = torch.where(ends[step], torch.eye(OUTCOMES)[-1], later)
            later = 0.2 * values[step] + 0.8 * targets[step]
        advantages = (targets - values)[..., :1]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-4)
        return [column.flatten(0, 1) for column in (*seen, actions, taken, advantages, targets)]

    def update(rollout: list[torch.Tensor]) -> None:
        for rows in torch.randperm(STEPS * kept).chunk(work.minibatches):
            observation, state, masked, action, taken, advantage, target = (c.index_select(0, rows) for c in rollout)
            logs, odds, values = forward(observation, state, masked)
            ratio = (logs.gather(1, action) - taken).exp()
            surrogate = torch.minimum(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage).sum()
            gain = surrogate - 0.02 * (logs.exp() * logs).sum() + (target * (values + 0.5 * odds)).sum()
            optimiser.zero_grad()
            (-gain / len(rows)).backward()
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()

    update(collect())
    start = time.perf_counter()
    for _ in range(work.rollouts):
        update(collect())
    return work.rollouts * STEPS * ENVIRONMENTS / (time.perf_counter() - start)


def measure(work: Work) -> float:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    return moves_per_second(work) if work.setting.startswith("move") else samples_per_second(work)


if __name__ == "__main__":
    serve(measure)
