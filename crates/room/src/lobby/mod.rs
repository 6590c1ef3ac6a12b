//! The people and bots who share a room from deal to deal: their names, host, chat and stand-ins.
//!
//! This is all of the browser table but its transport. Whoever holds a [`Lobby`] says which players
//! a caller is, supplies the seeds, decides when someone has been gone too long, and chooses where a
//! searching bot thinks.

mod bots;
mod chat;
mod command;
mod dealing;
mod finished;
mod hand_sizes;
mod place;
mod roster;
mod saved;
mod seating;
mod state;
mod text;

use std::sync::Arc;

use zugzwang_env::{Objective, Record, Rules, Seat, Seed};
use zugzwang_files::refuse;

pub(crate) use self::text::checked_name;
pub use self::{
    bots::{BotTurn, TakenTurn},
    chat::ChatLine,
    command::{Command, DealCommand, Plan, PlayerChoice, TurnCommand},
    finished::{FinishedGame, KeptGame},
    roster::{Offer, Roster},
    saved::SavedLobby,
    state::{LobbyState, PlayerKind, PlayerState},
};
use self::{
    chat::Chat,
    place::{Place, StandIn},
};
use crate::{Code, Hint, Move, Refusal, Room, names::Names};

/// Four places, whoever fills them, and the game that they are in.
///
/// Players are numbered by place, and keep their numbers as the deal passes round. Unlike a
/// [`Room`], a lobby does not let its bots play unasked: see [`bot_turn`](Self::bot_turn). A call
/// that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Lobby {
    roster: Arc<Roster>,
    places: [Place; Seat::COUNT],
    /// The player who deals first and fills the places. None once every person has left.
    host: Option<usize>,
    /// Those of the present game, or else of the first.
    rules: Rules,
    /// Where player 0 sits, likewise.
    seat: Seat,
    next_seed: Seed,
    /// None before the first deal.
    room: Option<Room>,
    /// The number of deals so far.
    game: u64,
    chat: Chat,
    /// By player: whether the bot has failed in the present game.
    has_failed: [bool; Seat::COUNT],
    revision: u64,
}

impl Lobby {
    /// Fills the places as `plan` says, with player 0 as host. It deals from `seed` at once, unless
    /// a place is left open for a friend.
    pub fn open(plan: &Plan, roster: Arc<Roster>, seed: Seed) -> Result<Self, Refusal> {
        let mut lobby = Self {
            places: place::fill(&plan.players, &roster)?,
            host: Some(0),
            rules: Rules {
                hand_size: plan.hand_size.unwrap_or_default(),
                ..roster.rules()
            },
            seat: plan.seat.unwrap_or(Seat::ALL[0]),
            roster,
            next_seed: seed,
            room: None,
            game: 0,
            chat: Chat::default(),
            has_failed: Default::default(),
            revision: 0,
        };
        let awaits_friends = lobby.places.iter().any(Place::is_open);
        match &plan.replay {
            Some(_) if awaits_friends => refuse!("a replay starts at once; fill the open places"),
            Some(record) => {
                let game = record.parse::<Record>()?.replay()?;
                lobby.deal_for_practice(*game.deal(), seed);
            }
            None if awaits_friends => {}
            None => lobby.deal_new_cards(),
        }
        Ok(lobby)
    }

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
            Command::Leave { player } => after.vacate(own(yours, *player)?, "left"),
            Command::StandIn { player, on } => after.ask_for_stand_in(yours, *player, *on)?,
            Command::Rename { player, name } => after.rename(own(yours, *player)?, name)?,
            Command::Chat { player, text } => {
                let name = &self.places[own(yours, *player)?].name;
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
        let player = own(yours, player)?;
        let Some(room) = &self.room else {
            refuse!("the cards have not been dealt yet");
        };
        let seat = room.seat_of(player);
        Ok(room.named_hint(seat, objective, &self.names(room, Some(seat)))?)
    }

    /// Draws the next deal from `seed`. Otherwise each deal's seed follows from the one before, and
    /// a player who worked one out from a finished game would know the cards to come.
    pub fn reseed(&mut self, seed: Seed) {
        self.next_seed = seed;
    }

    /// Whether cards have been dealt, and that game is not over.
    pub fn is_in_mid_game(&self) -> bool {
        self.room.as_ref().is_some_and(|room| !room.is_over())
    }

    /// Where `player` sits in the present game.
    pub fn seat_of(&self, player: usize) -> Seat {
        self.seat.after(player)
    }

    fn take_turn(&mut self, player: usize, command: &TurnCommand) -> Result<(), Refusal> {
        let Some(room) = &mut self.room else {
            refuse!("the cards have not been dealt yet");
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
        room.take_one_turn(room.seat_of(player), turn)?;
        self.places[player].set_stand_in(StandIn::None);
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
        let name_at = |seat| self.places[room.seated.player_at(seat)].name.clone();
        Names::given(reader, Seat::ALL.map(name_at))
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
