//! One game and its referee.

use numpy::PyArray1;
use pyo3::prelude::*;
use zugzwang_agent::SeatedGame;
use zugzwang_env::{Layout, Outcome, Position, Record, Seat, Seed, Setup, observation::Bits};
use zugzwang_files::{InputError, refuse};

use crate::{
    actions::Spelled, bot::Bot, errors::Result, json::to_python, rules::Rules, views::Views,
};

type Payoffs = [f64; Seat::COUNT];

/// One game and its referee.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Game {
    pub game: zugzwang_env::Game,
    /// The names by seat, if it is from a record that gave them.
    pub players: Option<[String; Seat::COUNT]>,
    /// What a payoff function paid at the end, if one did. The referee cannot work that out.
    #[pyo3(get, set)]
    function_payoffs: Option<Payoffs>,
}

/// The seat with a number that came from Python.
pub(crate) fn seat_at(index: usize) -> Result<Seat> {
    match Seat::ALL.get(index) {
        Some(&seat) => Ok(seat),
        None => refuse!("{index} is not a seat; seats are 0 to 3"),
    }
}

fn unpack(py: Python<'_>, bits: Bits, width: usize) -> Bound<'_, PyArray1<f32>> {
    PyArray1::from_iter(py, (0..width).map(|index| f32::from(bits.get(index))))
}

/// Where each player sits, if player 0 is at `first_seat` and the others follow in order.
fn seats_from(first_seat: usize) -> [Seat; Seat::COUNT] {
    Seat::ALL.map(|player| player.after(first_seat))
}

impl Game {
    /// The game of a record, at its end.
    pub(crate) fn replay(text: &str) -> std::result::Result<Self, InputError> {
        let record: Record = text.parse()?;
        let game = record.replay()?;
        Ok(Self {
            function_payoffs: record.function_payoffs(&game)?,
            players: record.players().cloned(),
            game,
        })
    }

    /// What each seat was paid, by a function or else by the rule; `None` until the end.
    pub(crate) fn payoffs(&self) -> Option<Payoffs> {
        self.function_payoffs.or(self.game.payoffs())
    }

    /// The layout that has an index for each of its actions.
    fn layout(&self) -> Layout {
        Layout::speaking(self.game.setup().vocabulary)
    }

    /// The same game before its first step.
    fn at_deal(&self) -> zugzwang_env::Game {
        zugzwang_env::Game::new(*self.game.deal(), *self.game.setup())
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
        let recorded = Self::replay(record)?;
        let Some(actions) = actions else {
            return Ok(recorded);
        };
        let mut game = Self {
            game: recorded.at_deal(),
            players: recorded.players,
            function_payoffs,
        };
        for action in actions {
            game.apply(action)?;
        }
        Ok(game)
    }

    /// A record holds whole turns and a game may be in the middle of one, so a copy takes the steps.
    fn __getnewargs__(&self) -> (String, Vec<Spelled>, Option<Payoffs>) {
        let mut steps = Vec::new();
        for moment in self.game.moments() {
            if let Some(action) = moment.action {
                steps.push(Spelled::of(action, self.layout(), &moment.view));
            }
        }
        let record = Record::from(&self.at_deal()).with_players(self.players.clone());
        (record.to_string(), steps, self.function_payoffs)
    }

    /// A new game. `players` has the bots that are known to play, from the one at `first_seat` on.
    #[staticmethod]
    fn deal(rules: &Rules, seed: u64, players: Vec<Option<Py<Bot>>>, first_seat: usize) -> Self {
        let players: Vec<_> = players
            .iter()
            .map(|bot| bot.as_ref().map(|bot| &bot.get().player))
            .collect();
        let rules = rules.for_players(&players, seats_from(first_seat));
        Self {
            game: rules.deal(Seed::new(seed)),
            players: None,
            function_payoffs: None,
        }
    }

    fn apply(&mut self, action: Spelled) -> Result<()> {
        // At the end any seat serves, as the referee then refuses every action.
        let seat = self.game.to_move().unwrap_or(Seat::ALL[0]);
        let action = action.action(self.layout(), &self.game.view(seat))?;
        Ok(self.game.apply(action)?)
    }

    /// Says why a game under `rules` could not ask for every step of this one, if it could not.
    fn check_fits(&self, rules: &Rules) -> Result<()> {
        let rules = &rules.rules;
        let Setup {
            roles, vocabulary, ..
        } = *self.game.setup();
        let has_switching = roles.iter().any(|role| role.switches);
        let has_talk = roles.iter().any(|role| role.talks);
        if (has_switching && !rules.switching) || (has_talk && !rules.talk) {
            refuse!("the record has switching or talk that this environment lacks; turn them on");
        }
        if has_talk && vocabulary > rules.vocabulary {
            refuse!(
                "the record is in vocabulary {vocabulary}, and this environment in {}; make it with vocabulary={vocabulary}",
                rules.vocabulary
            );
        }
        Ok(())
    }

    /// The options of `rules` that this game was not dealt by.
    fn options_unlike(&self, rules: &Rules) -> Vec<&'static str> {
        rules.options_unlike(&self.game)
    }

    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.game.to_move().map(Seat::index)
    }

    /// What the seat on turn knows. Player 0 sits at `first_seat`, and the others follow in order.
    fn views(&self, rules: &Rules, first_seat: usize, with_history: bool) -> Result<Views> {
        let Some(view) = self.game.view_to_move() else {
            refuse!("the game is over; call reset()");
        };
        let seats = seats_from(first_seat);
        let mut histories = None;
        if with_history {
            let seated = SeatedGame::new(self.game.clone(), seats, Seed::new(0));
            histories = Some(vec![seated.history(view.seat())]);
        }
        Ok(Views {
            views: vec![view],
            histories,
            seats,
            payoff: Some(self.game.setup().payoff),
            shape: rules.shape(),
        })
    }

    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        rules: &Rules,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        let view = self.game.view(seat_at(seat)?);
        let bits = rules.rules.layout().observe(&view);
        Ok(unpack(py, bits, rules.rules.observation_width()))
    }

    fn mask<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        rules: &Rules,
    ) -> Result<Bound<'py, PyArray1<i8>>> {
        let legal = rules.rules.layout().mask(&self.game.view(seat_at(seat)?));
        let is_legal = |index| i8::from(legal.contains(index));
        let indices = 0..rules.rules.action_count();
        Ok(PyArray1::from_iter(py, indices.map(is_legal)))
    }

    fn state<'py>(&self, py: Python<'py>, rules: &Rules) -> Bound<'py, PyArray1<f32>> {
        let bits = rules.rules.layout().state(&self.game, Seat::ALL[0]);
        unpack(py, bits, rules.state_width())
    }

    fn text(&self, seat: usize) -> Result<String> {
        Ok(self.game.view(seat_at(seat)?).to_string())
    }

    fn status<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.game.check_payoffs()?;
        let mut status = self.game.status();
        status.payoffs = self.payoffs();
        Ok(to_python(py, &status)?)
    }

    /// What `seat` would get from each outcome, if the game ended as it stands. An outcome for which
    /// a formula gives no payoff is left out.
    fn payoffs_as_it_stands(&self, seat: usize) -> Result<Vec<f64>> {
        let seat = seat_at(seat)?;
        let paid = Outcome::all_from(seat).map(|outcome| self.game.payoff_if(outcome, seat));
        Ok(paid.into_iter().flatten().collect())
    }

    fn standings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Seat::ALL.map(|seat| self.game.standing(seat)))
    }

    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let record = Record::from(&self.game).with_players(self.players.clone());
        to_python(py, &record.with_function_payoffs(self.function_payoffs))
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Position::all_in(&self.game))
    }
}
