use std::fmt;

use zugzwang_files::{InputError, refuse};

use super::action::open_objectives;
use crate::{
    Action, Actions, Hand, Objective, Outcome, Payoff, Ranks, Remark, Role, Rules, Seat, Seed,
    Standing, Step, Table, Told, metagame::Claims,
};

/// All that one seat knows. It holds nothing of the others' cards, objectives or temperaments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) table: Table,
    pub(crate) hand: Hand,
    pub(crate) standing: Standing,
    pub(crate) rules: Rules,
    pub(crate) step: Option<Step>,
    /// Whether this turn's card is on the pile.
    pub(crate) card_landed: bool,
}

impl View {
    /// Whose view this is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.standing.seat
    }

    /// What everyone knows.
    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The seat's cards.
    #[inline]
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The seat's objective, temperament and share.
    #[inline]
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// What the seat now plays for, and may do.
    pub fn role(&self) -> Role {
        Role {
            objective: self.standing.objective,
            temperament: self.standing.temperament,
            switches: self.rules.switching,
            talks: self.rules.talk,
        }
    }

    /// The rules as they hold for this seat: `switching` and `talk` say what it may do itself.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How the seats are paid.
    #[inline]
    pub fn payoff(&self) -> Payoff {
        self.rules.payoff
    }

    /// The step that the seat is asked for, if it is on turn.
    #[inline]
    pub fn step(&self) -> Option<Step> {
        self.step
    }

    /// The turn in progress if the seat is on turn, from 0; otherwise the turns played.
    #[inline]
    pub fn turn(&self) -> usize {
        self.table.turns() - usize::from(self.card_landed)
    }

    /// The seed for this decision, among those of a game whose seed is `game`.
    #[inline]
    pub fn luck(&self, game: Seed) -> Seed {
        game.named("luck")
            .child(self.turn() as u64)
            .child(self.step.map_or(0, |step| step as u64))
    }

    /// The ranks of the hand that go on the pile as it is.
    #[inline]
    pub fn playable(&self) -> Ranks {
        self.hand.playable_on(self.table.top())
    }

    /// The actions open to the seat; none unless it is on turn.
    #[inline]
    pub fn legal(&self) -> Actions {
        let top = self.table.top();
        Actions::at(
            self.step,
            top,
            self.hand,
            &self.standing,
            self.rules.vocabulary,
        )
    }

    /// The action that `index` stands for here, legal or not. The index of `hand:` tells the truth.
    #[inline]
    pub fn action(&self, index: usize) -> Option<Action> {
        Action::from_index(index, self.seat(), self.hand)
    }

    /// The index of `action` here; `None` if it has none, as for a false hand.
    #[inline]
    pub fn index_of(&self, action: Action) -> Option<usize> {
        match action {
            Action::Say(Some(remark @ Remark::Hand(_))) if self.is_lie(remark) => None,
            _ => action.index(self.seat()),
        }
    }

    /// Whether `remark` is one that the seat could make at its remark step, with the cards it has now.
    pub fn may_say(&self, remark: Remark) -> bool {
        let speaking = Self {
            step: Some(Step::Remark),
            ..*self
        };
        speaking.legal().contains(Action::Say(Some(remark)))
    }

    /// What `objective` pays if the seat holds it from now on and it comes true: stake × share.
    /// For a formula, see [`Payoff::prize`].
    pub fn prize(&self, objective: Objective) -> f64 {
        self.payoff()
            .prize(&self.standing.holding(objective, self.hand.len()))
    }

    /// The outcome, if the seat can see that the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.table.outcome()
    }

    /// The view once the seat has taken `action`. It has no step if that ended the turn.
    ///
    /// # Errors
    /// If the action is not legal.
    pub fn after(mut self, action: Action) -> Result<Self, InputError> {
        self.check(action)?;
        match action {
            Action::Hold(objective) => {
                self.standing = self.standing.holding(objective, self.hand.len())
            }
            Action::Play(card) => {
                self.hand.remove(card);
                self.table.play(card);
                self.card_landed = true;
            }
            Action::Say(Some(remark)) => {
                self.standing.lies += u8::from(self.is_lie(remark));
                self.table.hear(self.seat(), remark);
            }
            Action::Say(None) => {}
        }
        self.step = step_after(action.step(), self.card_landed, self.rules.talk)
            .filter(|_| self.outcome().is_none());
        Ok(self)
    }

    /// The view of the same seat in the plain card game, holding `objective` to the end. If it is on
    /// turn and its card has not landed, it is at the card step.
    #[must_use]
    pub fn cards_only(mut self, objective: Objective) -> Self {
        let has_card_to_play = self.step.is_some() && !self.card_landed;
        self.step = has_card_to_play.then_some(Step::Card);
        self.standing.objective = objective;
        self.rules.switching = false;
        self.rules.talk = false;
        self
    }

    /// The view of a seat that will not switch again, and so need not know its stakes.
    #[must_use]
    pub fn without_switching(mut self) -> Self {
        self.rules.switching = false;
        self
    }

    /// What `speaker` has told of its cards, held against this seat's own hand as well as the pile.
    #[inline]
    pub fn told(&self, speaker: Seat) -> Told {
        let mut told = self.table.told(speaker);
        if speaker != self.seat() && !told.ranks().is_empty() {
            let possible = self.table.possible_cards(speaker).without(self.hand);
            told.check(possible, self.table.cards_left(speaker));
        }
        told
    }

    /// Whether `remark` would be a false claim.
    pub fn is_lie(&self, remark: Remark) -> bool {
        remark.truth(self.hand, self.standing.objective) == Some(false)
    }

    /// The view of a seat that heard nothing from the others.
    #[must_use]
    pub fn muted(mut self) -> Self {
        for other in self.seat().others() {
            self.table.claims[other.index()] = Claims::default();
            self.table.told[other.index()] = Told::default();
        }
        self
    }

    /// The view of a seat that heard all else, but none of the others' requests for a card.
    #[must_use]
    pub fn without_card_requests(mut self) -> Self {
        for other in self.seat().others() {
            let claims = &mut self.table.claims[other.index()];
            *claims = claims.without_card_requests();
        }
        self
    }

    /// The view of a seat that heard the others speak on the same topics, but say random things.
    #[must_use]
    pub fn scrambled(mut self, seed: Seed) -> Self {
        for other in self.seat().others() {
            let seed = seed.child(other.index() as u64);
            let cards_left = self.table.cards_left(other);
            let claims = &mut self.table.claims[other.index()];
            *claims = claims.scrambled(seed);
            let told = &mut self.table.told[other.index()];
            *told = told.scrambled(cards_left, seed.named("cards"));
        }
        self
    }

    /// The view of a seat that heard `speaker` make `remark` last.
    ///
    /// # Errors
    /// If the remark is not in the speaker's vocabulary.
    pub fn hearing(mut self, speaker: Seat, remark: Remark) -> Result<Self, InputError> {
        let held = self.table.cards_left(speaker);
        self.rules.vocabulary.check(remark, speaker, held)?;
        self.table.hear(speaker, remark);
        Ok(self)
    }

    /// Says why `action` is not legal, if it is not.
    pub(crate) fn check(&self, action: Action) -> Result<(), InputError> {
        let seat = self.seat();
        let top = self.table.top();
        if self.legal().contains(action) {
            return Ok(());
        }
        if let Some(outcome) = self.outcome() {
            refuse!("the game is over: {outcome} has won");
        }
        match (self.step, action) {
            (None, _) => refuse!("seat {seat} is not on turn"),
            (Some(Step::Card), Action::Play(card)) if self.hand.count(card) == 0 => {
                refuse!(
                    "seat {seat} holds no {card}; it may play {}",
                    self.playable()
                )
            }
            (Some(Step::Card), Action::Play(card)) => {
                refuse!(
                    "seat {seat} cannot play {card} on {top}; it may play {}",
                    self.playable()
                )
            }
            (Some(Step::Objective), Action::Hold(objective)) => Err(no_stake(objective, seat)),
            (Some(Step::Remark), Action::Say(Some(remark))) => {
                self.rules.vocabulary.check(remark, seat, self.hand.len())
            }
            (Some(Step::Objective), _) => {
                refuse!("seat {seat} must keep or switch its objective now, not `{action}`")
            }
            (Some(Step::Card), _) => refuse!("seat {seat} must play a card now, not `{action}`"),
            (Some(Step::Remark), _) => {
                refuse!("seat {seat} must speak or keep silent now, not `{action}`")
            }
        }
    }
}

