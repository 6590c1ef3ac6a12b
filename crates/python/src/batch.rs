//! Many games that step together.

use ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, ToPyArray};
use pyo3::prelude::*;
use zugzwang_agent::Part;
use zugzwang_env::{Bookmark, Record, Remark, Seat, Seed};
use zugzwang_files::refuse;

use crate::{
    actions::{Spelled, SpelledRows},
    bot::Bot,
    errors::Result,
    json::to_python,
    opponents::{Opponents, play_on},
    rules::Rules,
    views::Views,
};

/// What a record calls a seat that the caller plays, beside opponents.
const LEARNER: &str = "learner";

/// A bot for each seat, or `None` where the caller plays.
type Bots = [Option<Py<Bot>>; Seat::COUNT];

/// What a batch shows after a step. It becomes a dict of NumPy arrays.
#[derive(IntoPyObject)]
struct Arrays<'py> {
    observations: Bound<'py, PyArray2<u8>>,
    masks: Bound<'py, PyArray2<u8>>,
    seats: Bound<'py, PyArray1<u8>>,
    payoffs: Bound<'py, PyArray2<f32>>,
    outcomes: Bound<'py, PyArray1<i8>>,
}

/// Many games that step together.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Batch {
    batch: zugzwang_env::Batch<u8>,
    rules: Py<Rules>,
    seed: u64,
    bots: Bots,
    keeps_records: bool,
}

/// A [`Bookmark`] in a pickle.
type StoredBookmark = (u64, Vec<u8>, Vec<String>);

fn opponents(bots: &Bots) -> Opponents<'_> {
    bots.each_ref()
        .map(|bot| bot.as_ref().map(|bot| &bot.get().player))
}

/// The rules of the games. As in a match, opponents bring their own objectives and temperaments.
fn rules_with(rules: &Rules, bots: &Bots) -> zugzwang_env::Rules {
    rules.for_players(&opponents(bots), Seat::ALL)
}

impl Batch {
    fn has_opponents(&self) -> bool {
        self.bots.iter().any(Option::is_some)
    }

    fn let_opponents_play(&mut self, py: Python<'_>, is_deal: bool) -> Result<()> {
        if !self.has_opponents() {
            return Ok(());
        }
        let opponents = opponents(&self.bots);
        let batch = &mut self.batch;
        py.detach(|| {
            batch.let_others_play(is_deal, |games, seeds| play_on(opponents, games, seeds))
        })
    }

    /// Refuses to go on from a step that was cut short while an opponent was on turn.
    fn check_caller_is_on_turn(&self) -> Result<()> {
        let is_opponent = |&seat: &u8| self.bots[usize::from(seat)].is_some();
        if self.has_opponents() && self.batch.buffers().seats.iter().any(is_opponent) {
            refuse!(
                "the last step failed before the opponents had finished their turns; call reset()"
            );
        }
        Ok(())
    }

    fn take_actions(&mut self, py: Python<'_>, actions: SpelledRows<'_>) -> Result<()> {
        let actions = match &actions {
            SpelledRows::Indices(indices) => indices.as_array(),
            SpelledRows::WithTokens(actions) => {
                return py.detach(|| self.step_with_tokens(actions));
            }
        };
        if let Some(action) = actions.iter().find(|&&action| action < 0) {
            refuse!("{action} is not an action; pick one that the mask allows");
        }
        let indices: Vec<usize> = actions.iter().map(|&action| action as usize).collect();
        py.detach(|| self.batch.step(&indices))?;
        Ok(())
    }

    fn step_with_tokens(&mut self, spelled: &[Spelled]) -> Result<()> {
        let games = self.batch.games();
        if spelled.len() != games.len() {
            refuse!(
                "there are {} actions for {} games; give one for each",
                spelled.len(),
                games.len()
            );
        }
        let layout = self.rules.get().rules.layout();
        let mut actions = Vec::with_capacity(games.len());
        for (row, (game, spelled)) in games.iter().zip(spelled).enumerate() {
            let view = game.view_to_move().expect("a finished game is replaced");
            let action = spelled.action(layout, &view);
            actions.push(action.map_err(|error| error.at(format_args!("game {row}")))?);
        }
        self.batch.apply(&actions)?;
        Ok(())
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        rules: Py<Rules>,
        games: usize,
        seed: u64,
        bots: Bots,
        keeps_records: bool,
    ) -> Result<Self> {
        let mut batch =
            zugzwang_env::Batch::new(rules_with(rules.get(), &bots), games, Seed::new(seed))
                .map_err(|error| error.at("games"))?;
        if keeps_records {
            batch.keep_finished();
        }
        let mut dealt = Self {
            batch,
            rules,
            seed,
            bots,
            keeps_records,
        };
        dealt.let_opponents_play(py, true)?;
        Ok(dealt)
    }

