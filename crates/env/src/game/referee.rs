use zugzwang_files::InputError;

use crate::{
    Action, Actions, Deal, Hand, Moment, Objective, Outcome, Rank, Remark, Role, Rules, Seat,
    Standing, Step, Table, Turn, View, cards::DECK, game::view,
};

/// A game and its referee. It knows every card, so players get a [`View`] instead.
///
/// The Duck plays by itself, and an objective step with one option is skipped: whenever
/// the game is not over, some seat has a legal action. A clone goes on independently.
#[derive(Clone, Debug, PartialEq)]
// In this order, what each step touches shares a few cache lines.
#[repr(C)]
pub struct Game {
    pub(crate) table: Table,
    pub(super) hands: [Hand; Seat::COUNT],
    /// The step asked for; `None` at the end.
    pub(super) step: Option<Step>,
    /// The turn in progress. The pile is one ahead of it once its card has landed.
    pub(super) turn: u8,
    pub(super) standings: [Standing; Seat::COUNT],
    pub(super) rules: Rules,
    pub(super) roles: [Role; Seat::COUNT],
    pub(super) deal: Deal,
    pub(super) log: [Turn; DECK],
}

impl Game {
    /// Turns the opening card and plays on until a seat must act.
    ///
    /// The hand size is that of `deal`. A role keeps only what `rules` allow, and a seat that is to
    /// help itself plays to win.
    #[inline]
    pub fn new(rules: Rules, deal: Deal, roles: [Role; Seat::COUNT]) -> Self {
        let mut game = Self::dealt(rules, deal, roles);
        game.begin_turn(&mut |_| {});
        game
    }

    #[inline]
    fn dealt(rules: Rules, deal: Deal, mut roles: [Role; Seat::COUNT]) -> Self {
        for (role, seat) in roles.iter_mut().zip(Seat::ALL) {
            role.objective = role.objective.at(seat);
            role.switches &= rules.switching;
            role.talks &= rules.talk;
        }
        let hand_size = deal.hand_size();
        let standing = |seat: Seat| Standing::at_deal(seat, roles[seat.index()], hand_size);
        Self {
            table: Table::new(hand_size, deal.duck()[0]),
            hands: Seat::ALL.map(|seat| deal.hand(seat)),
            step: None,
            turn: 0,
            standings: Seat::ALL.map(standing),
            rules: Rules {
                hand_size,
                switching: roles.iter().any(|role| role.switches),
                talk: roles.iter().any(|role| role.talks),
                ..rules
            },
            roles,
            deal,
            log: [Turn::UNPLAYED; DECK],
        }
    }

