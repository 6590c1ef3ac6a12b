use std::sync::Arc;

use serde_json::{Value, json};
use zugzwang_env::{
    Action, HandSize, History, Layout, Objective, Population, Rank, Seat, Seed, Step, View,
    Vocabulary, observation::Bits,
};
use zugzwang_files::refuse;
use zugzwang_net::{Checkpoint, Judgement, MAX_ACTIONS, Model, Odds, TrainedOn};

use crate::{
    Agent, AgentError, Chooser, Listener, Part, Search, Speaker,
    parts::{Cards, learned_chances},
    program::Program,
};

/// A built-in kind of [`Agent`], made of parts: its cards, its chooser of objectives, its
/// speaker, its listener and its temperament. Cloning shares the network.
///
/// ```
/// use zugzwang_agent::{Agent, Player, Speaker};
/// use zugzwang_env::{Rules, Seed};
///
/// let mut player = Player::load("bot")?;
/// player.speaker = Speaker::Honest;
/// let seed = Seed::new(7);
/// let mut game = Rules::default().deal(seed);
/// while let Some(view) = game.view_to_move() {
///     let actions = player.act(&[view], &[view.luck(seed)])?;
///     game.apply(actions[0])?;
/// }
/// # Ok::<(), zugzwang_agent::AgentError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// What it is called in results.
    pub name: String,
    /// How it keeps or switches objectives. One that needs a network and has none never switches.
    pub chooser: Chooser,
    /// What it says.
    pub speaker: Speaker,
    /// What it makes of remarks.
    pub listener: Listener,
    /// The objective that it starts with, unless it is given one. `help:N` names player N.
    pub objective: Objective,
    /// Where its own temperament is drawn from, if it has one. It then switches and talks unasked.
    pub population: Option<Population>,
    /// Whether it keeps to the manners of the characters at a table of vocabulary 2.
    pub(crate) sociable: bool,
    pub(crate) cards: Cards,
    pub(crate) search: Option<Search>,
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) checkpoint: Option<Arc<Checkpoint>>,
    /// Whether `talker` stands in for its network at a table of vocabulary 2.
    pub(crate) uses_talker: bool,
    /// What takes the place of its learned parts, if another program does. Clones share it.
    pub(crate) program: Option<Arc<Program>>,
}

impl Player {
    /// The player whose every part is the network of `checkpoint`.
    pub fn trained(name: impl Into<String>, checkpoint: impl Into<Arc<Checkpoint>>) -> Self {
        let checkpoint = checkpoint.into();
        let mut player = Self::of_model(name.into(), checkpoint.model.clone());
        player.checkpoint = Some(checkpoint);
        player
    }

    /// The player whose every part is `model`, which no checkpoint holds yet.
    #[doc(hidden)]
    pub fn of_model(name: String, model: Arc<Model>) -> Self {
        let mut player = Self::plain(name, Cards::Learned);
        player.chooser = Chooser::Learned;
        player.speaker = Speaker::Learned;
        player.model = Some(model);
        player
    }

    /// A player that plays `cards` to win, in silence.
    pub(crate) fn plain(name: String, cards: Cards) -> Self {
        Self {
            name,
            chooser: Chooser::Fixed,
            speaker: Speaker::Silent,
            listener: Listener::Attentive,
            objective: Objective::Win,
            population: None,
            sociable: false,
            cards,
            search: None,
            model: None,
            checkpoint: None,
            uses_talker: false,
            program: None,
        }
    }

    /// Gives it the network of `checkpoint`, for whichever of its parts reads one.
    #[doc(hidden)]
    pub fn set_network(&mut self, checkpoint: Arc<Checkpoint>) {
        self.model = Some(checkpoint.model.clone());
        self.checkpoint = Some(checkpoint);
    }

