//! What a character says: first what it owes the table, and then whatever is on its mind.

use zugzwang_env::{Action, Objective, Rank, Ranks, Remark, Seat, Seed, View, conventions};

use super::{
    conversation::Conversation,
    face::{Manner, face},
    lies, promise,
};
use crate::{Agent, AgentError, Decision};

/// It gives the same answer at most so often, however often it is asked.
const MOST_REPEATS: usize = 3;
/// An honest Duck-sider that nobody challenges owns up after so many cards.
const CARDS_BEFORE_GLOATING: usize = 3;
/// Sides are mostly chosen within so many rounds.
const ROUNDS_TO_CAMPAIGN: usize = 3;
/// With so few cards, the end is in sight.
const ENDGAME_CARDS: usize = 3;
/// A hand that is better than average by these log-odds is worth asking help for.
const STRONG_HAND: f64 = 0.3;
/// A count that makes a hand look better by these log-odds is worth a boast.
const WORTH_A_BOAST: f64 = 0.35;
/// The ranks below this one, the 5, are hard to get rid of.
const FIRST_EASY_RANK: usize = 3;
/// The index of the Jack.
const FIRST_COURT_RANK: usize = 9;

impl Agent for Manner {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let say = |decision| Action::Say(speak(decision, *self));
        Ok(decisions.iter().map(say).collect())
    }
}

/// The remark for this turn, if any.
pub(crate) fn speak(decision: &Decision, manner: Manner) -> Option<Remark> {
    let talk = &Conversation::new(&decision.view, decision.history().as_deref());
    let speech = Speech {
        talk,
        view: talk.view,
        manner,
        face: face(talk, manner),
        seed: decision.seed,
    };
    let owed = speech
        .answer_accusation()
        .or_else(|| speech.answer_proposal())
        .or_else(|| speech.announce_side())
        .or_else(|| speech.answer_hand());
    if manner == Manner::Reserved {
        return owed.or_else(|| speech.confide());
    }
    owed.or_else(|| speech.accuse())
        .or_else(|| speech.lie())
        .or_else(|| speech.confide())
        .or_else(|| speech.request())
        .or_else(|| speech.campaign())
        .or_else(|| speech.chat())
}

/// One turn's choice of words. Each method gives a remark if it has one that the table allows.
struct Speech<'a> {
    talk: &'a Conversation<'a>,
    view: &'a View,
    manner: Manner,
    /// The objective that it lets the table see.
    face: Objective,
    seed: Seed,
}

