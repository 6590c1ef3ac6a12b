//! A player's answer to a position that another program wrote.

use serde::{Serialize, Serializer, ser::SerializeMap};
use zugzwang_env::{Action, History, Objective, Position, Rank, Ranks, Remark, Seed, Step, View};
use zugzwang_files::InputError;

use crate::{
    Agent, Analysis, Chooser, Decision, Listener, Odds, Player, Speaker,
    agents::Script,
    explanation::{Explanation, Taken},
};

/// A player's whole turn at one position. It serializes as a reply of `zugzwang advise`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The card to play; `None` for a stuck hand.
    pub card: Option<Rank>,
    /// How much the player likes each legal rank, before any search.
    pub probabilities: Vec<(Rank, f32)>,
    /// The player's odds, if it searches, or has a network that was trained at this hand size.
    pub odds: Option<Odds>,
    /// The objective to hold from now on.
    pub objective: Objective,
    /// What to say after the card.
    pub say: Option<Remark>,
    /// The values and beliefs behind the card, if the player searches.
    pub analysis: Option<Analysis>,
    /// What the position asked of the player and that it cannot do. A reply leaves these out.
    pub warnings: Vec<String>,
    /// Whether the player could switch or speak.
    whole_turn: bool,
    /// The view that the probabilities and the odds are for.
    view: View,
    /// Each step that it took. The card is its habit's, before any search.
    steps: Vec<Taken>,
    /// What its network was given and gave back, if the reply is to show that.
    explanation: Option<Explanation>,
}

impl Player {
    /// The player's turn at `position`. It switches and speaks if either of them has a temperament.
    ///
    /// Pass one seed for all the turns of a game: a temperament from a population is drawn from it.
    ///
    /// # Errors
    /// If the position is impossible.
    pub fn advise(&self, position: &Position, seed: Seed) -> Result<Advice, InputError> {
        self.advise_in_character(position, seed, seed)
    }

    /// Like [`advise`](Self::advise), with one seed for its temperament and another for its draws.
    /// With the first held fixed, it keeps its character through each game.
    ///
    /// # Errors
    /// If the position is impossible.
    pub fn advise_in_character(
        &self,
        position: &Position,
        character: Seed,
        seed: Seed,
    ) -> Result<Advice, InputError> {
        let mut position = position.clone();
        let of_this_game = position.seed_of_game(character.named("temperament"));
        let temperament = self
            .population
            .as_ref()
            .map(|population| population.draw(of_this_game));
        position.fill_in(self.objective, temperament);
        let mut history = position.history()?;
        let mut view = position.view()?;

        let (agent, habits) = (self.agent(), self.habits());
        let ask = |agent: &dyn Agent, view: View, history: &History| {
            let decision = Decision::new(view, Some(history), view.luck(seed));
            decision.put_to(agent).map_err(InputError::new)
        };

        let first_view = view;
        let mut steps = Vec::new();
        if view.step() == Some(Step::Objective) {
            let choice = ask(&*agent, view, &history)?;
            steps.push(Taken::new(view, seed, choice));
            view = view.after(choice)?;
        }
        let objective = view.standing().objective;
        let at_card = view.step() == Some(Step::Card);
        let judged = if at_card { view } else { first_view };

        let mut analysis = None;
        if let Some(search) = self.search {
            let decision = Decision::new(view, Some(&history), view.luck(seed));
            analysis = Some(self.thinker(search)?.analyse(&decision)?);
        }
        let mut card = None;
        let mut probabilities = Vec::new();
        if !legal_ranks(&view).is_empty()
            && let habit @ Action::Play(usual) = ask(&*habits, view, &history)?
        {
            let chances = self.chances(&view, view.luck(seed), Some(habit));
            probabilities.extend(view.playable().map(|rank| (rank, chances[rank.index()])));
            steps.push(Taken::new(view, seed, habit));
            let played = analysis
                .as_ref()
                .and_then(|found| found.card)
                .unwrap_or(usual);
            view = view.after(Action::Play(played))?;
            history.push(played, false, None);
            card = Some(played);
        }
        let mut say = None;
        if view.step() == Some(Step::Remark)
            && let Action::Say(remark) = ask(&*agent, view, &history)?
        {
            steps.push(Taken::new(view, seed, Action::Say(remark)));
            say = remark;
        }

        let odds = match &analysis {
            Some(analysis) => Some(analysis.odds.map(|chance| chance.odds as f32)),
            None => self.odds(&[judged]).map(|odds| odds[0]),
        };
        Ok(Advice {
            card,
            probabilities,
            odds,
            objective,
            say,
            analysis,
            warnings: self.warnings_at(&judged),
            whole_turn: position.asks_for_whole_turn(),
            view: judged,
            steps,
            explanation: None,
        })
    }