    /// The checkpoint that its network is from, if it has one.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()
    }

    /// The games that its network was trained in, if it has one that says.
    pub(crate) fn trained_on(&self) -> Option<&TrainedOn> {
        self.checkpoint()?.trained_on()
    }

    /// Whether its network's odds mean anything in such a game. At a hand size that it never met
    /// they can be off by 90 points, so only its own chooser reads them there.
    pub fn knows_the_odds(&self, hand_size: HandSize, vocabulary: Vocabulary) -> bool {
        let trained = if self.uses_talker && vocabulary >= Vocabulary::V2 {
            Checkpoint::talker().trained_on()
        } else {
            self.trained_on()
        };
        trained.is_none_or(|trained| trained.hand_sizes.contains(&hand_size.get()))
    }

    /// Where `@temperament` draws from for it: the population that its network was trained in.
    pub fn usual_population(&self) -> Population {
        let trained = self.trained_on();
        trained.map_or_else(Population::default, |trained| trained.population.clone())
    }

    /// The network that it plays by at a table of this `vocabulary`, if it has one.
    #[inline]
    #[doc(hidden)]
    pub fn model_at(&self, vocabulary: Vocabulary) -> Option<&Model> {
        if self.uses_talker && vocabulary >= Vocabulary::V2 {
            return Some(&Checkpoint::talker().model);
        }
        self.model.as_deref()
    }

    /// What `zugzwang inspect` reports of it.
    pub fn describe(&self) -> Value {
        let mut description = match self.checkpoint() {
            Some(checkpoint) => checkpoint.describe(),
            None => json!({}),
        };
        description["name"] = json!(self.name);
        description["cards"] = json!(self.cards.name());
        description["chooser"] = json!(self.chooser.name());
        description["speaker"] = json!(self.speaker);
        description["listener"] = json!(self.listener);
        description["objective"] = json!(self.objective);
        description["population"] = json!(self.population);
        description["search"] = json!(self.search);
        description["uses_talker"] = json!(self.uses_talker);
        if let Some(program) = &self.program {
            description["command"] = json!(program.command);
        }
        // Its parts are listed as `learned` even where the network lacks the head, so say so.
        let mut part = Part::of(self);
        part.switches |= self.chooser == Chooser::Learned;
        part.talks |= self.speaker == Speaker::Learned;
        description["warnings"] = json!(self.warnings(&part));
        description
    }

    /// The chance of each action index of layout 1 at `view`, as the player weighs them. It draws
    /// its objectives and remarks by these, and plays the likeliest card.
    pub fn probabilities(&self, view: &View, seed: Seed) -> [f32; Action::COUNT] {
        let all = self.probabilities_in_latest_layout(view, seed);
        std::array::from_fn(|index| all[index])
    }

    /// The same for every action index there is. A false hand has none, and so is left out.
    #[doc(hidden)]
    pub fn probabilities_in_latest_layout(&self, view: &View, seed: Seed) -> [f32; MAX_ACTIONS] {
        let view = self.listener.hear(*view, seed);
        if view.step() == Some(Step::Card) && self.cards == Cards::Random {
            return evenly(view.legal(), &view);
        }
        let mut probabilities = [0.0; MAX_ACTIONS];
        self.consult(&[view], 0..1, |_, judgement| {
            let action = self.decide(&view, None, judgement, seed);
            let learned = match judgement {
                Some(judgement) if view.step() == Some(Step::Remark) => {
                    learned_chances(&view, judgement)
                }
                Some(judgement) if self.follows(judgement, &view, action) => {
                    judgement.probabilities(&view)
                }
                _ => None,
            };
            match learned {
                Some(learned) => probabilities = learned,
                // A scripted part is certain of its choice.
                None => probabilities = evenly(action.into_iter(), &view),
            }
        });
        probabilities
    }

    /// Whether `action` came straight from the network's head.
    fn follows(&self, judgement: Judgement<'_>, view: &View, action: Option<Action>) -> bool {
        match view.step() {
            Some(Step::Objective) => self.chooser == Chooser::Learned && !self.is_sociable_at(view),
            // A trusting listener may have overruled the card.
            Some(Step::Card) => judgement.best(view) == action,
            Some(Step::Remark) | None => true,
        }
    }

    /// Whether there is a choice at `view`, and the part that makes it reads the network.
    fn needs_network(&self, view: &View) -> bool {
        let reads_network = match view.step() {
            Some(Step::Objective) => self.chooser.needs_network(),
            Some(Step::Card) => self.cards == Cards::Learned,
            Some(Step::Remark) => self.speaker == Speaker::Learned && !self.is_sociable_at(view),
            None => false,
        };
        reads_network && view.legal().is_choice()
    }

    /// The inputs of `model` for `view`.
    #[inline]
    pub(crate) fn observe(&self, model: &Model, view: &View) -> Bits {
        // Stakes that it will never act on would only distract a network that has not met them.
        // A sociable player switches by rule, on the odds of keeping to its objective.
        let is_fixed = self.chooser == Chooser::Fixed && model.heads.layout >= Layout::V2;
        if is_fixed || self.is_sociable_at(view) {
            model.observe(&view.without_switching())
        } else {
            model.observe(view)
        }
    }

    /// Calls `each` once for each of `indices`, with the network's judgement of that view if the
    /// decision needs it. The views that need it go through the network together.
    fn consult(
        &self,
        views: &[View],
        indices: impl IntoIterator<Item = usize>,
        mut each: impl FnMut(usize, Option<Judgement<'_>>),
    ) {
        let mut asked = Vec::new();
        for index in indices {
            let view = &views[index];
            if self.model.is_some() && self.needs_network(view) {
                asked.push(index);
            } else {
                each(index, None);
            }
        }
        self.judge(views, &asked, |index, judgement| {
            each(index, Some(judgement))
        });
    }

    /// Calls `each` with the network's judgement of the views with the indices `asked`.
    fn judge(&self, views: &[View], asked: &[usize], mut each: impl FnMut(usize, Judgement<'_>)) {
        // The views of one batch nearly always share a vocabulary, and so a network.
        for alike in asked.chunk_by(|&a, &b| views[a].vocabulary() == views[b].vocabulary()) {
            let Some(model) = self.model_at(views[alike[0]].vocabulary()) else {
                return;
            };
            let mut observations = Vec::with_capacity(alike.len());
            let mut outputs = 0;
            for &index in alike {
                observations.push(self.observe(model, &views[index]));
                outputs = outputs.max(model.outputs_for(&views[index]));
            }
            model.judge_up_to(outputs, &observations, |row, judgement| {
                each(alike[row], judgement);
            });
        }
    }

    /// Its action at a `view` that its listener has taken in. `None` if there is nothing to do.
    #[inline]
    fn decide(
        &self,
        view: &View,
        history: Option<&History>,
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Option<Action> {
        let recalled = history.map(|history| self.listener.recall_briefly(history, view, seed));
        let history = recalled.as_deref();
        if self.is_sociable_at(view) {
            return self.decide_sociably(view, history, judgement, seed);
        }
        self.decide_by_parts(view, history, judgement, seed)
    }

    /// What the part whose job the step is makes of it.
    #[inline]
    pub(crate) fn decide_by_parts(
        &self,
        view: &View,
        history: Option<&History>,
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Option<Action> {
        match view.step()? {
            Step::Objective => {
                let seats = history.map_or(Seat::ALL, |history| history.seats);
                Some(Action::Hold(
                    self.chooser.choose(view, seats, judgement, seed),
                ))
            }
            Step::Card => {
                let card = self.cards.choose(view, judgement, seed)?;
                Some(Action::Play(self.listener.reconsider(view, card)))
            }
            Step::Remark => Some(Action::Say(
                self.speaker.choose(view, history, judgement, seed),
            )),
        }
    }

    /// What its parts do at each view. `histories` is empty if none was given.
    pub(crate) fn react(
        &self,
        views: &[View],
        histories: &[History],
        seeds: &[Seed],
    ) -> Result<Vec<Action>, AgentError> {
        if views.len() != seeds.len() {
            refuse!(
                "there are {} seeds for {} views; give one for each",
                seeds.len(),
                views.len()
            );
        }
        let heard = self.listener.hear_all(views, seeds);

        let mut actions = vec![None; views.len()];
        let open = self.play_clear_cards(&heard, &mut actions);
        self.consult(&heard, open, |index, judgement| {
            actions[index] =
                self.decide(&heard[index], histories.get(index), judgement, seeds[index]);
        });
        match actions.into_iter().collect() {
            Some(actions) => Ok(actions),
            None => refuse!("a view has no legal action; ask only the seat on turn"),
        }
    }

    /// Fills in the actions for which it takes only the network's best card, if the network's
    /// shortcut is sure of that. Returns the indices of the other views.
    fn play_clear_cards(&self, views: &[View], actions: &mut [Option<Action>]) -> Vec<usize> {
        if let (Cards::Learned, Some(first)) = (self.cards, views.first())
            && let Some(model) = self.model_at(first.vocabulary())
            // A sociable player also weighs the odds.
            && !self.is_sociable_at(first)
        {
            let mut indices = Vec::with_capacity(views.len());
            let mut asked = Vec::with_capacity(views.len());
            let mut observations = Vec::with_capacity(views.len());
            for (index, view) in views.iter().enumerate() {
                let is_choice_of_card = view.step() == Some(Step::Card) && view.legal().is_choice();
                if is_choice_of_card && view.vocabulary() == first.vocabulary() {
                    indices.push(index);
                    asked.push(view);
                    observations.push(self.observe(model, view));
                }
            }
            model.clear_cards(&asked, &observations, |row, card| {
                let card = self.listener.reconsider(asked[row], card);
                actions[indices[row]] = Some(Action::Play(card));
            });
        }
        let is_open = |&index: &usize| actions[index].is_none();
        (0..views.len()).filter(is_open).collect()
    }

    /// Like [`react`](Self::react), with each choice then put to the search, if it has one.
    fn react_and_think(
        &self,
        views: &[View],
        histories: &[History],
        seeds: &[Seed],
    ) -> Result<Vec<Action>, AgentError> {
        if let Some(program) = &self.program {
            return self.act_through(program, views, histories, seeds);
        }
        let mut actions = self.react(views, histories, seeds)?;
        if self.search.is_some() {
            for (index, action) in actions.iter_mut().enumerate() {
                *action = self.think(*action, &views[index], histories.get(index), seeds[index])?;
            }
        }
        Ok(actions)
    }

    /// The card that its parts would play this turn, for the objective held; `None` if it has none to play.
    pub(crate) fn usual_card(&self, view: &View, seed: Seed) -> Option<Rank> {
        let mut view = *view;
        if view.step() == Some(Step::Objective) {
            view = view.after(Action::Hold(view.standing().objective)).ok()?;
        }
        match self.react(&[view], &[], &[seed]).ok()?[0] {
            Action::Play(card) => Some(card),
            Action::Hold(_) | Action::Say(_) => None,
        }
    }

    /// The network's own estimate of each outcome, if there is a network, whether or not it
    /// [knows the odds](Self::knows_the_odds).
    pub fn network_odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        self.model.as_ref()?;
        // The odds take no seed, so a scrambled listener always hears the same noise here.
        let hear = |&view| self.listener.hear(view, Seed::new(0));
        let heard: Vec<View> = views.iter().map(hear).collect();
        let all: Vec<usize> = (0..views.len()).collect();

        let mut odds = Vec::with_capacity(views.len());
        self.judge(&heard, &all, |index, judgement| {
            odds.push(judgement.odds(&views[index]))
        });
        Some(odds)
    }
}

impl Agent for Player {
    fn act(&self, views: &[View], seeds: &[Seed]) -> Result<Vec<Action>, AgentError> {
        self.react_and_think(views, &[], seeds)
    }

    fn wants_history(&self) -> bool {
        self.search.is_some()
            || self.program.is_some()
            || self.chooser.names_a_player()
            || self.follows_the_talk()
    }

    fn act_with_history(
        &self,
        views: &[View],
        histories: &[History],
        seeds: &[Seed],
    ) -> Result<Vec<Action>, AgentError> {
        if views.len() != histories.len() {
            refuse!(
                "there are {} histories for {} views; give one for each",
                histories.len(),
                views.len()
            );
        }
        self.react_and_think(views, histories, seeds)
    }

    fn is_slow(&self) -> bool {
        self.search.is_some()
    }

    fn odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        let knows = |view: &View| self.knows_the_odds(view.table().hand_size(), view.vocabulary());
        match self.search {
            Some(_) => views.iter().map(|view| self.searched_odds(view)).collect(),
            None if views.iter().all(knows) => self.network_odds(views),
            None => None,
        }
    }
}

/// An equal chance for the index of each of `actions`.
fn evenly(actions: impl ExactSizeIterator<Item = Action>, view: &View) -> [f32; MAX_ACTIONS] {
    let chance = 1.0 / actions.len() as f32;
    let mut probabilities = [0.0; MAX_ACTIONS];
    for index in actions.filter_map(|action| Layout::LATEST.index(action, view)) {
        probabilities[index] = chance;
    }
    probabilities
}
