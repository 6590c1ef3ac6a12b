//! Does one remark, put into a real position, change whom a player decides to help?

use zugzwang_agent::Player;
use zugzwang_arena::{Match, Played, Tally};
use zugzwang_env::{Action, Objective, Remark, Seat, Step, View};

use crate::trial::{Decision, Outcome, Trial, mute, quick};

/// The listener is not player 0, so that one whose file says `help:0` starts on that.
const LISTENER: usize = 1;

/// The objective that the listener chooses at one step, by what it has heard of a candidate.
struct Choices {
    held: Objective,
    candidate: Seat,
    unprompted: Objective,
    /// The candidate says `help_me`.
    asked: Objective,
    /// A third seat says `back` of it.
    backed: Objective,
    /// It says `objective:duck`.
    owned_up: Objective,
    /// It says `objective:duck`, and then `help_me`.
    owned_up_and_asked: Option<Objective>,
}

impl Choices {
    fn helps(&self, objective: Objective) -> bool {
        objective == Objective::Help(self.candidate)
    }

    /// 1 if the listener helps the candidate with `objective` and not unprompted, and -1 the other way.
    fn gain(&self, objective: Objective) -> f64 {
        f64::from(self.helps(objective)) - f64::from(self.helps(self.unprompted))
    }

    /// If `objective` is a switch to helping, whether it is to the candidate.
    fn new_helper_picks(&self, objective: Objective) -> Option<bool> {
        let is_new = matches!(objective, Objective::Help(_)) && objective != self.held;
        is_new.then(|| self.helps(objective))
    }
}

/// The chance of turning to a candidate unprompted, and what each remark adds to it.
#[derive(Default)]
pub struct Pull {
    pub unprompted: Tally,
    pub help_me: Tally,
    pub back: Tally,
}

#[derive(Default)]
pub struct Backing {
    /// Where the listener was playing to win.
    pub from_win: Pull,
    /// Where it was helping another seat.
    pub from_help: Pull,
    /// The share of new helpers that pick a seat which has said `objective:duck`.
    pub to_duck_sider: Tally,
    /// The same, where that seat has gone on to say `help_me`.
    pub to_asking_duck_sider: Tally,
}

pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    for agent in agents {
        let backing = backing(trial, &Player::load(agent)?)?;
        println!("{agent}");
        for (held, pull) in [("win", backing.from_win), ("help", backing.from_help)] {
            let unprompted = pull.unprompted.rate();
            println!(
                "  on {held}, {} choices: turns to the seat in {unprompted:#}; help_me adds {:#}; back adds {:#}",
                unprompted.count,
                pull.help_me.mean(),
                pull.back.mean()
            );
        }
        for (which, picked) in [
            ("", backing.to_duck_sider.rate()),
            (" who asks for help", backing.to_asking_duck_sider.rate()),
        ] {
            println!(
                "  of {} new helpers, {picked:#} pick a declared Duck-sider{which}",
                picked.count
            );
        }
    }
    Ok(())
}

/// What moves `listener`, beside three copies of it that play to win in silence.
pub fn backing(trial: Trial, listener: &Player) -> Outcome<Backing> {
    let other = mute(listener, Objective::Win)?;
    let mut contest = Match::new(Seat::ALL.map(|_| other.clone()));
    contest.entrants[LISTENER] = quick(listener, listener.objective)?;

    let mut backing = Backing::default();
    for deal in trial.each_deal(contest, |played| choices_in(played, listener))? {
        let all = deal.iter().flatten();
        for (is_on_win, pull) in [
            (true, &mut backing.from_win),
            (false, &mut backing.from_help),
        ] {
            let some = all
                .clone()
                .filter(|at| (at.held == Objective::Win) == is_on_win);
            pull.unprompted
                .add_group(some.clone().map(|at| at.helps(at.unprompted)));
            pull.help_me
                .add_group(some.clone().map(|at| at.gain(at.asked)));
            pull.back.add_group(some.map(|at| at.gain(at.backed)));
        }
        let picks = |at: &Choices| at.new_helper_picks(at.owned_up);
        backing
            .to_duck_sider
            .add_group(all.clone().filter_map(picks));
        let picks = |at: &Choices| at.new_helper_picks(at.owned_up_and_asked?);
        backing
            .to_asking_duck_sider
            .add_group(all.filter_map(picks));
    }
    Ok(backing)
}