    fn __getnewargs__(&self) -> (&Py<Rules>, usize, u64, &Bots, bool) {
        let games = self.batch.games().len();
        (
            &self.rules,
            games,
            self.seed,
            &self.bots,
            self.keeps_records,
        )
    }

    fn __getstate__(&self) -> Vec<StoredBookmark> {
        let store = |bookmark: Bookmark| {
            let hands = bookmark.hands.iter().map(Remark::to_string).collect();
            (bookmark.dealt, bookmark.actions, hands)
        };
        self.batch.bookmarks().into_iter().map(store).collect()
    }

    fn __setstate__(&mut self, stored: Vec<StoredBookmark>) -> Result<()> {
        let mut bookmarks = Vec::with_capacity(stored.len());
        for (dealt, actions, tokens) in stored {
            let mut hands = Vec::new();
            for token in tokens {
                hands.push(token.parse::<Remark>()?);
            }
            bookmarks.push(Bookmark {
                dealt,
                actions,
                hands,
            });
        }
        let rules = rules_with(self.rules.get(), &self.bots);
        self.batch = zugzwang_env::Batch::resume(rules, Seed::new(self.seed), &bookmarks)?;
        if self.keeps_records {
            self.batch.keep_finished();
        }
        Ok(())
    }

    /// Copies, so that a caller may keep them.
    fn arrays<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let buffers = self.batch.buffers();
        Arrays {
            observations: buffers.observations.to_pyarray(py),
            masks: buffers.masks.to_pyarray(py),
            seats: buffers.seats.to_pyarray(py),
            payoffs: buffers.payoffs.to_pyarray(py),
            outcomes: buffers.outcomes.to_pyarray(py),
        }
    }

    /// Every card and objective of each game, counted from the seat on turn.
    fn states<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u8>> {
        let rules = self.rules.get();
        let games = self.batch.games();
        let mut states = Array2::zeros((games.len(), rules.state_width()));
        py.detach(|| {
            for (game, mut row) in games.iter().zip(states.rows_mut()) {
                let seat = game.to_move().expect("a finished game is replaced");
                let row = row.as_slice_mut().expect("rows are contiguous");
                rules.rules.layout().state(game, seat).unpack(row);
            }
        });
        states.into_pyarray(py)
    }

    /// The row and the record of each game that the last step ended.
    fn records<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let names = opponents(&self.bots)
            .map(|player| player.map_or(LEARNER, |player| &player.name).to_owned());
        let players = self.has_opponents().then_some(names);
        let mut records = Vec::new();
        for finished in self.batch.finished() {
            records.push((
                finished.row,
                Record::from(&finished.game).with_players(players.clone()),
            ));
        }
        records.sort_by_key(|(row, _)| *row);
        to_python(py, &records)
    }

    /// What the opponents are asked to do in these games, and cannot.
    fn warnings(&self) -> Vec<String> {
        let rules = rules_with(self.rules.get(), &self.bots);
        let mut warnings = Vec::new();
        for (player, objective) in opponents(&self.bots).into_iter().zip(rules.objectives) {
            let Some(player) = player else { continue };
            let mut part = Part::assigned(objective);
            part.switches = rules.switching;
            part.talks = rules.talk;
            let mut own = player.warnings(&part);
            own.extend(player.game_warnings(&part, rules.hand_size, rules.payoff));
            own.retain(|warning| !warnings.contains(warning));
            warnings.extend(own);
        }
        warnings
    }

    fn step(&mut self, py: Python<'_>, actions: SpelledRows<'_>) -> Result<()> {
        self.check_caller_is_on_turn()?;
        self.take_actions(py, actions)?;
        self.let_opponents_play(py, false)
    }

    /// What the seat on turn knows in each game.
    fn views(&self, with_histories: bool) -> Views {
        let mut views = Vec::new();
        let mut histories = Vec::new();
        for game in self.batch.games() {
            let view = game.view_to_move().expect("a finished game is replaced");
            views.push(view);
            if with_histories {
                histories.push(game.history(view.seat()));
            }
        }
        let rules = &self.rules.get().rules;
        Views {
            views,
            histories: with_histories.then_some(histories),
            seats: Seat::ALL,
            shape: self.rules.get().shape(),
            payoff: Some(rules.payoff),
        }
    }
}
