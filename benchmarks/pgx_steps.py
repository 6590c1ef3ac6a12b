"""Steps a second of a Pgx game: jitted, batched, reset at its end, with observations and masks."""

import time
from typing import Any

import jax
import jax.numpy as jnp
import pgx
from pgx.experimental import auto_reset
from work import Work, serve

STEPS = 200


def measure(work: Work) -> float:
    """The setting is `GAME:BATCH:GENERATOR`. Each seat takes its first legal action, as in our own figure."""
    game, batch, generator = work.setting.split(":")
    jax.config.update("jax_default_prng_impl", generator)
    environment, games = pgx.make(game), int(batch)
    step = jax.vmap(auto_reset(environment.step, environment.init))

    @jax.jit
    def play(state: Any, key: jax.Array) -> Any:
        def advance(state: Any, key: jax.Array) -> tuple[Any, None]:
            return step(state, jnp.argmax(state.legal_action_mask, 1), jax.random.split(key, games)), None

        return jax.lax.scan(advance, state, jax.random.split(key, STEPS))[0]

    state = jax.vmap(environment.init)(jax.random.split(jax.random.key(0), games))
    state = jax.block_until_ready(play(state, jax.random.key(1)))
    start, rounds = time.perf_counter(), 0
    while time.perf_counter() - start < 1:
        state, rounds = jax.block_until_ready(play(state, jax.random.key(rounds))), rounds + 1
    return rounds * STEPS * games / (time.perf_counter() - start)


if __name__ == "__main__":
    serve(measure)
