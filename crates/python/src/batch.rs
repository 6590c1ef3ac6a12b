//! Many games that step together.

use ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, ToPyArray};
use pyo3::prelude::*;
use zugzwang_agent::Decision;
use zugzwang_env::{Bookmark, Game, Record, Remark, Seat, Seed};
use zugzwang_files::refuse;

use crate::{
    actions::{Spelled, SpelledRows},
    bot::Bot,
    errors::Result,
    json::to_python,
    rules::Rules,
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

fn opponents(bots: &Bots) -> impl Iterator<Item = (Seat, &Bot)> {
    let seated = Seat::ALL.into_iter().zip(bots);
    seated.filter_map(|(seat, bot)| Some((seat, bot.as_ref()?.get())))
}

/// Plays each game on until it is over, or the caller is on turn. The caller is asked even for a
/// forced action, as in a batch without opponents.
fn play_on(bots: &Bots, games: &mut [Game], seeds: &[Seed]) -> Result<()> {
    let mut any_moved = true;
    while std::mem::take(&mut any_moved) {
        for (seat, bot) in opponents(bots) {
            let is_on_turn = |&row: &usize| games[row].to_move() == Some(seat);
            let waiting: Vec<usize> = (0..games.len()).filter(is_on_turn).collect();
            // A search of every game takes seconds, and Ctrl-C must not wait for that.
            let searches = bot.player.search().is_some();
            for rows in waiting.chunks(if searches { 1 } else { games.len() }) {
                if searches {
                    Python::attach(|py| py.check_signals())?;
                }
                let decision =
                    |&row: &usize| Decision::in_game(&games[row], seat, Seat::ALL, seeds[row]);
                let actions = bot.decide(&Vec::from_iter(rows.iter().map(decision)))?;
                for (&row, action) in rows.iter().zip(actions) {
                    games[row].apply(action)?;
                }
                any_moved = true;
            }
        }
    }
    Ok(())
}

impl Batch {
    fn has_opponents(&self) -> bool {
        self.bots.iter().any(Option::is_some)
    }

    fn let_opponents_play(&mut self, py: Python<'_>, is_deal: bool) -> Result<()> {
        if !self.has_opponents() {
            return Ok(());
        }
        opponents(&self.bots).for_each(|(_, bot)| bot.player.try_again());
        let play = |games: &mut [Game], seeds: &[Seed]| play_on(&self.bots, games, seeds);
        py.detach(|| self.batch.let_others_play(is_deal, play))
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
        let seats = rules.get().assignments(&bots, Seat::ALL);
        let mut batch = zugzwang_env::Batch::new(rules.get().rules, seats, games, Seed::new(seed))
            .map_err(|error| error.at("games"))?;
        batch.set_widths(rules.get().widths);
        if keeps_records {
            batch.keep_finished();
        }
        for (seat, bot) in opponents(&bots) {
            bot.warn_at(py, &batch.games()[0].view(seat), Seat::ALL)?;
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
            let hands = tokens.iter().map(|token| token.parse::<Remark>());
            bookmarks.push(Bookmark {
                dealt,
                actions,
                hands: hands.collect::<Result<_, _>>()?,
            });
        }
        self.batch = self.batch.clone().resume(&bookmarks)?;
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
        let widths = self.rules.get().widths;
        let games = self.batch.games();
        let mut states = Array2::zeros((games.len(), widths.state));
        py.detach(|| {
            for (game, row) in games.iter().zip(states.rows_mut()) {
                let seat = game.to_move().expect("a finished game is replaced");
                let row = row.into_slice().expect("rows are contiguous");
                game.state(seat, widths).unpack(row);
            }
        });
        states.into_pyarray(py)
    }

    /// The row and the record of each game that the last step ended.
    fn records<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let name = |bot: &Option<Py<Bot>>| {
            let own = bot.as_ref().map(|bot| bot.get().player.name.clone());
            own.unwrap_or(LEARNER.into())
        };
        let players = self.has_opponents().then(|| self.bots.each_ref().map(name));
        let mut records = Vec::new();
        for finished in self.batch.finished() {
            let record = Record::from(&finished.game).with_players(players.clone());
            records.push((finished.row, record));
        }
        records.sort_by_key(|(row, _)| *row);
        to_python(py, &records)
    }

    fn step(&mut self, py: Python<'_>, actions: SpelledRows<'_>) -> Result<()> {
        let is_opponent = |&seat: &u8| self.bots[usize::from(seat)].is_some();
        if self.has_opponents() && self.batch.buffers().seats.iter().any(is_opponent) {
            refuse!("the last step failed while an opponent was on turn; call reset()");
        }
        if let Some(indices) = actions.plain_indices() {
            py.detach(|| self.batch.step(&indices))?;
        } else {
            let view = |game: &Game| game.view_to_move().expect("a finished game is replaced");
            let actions = actions.actions(self.batch.games().iter().map(view))?;
            py.detach(|| self.batch.apply(&actions))?;
        }
        self.let_opponents_play(py, false)
    }

    /// The action of `bot` for the seat on turn in each game.
    fn ask(&self, py: Python<'_>, bot: &Bot, seed: u64) -> Result<Vec<Spelled>> {
        bot.act_in(py, self.batch.games(), Seat::ALL, seed)
    }
}
