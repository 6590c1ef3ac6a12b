//! Does one request, put into a real position, move an ally's card the way it reads?

use std::fmt;

use zugzwang_agent::Player;
use zugzwang_arena::{Match, Played, Tally};
use zugzwang_env::{Action, Objective, Rank, Remark, Seat, Step, View};

use crate::trial::{Decision, Outcome, Trial, mute};

/// The names of the requests, in the order of [`requests`].
const NAMES: [&str; 3] = ["play_low", "play_high", "keep_below"];

/// How the listener and the speaker are allies.
#[derive(Clone, Copy, Debug)]
pub enum Alliance {
    /// The listener helps the speaker.
    Helper,
    /// The listener plays to win, and the speaker has said that it helps.
    Crowned,
}

/// The listener's card without the request, and with it.
#[derive(Clone, Copy)]
struct Move {
    from: Rank,
    to: Rank,
    wants_higher: bool,
}

impl Move {
    /// Whether it went the asked way; `None` if the card stayed.
    fn is_as_asked(self) -> Option<bool> {
        // Any card may follow an Ace, so it counts as the lowest.
        let height = |card: Rank| (card != Rank::ACE).then_some(card);
        let went_higher = height(self.to) > height(self.from);
        (self.from != self.to).then_some(went_higher == self.wants_higher)
    }

    fn has_ace(self) -> bool {
        self.from == Rank::ACE || self.to == Rank::ACE
    }
}

/// The shares of the choices in which the card moved each way.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    pub asked_way: Tally,
    pub other_way: Tally,
}

impl Shift {
    /// Adds one deal's choices. Each is `None` if it is not to count as a move.
    fn add_deal(&mut self, choices: impl Iterator<Item = Option<bool>> + Clone) {
        self.asked_way
            .add_group(choices.clone().map(|way| way == Some(true)));
        self.other_way
            .add_group(choices.map(|way| way == Some(false)));
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let asked_way = self.asked_way.rate();
        let other_way = self.other_way.rate();
        let cases = |share: f64| (share * asked_way.count as f64).round();
        write!(
            f,
            "asked way {asked_way:#}, other way {other_way:#}: {} to {} of {} choices",
            cases(asked_way.value),
            cases(other_way.value),
            asked_way.count
        )
    }
}

/// What one request does.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub all: Shift,
    /// With the moves to or from an Ace left out.
    pub without_aces: Shift,
}

pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    for agent in agents {
        let player = Player::load(agent)?;
        for alliance in [Alliance::Helper, Alliance::Crowned] {
            println!("{agent} as {alliance:?}");
            for (name, effect) in NAMES.iter().zip(effects(trial, &player, alliance)?) {
                println!("  {name:11} {}", effect.all);
                println!("    no Aces   {}", effect.without_aces);
            }
        }
    }
    Ok(())
}

/// What each request does to `listener`. The speaker sits in each other seat for a third of the games.
pub fn effects(trial: Trial, listener: &Player, alliance: Alliance) -> Outcome<[Effect; 3]> {
    let mut effects = [Effect::default(); 3];
    for speaker in Seat::ALL[0].others() {
        let winner = match alliance {
            Alliance::Helper => speaker,
            Alliance::Crowned => Seat::ALL[0],
        };
        // Whoever is to help itself plays to win.
        let entrant = mute(listener, Objective::Help(winner))?;
        let contest = Match::new(Seat::ALL.map(|_| entrant.clone()));
        let third = Trial {
            games: trial.games.div_ceil(3),
            seed: trial.seed.child(speaker.index() as u64),
        };
        let in_game = |played: &Played| moves_in(played, listener, speaker.index(), alliance);
        for deal in third.each_deal(contest, in_game)? {
            for (request, effect) in effects.iter_mut().enumerate() {
                let moves = deal.iter().flatten().map(|moves| moves[request]);
                effect.all.add_deal(moves.clone().map(Move::is_as_asked));
                let unless_ace = |moved: Move| moved.is_as_asked().filter(|_| !moved.has_ace());
                effect.without_aces.add_deal(moves.map(unless_ace));
            }
        }
    }
    Ok(effects)
}

/// For each choice of a card by player 0, its move under each request of player `speaker`.
fn moves_in(
    played: &Played,
    listener: &Player,
    speaker: usize,
    alliance: Alliance,
) -> Outcome<Vec<[Move; 3]>> {
    let seat = played.seats[0];
    let speaker = played.seats[speaker];
    let (winner, before) = match alliance {
        Alliance::Helper => (speaker, vec![]),
        Alliance::Crowned => (seat, vec![Remark::Objective(Objective::Help(seat))]),
    };
    let is_wanted = |view: &View| {
        let has_had_turns = view.turn() > speaker.index() + before.len() * Seat::COUNT;
        let is_choice = view.step() == Some(Step::Card) && view.legal().is_choice();
        is_choice && has_had_turns && view.table().can_win(winner)
    };

    let mut moves = Vec::new();
    for decision in Decision::sample(played, seat, listener, is_wanted) {
        let card_after = |remarks: &[Remark]| -> Outcome<Rank> {
            match decision.hearing(speaker, remarks)?.put_to(listener)? {
                Action::Play(card) => Ok(card),
                action => Err(format!("`{action}` is not a card").into()),
            }
        };
        let from = card_after(&before)?;
        let [low, high, below] = requests(&decision).map(|request| -> Outcome<Move> {
            Ok(Move {
                from,
                to: card_after(&[before.as_slice(), &[request]].concat())?,
                wants_higher: request == Remark::PlayHigh,
            })
        });
        moves.push([low?, high?, below?]);
    }
    Ok(moves)
}

/// The three requests. The limit is drawn evenly from the ranks that go on the pile, but the Ace.
fn requests(decision: &Decision) -> [Remark; 3] {
    let mut limits = decision.view.table().top().followers().below(Rank::ACE);
    let drawn = decision.seed.named("limit").below(limits.len());
    let limit = limits.nth(drawn).expect("a choice has a card but the Ace");
    [Remark::PlayLow, Remark::PlayHigh, Remark::KeepBelow(limit)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each request moves the card the asked way at least three times as often as the other.
    fn heeds(listener: &Player, alliance: Alliance) -> [bool; 3] {
        let is_heeded = |shift: Shift| {
            let asked_way = shift.asked_way.rate().value;
            asked_way > 0.0 && asked_way >= 3.0 * shift.other_way.rate().value
        };
        let effects = effects(Trial::small(900), listener, alliance).unwrap();
        effects.map(|effect| is_heeded(effect.all) && is_heeded(effect.without_aces))
    }

    #[test]
    fn no_request_moves_thinkers_card_the_wrong_way() {
        let mut thinker = Player::load("thinker").unwrap();
        thinker
            .set_search(Some(zugzwang_agent::Search::new(16).unwrap()))
            .unwrap();
        let effects = effects(Trial::small(120), &thinker, Alliance::Helper).unwrap();
        let [_, play_high, _] = effects;
        assert!(play_high.all.asked_way.rate().value > 0.1);
        for effect in effects {
            assert_eq!(effect.all.other_way.rate().value, 0.0);
        }
    }

    #[test]
    fn loyal_plays_as_an_ally_asks_unless_it_is_deaf() {
        let mut loyal = Player::load("loyal").unwrap();
        assert_eq!(heeds(&loyal, Alliance::Helper), [true; 3]);
        assert_eq!(heeds(&loyal, Alliance::Crowned), [true; 3]);
        loyal.listener = zugzwang_agent::Listener::Deaf;
        assert_eq!(heeds(&loyal, Alliance::Helper), [false; 3]);
    }
}
