"""A fully jitted PPO in JAX, on our networks and a free environment.

The environment costs nothing: observations, masks and rewards come from a table made beforehand.
"""

import time
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax
from work import ENVIRONMENTS, OUTCOMES, STEPS, Work, serve

Layers = list[tuple[jax.Array, jax.Array]]


class Batch(NamedTuple):
    observation: jax.Array
    state: jax.Array
    mask: jax.Array
    action: jax.Array
    log_probability: jax.Array
    advantage: jax.Array
    target: jax.Array


def initialise(key: jax.Array, widths: list[int]) -> Layers:
    shapes = list(zip(widths, widths[1:], strict=False))
    return [
        (jax.random.normal(key, shape) / shape[0] ** 0.5, jnp.zeros(shape[1]))
        for key, shape in zip(jax.random.split(key, len(shapes)), shapes, strict=True)
    ]


def measure(work: Work) -> float:
    """Samples a second, after compiling. The setting is the type of the products."""
    dtype, kept = jnp.dtype(work.setting), work.kept_environments

    def forward(layers: Layers, values: jax.Array) -> jax.Array:
        for index, (weights, bias) in enumerate(layers):
            values = (jax.nn.relu(values) if index else values).astype(dtype)
            values = jnp.dot(values, weights.astype(dtype), preferred_element_type=jnp.float32) + bias
        return values

    def policy(actor: Layers, observation: jax.Array, mask: jax.Array) -> tuple[jax.Array, jax.Array]:
        outputs = forward(actor, observation)
        return jax.nn.log_softmax(jnp.where(mask, outputs[:, OUTCOMES:], -1e9)), outputs[:, :OUTCOMES]

    def loss(networks: list[Layers], batch: Batch) -> jax.Array:
        logs, odds = policy(networks[0], batch.observation, batch.mask)
        ratio = jnp.exp(jnp.take_along_axis(logs, batch.action[:, None], 1)[:, 0] - batch.log_probability)
        surrogate = jnp.minimum(ratio * batch.advantage, jnp.clip(ratio, 0.8, 1.2) * batch.advantage)
        entropy = -(jnp.exp(logs) * logs).sum(1)
        values = jax.nn.log_softmax(forward(networks[1], batch.state)[:, :OUTCOMES]) + 0.5 * jax.nn.log_softmax(odds)
        return -(surrogate + 0.02 * entropy + (batch.target * values).sum(1)).mean()

    optimiser = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(1e-3))

    @jax.jit
    def iterate(learner: Any, key: jax.Array, table: list[jax.Array]) -> Any:
        observations, states, masks, ends = table
        actor, critic = learner[0]

        def act(_: None, row: Any) -> tuple[None, Any]:
            key, observation, state, mask = row
            logs = policy(actor, observation, mask)[0]
            # One random number for each decision, where `categorical` would take one for each action.
            passed = jnp.exp(logs).cumsum(1) < jax.random.uniform(key, (ENVIRONMENTS, 1))
            action = jnp.minimum(passed.sum(1), work.actions - 1)
            taken = jnp.take_along_axis(logs, action[:, None], 1)[:, 0]
            return None, (action, taken[:kept], jax.nn.softmax(forward(critic, state)[:, :OUTCOMES]))

        def look_back(later: jax.Array, row: Any) -> tuple[jax.Array, jax.Array]:
            value, end = row
            target = jnp.where(end[:, None], jnp.eye(OUTCOMES)[-1], later)
            return 0.2 * value + 0.8 * target, target

        keys = jax.random.split(key, STEPS)
        actions, taken, values = jax.lax.scan(act, None, (keys, observations, states, masks))[1]
        targets = jax.lax.scan(look_back, values[-1], (values, ends), reverse=True)[1]
        advantages = (targets - values)[..., 0]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-4)
        rollout = Batch(observations[:, :kept], states, masks[:, :kept], actions[:, :kept], taken, advantages, targets)
        rollout = jax.tree.map(lambda column: column.reshape(-1, *column.shape[2:]), rollout)

        def update(learner: Any, rows: jax.Array) -> tuple[Any, None]:
            networks, moments = learner
            gradients = jax.grad(loss)(networks, jax.tree.map(lambda column: column[rows], rollout))
            steps, moments = optimiser.update(gradients, moments)
            return (optax.apply_updates(networks, steps), moments), None

        order = jax.random.permutation(key, STEPS * kept).reshape(work.minibatches, -1)
        # The actions too, or the compiler could leave out those that are not kept.
        return jax.lax.scan(update, learner, order)[0], actions

    keys = jax.random.split(jax.random.key(0), 6)
    shapes = [(ENVIRONMENTS, work.actor[0]), (kept, work.critic[0]), (ENVIRONMENTS, work.actions), (kept,)]
    table = [jax.random.bernoulli(key, 0.1, (STEPS, *shape)) for key, shape in zip(keys, shapes, strict=False)]
    networks = [initialise(keys[4], work.actor), initialise(keys[5], work.critic)]
    learner, _ = jax.block_until_ready(iterate((networks, optimiser.init(networks)), keys[0], table))
    start = time.perf_counter()
    for rollout in range(work.rollouts):
        learner, _ = iterate(learner, jax.random.key(rollout), table)
    jax.block_until_ready(learner)
    return work.rollouts * STEPS * ENVIRONMENTS / (time.perf_counter() - start)


if __name__ == "__main__":
    serve(measure)
