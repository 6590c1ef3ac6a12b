//! The people and bots who share a room from deal to deal: their names, score, host and chat.
//!
//! This is all of the browser table but its transport. Whoever holds a [`Lobby`] says which players
//! a caller is, supplies the seeds, decides when someone has been gone too long, and chooses where a
//! searching bot thinks.

mod bots;
mod chat;
mod command;
mod dealing;
mod evening;
mod finished;
mod hand_sizes;
mod opening;
mod player;
mod roster;
mod saved;
mod seating;
mod stand_ins;
mod state;
mod text;

use std::sync::Arc;

use zugzwang_env::{Objective, Rules, Seat, Seed};
use zugzwang_files::refuse;

pub(crate) use self::text::checked_label;
pub use self::{
    bots::{BotTurn, TakenTurn},
    chat::ChatLine,
    command::{Command, DealCommand, Plan, PlayerChoice, TurnCommand},
    evening::{ScoreRow, Scoreboard},
    finished::{FinishedGame, KeptGame},
    player::MOST_PLAYERS,
    roster::{Offer, Roster},
    saved::SavedLobby,
    state::{EndingState, LobbyState, PlayerKind, PlayerState},
};
use self::{
    chat::Chat,
    evening::Evening,
    finished::Ending,
    player::{Player, StandIn},
};
use crate::{Code, Hint, Move, Refusal, Room, names::Names};

/// Some players, the four places among them, and the game that they are in.
///
/// A player is a person or a bot, and keeps one number, with or without a place. Places go round the
/// table in order of play, and the seats pass round them from deal to deal. Unlike a [`Room`], a
/// lobby does not let its bots play unasked: see [`bot_turn`](Self::bot_turn). A call that fails
/// changes nothing.
#[derive(Clone, Debug)]
pub struct Lobby {
    roster: Arc<Roster>,
    players: Vec<Player>,
    /// The player at each place. The room numbers its occupants by place.
    places: [usize; Seat::COUNT],
    host: Option<usize>,
    /// Those of the present game, or else of the first.
    rules: Rules,
    /// Where place 0 is, likewise.
    seat: Seat,
    next_seed: Seed,
    /// None before the first deal.
    room: Option<Room>,
    /// The number of deals so far.
    game: u64,
    evening: Evening,
    ending: Option<Ending>,
    chat: Chat,
    /// By place: whether the bot has failed in the present game.
    has_failed: [bool; Seat::COUNT],
    revision: u64,
}

impl Lobby {
    /// Carries out `command` for a caller who is the players in `yours`.
    pub fn apply(&mut self, yours: &[usize], command: &Command) -> Result<(), Refusal> {
        if yours.is_empty() {
            return Err(Refusal::new(
                Code::Forbidden,
                "you are watching; take a seat to join in",
            ));
        }
        let mut after = self.clone();
        match command {
            Command::Turn(turn) => after.take_turn(own(yours, turn.player)?, turn)?,
            Command::Deal(deal) => after.deal(yours, deal)?,
            Command::Remove { player } => {
                after.check_host(yours, "remove a player")?;
                after.remove(*player)?;
            }
            Command::Leave { player } => after.depart(own(yours, *player)?, "left"),
            Command::GiveSeat { player, place } => {
                after.check_host(yours, "give a seat")?;
                after.give_place(*player, *place)?;
            }
            Command::StandIn { player, on } => after.ask_for_stand_in(yours, *player, *on)?,
            Command::Rename { player, name } => after.rename(own(yours, *player)?, name)?,
            Command::Chat { player, text } => {
                let name = self.name_of(own(yours, *player)?);
                after.chat.say(*player, name, text)?;
            }
        }
        after.revision += 1;
        *self = after;
        Ok(())
    }

    /// Advice for `player`, who must be one of `yours` and on turn. It searches, and changes nothing.
    pub fn hint(
        &self,
        yours: &[usize],
        player: usize,
        objective: Option<Objective>,
    ) -> Result<Hint, Refusal> {
        let (Some(seat), Some(room)) = (self.seat_of(own(yours, player)?), &self.room) else {
            refuse!("you have been dealt no cards");
        };
        Ok(room.named_hint(seat, objective, &self.names(room, Some(seat)))?)
    }

    /// Draws the next deal from `seed`. Otherwise each deal's seed follows from the one before, and
    /// a player who worked one out from a finished game would know the cards to come.
    pub fn reseed(&mut self, seed: Seed) {
        self.next_seed = seed;
    }

    /// Whether cards have been dealt, and that game is not over.
    pub fn is_in_mid_game(&self) -> bool {
        self.room_in_play().is_some()
    }

    /// Where `player` sits in the present game, if they have a place.
    pub fn seat_of(&self, player: usize) -> Option<Seat> {
        Some(self.seat.after(self.place_of(player)?))
    }

    /// Tells everyone at the table.
    pub fn notify(&mut self, notice: String) {
        self.chat.notify(notice);
        self.revision += 1;
    }

    fn room_in_play(&self) -> Option<&Room> {
        self.room.as_ref().filter(|room| !room.is_over())
    }

    fn finished_room(&self) -> Option<&Room> {
        self.room.as_ref().filter(|room| room.is_over())
    }

    fn player_at(&self, seat: Seat) -> usize {
        self.places[seat.distance_from(self.seat)]
    }

    fn take_turn(&mut self, player: usize, command: &TurnCommand) -> Result<(), Refusal> {
        let (Some(seat), Some(room)) = (self.seat_of(player), &mut self.room) else {
            refuse!("you have been dealt no cards");
        };
        let is_stale = command.game != self.game || command.turn != room.seated.game.turn();
        if is_stale || room.is_over() {
            return Err(Refusal::new(
                Code::Stale,
                "the game has moved on, so this was not played",
            ));
        }
        let turn = Move {
            objective: command.objective,
            card: command.card,
            say: command.say,
        };
        room.take_one_turn(seat, turn)?;
        self.set_stand_in(player, StandIn::None);
        self.score_if_over();
        Ok(())
    }

    fn check_host(&self, yours: &[usize], deed: &str) -> Result<(), Refusal> {
        match self.host {
            Some(host) if yours.contains(&host) => Ok(()),
            _ => Err(Refusal::new(
                Code::Forbidden,
                format!("only the host may {deed}"),
            )),
        }
    }

    fn names(&self, room: &Room, reader: Option<Seat>) -> Names {
        let name_at = |seat| self.name_of(self.player_at(seat)).into();
        Names::given(reader, Seat::ALL.map(name_at)).after(&room.handovers)
    }
}

/// `player`, if the caller is that player.
fn own(yours: &[usize], player: usize) -> Result<usize, Refusal> {
    if !yours.contains(&player) {
        return Err(Refusal::new(
            Code::Forbidden,
            format!("you are not player {player}"),
        ));
    }
    Ok(player)
}
