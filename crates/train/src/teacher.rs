//! Step 3 of the method: lessons from the endings that allies played with their hands told.
//!
//! PPO learns what a card is worth from whether a game was won, and few are. The solver says
//! exactly, and for every card at once. It teaches only positions that it solves outright, since with
//! the few departures that there is time for earlier in a game, it plays worse than a good network.
//!
//! Most endings are lost whatever is played. So one that is not is played again with the Duck's
//! cards in other orders, which gives many more lessons for little work.

use rayon::prelude::*;
use zugzwang_agent::{OpenHands, SeatedGame, Solution};
use zugzwang_env::{Action, Game, Rank, Seat, Seed, Step, View, World};
use zugzwang_files::Error;
use zugzwang_net::Heads;

use crate::{
    collect::{Rollout, Shard},
    config::TeacherSettings,
    context::Context,
    lesson::Lesson,
    sample::Sample,
    state::State,
    stop::Stop,
};

/// Fills in the lessons of `rollout`, if the run has a teacher. Each depends on its game alone.
pub(crate) fn teach(context: &Context, state: &State, rollout: &mut Rollout) -> Result<(), Error> {
    let config = &context.config;
    let is_heard = |teacher: &&TeacherSettings| teacher.weight.at(state.progress(config)) > 0.0;
    let Some(settings) = config.teacher.as_ref().filter(is_heard) else {
        return Ok(());
    };
    let teach_shard = |shard: &mut Shard| {
        for seated in shard.games.iter().filter(|it| is_open_alliance(&it.game)) {
            let mut teacher = Teacher {
                settings,
                heads: state.heads,
                stop: &context.stop,
                lessons: Vec::new(),
            };
            teacher.go_over(seated)?;
            shard.lessons.append(&mut teacher.lessons);
        }
        Ok(())
    };
    let shards = rollout.shards.par_iter_mut().with_max_len(1);
    shards.try_for_each(teach_shard)
}

/// Whether all four played for one prize, for the same outcome throughout, and truly told their hands.
fn is_open_alliance(game: &Game) -> bool {
    let wanted = |seat: Seat| game.standing(seat).objective.outcome(seat);
    let is_open_ally = |seat: Seat| {
        let is_open = game.table().told(seat).is_whole() && game.standing(seat).lies == 0;
        is_open && wanted(seat) == wanted(seat.after(1))
    };
    let rules = game.rules();
    !rules.switching && rules.payoff.is_one_prize() && Seat::ALL.into_iter().all(is_open_ally)
}

/// The teaching of one game.
struct Teacher<'a> {
    settings: &'a TeacherSettings,
    heads: Heads,
    stop: &'a Stop,
    lessons: Vec<Sample>,
}

impl Teacher<'_> {
    /// Solves the game's choices from its end back, as far as the nodes allow, and replays it from
    /// the earliest of those that could have been won.
    fn go_over(&mut self, seated: &SeatedGame) -> Result<(), Error> {
        let views = seated.game.moments().into_iter().map(|moment| moment.view);
        let mut earliest = None;
        for view in views.rev().filter(is_choice_of_cards) {
            match self.solve(&view)? {
                Some(solution) if solution.best > 0.0 => earliest = Some((view, solution)),
                Some(_lost) => {}
                None => break,
            }
        }
        if let Some((view, solution)) = earliest {
            for replay in 0..self.settings.replays {
                let seed = seated.seed.named("replay").child(replay as u64);
                self.replay(reshuffled(&seated.game, &view, seed), solution, seed)?;
            }
        }
        Ok(())
    }

    /// Plays `game` on from the position with this `first` solution, for as long as it can be won.
    /// Each card is drawn by the chance that it leaves, so some lessons follow a mistake.
    fn replay(&mut self, mut game: Game, first: Solution, seed: Seed) -> Result<(), Error> {
        let mut known = Some(first);
        while let Some(view) = game.view_to_move() {
            // The forced card, or silence.
            let mut action = view.legal().next();
            if is_choice_of_cards(&view) {
                let solution = match known.take() {
                    None => self.solve(&view)?,
                    first => first,
                };
                let drawn = solution.and_then(|it| view.luck(seed).pick(it.chances.into_iter()));
                action = drawn.and_then(Rank::from_index).map(Action::Play);
            }
            let Some(action) = action else { break };
            game.apply(action)?;
        }
        Ok(())
    }

    /// Solves the position at `view` if the nodes allow, and keeps its lesson if it has a new one.
    fn solve(&mut self, view: &View) -> Result<Option<Solution>, Error> {
        self.stop.check()?;
        let solution = OpenHands::as_told(view).and_then(|it| it.optimum(self.settings.nodes));
        let Some(lesson) = solution.as_ref().and_then(Lesson::of) else {
            return Ok(solution);
        };
        // What to make of a request for a card is for the conventions to teach.
        let view = view.without_card_requests();
        let observation = view.observation_for(self.heads.widths);
        let mut sample = Sample::new(self.heads, &view, observation, 0);
        sample.lesson = Some(lesson);
        let head = self.heads.logits(Step::Card, sample.objective.into());
        let is_same = |other: &Sample| other.observation == sample.observation;
        if head.is_some() && !self.lessons.iter().any(is_same) {
            self.lessons.push(sample);
        }
        Ok(solution)
    }
}

fn is_choice_of_cards(view: &View) -> bool {
    view.step() == Some(Step::Card) && view.legal().is_choice()
}

/// `game` as it stood at `view`, with the cards that the Duck had left in a new order.
fn reshuffled(game: &Game, view: &View, seed: Seed) -> Game {
    let others = view.seat().others();
    let dealt = game.deal().duck();
    let mut duck = dealt[dealt.len() - view.table().duck_left()..].to_vec();
    seed.shuffle(&mut duck);
    let mut world = World::new(others.map(|seat| view.told(seat).cards()), duck);
    world.roles = others.map(|seat| game.roles()[seat.index()]);
    Game::from_world(view, &world)
}
