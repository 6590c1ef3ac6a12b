//! Starting a game in its middle, from what one seat knows and a guess at the rest.

use zugzwang_files::{InputError, refuse};

use crate::{
    Deal, Game, Hand, History, Objective, Rank, Role, Rules, Seat, Standing, Step, Turn, View,
    cards::DECK,
};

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

    /// Says why the seat with `view` knows that this is not how things are, if it does.
    fn check(&self, view: &View) -> Result<(), InputError> {
        let table = view.table();
        for (seat, hand) in view.seat().others().into_iter().zip(self.hands) {
            if hand.len() != table.cards_left(seat) {
                refuse!(
                    "seat {seat} has {} cards left, not {}",
                    table.cards_left(seat),
                    hand.len()
                );
            }
            if let Some(card) = hand.ranks().find(|&card| table.lacks(seat).contains(card)) {
                refuse!("seat {seat} cannot hold {card}, which it had to play when it was stuck");
            }
        }
        if self.duck.len() != table.duck_left() {
            refuse!(
                "the Duck has {} cards left, not {}",
                table.duck_left(),
                self.duck.len()
            );
        }
        let held = self.hands.into_iter().chain([view.hand(), table.played()]);
        Hand::from_cards(held.flat_map(Hand::cards).chain(self.duck.iter().copied()))?;
        Ok(())
    }
}

impl Game {
    /// The game that the seat with `view` and `history` is in, if what is hidden is as in `world`.
    ///
    /// It stands at the same step, and has the same past as far as that seat knows it.
    ///
    /// ```
    /// use zugzwang_env::{Game, Rules, Seed, World};
    ///
    /// let real = Rules::default().deal(Seed::new(0));
    /// let view = real.view_to_move().expect("somebody can play");
    /// let [next, opposite, previous] = view.seat().others().map(|seat| real.hand(seat));
    /// let world = World::new([previous, opposite, next], real.duck().to_vec());
    /// let guessed = Game::from_world(&view, &real.history(view.seat()), &world)?;
    /// assert_eq!(guessed.view_to_move(), Some(view));
    /// # Ok::<(), zugzwang_env::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the seat knows that the world is not so, or the history is not that of the view.
    pub fn from_world(view: &View, history: &History, world: &World) -> Result<Self, InputError> {
        world.check(view)?;
        if !history.leads_to(view) {
            refuse!("the history is not that of the view; pass those of one moment");
        }
        let mut game = Self::at_view(view, world);
        game.deal = game.undo_cards(history, world)?;
        game.write_past(view, history);
        game.go_on(view);
        Ok(game)
    }

    /// Like [`from_world`](Self::from_world), for a game that is only to be played on. It has no
    /// past: its deal, its record and its turns before this one mean nothing.
    /// The world must be one that the view allows.
    pub fn from_world_without_past(view: &View, world: &World) -> Self {
        let mut game = Self::at_view(view, world);
        game.go_on(view);
        game
    }

    fn at_view(view: &View, world: &World) -> Self {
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
        Self {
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
        }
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

    /// The deal: each card of the pile goes back to where it came from.
    fn undo_cards(&self, history: &History, world: &World) -> Result<Deal, InputError> {
        let mut hands = self.hands.map(|hand| hand.cards().collect::<Vec<_>>());
        let mut duck = vec![history.opening];
        for turn in &history.turns {
            let source = if turn.by_duck {
                &mut duck
            } else {
                &mut hands[turn.seat.index()]
            };
            source.push(turn.card);
        }
        duck.extend(&world.duck);
        Deal::new(&hands, &duck)
    }

    /// Fills in the turns so far, so that the game's record replays to where it stands.
    fn write_past(&mut self, view: &View, history: &History) {
        let own = view.standing;
        // Of its own switches, the seat's view keeps only the last, by the cards then in hand.
        let mut switch_to_come = own.switched_at.map(usize::from);
        if switch_to_come.is_some() {
            let first = if own.objective == Objective::Win {
                Objective::Duck
            } else {
                Objective::Win
            };
            self.roles[own.seat.index()].objective = first;
        }
        let mut hands = Seat::ALL.map(|seat| self.deal.hand(seat));
        let mut objectives = self.roles.map(|role| role.objective);
        let mut lies = [0; Seat::COUNT];
        for (turn, public) in self.log.iter_mut().zip(&history.turns) {
            let index = public.seat.index();
            *turn = Turn::new(public.seat, public.card, public.by_duck);
            if public.seat == own.seat && switch_to_come == Some(hands[index].len()) {
                turn.switch = Some(own.objective);
                objectives[index] = own.objective;
                switch_to_come = None;
            }
            if !public.by_duck {
                hands[index].remove(public.card);
            }
            if let Some(remark) = public.remark {
                turn.remark = Some(remark);
                turn.lie = remark.truth(hands[index], objectives[index]) == Some(false);
                lies[index] += u8::from(turn.lie);
                self.roles[index].talks = true;
                self.rules.talk = true;
            }
        }
        // It switched on the turn in progress, whose card has not landed.
        if switch_to_come.is_some() {
            self.log[history.turns.len()].switch = Some(own.objective);
        }
        for other in own.seat.others() {
            self.standings[other.index()].lies = lies[other.index()];
        }
    }
}
