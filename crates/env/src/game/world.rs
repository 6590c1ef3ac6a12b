//! Starting a game in its middle, from what one seat knows and a guess at the rest.

use crate::{Deal, Game, Hand, Rank, Role, Rules, Seat, Standing, Step, Turn, View, cards::DECK};

/// One way that the things hidden from a seat could be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// The other three hands, the next seat to play first.
    pub hands: [Hand; 3],
    /// The Duck's face-down cards, the next first.
    pub duck: Vec<Rank>,
    /// The other three roles, in the same order. Each is taken to have held since the deal.
    pub roles: [Role; 3],
}

impl World {
    /// A world with these cards, in which the others play to win in silence.
    pub fn new(hands: [Hand; 3], duck: Vec<Rank>) -> Self {
        Self {
            hands,
            duck,
            roles: Default::default(),
        }
    }
}

impl Game {
    /// The game that the seat with `view` is in, if what is hidden is as in `world`, which must be
    /// one that the view allows.
    ///
    /// It stands at the same step, and is only to be played on. Its deal, its record and its turns
    /// before this one mean nothing.
    ///
    /// ```
    /// use zugzwang_env::{Game, Rules, Seed, World};
    ///
    /// let real = Rules::default().deal(Seed::new(0));
    /// let view = real.view_to_move().expect("somebody can play");
    /// let [next, opposite, previous] = view.seat().others().map(|seat| real.hand(seat));
    /// let world = World::new([previous, opposite, next], real.duck().to_vec());
    /// assert_eq!(Game::from_world(&view, &world).view_to_move(), Some(view));
    /// ```
    pub fn from_world(view: &View, world: &World) -> Self {
        let own = view.standing;
        let mut hands = [view.hand; Seat::COUNT];
        let mut roles = [view.role(); Seat::COUNT];
        let mut standings = [own; Seat::COUNT];
        for (index, seat) in view.seat().others().into_iter().enumerate() {
            let mut role = world.roles[index];
            role.objective = role.objective.at(seat);
            hands[seat.index()] = world.hands[index];
            roles[seat.index()] = role;
            standings[seat.index()] = Standing::at_deal(seat, role, own.hand_size);
        }
        let mut game = Self {
            table: view.table,
            hands,
            step: None,
            turn: 0,
            standings,
            rules: Rules {
                switching: roles.iter().any(|role| role.switches),
                talk: roles.iter().any(|role| role.talks),
                ..view.rules
            },
            roles,
            deal: Deal::ending_with(own.hand_size, &world.duck),
            log: [Turn::UNPLAYED; DECK],
        };
        game.go_on(view);
        game
    }

    /// Takes the game to the step of `view`, or else to the next that any seat is asked for.
    fn go_on(&mut self, view: &View) {
        // A position shows a stuck seat at the card step, before the Duck has played for it.
        let waits_for_duck = view.step == Some(Step::Card) && view.playable().is_empty();
        if view.step.is_some() && !waits_for_duck {
            self.turn = view.turn() as u8;
            self.step = view.step;
        } else if self.outcome().is_none() {
            self.turn = self.table.turns;
            self.begin_turn(&mut |_| {});
        } else {
            self.turn = self.table.turns - 1;
        }
    }
}
