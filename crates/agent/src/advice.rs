use serde::{Serialize, Serializer, ser::SerializeMap};
use zugzwang_env::{
    Action, Objective, Position, Rank, Ranks, Remark, Seed, Step, View, observation,
};
use zugzwang_files::InputError;
use zugzwang_net::Odds;

use crate::{Agent, Player};

/// A player's whole turn at one position. It serializes as a reply of `zugzwang advise`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The card to play; `None` for a stuck hand.
    pub card: Option<Rank>,
    /// How much the player likes each legal rank.
    pub probabilities: Vec<(Rank, f32)>,
    /// The player's odds, if it has a network.
    pub odds: Option<Odds>,
    /// The objective to hold from now on.
    pub objective: Objective,
    /// What to say after the card.
    pub say: Option<Remark>,
    /// Whether the player could switch and speak.
    whole_turn: bool,
    /// The view that the probabilities and the odds are for.
    view: View,
    /// The width of the observation to add to the reply, if it is wanted.
    explain: Option<(zugzwang_env::Layout, usize)>,
}

impl Player {
    /// The player's turn at `position`. It switches and speaks if either of them has a temperament.
    ///
    /// # Errors
    /// If the position is impossible.
    pub fn advise(&self, position: &Position, seed: Seed) -> Result<Advice, InputError> {
        let mut position = position.clone();
        // The same draw at every turn, so that a player keeps its character through a game.
        let temperament = self
            .population
            .as_ref()
            .map(|population| population.draw(Seed::new(0)));
        position.fill_in(self.objective, temperament);
        let mut view = position.view()?;
        let (mut judged, mut card, mut say) = (view, None, None);
        while let Some(step) = view.step().filter(|_| view.legal().len() > 0) {
            if step == Step::Card {
                judged = view;
            }
            let action = self
                .act(&[view], &[view.luck(seed)])
                .map_err(InputError::new)?[0];
            match action {
                Action::Hold(_) => {}
                Action::Play(rank) => card = Some(rank),
                Action::Say(remark) => say = remark,
            }
            view = view.after(action)?;
        }
        let chances = self.probabilities(&judged, judged.luck(seed));
        Ok(Advice {
            card,
            probabilities: legal_ranks(&judged)
                .map(|rank| (rank, chances[rank.index()]))
                .collect(),
            odds: self.odds(&[judged]).map(|odds| odds[0]),
            objective: view.standing().objective,
            say,
            whole_turn: position.has_temperament(),
            view: judged,
            explain: None,
        })
    }
}

fn legal_ranks(view: &View) -> Ranks {
    if view.step() == Some(Step::Card) {
        view.playable()
    } else {
        Ranks::default()
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct InOrder<'a>(&'a [(Rank, f32)]);
        impl Serialize for InOrder<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().copied())
            }
        }
        let mut reply = serializer.serialize_map(None)?;
        reply.serialize_entry("card", &self.card)?;
        reply.serialize_entry("probabilities", &InOrder(&self.probabilities))?;
        reply.serialize_entry("odds", &self.odds)?;
        if self.whole_turn {
            reply.serialize_entry("objective", &self.objective)?;
            reply.serialize_entry("say", &self.say)?;
        }
        if let Some((layout, width)) = self.explain {
            let mut observation = vec![0u8; width];
            layout.observe(&self.view).unpack(&mut observation);
            reply.serialize_entry("observation", &observation)?;
            let legal = legal_ranks(&self.view);
            reply.serialize_entry(
                "mask",
                &Ranks::ALL
                    .map(|rank| legal.contains(rank))
                    .collect::<Vec<_>>(),
            )?;
        }
        reply.end()
    }
}

/// Answers positions in JSON with replies in JSON, as `zugzwang advise` does.
#[derive(Clone, Debug)]
pub struct Adviser {
    player: Player,
    seed: Seed,
    explain: bool,
    answered: u64,
}

impl Adviser {
    /// An adviser whose draws come from `seed`. With `explain`, replies add the network's inputs.
    pub fn new(player: Player, seed: Seed, explain: bool) -> Self {
        Self {
            player,
            seed,
            explain,
            answered: 0,
        }
    }

    /// The reply to one position, as a line of JSON.
    ///
    /// # Errors
    /// If the text is no position, or an impossible one. Later replies are unaffected.
    pub fn reply(&mut self, position: &str) -> Result<String, InputError> {
        let mut advice = self
            .player
            .advise(&position.parse()?, self.seed.child(self.answered))?;
        self.answered += 1;
        let plain_width = if advice.whole_turn {
            observation::WIDTH
        } else {
            observation::PLAIN_WIDTH
        };
        let width = self
            .player
            .model
            .as_ref()
            .map_or(plain_width, |model| model.heads.inputs());
        let layout = self.player.model.as_ref().map(|model| model.heads.layout);
        advice.explain = self.explain.then_some((layout.unwrap_or_default(), width));
        serde_json::to_string(&advice).map_err(InputError::new)
    }
}
