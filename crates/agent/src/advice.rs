//! A player's answer to a position that another program wrote.

use serde::{Serialize, Serializer, ser::SerializeMap};
use zugzwang_env::{
    Action, History, Layout, Objective, Position, Rank, Ranks, Remark, Seed, Step, View,
    observation,
};
use zugzwang_files::InputError;

use crate::{Agent, Analysis, Odds, Player};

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
    /// Whether the player could switch or speak.
    whole_turn: bool,
    /// The view that the probabilities and the odds are for.
    pub(crate) view: View,
    /// The network's inputs, if the reply is to show them.
    pub(crate) observation: Option<Vec<u8>>,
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
    #[doc(hidden)]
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

        let act = |view: &View, history: &History| {
            let actions =
                self.act_with_history(&[*view], std::slice::from_ref(history), &[view.luck(seed)]);
            actions.map(|actions| actions[0]).map_err(InputError::new)
        };
        let first_view = view;
        if view.step() == Some(Step::Objective) {
            view = view.after(act(&view, &history)?)?;
        }
        let objective = view.standing().objective;
        let judged = if view.step() == Some(Step::Card) {
            view
        } else {
            first_view
        };

        let analysis = match self.search {
            Some(_) => Some(self.analyse(&view, Some(&history), view.luck(seed))?),
            None => None,
        };
        let card = match &analysis {
            Some(analysis) => analysis.card,
            None if self.runs_a_program() && !legal_ranks(&view).is_empty() => {
                let Action::Play(card) = act(&view, &history)? else {
                    unreachable!("it is the card step");
                };
                Some(card)
            }
            None => self.usual_card(&view, view.luck(seed)),
        };
        if let Some(card) = card {
            view = view.after(Action::Play(card))?;
            history.push(card, false, None);
        }
        let mut say = None;
        if view.step() == Some(Step::Remark)
            && let Action::Say(remark) = act(&view, &history)?
        {
            say = remark;
        }

        let mut chances = self.probabilities(&judged, judged.luck(seed));
        if let Some(card) = card.filter(|_| self.runs_a_program()) {
            chances[card.index()] = 1.0;
        }
        let odds = match &analysis {
            Some(analysis) => Some(analysis.odds.map(|chance| chance.odds as f32)),
            None => self.odds(&[judged]).map(|odds| odds[0]),
        };
        Ok(Advice {
            card,
            probabilities: legal_ranks(&judged)
                .map(|rank| (rank, chances[rank.index()]))
                .collect(),
            odds,
            objective,
            say,
            analysis,
            whole_turn: position.asks_for_whole_turn(),
            view: judged,
            observation: None,
        })
    }

    /// The inputs that its network gets for `advice`. A script is shown those of the layout for the
    /// position's vocabulary.
    pub(crate) fn inputs(&self, advice: &Advice) -> Vec<u8> {
        let layout = Layout::speaking(advice.view.vocabulary());
        let (bits, width) = match self.model_at(advice.view.vocabulary()) {
            Some(model) => (self.observe(model, &advice.view), model.heads.inputs()),
            None if advice.whole_turn || layout > Layout::V1 => {
                (layout.observe(&advice.view), layout.width())
            }
            None => (advice.view.observation(), observation::PLAIN_WIDTH),
        };
        let mut inputs = vec![0; width];
        bits.unpack(&mut inputs);
        inputs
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
        if let Some(observation) = &self.observation {
            let legal = legal_ranks(&self.view);
            let mask: Vec<bool> = Ranks::ALL.map(|rank| legal.contains(rank)).collect();
            reply.serialize_entry("observation", observation)?;
            reply.serialize_entry("mask", &mask)?;
        }
        reply.end()
    }
}
