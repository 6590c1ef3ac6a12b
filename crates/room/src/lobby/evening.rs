//! A run of deals with one score, and the story that is told at its end.

use serde::{Deserialize, Serialize};
use zugzwang_env::{Game, Objective, Outcome, Seat};
use zugzwang_files::{InputError, input::listed, refuse};

use super::{
    Lobby, MOST_PLAYERS,
    player::{Kind, Tally},
};
use crate::{names::Names, points, talk};

/// Each player leads once.
pub(super) const USUAL_DEALS: u32 = Seat::COUNT as u32;
const MOST_DEALS: u32 = 100;
/// The Duck is paid for a win as a player is.
const DUCK_POINTS: f64 = 1.0;
/// Sums of points that differ by less are a tie.
const ROUNDING: f64 = 1e-9;

/// All of an evening but the players' own tallies. These fields are part of the stored formats.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Evening {
    /// 0 for no limit.
    pub deals: u32,
    /// The deals that were finished and scored.
    pub played: u64,
    pub duck_wins: u64,
    pub abandoned: u64,
    best_help: Highlight,
    boldest_lie: Highlight,
    turned_to_duck: Vec<String>,
}

/// The best of its kind so far. Its text is empty if there has been none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Highlight {
    weight: f64,
    text: String,
}

/// How an evening stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Scoreboard {
    /// The deals that it has in all; 0 for no limit.
    pub deals: u32,
    /// Those that were finished. A replay does not count.
    pub played: u64,
    /// Those that were given up, which do not count either.
    pub abandoned: u64,
    /// The Duck, and everyone who has a place or has played. The most points come first.
    pub rows: Vec<ScoreRow>,
    /// Once it is over: who took it, and then a line on each of its highlights.
    pub story: Vec<String>,
}

/// One line of a scoreboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ScoreRow {
    /// Whose it is.
    pub name: String,
    /// The deals that they won.
    pub wins: u64,
    /// What they were paid.
    pub points: f64,
    /// Whether they have a place no more.
    pub is_out: bool,
}

impl Evening {
    pub(super) fn of(deals: u32) -> Result<Self, InputError> {
        if deals > MOST_DEALS {
            refuse!("an evening has at most {MOST_DEALS} deals, or 0 for no limit");
        }
        Ok(Self {
            deals,
            ..Self::default()
        })
    }

    pub(super) fn is_over(&self) -> bool {
        self.deals > 0 && self.played >= self.deals.into()
    }

    fn duck_points(&self) -> f64 {
        DUCK_POINTS * self.duck_wins as f64
    }

    /// Takes in a finished game.
    pub(super) fn add(&mut self, game: &Game, names: &Names) {
        self.played += 1;
        self.duck_wins += u64::from(game.outcome() == Some(Outcome::Duck));
        self.note_help(game, names);
        self.note_lies(game, names);
        for (number, turn) in game.turns().iter().enumerate() {
            let name = names.at(number).of(turn.seat);
            let is_new = !self.turned_to_duck.contains(&name);
            let has_room = self.turned_to_duck.len() < MOST_PLAYERS;
            if turn.switch == Some(Objective::Duck) && is_new && has_room {
                self.turned_to_duck.push(name);
            }
        }
    }

    /// The best help is the one that paid most, and so the one that began earliest.
    fn note_help(&mut self, game: &Game, names: &Names) {
        let Some(Outcome::Seat(winner)) = game.outcome() else {
            return;
        };
        for seat in winner.others() {
            let paid = points::payoff(game, seat, names.handovers()).unwrap_or_default();
            let [helper, winner] = [seat, winner].map(|seat| names.of(seat));
            let (deal, points) = (self.played, points::in_words(paid));
            let text =
                format!("Best help: {helper} got {winner} out in deal {deal}, for {points}.");
            self.best_help.offer(paid, text);
        }
    }

