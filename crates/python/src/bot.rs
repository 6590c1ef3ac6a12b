//! Built-in and trained players.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use pyo3::{prelude::*, types::PyType};
use rayon::prelude::*;
use zugzwang_agent::{Agent, Decision, Odds, Player, Search};
use zugzwang_env::{
    Action, Assignment, Game, HandSize, Objective, Outcome, Population, Position, Seat, Seed,
    SeenGame, Temperament, View,
};
use zugzwang_files::{
    output::{self, Kind},
    refuse,
};

use crate::{
    actions::Spelled,
    errors::{Raised, Result},
    json::to_python,
    observations::{self, Rows},
    warnings::warn,
    worker::{self, OnInterrupt},
};

/// A search of more worlds than this takes long enough to be worth threads of its own, on which
/// Ctrl-C can reach it.
const LONG_SEARCH_WORLDS: usize = 2048;

/// A player, and the agent that takes its turns.
#[pyclass(frozen, module = "zugzwang._native")]
#[derive(Clone)]
pub(crate) struct Bot {
    pub player: Player,
    agent: Arc<dyn Agent>,
    warned: Arc<Mutex<HashSet<String>>>,
}

impl From<Player> for Bot {
    fn from(player: Player) -> Self {
        Self {
            agent: player.agent(),
            player,
            warned: Arc::default(),
        }
    }
}

impl Bot {
    /// The temperaments that its file chose. One that only names a speaker or a chooser has the default.
    pub(crate) fn own_population(&self) -> Option<&Population> {
        let is_chosen = |population: &&Population| **population != Temperament::default().into();
        self.player.population.as_ref().filter(is_chosen)
    }

    pub(crate) fn decide(&self, decisions: &[Decision]) -> Result<Vec<Action>> {
        let actions = self.agent.act(decisions);
        actions.map_err(|error| Raised::by_agent(&self.player.name, error))
    }

    /// The same actions, as Python gets them.
    fn answer(&self, decisions: &[Decision]) -> Result<Vec<Spelled>> {
        let spell = |(action, decision): (Action, &Decision)| Spelled::of(action, &decision.view);
        let actions = self.decide(decisions)?;
        Ok(actions.into_iter().zip(decisions).map(spell).collect())
    }

    /// Its action for the seat on turn in each of `games`, where player N sits at `seats[N]`.
    pub(crate) fn act_in(
        &self,
        py: Python<'_>,
        games: &[Game],
        seats: [Seat; Seat::COUNT],
        seed: u64,
    ) -> Result<Vec<Spelled>> {
        let Some(first) = games[0].view_to_move() else {
            refuse!("the game is over; call reset()");
        };
        self.warn_at(py, &first, seats)?;
        self.player.try_again();
        if !self.takes_long(games.len()) {
            let rows = games.iter().enumerate();
            let decisions = rows.map(|(row, game)| decision_in(game, seats, seed, row));
            return py.detach(|| self.answer(&Vec::from_iter(decisions)));
        }
        let (bot, games) = (self.clone(), games.to_vec());
        worker::run(py, OnInterrupt::Abandon, move |caller| {
            let ask = |(row, game)| {
                caller.check()?;
                Ok(bot
                    .answer(&[decision_in(game, seats, seed, row)])?
                    .remove(0))
            };
            games.par_iter().enumerate().map(ask).collect()
        })
    }

    /// Warns of what a game asks of it at `view`, and that it cannot do or its file does not say. An
    /// environment deals before it knows who will act.
    pub(crate) fn warn_at(
        &self,
        py: Python<'_>,
        view: &View,
        seats: [Seat; Seat::COUNT],
    ) -> PyResult<()> {
        let Player {
            name, objective, ..
        } = &self.player;
        let role = view.role();
        let mut warnings = self.player.warnings_at(view);
        let is_other = role.objective != objective.reseated(seats).at(view.seat());
        if *objective != Objective::Win && is_other && view.standing().switched_at.is_none() {
            warnings.push(format!(
                "`{name}` starts on `{objective}` in a match, but here it plays for the objective that \
                 the environment deals; set the environment's `objectives`"
            ));
        }
        let is_other = |own: &Population| !own.holds(role.temperament);
        if (role.switches || role.talks) && self.own_population().is_some_and(is_other) {
            warnings.push(format!(
                "`{name}` has a temperament of its own, but here it plays by the one that the environment \
                 deals; set the environment's `temperaments` to `bot.describe()[\"population\"][0]`"
            ));
        }
        self.warn_once(py, warnings)
    }

    /// It may act millions of times.
    fn warn_once(&self, py: Python<'_>, mut warnings: Vec<String>) -> PyResult<()> {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        warnings.retain(|warning| warned.insert(warning.clone()));
        drop(warned);
        warn(py, warnings)
    }

    /// The views of bare observations, which show no hand size and no payoff rule to warn of.
    fn bare_views(&self, py: Python<'_>, rows: &Rows<'_>) -> Result<Vec<View>> {
        let views = observations::to_views(rows)?;
        if let Some(view) = views.first() {
            let mut assignment = Assignment::fixed(view.role().objective);
            assignment.switches = view.role().switches;
            assignment.talks = view.role().talks;
            self.warn_once(py, self.player.shortfalls(&assignment))?;
        }
        Ok(views)
    }

    fn takes_long(&self, decisions: usize) -> bool {
        let worlds = self.player.search().map_or(0, Search::worlds);
        worlds.saturating_mul(decisions) > LONG_SEARCH_WORLDS
    }

    /// Has the player think about one decision, without the GIL.
    fn think<T: Send + 'static>(
        &self,
        py: Python<'_>,
        thought: impl FnOnce(&Player) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if !self.takes_long(1) {
            return py.detach(|| thought(&self.player));
        }
        let player = self.player.clone();
        worker::run(py, OnInterrupt::Abandon, move |_| thought(&player))
    }
}

