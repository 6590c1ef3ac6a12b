//! One decision of a played game, and what other actions would have led to.

use zugzwang_agent::{AgentError, SeatedGame, play_side_by_side};
use zugzwang_arena::{Match, Played};
use zugzwang_env::{Action, Game, History, Moment, Seat, Seed, View, World};

/// What one seat knew at one step.
#[derive(Clone)]
pub struct Decision {
    pub view: View,
    pub history: History,
    pub seed: Seed,
}

impl Decision {
    /// The decision at one moment of a game, as its player was asked for it.
    pub fn at(played: &Played, moment: &Moment) -> Self {
        let mut history = played.history(moment.view.seat());
        history.turns.truncate(moment.view.table().turns());
        // The card of this turn may have landed, but nothing has been said yet.
        if let Some(in_progress) = history.turns.get_mut(moment.turn) {
            in_progress.remark = None;
        }
        Self {
            view: moment.view,
            history,
            seed: moment.view.luck(played.seed),
        }
    }

    /// The games that follow `action` in so many `worlds`, if the players of `contest` play on with
    /// the roles that they had in `played`. `draw` gives each world's cards, from a seed that no
    /// search has used.
    pub fn play_on(
        &self,
        action: Action,
        played: &Played,
        contest: &Match,
        worlds: u64,
        mut draw: impl FnMut(Seed) -> World,
    ) -> Result<Vec<SeatedGame>, AgentError> {
        let others = self.view.seat().others();
        let mut games = Vec::new();
        for number in 0..worlds {
            let seed = self.seed.named("scoring").child(number);
            let mut world = draw(seed);
            world.roles = others.map(|seat| played.game.setup().roles[seat.index()]);
            let mut game = Game::from_world(&self.view, &self.history, &world)?;
            game.apply(action)?;
            games.push(SeatedGame::new(game, played.seats, seed));
        }
        play_side_by_side(
            &mut games,
            Seat::COUNT,
            |_, game, seat| Some(game.player_at(seat)),
            |player, questions| questions.put_to(&*contest.entrants[player].agent),
        )
        .map_err(|stoppage| stoppage.fault)?;
        Ok(games)
    }
}
