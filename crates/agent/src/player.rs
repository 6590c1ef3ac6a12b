use std::sync::Arc;

use serde_json::{Value, json};
use zugzwang_env::{Assignment, HandSize, Objective, Population, Seat, Seed, View};
use zugzwang_files::{InputError, refuse};
use zugzwang_net::{Checkpoint, Model, Odds, TrainedOn};

use crate::{
    Agent, Chooser, Listener, Search, Speaker,
    agents::{Blocking, Choosing, Listening, Script, Trusting, by_step},
    characters::{Heeding, Manner, TakingSides},
    policy::Policy,
    program::{Asking, Program},
    search::{Searching, Thinker},
};

/// All that a player file says: a player's cards, its chooser of objectives, its speaker, its
/// listener and its temperament. [`agent`](Self::agent) builds what takes its turns. Cloning shares
/// the network.
///
/// ```
/// use zugzwang_agent::{Player, SeatedGame, Speaker};
/// use zugzwang_env::{Rules, Seed};
///
/// let mut player = Player::load("bot")?;
/// player.speaker = Speaker::Honest;
/// let agent = player.agent();
/// let mut seated = SeatedGame::in_order(Rules::default().deal(Seed::new(7)), Seed::new(7));
/// while let Some(decision) = seated.decision() {
///     seated.game.apply(decision.put_to(&*agent)?)?;
/// }
/// # Ok::<(), zugzwang_agent::AgentError>(())
/// ```
#[derive(Clone, Debug, Default)]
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
    /// Whether it heeds, takes sides and answers as the characters do.
    pub(crate) sociable: bool,
    /// The player that it hinders, if it sits just before that one.
    pub(crate) blocks: Option<Seat>,
    /// What plays its cards, unless its network or its program does.
    pub(crate) script: Option<Script>,
    pub(crate) search: Option<Search>,
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) checkpoint: Option<Arc<Checkpoint>>,
    /// What takes the place of its learned parts, if another program does. Clones share it.
    pub(crate) program: Option<Arc<Program>>,
}

impl Player {
    /// The player whose every part is the network of `checkpoint`.
    pub fn trained(name: impl Into<String>, checkpoint: impl Into<Arc<Checkpoint>>) -> Self {
        let mut player = Self::learned(name.into());
        player.set_network(checkpoint.into());
        player
    }

    /// The player whose every part is `model`, which no checkpoint holds yet.
    pub fn of_model(name: String, model: Arc<Model>) -> Self {
        Self {
            model: Some(model),
            ..Self::learned(name)
        }
    }

    /// A player that leaves every step to the network or the program that it is yet to be given.
    pub(crate) fn learned(name: String) -> Self {
        Self {
            name,
            chooser: Chooser::Learned,
            speaker: Speaker::Learned,
            ..Self::default()
        }
    }

    /// What takes its turns.
    pub fn agent(&self) -> Arc<dyn Agent> {
        let habits = self.habits();
        match self.search.and_then(|search| self.thinker(search).ok()) {
            Some(thinker) => Arc::new(Searching {
                thinker,
                habits,
                chooses: self.chooser == Chooser::Learned,
                speaks: self.speaker == Speaker::Learned,
            }),
            None => habits,
        }
    }

    /// The same without its search: an agent for each step, behind its listener.
    pub(crate) fn habits(&self) -> Arc<dyn Agent> {
        let policy = self.policy();
        let learned: Arc<dyn Agent> = match (&self.program, &policy) {
            (Some(program), _) => Arc::new(Asking {
                program: program.clone(),
                chooses: self.chooser == Chooser::Learned,
                speaks: self.speaker == Speaker::Learned,
            }),
            (None, Some(policy)) => Arc::new(policy.clone()),
            (None, None) => Arc::new(Script::default()),
        };

        let objectives: Arc<dyn Agent> = match (&self.chooser, policy.clone()) {
            (Chooser::Learned, Some(policy)) if self.sociable => Arc::new(TakingSides {
                policy,
                is_cynical: self.speaker == Speaker::Liar,
            }),
            (Chooser::Learned, _) => learned.clone(),
            (chooser, policy) => Arc::new(Choosing {
                chooser: chooser.clone(),
                policy,
            }),
        };
        let remarks: Arc<dyn Agent> = match self.speaker {
            Speaker::Learned if self.sociable => Arc::new(Manner::Reserved),
            Speaker::Learned => learned.clone(),
            speaker => Arc::new(speaker),
        };
        let mut cards = self.script.map_or(learned, |script| Arc::new(script));
        if self.listener == Listener::Trusting {
            cards = Arc::new(Trusting(cards));
        }
        if let Some(victim) = self.blocks {
            let inner = cards;
            cards = Arc::new(Blocking { inner, victim });
        }
        if self.sociable {
            let inner = cards;
            cards = Arc::new(Heeding { inner, policy });
        }

        let inner = by_step([objectives, cards, remarks]);
        match self.listener {
            Listener::Attentive | Listener::Trusting => inner,
            listener => Arc::new(Listening { listener, inner }),
        }
    }

    /// Its network as an agent, if it has one.
    pub(crate) fn policy(&self) -> Option<Policy> {
        let model = self.model.clone()?;
        // A sociable player switches by rule, on the odds of keeping to its objective.
        let is_fixed = self.chooser == Chooser::Fixed && model.heads.hides_stakes;
        let hides_stakes = is_fixed || self.sociable;
        Some(Policy {
            model,
            hides_stakes,
        })
    }