    /// The boldest lie is one whose teller was paid, then one that was never exposed, then the earliest.
    fn note_lies(&mut self, game: &Game, names: &Names) {
        let claims = talk::claims(&game.history(Seat::ALL[0]), names);
        for (number, turn) in game.turns().iter().enumerate() {
            let Some(remark) = turn.remark.filter(|_| turn.lie) else {
                continue;
            };
            let paid = points::payoff(game, turn.seat, names.handovers());
            let was_paid = paid > Some(0.0) && names.predecessor(number, turn.seat).is_none();
            let claim = claims.iter().find(|claim| claim.turn == number);
            let was_caught =
                claim.is_some_and(|claim| claim.disproved_on.or(claim.contradicted_on).is_some());
            // Each term outweighs all that come after it.
            let earliness = 1.0 / (2.0 + number as f64);
            let weight = 2.0 * f64::from(was_paid) + f64::from(!was_caught) + earliness;

            let then = names.at(number);
            let (liar, said) = (then.of(turn.seat), then.remark(turn.seat, remark));
            let sequel = match (was_paid, was_caught) {
                (true, _) => "and scored",
                (false, true) => "and was caught",
                (false, false) => "and was never caught",
            };
            let (said, deal) = (said.trim_end_matches('.'), self.played);
            let text = format!("Boldest lie: {liar} said “{said}” in deal {deal}, {sequel}.");
            self.boldest_lie.offer(weight, text);
        }
    }

    /// `players` are the rows of all but the Duck, the most points first.
    fn story(&self, players: &[ScoreRow]) -> Vec<String> {
        let best = players.first().map_or(0.0, |row| row.points);
        let ahead = players.iter().filter(|row| row.points > best - ROUNDING);
        let mut leaders: Vec<String> = ahead.map(|row| row.name.clone()).collect();
        let duck = self.duck_points();
        let mut story = Vec::new();
        if duck > best + ROUNDING {
            story.push("The Duck takes the evening.".into());
            if best > 0.0 {
                let (who, points) = (listed(&leaders, "and"), points::in_words(best));
                story.push(format!("Best of the players: {who}, with {points}."));
            }
        } else {
            leaders.extend((duck > best - ROUNDING).then(|| "the Duck".into()));
            let verb = if leaders.len() == 1 { "takes" } else { "share" };
            story.push(format!("{} {verb} the evening.", listed(&leaders, "and")));
        }
        story.push(self.best_help.or("Nobody helped a winner."));
        story.push(self.boldest_lie.or("Nobody lied."));
        story.push(match &self.turned_to_duck[..] {
            [] => "Nobody turned to the Duck.".into(),
            turned => format!("{} turned to the Duck.", listed(turned, "and")),
        });
        story
    }
}

impl Highlight {
    fn offer(&mut self, weight: f64, text: String) {
        if weight > self.weight {
            *self = Self { weight, text };
        }
    }

    fn or(&self, none: &str) -> String {
        if self.text.is_empty() {
            none
        } else {
            &self.text
        }
        .into()
    }
}

impl Lobby {
    pub(super) fn begin_evening(&mut self, deals: u32) -> Result<(), InputError> {
        self.evening = Evening::of(deals)?;
        for player in &mut self.players {
            player.tally = Tally::default();
        }
        self.chat.notify("A new evening begins.".into());
        Ok(())
    }

    pub(super) fn scoreboard(&self) -> Scoreboard {
        let mut rows = Vec::new();
        for player in &self.players {
            let is_out = matches!(
                player.kind,
                Kind::Waiting { .. } | Kind::Left | Kind::Benched
            );
            if !is_out || player.tally.deals > 0 {
                rows.push(ScoreRow {
                    name: player.name.clone(),
                    wins: player.tally.wins,
                    points: player.tally.points,
                    is_out,
                });
            }
        }
        let most_first = |a: &ScoreRow, b: &ScoreRow| b.points.total_cmp(&a.points);
        rows.sort_by(most_first);
        let evening = &self.evening;
        let story = evening.is_over().then(|| evening.story(&rows));
        rows.push(ScoreRow {
            name: "Duck".into(),
            wins: evening.duck_wins,
            points: evening.duck_points(),
            is_out: false,
        });
        rows.sort_by(most_first);
        Scoreboard {
            deals: evening.deals,
            played: evening.played,
            abandoned: evening.abandoned,
            rows,
            story: story.unwrap_or_default(),
        }
    }
}
