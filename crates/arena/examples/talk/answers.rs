//! Does a person who speaks get an answer, and does speaking change their game?

use std::sync::Arc;

use zugzwang_agent::{Agent, AgentError};
use zugzwang_arena::{Entrant, Match, Part, Played, Tally};
use zugzwang_env::{Action, Objective, Population, Remark, Seat, Seed, Step, Turn, View};

use crate::trial::{Outcome, Trial};

/// The round, from 0, in which the person speaks.
const ROUND: usize = 1;

/// What the person says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Nothing,
    HelpMe,
    /// `back` of the seat that plays before the person.
    Back,
    /// `accuse` of the seat that plays next.
    Accuse,
    Hand,
    /// `help_me` a round earlier, and then its hand.
    HelpMeAndHand,
}

impl Prompt {
    const ALL: [Self; 6] = [
        Self::Nothing,
        Self::HelpMe,
        Self::Back,
        Self::Accuse,
        Self::Hand,
        Self::HelpMeAndHand,
    ];

    /// The seat that it proposes, if the person at `seat` says it; and otherwise that seat.
    fn candidate(self, seat: Seat) -> Seat {
        match self {
            Self::Back => seat.after(Seat::COUNT - 1),
            _ => seat,
        }
    }

    /// Whether it calls for an answer from `listener`.
    fn concerns(self, person: Seat, listener: Seat) -> bool {
        match self {
            Self::Accuse => listener == person.after(1),
            _ => listener != self.candidate(person),
        }
    }

    fn is_answered_by(self, reply: Remark, listener_agrees: bool) -> bool {
        match (self, reply) {
            (Self::Nothing, _) => true,
            (Self::Hand | Self::HelpMeAndHand, _) => reply.is_about_cards(),
            (_, Remark::Objective(_)) => true,
            (Self::HelpMe | Self::Back, Remark::HelpMe | Remark::Back(_)) => true,
            // One that has agreed already shows it by opening its hand.
            (Self::HelpMe | Self::Back, Remark::Hand(_)) => listener_agrees,
            _ => false,
        }
    }
}

/// The stand-in for a person plays its lowest card, to win.
impl Agent for Prompt {
    fn act(&self, views: &[View], _seeds: &[Seed]) -> Result<Vec<Action>, AgentError> {
        let act = |view: &View| {
            let seat = view.seat();
            if view.step() != Some(Step::Remark) {
                return view.legal().next().ok_or("not on turn".into());
            }
            Ok(Action::Say(match (self, view.turn() / Seat::COUNT) {
                (Self::HelpMe, ROUND) | (Self::HelpMeAndHand, 0) => Some(Remark::HelpMe),
                (Self::Back, ROUND) => Some(Remark::Back(self.candidate(seat))),
                (Self::Accuse, ROUND) => Some(Remark::Accuse(seat.after(1))),
                (Self::Hand | Self::HelpMeAndHand, ROUND) => Remark::telling(view.hand()),
                _ => None,
            }))
        };
        views.iter().map(act).collect()
    }
}

/// What one of the three other players does once the person has spoken.
#[derive(Clone, Copy, Default)]
pub struct Response {
    /// It answers on its next turn. After [`Prompt::Nothing`], it says anything.
    pub at_once: Tally,
    pub within_two_turns: Tally,
    /// After its next turn it is in truth helping the seat that was proposed, or else the person.
    pub helps: Tally,
}

#[derive(Default)]
pub struct Answers {
    pub by_player: [Response; 3],
    pub person_wins: Tally,
}

#[derive(Clone, Copy)]
struct Reply {
    /// On each of the player's next two turns.
    is_answer: [bool; 2],
    helps: bool,
}

pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    let [next, opposite, previous] = agents else {
        return Err("name the three agents that sit with the person".into());
    };
    for prompt in Prompt::ALL {
        let answers = answers(trial, prompt, [next, opposite, previous])?;
        println!(
            "{prompt:?}: the person wins {:#}",
            answers.person_wins.rate()
        );
        for (agent, response) in agents.iter().zip(answers.by_player) {
            if response.at_once.rate().count > 0 {
                println!(
                    "  {agent:9} answers at once {:#.1}, within two turns {:#.1}; helps {:#.1}",
                    response.at_once.rate(),
                    response.within_two_turns.rate(),
                    response.helps.rate()
                );
            }
        }
    }
    Ok(())
}

/// What `others`, who play after the person in this order, make of `prompt`.
pub fn answers(trial: Trial, prompt: Prompt, others: [&str; 3]) -> Outcome<Answers> {
    let [next, opposite, previous] = others;
    let mut contest = Match::between(["lowest", next, opposite, previous])?;
    contest.entrants[0] = Entrant::new(
        "person",
        Arc::new(prompt),
        Part::free(Population::default()),
    );

    let in_game = |played: &Played| {
        let replies = [1, 2, 3].map(|player| reply(played, prompt, played.seats[player]));
        Ok((played.won(0), replies))
    };
    let mut answers = Answers::default();
    for deal in trial.each_deal(contest, in_game)? {
        answers
            .person_wins
            .add_group(deal.iter().map(|&(won, _)| won));
        for (other, response) in answers.by_player.iter_mut().enumerate() {
            let replies = || deal.iter().filter_map(|(_, replies)| replies[other]);
            response
                .at_once
                .add_group(replies().map(|reply| reply.is_answer[0]));
            response
                .within_two_turns
                .add_group(replies().map(|reply| reply.is_answer.contains(&true)));
            response.helps.add_group(replies().map(|reply| reply.helps));
        }
    }
    Ok(answers)
}

/// `None` if the prompt is not for `listener`, or the game ends before it has had two turns.
fn reply(played: &Played, prompt: Prompt, listener: Seat) -> Option<Reply> {
    let person = played.seats[0];
    let turns = played.game.turns();
    let first = ROUND * Seat::COUNT + person.index() + listener.distance_from(person);
    let next_two = [turns.get(first)?, turns.get(first + Seat::COUNT)?];

    let own_turns = turns[..=first].iter().filter(|turn| turn.seat == listener);
    let at_deal = played.game.setup().roles[listener.index()].objective;
    let held = own_turns.filter_map(|turn| turn.switch).next_back();
    let helps = held.unwrap_or(at_deal) == Objective::Help(prompt.candidate(person));
    let is_answer = |turn: &Turn| {
        turn.remark
            .is_some_and(|reply| prompt.is_answered_by(reply, helps))
    };
    prompt.concerns(person, listener).then(|| Reply {
        is_answer: next_two.map(is_answer),
        helps,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_player_answers_a_person() {
        for name in ["easy", "normal", "hard", "loyal", "spiteful", "liar"] {
            for prompt in [Prompt::HelpMe, Prompt::Back, Prompt::Accuse] {
                let answers =
                    answers(Trial::small(200), prompt, [name, "lowest", "lowest"]).unwrap();
                let answered = answers.by_player[0].at_once.rate();
                assert!(answered.value > 0.95, "{name} {prompt:?} {answered}");
            }
        }
    }

    #[test]
    fn loyal_mostly_agrees_to_help_and_shows_its_hand_in_return() {
        let response = |prompt| {
            let others = ["loyal", "lowest", "lowest"];
            answers(Trial::small(400), prompt, others)
                .unwrap()
                .by_player[0]
        };
        let agrees = response(Prompt::HelpMe).helps.rate();
        assert!(agrees.ci95[0] > 0.5 && agrees.value < 1.0, "{agrees}");
        assert!(response(Prompt::Hand).at_once.rate().value > 0.9);
    }
}
