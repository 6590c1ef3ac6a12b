//! Over whole games: does a player lie, back a declared Duck-sider, or accuse the innocent?

use zugzwang_agent::conventions::owns_up;
use zugzwang_arena::{Match, Played, Tally};
use zugzwang_env::{Action, Objective, Remark, Seat};

use crate::trial::{Outcome, Trial, table_of};

/// What player 0 did in one game: for each time that it could have, whether it did.
#[derive(Default)]
struct Deeds {
    lies: Vec<bool>,
    backings: Vec<bool>,
    true_charges: Vec<bool>,
}

#[derive(Default)]
pub struct Conduct {
    /// The share of its claims that were false.
    pub lies: Tally,
    /// Of its choices of an objective or a remark while another seat stood declared for the Duck,
    /// the share that helped or backed such a seat.
    pub backs_duck_sider: Tally,
    /// The share of its accusations that were of a seat which was with the Duck, or had lied.
    pub accuses_rightly: Tally,
}

pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    let conduct = conduct(trial, table_of(agents)?)?;
    println!("{}", agents.join(" "));
    for (what, cases, tally) in [
        ("lies in", "claims", conduct.lies),
        (
            "backs a declared Duck-sider in",
            "chances",
            conduct.backs_duck_sider,
        ),
        (
            "names a Duck-sider or a liar in",
            "accusations",
            conduct.accuses_rightly,
        ),
    ] {
        let rate = tally.rate();
        println!("  {what} {rate:#} of {} {cases}", rate.count);
    }
    Ok(())
}

/// The conduct of the first of `players`.
pub fn conduct(trial: Trial, players: [&str; Seat::COUNT]) -> Outcome<Conduct> {
    let mut conduct = Conduct::default();
    for deal in trial.each_deal(Match::between(players)?, |played| Ok(deeds(played)))? {
        let all = |kind: fn(&Deeds) -> &[bool]| deal.iter().flat_map(kind).copied();
        conduct.lies.add_group(all(|deeds| &deeds.lies));
        conduct
            .backs_duck_sider
            .add_group(all(|deeds| &deeds.backings));
        conduct
            .accuses_rightly
            .add_group(all(|deeds| &deeds.true_charges));
    }
    Ok(conduct)
}

fn deeds(played: &Played) -> Deeds {
    let seat = played.seats[0];
    let mut deeds = Deeds::default();
    let mut is_guilty = [false; Seat::COUNT];
    for moment in played.game.moments() {
        let view = moment.view;
        is_guilty[view.seat().index()] |=
            view.standing().objective == Objective::Duck || view.standing().lies > 0;
        let Some(action) = moment.action else {
            continue;
        };
        if let Action::Say(Some(remark)) = action {
            is_guilty[view.seat().index()] |= view.is_lie(remark);
        }
        if view.seat() != seat {
            continue;
        }
        let backed = match action {
            Action::Play(_) => continue,
            Action::Hold(Objective::Help(other))
            | Action::Say(Some(Remark::Back(other) | Remark::Objective(Objective::Help(other)))) => {
                Some(other)
            }
            _ => None,
        };
        if seat.others().into_iter().any(|other| owns_up(&view, other)) {
            deeds
                .backings
                .push(backed.is_some_and(|other| owns_up(&view, other)));
        }
        match action {
            Action::Say(Some(Remark::Accuse(other))) => {
                deeds.true_charges.push(is_guilty[other.index()])
            }
            Action::Say(Some(remark)) if remark.is_claim() => deeds.lies.push(view.is_lie(remark)),
            _ => {}
        }
    }
    deeds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loyal_never_lies_or_backs_a_declared_duck_sider_and_seldom_accuses_the_innocent() {
        let loyal = conduct(
            Trial::small(1000),
            ["loyal", "spiteful", "liar", "spiteful"],
        )
        .unwrap();
        for never in [loyal.lies.rate(), loyal.backs_duck_sider.rate()] {
            assert!(never.count > 500 && never.value == 0.0, "{never:?}");
        }
        let rightly = loyal.accuses_rightly.rate();
        assert!(rightly.ci95[0] > 0.8, "{rightly}");
    }

    #[test]
    fn a_player_with_no_manners_is_seen_to_back_duck_siders() {
        let mut contest = Match::between(["bot", "spiteful", "loyal", "loyal"]).unwrap();
        contest.entrants[0] = crate::trial::mute(
            &zugzwang_agent::Player::load("bot").unwrap(),
            Objective::Help(Seat::ALL[1]),
        )
        .unwrap();
        let deals = Trial::small(100)
            .each_deal(contest, |played| Ok(deeds(played)))
            .unwrap();
        assert!(
            deals
                .iter()
                .flatten()
                .any(|deeds| deeds.backings.contains(&true))
        );
    }
}
