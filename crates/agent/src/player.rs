use std::{path::Path, sync::Arc};

use zugzwang_env::{Action, Objective, Population, Seed, Step, View};
use zugzwang_files::{InputError, input, refuse};
use zugzwang_net::{Checkpoint, Judgement, Model, Odds};

use crate::{Agent, AgentError, Chooser, Listener, Speaker, cards::Cards, player_file};

/// A built-in kind of [`Agent`], made of parts: its cards, its chooser of objectives, its
/// speaker, its listener and its temperament. Cloning shares the network.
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
    pub(crate) cards: Cards,
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) checkpoint: Option<Arc<Checkpoint>>,
}

impl Player {
    /// The names that [`load`](Self::load) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        ["random", "lowest", "highest", "bot"]
            .into_iter()
            .chain(player_file::BUILT_IN.map(|(name, _)| name))
    }

    /// The player that `agent` names: a built-in name, a checkpoint file, a run folder or a
    /// player file (`.toml`). A built-in name wins over a file; write `./bot` for the file.
    ///
    /// # Errors
    /// If there is no such agent, or its file is damaged or wrong.
    pub fn load(agent: impl AsRef<Path>) -> Result<Self, InputError> {
        let (path, name) = (agent.as_ref(), agent.as_ref().to_string_lossy());
        let built_in = player_file::BUILT_IN
            .iter()
            .find(|(known, _)| name.trim().eq_ignore_ascii_case(known));
        if let Some(&(name, text)) = built_in {
            player_file::parse(name, text, Path::new(""))
        } else if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && !path.is_dir()
        {
            player_file::parse(
                &name,
                &input::read_text(path)?,
                path.parent().unwrap_or(Path::new("")),
            )
        } else {
            Self::of_cards(path, Path::new(""))
        }
    }

    /// The player that a script's name, `bot`, or a checkpoint under `folder` stands for.
    pub(crate) fn of_cards(agent: &Path, folder: &Path) -> Result<Self, InputError> {
        let name = agent.to_string_lossy();
        let (word, path) = (name.trim().to_lowercase(), folder.join(agent));
        if let Some(cards) = Cards::scripted(&word) {
            return Ok(Self::new(word, cards));
        }
        if word == "bot" {
            return Ok(Self::trained(word, Checkpoint::built_in()));
        }
        if !word.is_empty() && path.exists() {
            return Ok(Self::trained(name, Checkpoint::read(path)?));
        }
        if name.contains(['/', '\\', '.']) {
            refuse!(
                "{}: there is no such file or folder; check the path",
                path.display()
            );
        }
        Err(input::unknown(
            "agent",
            &name,
            Self::built_in_names().chain(["or the path of a checkpoint, run or player file"]),
        ))
    }

    /// The player whose every part is the network of `checkpoint`.
    pub fn trained(name: impl Into<String>, checkpoint: impl Into<Arc<Checkpoint>>) -> Self {
        let checkpoint = checkpoint.into();
        let player = Self::of_model(name.into(), checkpoint.model.clone());
        Self {
            checkpoint: Some(checkpoint),
            ..player
        }
    }

    #[doc(hidden)]
    pub fn of_model(name: String, model: Arc<Model>) -> Self {
        let player = Self::new(name, Cards::Learned);
        Self {
            chooser: Chooser::Learned,
            speaker: Speaker::Learned,
            model: Some(model),
            ..player
        }
    }

    fn new(name: String, cards: Cards) -> Self {
        let (chooser, speaker, listener) = (Chooser::Fixed, Speaker::Silent, Listener::Attentive);
        let (objective, population) = (Objective::Win, None);
        Self {
            name,
            chooser,
            speaker,
            listener,
            objective,
            population,
            cards,
            model: None,
            checkpoint: None,
        }
    }

    /// The checkpoint that its network is from, if it has one.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()
    }

    /// What `zugzwang inspect` reports of it.
    pub fn describe(&self) -> serde_json::Value {
        let mut description = self
            .checkpoint()
            .map_or_else(|| serde_json::json!({}), Checkpoint::describe);
        description["name"] = self.name.clone().into();
        description["cards"] = format!("{:?}", self.cards).to_lowercase().into();
        description["chooser"] = self.chooser.name().into();
        description["speaker"] = self.speaker.to_string().into();
        description["listener"] = self.listener.to_string().into();
        description["objective"] = self.objective.to_string().into();
        description["population"] = serde_json::json!(self.population);
        description
    }

    /// The chance of each action index at `view`, as the player weighs them. It draws its
    /// objectives and remarks by these, and plays the likeliest card.
    pub fn probabilities(&self, view: &View, luck: Seed) -> [f32; Action::COUNT] {
        let view = self.listener.hear(*view, luck);
        let mut probabilities = [0.0; Action::COUNT];
        let mut spread = |actions: &mut dyn ExactSizeIterator<Item = Action>| {
            let each = 1.0 / actions.len() as f32;
            actions
                .filter_map(|action| action.index(view.seat()))
                .for_each(|index| probabilities[index] = each);
            probabilities
        };
        if view.step() == Some(Step::Card) && self.cards == Cards::Random {
            return spread(&mut view.legal());
        }
        let (mut learned, mut action) = (None, None);
        self.consult(&[view], |_, judgement| {
            action = self.decide(&view, judgement, luck);
            learned = judgement
                .filter(|&judgement| self.follows(judgement, &view, action))
                .and_then(|judgement| judgement.probabilities(&view)?.first_chunk().copied());
        });
        learned.unwrap_or_else(|| spread(&mut action.into_iter()))
    }

    /// Whether `action` came straight from the network's head.
    fn follows(&self, judgement: Judgement<'_>, view: &View, action: Option<Action>) -> bool {
        match view.step() {
            Some(Step::Objective) => self.chooser == Chooser::Learned,
            Some(Step::Card) => judgement.best(view) == action,
            _ => true,
        }
    }

    fn needs_network(&self, view: &View) -> bool {
        view.legal().is_choice()
            && match view.step() {
                Some(Step::Objective) => self.chooser.needs_network(),
                Some(Step::Card) => self.cards == Cards::Learned,
                Some(Step::Remark) => self.speaker == Speaker::Learned,
                None => false,
            }
    }

    /// Calls `each` once for each view, with the network's judgement if the decision needs it.
    fn consult(&self, views: &[View], mut each: impl FnMut(usize, Option<Judgement<'_>>)) {
        let (mut asked, mut observations) = (Vec::new(), Vec::new());
        for (index, view) in views.iter().enumerate() {
            if let Some(model) = &self.model
                && self.needs_network(view)
            {
                asked.push(index);
                observations.push(model.observe(view));
            } else {
                each(index, None);
            }
        }
        if let Some(model) = self.model.as_ref().filter(|_| !asked.is_empty()) {
            model.judge(&observations, |row, judgement| {
                each(asked[row], Some(judgement))
            });
        }
    }

    fn decide(&self, view: &View, judgement: Option<Judgement<'_>>, luck: Seed) -> Option<Action> {
        Some(match view.step()? {
            Step::Objective => Action::Hold(self.chooser.choose(view, judgement, luck)),
            Step::Card => Action::Play(
                self.listener
                    .reconsider(view, self.cards.choose(view, judgement, luck)?),
            ),
            Step::Remark => Action::Say(self.speaker.choose(view, judgement, luck)),
        })
    }
}

impl Agent for Player {
    fn act(&self, views: &[View], luck: &[Seed]) -> Result<Vec<Action>, AgentError> {
        if views.len() != luck.len() {
            refuse!(
                "there are {} seeds for {} views; give one for each",
                luck.len(),
                views.len()
            );
        }
        let heard: Vec<View> = views
            .iter()
            .zip(luck)
            .map(|(&view, &luck)| self.listener.hear(view, luck))
            .collect();
        let mut actions = vec![None; views.len()];
        self.consult(&heard, |index, judgement| {
            actions[index] = self.decide(&heard[index], judgement, luck[index])
        });
        actions
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(|| "a view has no legal action; ask only the seat on turn".into())
    }

    fn odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        let model = self.model.as_ref()?;
        let observations: Vec<_> = views
            .iter()
            .map(|&view| model.observe(&self.listener.hear(view, Seed::new(0))))
            .collect();
        let mut odds = Vec::with_capacity(views.len());
        model.judge(&observations, |index, judgement| {
            odds.push(judgement.odds(&views[index]))
        });
        Some(odds)
    }
}