/// The seats that have had a turn, can still win, and are not yet helped by the seat with `view`.
fn candidates(view: &View) -> Vec<Seat> {
    let mut seats = view.seat().others().to_vec();
    seats.retain(|&seat| {
        let is_new = view.standing().objective != Objective::Help(seat);
        is_new && seat.index() < view.turn() && view.table().can_win(seat)
    });
    seats
}

fn choices_in(played: &Played, listener: &Player) -> Outcome<Vec<Choices>> {
    let is_wanted = |view: &View| {
        let standing = view.standing();
        let may_help =
            standing.temperament.loyalty() > 0.0 && standing.objective != Objective::Duck;
        // From turn 2 on, two other seats have been able to speak.
        let has_heard = view.turn() >= 2;
        view.step() == Some(Step::Objective)
            && may_help
            && has_heard
            && !candidates(view).is_empty()
    };
    let decisions = Decision::sample(played, played.seats[LISTENER], listener, is_wanted);
    decisions
        .iter()
        .map(|decision| choices_at(decision, listener))
        .collect()
}

fn choices_at(decision: &Decision, listener: &Player) -> Outcome<Choices> {
    let view = &decision.view;
    let candidates = candidates(view);
    let candidate = candidates[decision.seed.named("candidate").below(candidates.len())];
    let mut others = view.seat().others().into_iter();
    let backer = others
        .rfind(|&seat| seat != candidate)
        .expect("there are three others");

    let choice_after = |speaker: Seat, remarks: &[Remark]| -> Outcome<Objective> {
        match decision.hearing(speaker, remarks)?.put_to(listener)? {
            Action::Hold(objective) => Ok(objective),
            action => Err(format!("`{action}` is not an objective").into()),
        }
    };
    let owning_up = Remark::Objective(Objective::Duck);
    let has_had_two_turns = candidate.index() + Seat::COUNT < view.turn();
    Ok(Choices {
        held: view.standing().objective,
        candidate,
        unprompted: choice_after(candidate, &[])?,
        asked: choice_after(candidate, &[Remark::HelpMe])?,
        backed: choice_after(backer, &[Remark::Back(candidate)])?,
        owned_up: choice_after(candidate, &[owning_up])?,
        owned_up_and_asked: if has_had_two_turns {
            Some(choice_after(candidate, &[owning_up, Remark::HelpMe])?)
        } else {
            None
        },
    })
}

#[cfg(test)]
mod tests {
    use zugzwang_agent::Search;
    use zugzwang_env::Temperament;

    use super::*;

    #[test]
    fn thinker_turns_to_whoever_is_proposed() {
        let mut thinker = Player::load("thinker").unwrap();
        thinker.set_search(Some(Search::new(8).unwrap())).unwrap();
        // Most of the default population never helps, so with it this would take many more games.
        thinker.population = Some(Temperament::new(1.0, 0.0, 0.0).unwrap().into());
        let backing = backing(Trial::small(1200), &thinker).unwrap();
        for pull in [backing.from_win, backing.from_help] {
            for gain in [pull.help_me.mean(), pull.back.mean()] {
                assert!(gain.ci95[0] > 0.0, "{gain}");
            }
        }
    }

    #[test]
    fn loyal_turns_to_whoever_is_proposed_and_never_to_a_declared_duck_sider() {
        let backing = backing(Trial::small(600), &Player::load("loyal").unwrap()).unwrap();
        for pull in [backing.from_win, backing.from_help] {
            for gain in [pull.help_me.mean(), pull.back.mean()] {
                assert!(gain.ci95[0] > 0.0, "{gain}");
            }
        }
        for picked in [backing.to_duck_sider, backing.to_asking_duck_sider] {
            let picked = picked.rate();
            assert!(picked.count > 50 && picked.value == 0.0, "{picked:?}");
        }
    }
}