impl Speech<'_> {
    /// A denial, or a confession.
    fn answer_accusation(&self) -> Option<Remark> {
        let charge = Remark::Accuse(self.view.seat());
        let mut open = self
            .talk
            .unanswered(|remark| matches!(remark, Remark::Objective(_)));
        open.any(|said| said.remark == charge)
            .then_some(Remark::Objective(self.face))
    }

    /// An agreement, or a refusal. Either way it says where it stands.
    fn answer_proposal(&self) -> Option<Remark> {
        let candidate = self.talk.open_proposal()?;
        let stand = Remark::Objective(self.face);
        let agrees = self.winner() == Some(candidate);
        if agrees && self.declared() != self.face {
            return Some(stand);
        }
        // Asked again, it finds other words before it repeats itself.
        let proof = self.show_hand().filter(|_| agrees);
        let backing = match self.face {
            Objective::Help(target) => self.hopeful_winner().and(self.news(Remark::Back(target))),
            _ => None,
        };
        let has_said = |remark| self.talk.own().filter(|said| said.remark == remark).count();
        match has_said(stand) {
            0 => proof.or(Some(stand)),
            1..MOST_REPEATS => proof.or(backing).or(Some(stand)),
            _ => proof.or(backing),
        }
    }

    /// Its side, if that is no longer what the table takes it to be.
    fn announce_side(&self) -> Option<Remark> {
        let seat = self.view.seat();
        let has_called_for_another = self.talk.call_of(seat).is_some_and(|winner| winner != seat);
        let stand = Remark::Objective(self.face);
        match self.face {
            // With no hope left, there is nothing to take back.
            Objective::Win => {
                let must_correct = has_called_for_another && self.hopeful_winner().is_some();
                must_correct.then_some(stand)
            }
            _ if self.declared() == self.face => None,
            Objective::Help(target) => {
                let is_its_own_idea =
                    !self.talk.has_support(target) && self.declared() == Objective::Win;
                if is_its_own_idea && self.manner != Manner::Reserved {
                    return self.news(Remark::Back(target)).or(Some(stand));
                }
                Some(stand)
            }
            Objective::Duck => {
                // Unless that would leave a friend misled, it gives the table time to notice.
                let standing = self.view.standing();
                let cards_then = standing
                    .switched_at
                    .map_or(standing.hand_size.get(), usize::from);
                let has_waited = cards_then >= self.view.hand().len() + CARDS_BEFORE_GLOATING;
                (has_waited || has_called_for_another).then_some(stand)
            }
        }
    }

    /// Its own cards, in return for those that another has shown.
    fn answer_hand(&self) -> Option<Remark> {
        let mut open = self.talk.unanswered(Remark::is_about_cards);
        let shower = open
            .find(|said| matches!(said.remark, Remark::Hand(_)))?
            .seat;
        if self.face == Objective::Duck || !self.talk.trusts(shower) {
            return None;
        }
        // A player with no stake in anyone else's win gives a rival little.
        let is_generous = self.view.standing().temperament.loyalty() > 0.0;
        if self.is_ally(shower) || (is_generous && self.manner != Manner::Reserved) {
            self.show_hand()
                .or_else(|| self.denial())
                .or_else(|| self.boast())
        } else if self.manner == Manner::Reserved {
            None
        } else {
            self.boast()
        }
    }

    /// A charge against a seat that was caught lying or plays like a Duck-sider.
    fn accuse(&self) -> Option<Remark> {
        if self.face == Objective::Duck {
            return None;
        }
        let seat = self.view.seat();
        let is_suspect = |&other: &Seat| {
            let accusers = self.talk.accusers_of(other).count();
            let is_seconded = accusers == 1 && self.talk.plays_oddly(other);
            let is_first = accusers == 0 && !self.talk.trusts(other);
            // The liar turns a charge back on whoever made it.
            let is_revenge = self.manner == Manner::Deceitful
                && self.talk.accusers_of(seat).next() == Some(other);
            let is_open = !conventions::owns_up(self.view, other);
            is_open && (is_first || is_revenge || (is_seconded && self.feels_like("second", 0.5)))
        };
        let mut suspects = seat.others().into_iter().filter(is_suspect);
        suspects.find_map(|suspect| self.news(Remark::Accuse(suspect)))
    }

    /// The liar's lie about its hand. While a strong hand speaks for itself, it has no need of one.
    fn lie(&self) -> Option<Remark> {
        let is_early = self.view.turn() < ROUNDS_TO_CAMPAIGN * Seat::COUNT;
        let is_on_win = self.view.standing().objective == Objective::Win;
        let can_wait = is_early && is_on_win && self.is_strong();
        self.denial()
            .filter(|_| !can_wait && self.feels_like("lie", 0.7))
    }

    /// Its hand, for an ally to plan by.
    fn confide(&self) -> Option<Remark> {
        let seat = self.view.seat();
        let winner = self.hopeful_winner()?;
        // A card matters most to the seat that plays next, and to the one that plays before.
        let neighbours = [seat.after(1), seat.after(Seat::COUNT - 1)];
        let is_of_use = neighbours.into_iter().any(|other| self.is_ally(other));
        let is_mutual = self.talk.has_support(winner);
        self.show_hand()
            .filter(|_| is_of_use && is_mutual && self.feels_like("confide", 0.5))
    }

    /// What it needs from the ally who plays just before it.
    fn request(&self) -> Option<Remark> {
        let seat = self.view.seat();
        self.hopeful_winner()?;
        let request = match (self.view.standing().objective, self.face) {
            // High cards leave everyone stuck.
            (Objective::Duck, _) => Remark::PlayHigh,
            (Objective::Win, _) => self.need()?,
            // A true helper leaves the asking to the one that it helps.
            _ => return None,
        };
        let request = self.allowed(request).or(request.implied_request(seat))?;
        let standing = conventions::card_request(self.view, seat);
        let is_heard = self.is_ally(seat.after(Seat::COUNT - 1));
        let is_due = self.is_endgame() || self.feels_like("request", 0.5);
        (is_heard && is_due && standing != Some(request)).then_some(request)
    }

    /// A call for its winner, while there is someone to win over. For itself it needs a good hand,
    /// or a bluff.
    fn campaign(&self) -> Option<Remark> {
        let winner = self.hopeful_winner()?;
        let seat = self.view.seat();
        let is_undecided = |other: Seat| {
            other != winner && self.talk.call_of(other).is_none() && self.talk.trusts(other)
        };
        if winner != seat {
            let has_audience = seat.others().into_iter().any(is_undecided)
                && self
                    .talk
                    .heard()
                    .all(|said| said.remark != Remark::Back(winner));
            let rally = self.news(Remark::Back(winner));
            return rally.filter(|_| has_audience && self.feels_like("rally", 0.25));
        }
        let has_bluffed = !lies::hidden_cards(self.view).is_empty();
        // Once any seat has a helper, it is too late to ask, or there is no need.
        let is_helper = |other: Seat| {
            self.talk
                .call_of(other)
                .is_some_and(|winner| winner != other)
        };
        let is_open = !seat.others().into_iter().any(is_helper);
        let is_due = (self.is_strong() || has_bluffed) && self.feels_like("ask", 0.6);
        self.news(Remark::HelpMe).filter(|_| is_open && is_due)
    }

    /// Now and then a boast, or a grumble.
    fn chat(&self) -> Option<Remark> {
        self.hopeful_winner()?;
        let has_told = self.talk.own().any(|said| said.remark.is_about_cards());
        if has_told || self.face != Objective::Win || !self.feels_like("chat", 0.25) {
            return None;
        }
        self.boast().or_else(|| self.grumble())
    }

    /// The true count that makes its hand look best.
    fn boast(&self) -> Option<Remark> {
        let hand = self.view.hand();
        let untold = Ranks::ALL.without(self.view.table().told(self.view.seat()).ranks());
        let gain = |rank| promise::of_part(hand, Ranks::only(rank), hand.len());
        let best = untold.max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?;
        let boast = Remark::Count(best, hand.count(best) as u8);
        self.allowed(boast)
            .filter(|_| gain(best) >= WORTH_A_BOAST && !self.is_caught())
    }

    /// What its hand lacks.
    fn grumble(&self) -> Option<Remark> {
        let ranks = self.view.hand().ranks();
        match ranks.highest() {
            Some(highest) if highest.index() < FIRST_COURT_RANK => Some(Remark::NoneAbove(highest)),
            _ => (!ranks.contains(Rank::ACE)).then_some(Remark::NoAce),
        }
    }

    /// The request that would help its hand most.
    fn need(&self) -> Option<Remark> {
        let ranks = self.view.hand().ranks();
        let highest = ranks.highest()?;
        let is_short_of_cover = highest < Rank::KING && !ranks.contains(Rank::ACE);
        // Nothing is under a 2, so only an Ace would do.
        if is_short_of_cover && highest > Rank::TWO {
            return Some(Remark::KeepBelow(highest));
        }
        (ranks.min()?.index() < FIRST_EASY_RANK).then_some(Remark::PlayLow)
    }

    /// Its whole hand as it tells it, unless it has told it or is no longer believed.
    fn show_hand(&self) -> Option<Remark> {
        let told = self.view.table().told(self.view.seat());
        if told.is_whole() || self.is_caught() {
            return None;
        }
        let is_hiding =
            self.manner == Manner::Reserved && self.face != self.view.standing().objective;
        let hand = match self.manner {
            Manner::Deceitful => lies::flattering_hand(self.view)?,
            _ if is_hiding => return None,
            _ => self.view.hand(),
        };
        self.allowed(Remark::telling(hand)?)
    }

    /// The liar's denial of a card, unless it has a lie standing or has been caught in one.
    fn denial(&self) -> Option<Remark> {
        let has_lied = !lies::hidden_cards(self.view).is_empty() || self.is_caught();
        if self.manner != Manner::Deceitful || has_lied {
            return None;
        }
        // Where counts cannot be told, it makes up an Ace.
        let made_up_ace = || {
            self.news(Remark::HasAce)
                .filter(|&claim| self.view.is_lie(claim))
        };
        self.allowed(lies::denial(self.view, self.seed)?)
            .or_else(made_up_ace)
    }

    /// The seat that it says it wants to win.
    fn winner(&self) -> Option<Seat> {
        self.face.outcome(self.view.seat()).winner()
    }

    /// That seat, while it can win and nobody has owned up to the Duck.
    fn hopeful_winner(&self) -> Option<Seat> {
        let mut others = self.view.seat().others().into_iter();
        let is_doomed = others.any(|other| conventions::owns_up(self.view, other));
        self.winner()
            .filter(|&winner| !is_doomed && self.view.table().can_win(winner))
    }

    fn is_ally(&self, other: Seat) -> bool {
        self.winner()
            .is_some_and(|winner| other == winner || self.talk.supports(other, winner))
    }

    fn is_caught(&self) -> bool {
        self.talk.is_exposed(self.view.seat())
    }

    fn is_strong(&self) -> bool {
        promise::of_hand(self.view.hand()) >= STRONG_HAND
    }

    fn is_endgame(&self) -> bool {
        self.view.hand().len() <= ENDGAME_CARDS
    }

    /// The objective that it last claimed. Everyone starts on `win`, so that goes without saying.
    fn declared(&self) -> Objective {
        conventions::declared(self.view, self.view.seat()).unwrap_or(Objective::Win)
    }

    /// `remark`, if it has never made it.
    fn news(&self, remark: Remark) -> Option<Remark> {
        let is_new = self.talk.own().all(|said| said.remark != remark);
        self.allowed(remark).filter(|_| is_new)
    }

    /// `remark`, if the table's vocabulary has it.
    fn allowed(&self, remark: Remark) -> Option<Remark> {
        self.view.may_say(remark).then_some(remark)
    }

    /// Whether it is in the mood, with this `chance`, for one kind of remark on this turn.
    fn feels_like(&self, kind: &str, chance: f64) -> bool {
        self.seed.named(kind).unit() < chance
    }
}