/// Why a seat that may switch cannot switch to `objective`.
pub(crate) fn no_stake(objective: Objective, seat: Seat) -> InputError {
    objective.check(seat).err().unwrap_or_else(|| {
        InputError::new(format!(
            "seat {seat} cannot switch to {objective}: its temperament has no stake in that"
        ))
    })
}

/// The first step of a turn, where the Duck has already played if `card_landed`.
#[inline]
pub(crate) fn first_step(
    standing: &Standing,
    switches: bool,
    card_landed: bool,
    talks: bool,
) -> Option<Step> {
    if switches && open_objectives(standing).has_several() {
        Some(Step::Objective)
    } else {
        step_after(Step::Objective, card_landed, talks)
    }
}

/// The step that follows `step` in the same turn.
#[inline]
pub(crate) fn step_after(step: Step, card_landed: bool, talks: bool) -> Option<Step> {
    match step {
        Step::Objective if !card_landed => Some(Step::Card),
        Step::Objective | Step::Card => talks.then_some(Step::Remark),
        Step::Remark => None,
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = &self.table;
        writeln!(
            f,
            "Seat {} holds {} and plays for {}.",
            self.seat(),
            self.hand,
            self.standing.objective
        )?;
        write!(
            f,
            "The pile shows {}; the Duck has {} left.",
            table.top(),
            table.duck_left()
        )?;
        for seat in self.seat().others() {
            write!(f, "\nSeat {seat} has {} left.", table.cards_left(seat))?;
            for remark in table.remarks(seat) {
                write!(f, " \"{}\"", remark.sentence(|seat| format!("seat {seat}")))?;
            }
        }
        Ok(())
    }
}
