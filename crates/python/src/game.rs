//! One game and its referee.

use std::slice;

use numpy::PyArray1;
use pyo3::prelude::*;
use zugzwang_agent::Decision;
use zugzwang_env::{Outcome, Position, Replay, Seat, Seed, observation::Bits};
use zugzwang_files::refuse;

use crate::{
    actions::Spelled,
    bot::Bot,
    errors::{Raised, Result},
    json::to_python,
    policy::Policy,
    rules::Rules,
    warnings::warn,
};

type Payoffs = [f64; Seat::COUNT];

/// One game and its referee. The Python half has checked each seat that it names.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Game(pub Replay);

fn unpack(py: Python<'_>, bits: Bits, width: usize) -> Bound<'_, PyArray1<f32>> {
    PyArray1::from_iter(py, (0..width).map(|index| f32::from(bits.get(index))))
}

/// Where each player sits, if player 0 is at `first_seat` and the others follow in order.
fn seats_from(first_seat: usize) -> [Seat; Seat::COUNT] {
    Seat::ALL.map(|player| player.after(first_seat))
}

impl Game {
    /// The same game before its first step.
    fn at_deal(&self) -> Self {
        let Replay { game, players, .. } = &self.0;
        Self(Replay {
            game: zugzwang_env::Game::new(game.rules(), *game.deal(), *game.roles()),
            players: players.clone(),
            function_payoffs: None,
        })
    }
}

#[pymethods]
impl Game {
    /// The game of `record` at its end, or else after these actions from its deal.
    #[new]
    #[pyo3(signature = (record, actions = None, function_payoffs = None))]
    fn new(
        record: &str,
        actions: Option<Vec<Spelled>>,
        function_payoffs: Option<Payoffs>,
    ) -> Result<Self> {
        let recorded = Self(record.parse()?);
        let Some(actions) = actions else {
            return Ok(recorded);
        };
        let mut game = recorded.at_deal();
        game.0.function_payoffs = function_payoffs;
        for action in actions {
            game.apply(action)?;
        }
        Ok(game)
    }

    /// A record holds whole turns and a game may be in the middle of one, so a copy takes the steps.
    fn __getnewargs__(&self) -> (String, Vec<Spelled>, Option<Payoffs>) {
        let moments = self.0.game.moments().into_iter();
        let steps = moments.filter_map(|moment| Some(Spelled::of(moment.action?, &moment.view)));
        let record = self.at_deal().0.record().to_string();
        (record, steps.collect(), self.0.function_payoffs)
    }

    /// A new game. `players` has the bots that are known to play, from the one at `first_seat` on.
    #[staticmethod]
    fn deal(
        rules: &Rules,
        seed: u64,
        players: [Option<Py<Bot>>; Seat::COUNT],
        first_seat: usize,
    ) -> Self {
        let seats = rules.assignments(&players, seats_from(first_seat));
        let seed = Seed::new(seed);
        Self(Replay {
            game: rules.rules.deal_to(seats.each_ref(), seed),
            players: None,
            function_payoffs: None,
        })
    }

    fn apply(&mut self, action: Spelled) -> Result<()> {
        let game = &mut self.0.game;
        // At the end any seat serves, as the referee then refuses every action.
        let view = game.view(game.to_move().unwrap_or(Seat::ALL[0]));
        Ok(game.apply(action.action(&view)?)?)
    }

    /// Checks that an environment of these `rules` can go on with it, and warns where they differ.
    fn check_fits(&self, py: Python<'_>, rules: &Rules) -> Result<()> {
        let (own, theirs) = (self.0.game.rules(), rules.rules);
        if (own.switching && !theirs.switching) || (own.talk && !theirs.talk) {
            refuse!("the record has switching or talk that this environment lacks; turn them on");
        }
        if own.widths().actions > theirs.widths().actions {
            let number = own.vocabulary;
            refuse!(
                "this environment lacks the record's remarks; make it with vocabulary={number}"
            );
        }
        for (option, differs) in [
            ("switching", own.switching != theirs.switching),
            ("talk", own.talk != theirs.talk),
            ("payoff", own.payoff != theirs.payoff),
        ] {
            if differs {
                let warning = format!("a record keeps its own rules, so `{option}` does not apply");
                warn(py, vec![warning])?;
            }
        }
        Ok(())
    }

    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.game.to_move().map(Seat::index)
    }

    /// The action of `bot` for the seat on turn. Player 0 sits at `first_seat`.
    fn ask(&self, py: Python<'_>, bot: &Bot, first_seat: usize, seed: u64) -> Result<Spelled> {
        let games = slice::from_ref(&self.0.game);
        Ok(bot
            .act_in(py, games, seats_from(first_seat), seed)?
            .remove(0))
    }

    /// The action of `policy` for `seat`, which is on turn.
    fn ask_policy(&self, policy: &Policy, seat: usize, rules: &Rules) -> Result<Spelled> {
        let view = self.0.game.view(Seat::ALL[seat]);
        let agent = policy.seated(rules.widths);
        let action = Decision::new(view, None, Seed::new(0)).put_to(&agent);
        let action = action.map_err(|error| Raised::by_agent(&policy.name, error))?;
        Ok(Spelled::of(action, &view))
    }

    /// The observation of `seat`, and its mask.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        rules: &Rules,
    ) -> (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<i8>>) {
        let (view, widths) = (self.0.game.view(Seat::ALL[seat]), rules.widths);
        let legal = view.legal().mask();
        let mask = (0..widths.actions).map(|index| i8::from(legal.contains(index)));
        let observation = unpack(py, view.observation_for(widths), widths.inputs);
        (observation, PyArray1::from_iter(py, mask))
    }

    fn state<'py>(&self, py: Python<'py>, rules: &Rules) -> Bound<'py, PyArray1<f32>> {
        let widths = rules.widths;
        unpack(py, self.0.game.state(Seat::ALL[0], widths), widths.state)
    }

    fn text(&self, seat: usize) -> String {
        self.0.game.view(Seat::ALL[seat]).to_string()
    }

    fn status<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.0.game.check_payoffs()?;
        to_python(py, &self.0.status())
    }

    /// Notes what a payoff function paid at the end. The referee cannot work that out.
    fn set_function_payoffs(&mut self, payoffs: Payoffs) {
        self.0.function_payoffs = Some(payoffs);
    }

    /// What `seat` would get from each outcome, if the game ended as it stands. An outcome for which
    /// a formula gives no payoff is left out.
    fn payoffs_as_it_stands(&self, seat: usize) -> Vec<f64> {
        let seat = Seat::ALL[seat];
        let paid = Outcome::all_from(seat).map(|outcome| self.0.game.payoff_if(outcome, seat));
        paid.into_iter().flatten().collect()
    }

    fn standings<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_python(py, &Seat::ALL.map(|seat| self.0.game.standing(seat)))
    }

    fn record<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_python(py, &self.0.record())
    }

    fn positions<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_python(py, &Position::all_in(&self.0.game))
    }
}
