//! How players choose their cards, in a form simple enough to reason backwards from.
//!
//! A player is taken to go through its legal ranks in order of preference, and to pass over each
//! that it holds with some small chance. Those chances are counted from games of the built-in bot.

use std::sync::OnceLock;

use zugzwang_env::{
    Action, Assignment, Deal, Hand, HandSize, Objective, Rank, Ranks, Rules, Seat, Seed, Step,
};
use zugzwang_net::Checkpoint;

use crate::{Agent, SeatedGame, play_side_by_side, policy::Policy};

/// The games that are counted for each kind of table. They take about a tenth of a second.
const GAMES: u64 = 600;
/// No choice is rarer than this. People do what the bot never would, and the belief must follow.
const FLOOR: f64 = 0.01;
/// A case that was seldom seen leans on its objective's mean, as if on so many more sightings.
const SHRINKAGE: f64 = 2.0;

/// One card that a player chose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub top: Rank,
    pub card: Rank,
    /// The cards that it held, this one included.
    pub cards_held: usize,
}

impl Choice {
    /// The legal ranks that a player with this kind of objective likes more than the card.
    pub(super) fn passed_over(self, kind: Kind) -> impl Iterator<Item = Rank> {
        let legal = self.top.followers().below(Rank::ACE);
        legal.filter(move |&rank| match kind {
            // Everyone keeps an Ace for last.
            _ if self.card == Rank::ACE => true,
            Kind::Win | Kind::Help => rank < self.card,
            Kind::Duck => rank > self.card,
        })
    }
}

/// A kind of objective. Whom a helper helps does not show in its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Win,
    Help,
    Duck,
}

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::Win, Self::Help, Self::Duck];

    pub(super) fn of(objective: Objective) -> Self {
        Self::ALL[objective.kind()]
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Sightings {
    held: f64,
    passed: f64,
}

// The cases are told apart by the rank, and by these, each of which ends with "or more".
const GAPS: usize = 3;
const COPY_COUNTS: usize = 3;
const STAGES: usize = 4;
const CARDS_PER_STAGE: usize = 3;

/// How often a player with one kind of objective passed over a rank that it held.
#[derive(Clone, Debug, Default)]
struct Record {
    all: Sightings,
    cases: [[[[Sightings; STAGES]; COPY_COUNTS]; GAPS]; Rank::COUNT],
}

/// The habits of each kind of objective at one hand size.
#[derive(Clone, Debug, Default)]
pub(super) struct Habits([Record; Kind::ALL.len()]);

impl Habits {
    /// The habits at `hand_size`. They are counted on first use, from a fixed seed.
    pub(super) fn at(hand_size: HandSize) -> &'static Self {
        static BY_HAND_SIZE: [OnceLock<Box<Habits>>; 13] = [const { OnceLock::new() }; 13];
        BY_HAND_SIZE[hand_size.get()].get_or_init(|| Box::new(Self::count(hand_size)))
    }

    /// The chance of passing over `rank` at `choice`, for a player who holds `copies` of it.
    pub(super) fn pass_chance(&self, kind: Kind, choice: Choice, rank: Rank, copies: usize) -> f64 {
        let record = &self.0[kind as usize];
        let [gap, copies, stage] = case(choice, rank, copies);
        let seen = record.cases[rank.index()][gap][copies][stage];
        let mean = record.all.passed / record.all.held.max(1.0);
        let chance = (seen.passed + SHRINKAGE * mean) / (seen.held + SHRINKAGE);
        chance.clamp(FLOOR, 1.0 - FLOOR)
    }

    fn count(hand_size: HandSize) -> Self {
        let mut habits = Self::default();
        let win = Objective::Win;
        let help = Objective::Help(Seat::ALL[0]);
        for (table, objectives) in (0..).zip([
            [win; 4],
            [win, help, help, help],
            [Objective::Duck, win, win, win],
        ]) {
            for seated in games(hand_size, objectives, Seed::new(table).named("habits")) {
                for moment in seated.game.moments() {
                    let view = moment.view;
                    if let (Some(Step::Card), Some(Action::Play(card))) =
                        (view.step(), moment.action)
                    {
                        let choice = Choice {
                            top: view.table().top(),
                            card,
                            cards_held: view.hand().len(),
                        };
                        habits.note(Kind::of(view.standing().objective), choice, view.hand());
                    }
                }
            }
        }
        habits
    }

    fn note(&mut self, kind: Kind, choice: Choice, hand: Hand) {
        let record = &mut self.0[kind as usize];
        let held: Ranks = hand.ranks();
        for rank in choice
            .passed_over(kind)
            .filter(|&rank| held.contains(rank))
            .chain([choice.card])
        {
            let [gap, copies, stage] = case(choice, rank, hand.count(rank));
            for sightings in [
                &mut record.all,
                &mut record.cases[rank.index()][gap][copies][stage],
            ] {
                sightings.held += 1.0;
                sightings.passed += f64::from(rank != choice.card);
            }
        }
    }
}

/// The legal ranks below `rank`, its copies, and the stage of the game, as indices.
fn case(choice: Choice, rank: Rank, copies: usize) -> [usize; 3] {
    let gap = choice.top.followers().below(rank).len();
    let stage = (choice.cards_held - 1) / CARDS_PER_STAGE;
    [
        gap.min(GAPS - 1),
        copies.min(COPY_COUNTS) - 1,
        stage.min(STAGES - 1),
    ]
}

/// Games between four of the built-in bot that hold these objectives.
fn games(hand_size: HandSize, objectives: [Objective; Seat::COUNT], seed: Seed) -> Vec<SeatedGame> {
    let bot = Policy {
        model: Checkpoint::built_in().model.clone(),
        hides_stakes: false,
    };
    let players = objectives.map(Assignment::fixed);
    let rules = Rules {
        hand_size,
        ..Rules::default()
    };
    let deal = |number: u64| {
        let seats = Seat::ALL.map(|seat| seat.after(number as usize));
        let cards = Deal::shuffled(hand_size, seed.child(number));
        SeatedGame::deal(rules, players.each_ref(), seats, cards, seed)
    };
    let mut games: Vec<SeatedGame> = (0..GAMES).map(deal).collect();
    play_side_by_side(
        &mut games,
        &["bot"],
        |_, _, _| Some(0),
        |_, questions| bot.act(questions.decisions),
    )
    .expect("the built-in bot always has a legal action");
    games
}