    /// Its search, with the budget `otherwise` if it has none of its own.
    ///
    /// # Errors
    /// If it has no network to search with.
    pub fn thinker(&self, otherwise: Search) -> Result<Thinker, InputError> {
        let name = &self.name;
        let fix = "name `thinker`, `bot` or a checkpoint";
        if self.runs_a_program() {
            refuse!("`{name}` is a program, which a search cannot play out; {fix}");
        }
        let Some(policy) = self.policy() else {
            refuse!("`{name}` is a script and has no network to search with; {fix}");
        };
        let mut own = self.clone();
        own.speaker = Speaker::Silent;
        // A rollout does not know who sits where.
        own.blocks = None;
        let mut other = own.clone();
        other.chooser = Chooser::Learned;
        other.listener = Listener::Attentive;
        Ok(Thinker {
            policy,
            listener: self.listener,
            own: own.habits(),
            others: other.habits(),
            worlds: self.search.unwrap_or(otherwise).worlds(),
        })
    }

    /// How hard it thinks before a move; `None` if it does not search.
    pub fn search(&self) -> Option<Search> {
        self.search
    }

    /// The same player with this search, or with none.
    ///
    /// # Errors
    /// If it is to search and has no network.
    pub fn with_search(mut self, search: Option<Search>) -> Result<Self, InputError> {
        if let Some(search) = search {
            self.thinker(search)?;
        }
        self.search = search;
        Ok(self)
    }

    /// Gives it the network of `checkpoint`, for whichever of its parts reads one.
    pub fn set_network(&mut self, checkpoint: Arc<Checkpoint>) {
        self.model = Some(checkpoint.model.clone());
        self.checkpoint = Some(checkpoint);
    }

    /// Its network, if it has one.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_deref()
    }

    /// The checkpoint that its network is from, if it has one.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()
    }

    /// Whether its network is the built-in one, which may change from release to release.
    pub fn has_built_in_network(&self) -> bool {
        let checkpoint = self.checkpoint.as_ref();
        checkpoint.is_some_and(|own| Arc::ptr_eq(own, &Checkpoint::built_in()))
    }

    /// The games that its network was trained in, if it has one that says.
    pub fn trained_on(&self) -> Option<&TrainedOn> {
        self.checkpoint()?.trained_on()
    }

    /// Whether its turns are taken by another program, which its player file names.
    pub fn runs_a_program(&self) -> bool {
        self.program.is_some()
    }

    /// Lets its program start afresh, if that has failed. A new match or deal calls this.
    pub fn try_again(&self) {
        if let Some(program) = &self.program {
            program.try_again();
        }
    }

    /// What its own file assigns it: with a temperament it switches and talks, and if it is
    /// sociable it answers.
    pub fn assignment(&self) -> Assignment {
        let is_free = self.population.is_some();
        Assignment {
            objective: self.objective,
            population: self.population.clone(),
            switches: is_free,
            talks: is_free || self.sociable,
        }
    }

    /// Where `@temperament` draws from for it: the population that its network was trained in.
    pub fn usual_population(&self) -> Population {
        let trained = self.trained_on();
        trained.map_or_else(Population::default, |trained| trained.population.clone())
    }

    /// Whether its network's odds mean anything with such hands. At a size that it never met they
    /// can be off by 90 points, so only its own chooser reads them there.
    pub fn knows_the_odds(&self, hand_size: HandSize) -> bool {
        let trained = self.trained_on();
        trained.is_none_or(|trained| trained.hand_sizes.contains(&hand_size.get()))
    }

    /// Its estimate of how each game will end: by search if it searches, and else by its network,
    /// if it has one that [knows the odds](Self::knows_the_odds).
    pub fn odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        if let Some(search) = self.search {
            let thinker = self.thinker(search).ok()?;
            return views.iter().map(|view| thinker.odds(view)).collect();
        }
        let knows = |view: &View| self.knows_the_odds(view.rules().hand_size);
        self.network_odds(views).filter(|_| views.iter().all(knows))
    }

    /// The network's own estimate, if there is a network, whether or not it knows the odds.
    pub fn network_odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        // The odds take no seed, so a scrambled listener always hears the same noise here.
        let hear = |&view| self.listener.hear(view, Seed::new(0));
        let heard: Vec<View> = views.iter().map(hear).collect();
        Some(self.policy()?.odds(&heard))
    }

    /// What plays its cards, in a word.
    pub(crate) fn cards(&self) -> String {
        match (self.script, &self.program) {
            (Some(script), _) => script.to_string(),
            (None, Some(_)) => "program".into(),
            (None, None) => "learned".into(),
        }
    }

    /// What `zugzwang inspect` reports of it.
    pub fn describe(&self) -> Value {
        let mut description = self.checkpoint().map_or(json!({}), Checkpoint::describe);
        description["name"] = json!(self.name);
        description["cards"] = json!(self.cards());
        description["chooser"] = json!(self.chooser.name());
        description["speaker"] = json!(self.speaker);
        description["listener"] = json!(self.listener);
        description["objective"] = json!(self.objective);
        description["population"] = json!(self.population);
        description["search"] = json!(self.search);
        if let Some(program) = &self.program {
            description["command"] = json!(program.command);
        }
        // Its parts are listed as `learned` even where the network lacks the head, so say so.
        let mut assignment = self.assignment();
        assignment.switches |= self.chooser == Chooser::Learned;
        assignment.talks |= self.speaker == Speaker::Learned;
        description["warnings"] = json!(self.shortfalls(&assignment));
        description
    }
}