    /// The chance of each action index at `view`, before any search. It draws its objectives and
    /// remarks by these, and plays the likeliest card.
    pub fn probabilities(&self, view: &View, seed: Seed) -> [f32; Action::COUNT] {
        let habit = Decision::new(*view, None, seed).put_to(&*self.habits());
        self.chances(view, seed, habit.ok())
    }

    /// The same, where `habit` is what it does there.
    pub(crate) fn chances(
        &self,
        view: &View,
        seed: Seed,
        habit: Option<Action>,
    ) -> [f32; Action::COUNT] {
        let mut chances = [0.0; Action::COUNT];
        let Some(index) = habit.and_then(|habit| view.index_of(habit)) else {
            return chances;
        };
        let is_learned = match view.step() {
            Some(Step::Objective) => self.chooser == Chooser::Learned && !self.sociable,
            Some(Step::Remark) => self.speaker == Speaker::Learned && !self.sociable,
            _ => self.script.is_none(),
        };
        let policy = self
            .policy()
            .filter(|_| is_learned && !self.runs_a_program());
        if let Some(learned) =
            policy.and_then(|policy| policy.probabilities(&self.listener.hear(*view, seed)))
        {
            // A request, a block or a trusting listener may have overruled the network's card.
            let may_be_overruled = view.step() == Some(Step::Card)
                && (self.sociable || self.blocks.is_some() || self.listener == Listener::Trusting);
            if !may_be_overruled || learned.iter().all(|&chance| chance <= learned[index]) {
                return learned;
            }
        }
        if view.step() == Some(Step::Card) && self.script == Some(Script::Random) {
            for card in view.playable() {
                chances[card.index()] = 1.0 / view.playable().len() as f32;
            }
        } else {
            // A rule is certain of its choice.
            chances[index] = 1.0;
        }
        chances
    }
}

impl Advice {
    /// Makes the reply show the inputs and the outputs of the network of `player`, whose advice this is.
    pub fn explain(&mut self, player: &Player) {
        self.explanation = Some(Explanation::new(player, &self.view, &self.steps));
    }
}

fn legal_ranks(view: &View) -> Ranks {
    if view.step() == Some(Step::Card) {
        view.playable()
    } else {
        Ranks::default()
    }
}

/// Serializes as a map, in the order of its entries.
struct ByRank<'a, T>(&'a [(Rank, T)]);

impl<T: Serialize> Serialize for ByRank<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(rank, value)| (rank, value)))
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut reply = serializer.serialize_map(None)?;
        reply.serialize_entry("card", &self.card)?;
        reply.serialize_entry("probabilities", &ByRank(&self.probabilities))?;
        reply.serialize_entry("odds", &self.odds)?;
        if self.whole_turn {
            reply.serialize_entry("objective", &self.objective)?;
            reply.serialize_entry("say", &self.say)?;
        }
        if let Some(analysis) = &self.analysis {
            let values: Vec<_> = analysis
                .values
                .iter()
                .map(|value| (value.card, value))
                .collect();
            reply.serialize_entry("values", &ByRank(&values))?;
            reply.serialize_entry("beliefs", &analysis.beliefs)?;
            reply.serialize_entry("exact", &analysis.exact)?;
        }
        if let Some(explanation) = &self.explanation {
            let legal = legal_ranks(&self.view);
            let mask: Vec<bool> = Ranks::ALL.map(|rank| legal.contains(rank)).collect();
            reply.serialize_entry("observation", &explanation.observation)?;
            reply.serialize_entry("mask", &mask)?;
            reply.serialize_entry("steps", &explanation.steps)?;
        }
        reply.end()
    }
}