#[pymethods]
impl Bot {
    #[new]
    fn new(agent: PathBuf) -> Result<Self> {
        Ok(Player::load(agent)?.into())
    }

    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, bytes: &[u8]) -> Result<Self> {
        Ok(Player::from_bytes(bytes)?.into())
    }

    /// A pickle holds the whole player, as its files may change or go.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyAny>, (Vec<u8>,))> {
        if self.player.runs_a_program() {
            refuse!(
                "`{}` is a program, which a pickle cannot hold; pass the path of its player file, and load it there",
                self.player.name
            );
        }
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        Ok((from_bytes, (self.player.to_bytes(),)))
    }

    /// Nothing changes a player, so a copy shares it.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    /// The same player, searching so many worlds for each card.
    fn with_worlds(&self, worlds: usize) -> Result<Self> {
        let search = Some(Search::new(worlds)?);
        Ok(self.player.clone().with_search(search)?.into())
    }

    /// The action for each bare observation.
    fn act(&self, py: Python<'_>, rows: Rows<'_>, seed: u64) -> Result<Vec<Spelled>> {
        if self.player.search().is_some() || self.player.runs_a_program() {
            let name = &self.player.name;
            refuse!(
                "`{name}` needs the game's history, which observations lack; call Bot.act_in(env)"
            );
        }
        let views = self.bare_views(py, &rows)?.into_iter().enumerate();
        let decisions = views.map(|(row, view)| Decision::new(view, None, seed_of(seed, row)));
        py.detach(|| self.answer(&Vec::from_iter(decisions)))
    }

    /// For one bare observation, with the observer first.
    fn odds(&self, py: Python<'_>, rows: Rows<'_>) -> Result<Option<Odds>> {
        let view = observations::to_views(&rows)?[0];
        let by_seat = self.think(py, move |player| {
            if player.search().is_some() {
                return Ok(player.odds(&[view]));
            }
            let knows = possible_hand_sizes(&view).any(|size| player.knows_the_odds(size));
            Ok(player.network_odds(&[view]).filter(|_| knows))
        })?;
        let outcomes = Outcome::all_from(view.seat());
        Ok(by_seat.map(|odds| outcomes.map(|outcome| odds[0][outcome.index()])))
    }

    /// For one bare observation, with as many actions as its mask.
    fn probabilities(&self, py: Python<'_>, rows: Rows<'_>) -> Result<Vec<f32>> {
        if self.player.runs_a_program() {
            let name = &self.player.name;
            refuse!("`{name}` is a program, and gives only its actions; call Bot.act_in(env)");
        }
        let view = self.bare_views(py, &rows)?[0];
        let chances = self.player.probabilities(&view, Seed::new(0));
        Ok(chances[..rows.1.as_array().ncols()].to_vec())
    }

    /// `character` seeds the temperament that it draws for a game, and `seed` all else.
    fn advise<'py>(
        &self,
        py: Python<'py>,
        position: String,
        vocabulary: u64,
        character: u64,
        seed: u64,
    ) -> Result<Bound<'py, PyAny>> {
        self.player.try_again();
        let vocabulary = vocabulary.to_string().parse()?;
        let advice = self.think(py, move |player| {
            let advice = position.parse().and_then(|mut position: Position| {
                position.fill_in_vocabulary(vocabulary);
                player.advise_in_character(&position, Seed::new(character), Seed::new(seed))
            });
            Ok(advice.map_err(|error| error.at("position"))?)
        })?;
        self.warn_once(py, advice.warnings.clone())?;
        to_python(py, &advice)
    }

    fn check_can_search(&self) -> Result<()> {
        Ok(self.player.thinker(Search::THOROUGH).map(drop)?)
    }

    /// The review of a record's `seat`, or of a game as one seat saw it.
    fn review<'py>(
        &self,
        py: Python<'py>,
        game: &str,
        seat: Option<usize>,
        seed: u64,
    ) -> Result<Bound<'py, PyAny>> {
        let thinker = self.player.thinker(Search::THOROUGH)?;
        let game = SeenGame::from_either(game, seat.map(|seat| Seat::ALL[seat]))?;
        let review = worker::run(py, OnInterrupt::Abandon, move |_| {
            Ok(thinker.review(&game, Seed::new(seed))?)
        })?;
        to_python(py, &review)
    }

    fn describe<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_python(py, &self.player.describe())
    }

    fn export(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        output::write(&path, Kind::Onnx, &self.player.to_onnx()?)?;
        Ok(warn(py, self.player.export_warnings())?)
    }
}

/// A bot draws the same for a row, whichever others are asked with it.
fn seed_of(seed: u64, row: usize) -> Seed {
    Seed::new(seed).child(row as u64)
}

fn decision_in(game: &Game, seats: [Seat; Seat::COUNT], seed: u64, row: usize) -> Decision<'_> {
    let seat = game.to_move().expect("a batch replaces a finished game");
    let mut decision = Decision::in_game(game, seat, seats, Seed::new(seed));
    decision.seed = seed_of(seed, row);
    decision
}

/// An observation does not show the hand size. But nobody holds more cards than were dealt, or has
/// shed more than one a turn.
fn possible_hand_sizes(view: &View) -> impl Iterator<Item = HandSize> {
    let table = view.table();
    let mut least = 0;
    let mut most = usize::MAX;
    for seat in Seat::ALL {
        let since_first = table.turns().saturating_sub(seat.index());
        least = least.max(table.cards_left(seat));
        most = most.min(table.cards_left(seat) + since_first.div_ceil(Seat::COUNT));
    }
    (least..=most).filter_map(|cards| HandSize::new(cards).ok())
}
