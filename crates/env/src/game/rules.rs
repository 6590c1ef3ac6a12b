use crate::{
    Deal, Game, HandSize, Layout, Objective, Payoff, Population, Rank, Role, Seat, Seed, Setup,
    Temperament, Vocabulary, observation, seat_players,
};

/// The kind of game to deal, again and again. The default is the plain card game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rules {
    /// The cards dealt to each seat.
    pub hand_size: HandSize,
    /// Whether seats may switch objectives.
    pub switching: bool,
    /// Whether seats may make remarks.
    pub talk: bool,
    /// The remarks that may be made.
    pub vocabulary: Vocabulary,
    /// How the seats are paid.
    pub payoff: Payoff,
    /// The objectives held from the deal.
    pub objectives: [Objective; Seat::COUNT],
    /// Where each seat's temperament is drawn from. Without one, every stake is 1.
    pub populations: [Option<Population>; Seat::COUNT],
}

impl Rules {
    /// The game that `seed` deals.
    #[inline]
    pub fn deal(&self, seed: Seed) -> Game {
        let roles = seat_players(Seat::ALL, seed, |player, seed| Role {
            objective: self.objectives[player],
            temperament: Temperament::drawn(self.populations[player].as_ref(), seed),
            switches: self.switching,
            talks: self.talk,
        });
        let mut setup = Setup::new(roles, self.payoff);
        setup.vocabulary = self.vocabulary;
        Game::new(Deal::shuffled(self.hand_size, seed), setup)
    }

    /// The layout of observations and actions, which follows the vocabulary.
    pub fn layout(&self) -> Layout {
        Layout::speaking(self.vocabulary)
    }

    /// The width of an observation: the plain game pays nothing for the metagame.
    pub fn observation_width(&self) -> usize {
        if self.switching || self.talk {
            self.layout().width()
        } else {
            observation::PLAIN_WIDTH
        }
    }

    /// The number of action indices in use.
    pub fn action_count(&self) -> usize {
        if self.switching || self.talk {
            self.layout().action_count()
        } else {
            Rank::COUNT
        }
    }
}
