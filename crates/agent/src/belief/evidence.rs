//! What one other seat has been seen and heard to do.

use zugzwang_env::{Hand, History, Rank, Ranks, Remark, Seat, View};

use super::{
    claims::Claim,
    counting::{COPIES, Holding, ORDERS},
    habits::{Choice, Habits, Kind},
    pact,
};

/// Without a history: the weight of holding a rank that the seat has played over.
const PLAYED_OVER: f64 = 0.15;

/// One card of the seat, and what it has played since.
#[derive(Clone, Copy, Debug)]
struct Play {
    choice: Choice,
    /// The seat's own turn, from 0.
    turn: usize,
    /// By rank, this card and the seat's later ones. With its hand now, they were its hand then.
    played_from_here: [usize; Rank::COUNT],
}

/// One seat's public past.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    /// The turns that it has had, stuck ones too.
    pub turns: usize,
    /// The earliest first.
    pub claims: Vec<Claim>,
    plays: Vec<Play>,
    /// The weights that hold whatever it plays for.
    base: Holding,
}

impl Evidence {
    pub(super) fn new(view: &View, history: Option<&History>, seat: Seat) -> Self {
        let mut evidence = match history {
            Some(history) => Self::from_history(view, history, seat),
            None => Self::from_summary(view, seat),
        };
        for rank in view.table().lacks(seat) {
            evidence.base[rank.index()][1..].fill(0.0);
        }
        evidence
    }

    fn from_history(view: &View, history: &History, seat: Seat) -> Self {
        let mut own_turns = Vec::new();
        let mut pile = vec![history.opening];
        for public in &history.turns {
            pile.push(public.card);
            if public.seat == seat {
                own_turns.push((public, pile.len()));
            }
        }
        let mut claims = Vec::new();
        let mut plays = Vec::new();
        let mut played = [0; Rank::COUNT];
        let mut cards_held = view.table().cards_left(seat);
        // From now back to the deal, putting each card back in the hand. A claim follows its card.
        for (turn, &(public, pile_size)) in own_turns.iter().enumerate().rev() {
            if let Some(remark) = public.remark.filter(|remark| remark.is_claim()) {
                let pile_then = Hand::from_cards(pile[..pile_size].iter().copied());
                claims.push(Claim {
                    remark,
                    turn,
                    played_since: played,
                    unplayed: pile_then
                        .expect("the history leads to the view")
                        .rest_of_deck(),
                    cards_held,
                });
            }
            if !public.by_duck {
                played[public.card.index()] += 1;
                cards_held += 1;
                let choice = Choice {
                    top: public.top,
                    card: public.card,
                    cards_held,
                };
                plays.push(Play {
                    choice,
                    turn,
                    played_from_here: played,
                });
            }
        }
        claims.reverse();
        Self {
            turns: own_turns.len(),
            claims,
            plays,
            base: dealt_weights(played),
        }
    }

    /// From the view alone, which knows neither who played which card nor when a claim was made.
    fn from_summary(view: &View, seat: Seat) -> Self {
        let table = view.table();
        let nothing = [0; Rank::COUNT];
        let mut base = dealt_weights(nothing);
        for rank in table.skipped(seat) {
            for weight in &mut base[rank.index()][1..] {
                *weight *= PLAYED_OVER;
            }
        }
        let turns = (table.turns() + Seat::COUNT - 1 - seat.index()) / Seat::COUNT;
        // What a seat lacked it still lacks, but an Ace that it had may have been played.
        let lasting = table
            .remarks(seat)
            .filter(|&remark| remark.is_claim() && remark != Remark::HasAce);
        let claim = |remark| Claim {
            remark,
            turn: turns.saturating_sub(1),
            played_since: nothing,
            unplayed: table.played().rest_of_deck(),
            cards_held: table.cards_left(seat),
        };
        Self {
            turns,
            claims: lasting.map(claim).collect(),
            plays: Vec::new(),
            base,
        }
    }

    /// The weights of its hand, if it played to win before its turn `since` and for `kind` from then on.
    pub(super) fn holding(
        &self,
        habits: &Habits,
        kind: Kind,
        since: usize,
        in_pact: bool,
    ) -> Holding {
        let mut holding = self.base;
        for &Play {
            choice,
            turn,
            played_from_here,
        } in &self.plays
        {
            let kind = if turn < since { Kind::Win } else { kind };
            for rank in choice.passed_over(kind).chain([choice.card]) {
                for (held_now, weight) in holding[rank.index()].iter_mut().enumerate() {
                    let held_then = held_now + played_from_here[rank.index()];
                    if held_then > 0 {
                        let pass = match kind {
                            Kind::Win | Kind::Help if in_pact => pact::PASS_CHANCE,
                            _ => habits.pass_chance(kind, choice, rank, held_then),
                        };
                        *weight *= if rank == choice.card {
                            1.0 - pass
                        } else {
                            pass
                        };
                    }
                }
            }
        }
        holding
    }
}

/// The weights of the shuffle alone, for a seat that has `played` so many of each rank.
///
/// Suits never show, so a hand dealt with n of a rank is one of n! that look alike.
fn dealt_weights(played: [usize; Rank::COUNT]) -> Holding {
    let mut holding = [[0.0; COPIES + 1]; Rank::COUNT];
    for rank in Ranks::ALL.map(Rank::index) {
        for held in 0..=COPIES - played[rank] {
            holding[rank][held] = 1.0 / ORDERS[held + played[rank]];
        }
    }
    holding
}
