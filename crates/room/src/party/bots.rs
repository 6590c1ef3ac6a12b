//! The turns of bots, and of the bots that stand in for people.

use std::sync::{Arc, LazyLock};

use zugzwang_agent::{Agent, Checkpoint, Chooser, Player, Speaker};
use zugzwang_env::{Game, Seat};
use zugzwang_files::InputError;

use super::Party;
use crate::{Occupant, Room};

/// It plays for the objective that the person left it, and says nothing in their name.
static STAND_IN: LazyLock<Arc<dyn Agent>> = LazyLock::new(|| {
    let mut player = Player::trained("stand-in", Checkpoint::built_in());
    player.chooser = Chooser::Fixed;
    player.speaker = Speaker::Silent;
    Arc::new(player)
});

/// A turn that is a bot's to take. It holds all that it needs, so it can be taken anywhere.
pub struct BotTurn {
    agent: Arc<dyn Agent>,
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

/// The bots that have failed in the present game.
#[derive(Clone, Debug, Default)]
pub(super) struct Failures {
    /// By player.
    has_failed: [bool; Seat::COUNT],
    /// The causes that nobody has taken yet.
    causes: Vec<String>,
}

impl BotTurn {
    /// Whether it searches, and so takes milliseconds or more.
    pub fn is_slow(&self) -> bool {
        self.agent.is_slow()
    }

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

impl Party {
    /// The turn that the game is waiting for, if it is a bot's or a stand-in's.
    pub fn bot_turn(&self) -> Option<BotTurn> {
        let room = self.room.as_ref()?;
        let player = room.seated.player_at(room.seated.game.to_move()?);
        let agent = match &room.occupants[player] {
            Occupant::Bot(bot) => bot.agent.clone(),
            Occupant::Person if self.needs_stand_in(player) => STAND_IN.clone(),
            Occupant::Person => return None,
        };
        Some(BotTurn {
            agent,
            room: room.clone(),
            game: self.game,
        })
    }

    /// Plays a turn that a bot has taken, unless the game has moved on while it thought.
    pub fn play(&mut self, taken: TakenTurn) {
        let Some(room) = &mut self.room else {
            return;
        };
        let is_due = taken.game == self.game && taken.turn == room.seated.game.turn();
        let Some(seat) = room.seated.game.to_move().filter(|_| is_due) else {
            return;
        };
        room.advance_to(taken.after);
        self.revision += 1;
        let player = room.seated.player_at(seat);
        if let Some(failure) = taken.failure
            && !self.failures.has_failed[player]
        {
            self.failures.has_failed[player] = true;
            let name = &self.places[player].name;
            self.chat.notify(format!(
                "{name} gave no move, so another bot stands in. The next deal tries {name} again."
            ));
            // Its further lines show the position, and with it the bot's hand.
            let failure = failure.to_string();
            let cause = failure.lines().next().unwrap_or_default();
            self.failures.causes.push(format!("{name}: {cause}"));
        }
    }

    /// Why bots have failed since the last call. It is for whoever runs the table, and not for players.
    pub fn take_failures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.failures.causes)
    }

    /// Plays on until the turn is a person's, or that of a bot that searches.
    pub fn let_quick_bots_play(&mut self) {
        while let Some(turn) = self.bot_turn().filter(|turn| !turn.is_slow()) {
            self.play(turn.take());
        }
    }

    /// A stand-in plays so that others need not wait. With nobody to wait, the game waits.
    fn needs_stand_in(&self, player: usize) -> bool {
        if self.places[player].is_open() {
            return true;
        }
        !self.is_playing(player) && (0..Seat::COUNT).any(|other| self.is_playing(other))
    }
}