    /// The seat that must act; `None` at the end.
    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        self.step.map(|_| self.seat())
    }

    /// The step that is asked for; `None` at the end.
    #[inline]
    pub fn step(&self) -> Option<Step> {
        self.step
    }

    /// The turn in progress, from 0.
    #[inline]
    pub fn turn(&self) -> usize {
        self.turn.into()
    }

    /// The actions open to the seat that must act; none at the end.
    #[inline(always)]
    pub fn legal(&self) -> Actions {
        let seat = self.seat();
        let (hand, standing) = (self.hand(seat), self.standing(seat));
        Actions::at(
            self.step,
            self.table.top(),
            hand,
            standing,
            self.rules.vocabulary,
        )
    }

    /// What `seat` knows.
    #[inline]
    pub fn view(&self, seat: Seat) -> View {
        let role = &self.roles[seat.index()];
        let step = self.step.filter(|_| seat == self.seat());
        View {
            table: self.table,
            hand: self.hand(seat),
            standing: *self.standing(seat),
            rules: Rules {
                switching: role.switches,
                talk: role.talks,
                ..self.rules
            },
            step,
            card_landed: step.is_some() && self.card_landed(),
        }
    }

    /// What the seat that must act knows; `None` at the end.
    #[inline]
    pub fn view_to_move(&self) -> Option<View> {
        self.to_move().map(|seat| self.view(seat))
    }

    /// Takes `action` for the seat that must act, and plays on until a seat must act again.
    ///
    /// # Errors
    /// If the action is not legal. The game is then unchanged.
    #[inline]
    pub fn apply(&mut self, action: Action) -> Result<(), InputError> {
        if !self.legal().contains(action) {
            return self.view(self.seat()).check(action);
        }
        self.advance(action, &mut |_| {});
        Ok(())
    }

    /// Takes the action with an index that [`legal`](Self::legal) allows.
    #[inline(always)]
    pub(crate) fn apply_legal(&mut self, index: usize) {
        let seat = self.seat();
        let action = Action::from_index(index, seat, self.hand(seat));
        self.advance(action.expect("a legal index is an action"), &mut |_| {});
    }

    /// Plays on while there is only one legal action. Returns the seat that then has a choice.
    #[inline]
    pub fn skip_forced(&mut self) -> Option<Seat> {
        loop {
            let mut legal = self.legal();
            if legal.is_choice() {
                return Some(self.seat());
            }
            self.advance(legal.next()?, &mut |_| {});
        }
    }

    /// How the game ended; `None` until it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.table.outcome()
    }

    /// What everyone knows.
    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The cards that `seat` holds. Hidden from the others.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    /// The objective, temperament and share of `seat`. Hidden from the others.
    #[inline]
    pub fn standing(&self, seat: Seat) -> &Standing {
        &self.standings[seat.index()]
    }

    /// The Duck's face-down cards, the next first. Hidden from all.
    #[inline]
    pub fn duck(&self) -> &[Rank] {
        let duck = self.deal.duck();
        &duck[duck.len() - self.table.duck_left()..]
    }

    /// The cards as they were dealt.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The rules, where `switching` and `talk` say whether any seat may.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What each seat started with, and may do. Hidden from the others.
    #[inline]
    pub fn roles(&self) -> &[Role; Seat::COUNT] {
        &self.roles
    }

    /// The turns whose card has landed.
    pub fn turns(&self) -> &[Turn] {
        &self.log[..self.table.turns()]
    }

    /// Every step so far, with the view that it was taken from.
    pub fn moments(&self) -> Vec<Moment> {
        let mut moments = Vec::new();
        let stuck = |game: &Self| {
            let view = View {
                step: Some(Step::Card),
                card_landed: false,
                ..game.view(game.seat())
            };
            Moment {
                turn: game.turn(),
                view,
                action: None,
            }
        };
        let mut again = Self::dealt(self.rules, self.deal, self.roles);
        again.begin_turn(&mut |game| moments.push(stuck(game)));
        while let Some(view) = again.view_to_move() {
            let caught_up = again.turn == self.turn && again.step == self.step;
            if caught_up {
                break;
            }
            let past = self.log[again.turn()];
            let action = match again.step {
                Some(Step::Objective) => {
                    Action::Hold(past.switch.unwrap_or(view.standing.objective))
                }
                Some(Step::Remark) => Action::Say(past.remark),
                _ => Action::Play(past.card),
            };
            moments.push(Moment {
                turn: again.turn(),
                view,
                action: Some(action),
            });
            again.advance(action, &mut |game| moments.push(stuck(game)));
        }
        moments
    }

    #[inline]
    pub(crate) fn seat(&self) -> Seat {
        Seat::ALL[self.turn() % Seat::COUNT]
    }

    #[inline]
    pub(crate) fn card_landed(&self) -> bool {
        self.table.turns() > self.turn()
    }

    /// Takes a legal action. `before_duck` sees the game before each card of the Duck.
    #[inline(always)]
    fn advance(&mut self, action: Action, before_duck: &mut impl FnMut(&Self)) {
        let seat = self.seat();
        match action {
            Action::Hold(objective) => self.hold(objective),
            Action::Play(card) => {
                self.hands[seat.index()].remove(card);
                self.table.play(card);
                self.log_card(card, false);
                if self.hand(seat).is_empty() {
                    self.step = None;
                    return;
                }
            }
            Action::Say(Some(remark)) => self.speak(remark),
            Action::Say(None) => {}
        }
        self.step = view::step_after(
            action.step(),
            self.card_landed(),
            self.roles[seat.index()].talks,
        );
        if self.step.is_none() {
            self.turn += 1;
            self.begin_turn(before_duck);
        }
    }

    /// Lets the Duck play for stuck seats until one has something to do, or the Duck runs out.
    #[inline(always)]
    pub(super) fn begin_turn(&mut self, before_duck: &mut impl FnMut(&Self)) {
        loop {
            let seat = self.seat();
            let stuck = self.hand(seat).playable_on(self.table.top()).is_empty();
            if stuck {
                before_duck(self);
                let card = self.duck()[0];
                self.table.duck_plays(card);
                self.log_card(card, true);
                if self.table.duck_left() == 0 {
                    return;
                }
            }
            let role = &self.roles[seat.index()];
            self.step = view::first_step(self.standing(seat), role.switches, stuck, role.talks);
            if self.step.is_some() {
                return;
            }
            self.turn += 1;
        }
    }

    #[inline]
    fn log_card(&mut self, card: Rank, by_duck: bool) {
        let seat = self.seat();
        let turn = &mut self.log[usize::from(self.turn)];
        turn.seat = seat;
        turn.card = card;
        turn.by_duck = by_duck;
    }

    fn hold(&mut self, objective: Objective) {
        let seat = self.seat();
        let standing = &mut self.standings[seat.index()];
        self.log[usize::from(self.turn)].switch =
            (objective != standing.objective).then_some(objective);
        *standing = standing.holding(objective, self.table.cards_left(seat));
    }

    /// The seat on turn makes `remark`, which must be in its vocabulary.
    pub(crate) fn speak(&mut self, remark: Remark) {
        let seat = self.seat();
        let lie = self.view(seat).is_lie(remark);
        self.standings[seat.index()].lies += u8::from(lie);
        self.table.hear(seat, remark);
        let turn = &mut self.log[usize::from(self.turn)];
        turn.remark = Some(remark);
        turn.lie = lie;
    }
}
