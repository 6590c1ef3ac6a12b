//! The turns of bots, and of the bots that stand in for people.

use std::sync::{Arc, LazyLock};

use zugzwang_agent::{Agent, Checkpoint, Chooser, Player, Speaker};
use zugzwang_env::Game;
use zugzwang_files::InputError;

use super::Lobby;
use crate::{Occupant, Room};

/// It plays for the objective that the person left it, and says nothing in their name.
static STAND_IN: LazyLock<Arc<dyn Agent>> = LazyLock::new(|| {
    let mut player = Player::trained("stand-in", Checkpoint::built_in());
    player.chooser = Chooser::Fixed;
    player.speaker = Speaker::Silent;
    player.agent()
});

/// A turn that is a bot's to take. It holds all that it needs, so it can be taken anywhere.
pub struct BotTurn {
    agent: Arc<dyn Agent>,
    /// Whether it searches, and so takes milliseconds or more.
    is_slow: bool,
    room: Room,
    game: u64,
}

/// What a bot made of its turn.
pub struct TakenTurn {
    game: u64,
    turn: usize,
    after: Game,
    /// Why the stand-in took the turn, if the agent failed.
    failure: Option<InputError>,
}

impl BotTurn {
    /// Asks the bot. One that fails must not stop the game, so the stand-in then plays for it.
    pub fn take(self) -> TakenTurn {
        let own = self.room.after_turn_of(&*self.agent);
        let failure = own.as_ref().err().cloned();
        let after = own.or_else(|_| self.room.after_turn_of(&**STAND_IN));
        TakenTurn {
            game: self.game,
            turn: self.room.seated.game.turn(),
            after: after.expect("the built-in bot always has a legal action"),
            failure,
        }
    }
}

impl Lobby {
    /// The turn that the game is waiting for, if it is a bot's or a stand-in's.
    pub fn bot_turn(&self) -> Option<BotTurn> {
        let room = self.room.as_ref()?;
        let place = room.seated.player_at(room.seated.game.to_move()?);
        let (agent, is_slow) = match &room.occupants[place] {
            Occupant::Bot(bot) => (bot.agent.clone(), bot.is_slow()),
            Occupant::Person if self.needs_stand_in(self.places[place]) => {
                (STAND_IN.clone(), false)
            }
            Occupant::Person => return None,
        };
        Some(BotTurn {
            agent,
            is_slow,
            room: room.clone(),
            game: self.game,
        })
    }

    /// Plays a turn that a bot has taken, unless the game has moved on while it thought. At a bot's
    /// first failure in a game it returns the cause, which is for whoever runs the table alone.
    pub fn play(&mut self, taken: TakenTurn) -> Option<String> {
        let room = self.room.as_mut()?;
        let is_due = taken.game == self.game && taken.turn == room.seated.game.turn();
        let seat = room.seated.game.to_move().filter(|_| is_due)?;
        room.advance_to(taken.after);
        self.revision += 1;
        let place = room.seated.player_at(seat);
        self.score_if_over();

        let failure = taken
            .failure
            .filter(|_| !self.has_failed[place])?
            .to_string();
        self.has_failed[place] = true;
        let name = &self.players[self.places[place]].name;
        self.chat.notify(format!(
            "{name} gave no move, so another bot stands in. The next deal tries {name} again."
        ));
        // Its further lines show the position, and with it the bot's hand.
        Some(format!(
            "{name}: {}",
            failure.lines().next().unwrap_or_default()
        ))
    }

    /// Plays on until the turn is a person's, or that of a bot that searches. Returns what
    /// [`play`](Self::play) does for each turn.
    pub fn let_quick_bots_play(&mut self) -> Vec<String> {
        let mut failures = Vec::new();
        while let Some(turn) = self.bot_turn().filter(|turn| !turn.is_slow) {
            failures.extend(self.play(turn.take()));
        }
        failures
    }

    fn needs_stand_in(&self, player: usize) -> bool {
        if !self.players[player].is_person() {
            return true;
        }
        !self.is_playing(player) && !self.is_paused()
    }
}
