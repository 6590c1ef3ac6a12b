//! How people and bots come and go. Everyone is told of each change.

use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};

use super::{
    Lobby, PlayerChoice,
    player::{Kind, Player},
};
use crate::{Code, Refusal};

/// The most people who may wait for a place.
const MOST_WAITING: usize = 8;

impl Lobby {
    /// Seats a person at an open `place`, or with none has them ask the host for one. They are a
    /// newcomer, unless they are `known` as a player who waits or has left. Returns their number.
    pub fn arrive(
        &mut self,
        name: &str,
        known: Option<usize>,
        place: Option<usize>,
    ) -> Result<usize, Refusal> {
        let mut after = self.clone();
        let player = known.map_or_else(|| after.add_person(name), Ok)?;
        let name = after.players[player].name.clone();
        if let Some(place) = place {
            let Player {
                name: bird, kind, ..
            } = after.at(place)?;
            if *kind != Kind::Open {
                return Err(Refusal::new(Code::SeatTaken, "that seat is taken"));
            }
            after.chat.notify(match self.cards_at(place) {
                Some(cards) => format!("{name} sat down, and takes over {cards} from {bird}."),
                None => format!("{name} sat down."),
            });
            after.put(place, player, Kind::PLAYING);
        } else if known.is_none_or(|player| !self.players[player].is_person()) {
            let waiting = self
                .people()
                .filter(|&other| self.place_of(other).is_none());
            if waiting.count() >= MOST_WAITING {
                refuse!("too many people are waiting for a seat; you can watch");
            }
            after.players[player].kind = Kind::WAITING;
            after.chat.notify(format!("{name} asks for a seat."));
        }
        after.host.get_or_insert(player);
        after.revision += 1;
        *self = after;
        Ok(player)
    }

    /// The people who have not left, with or without a place.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&player| self.players[player].is_person())
    }

    /// The places that wait for a person.
    pub fn open_places(&self) -> impl Iterator<Item = usize> {
        (0..Seat::COUNT).filter(|&place| self.players[self.places[place]].kind == Kind::Open)
    }

    /// The place that `player` has, if any.
    pub fn place_of(&self, player: usize) -> Option<usize> {
        self.places.iter().position(|&other| other == player)
    }

    /// The player who deals first and fills the places. None once every person has left.
    pub fn host(&self) -> Option<usize> {
        self.host
    }

    /// Passes the host's role to one of `present`, and for choice to one who is playing.
    pub fn pass_host(&mut self, present: &[usize]) {
        let people = || present.iter().copied();
        let playing = people().find(|&player| self.is_playing(player));
        let seated = people().find(|&player| self.place_of(player).is_some());
        self.host = playing.or(seated).or(people().next());
        if let Some(host) = self.host {
            self.notify(format!("{} is now the host.", self.players[host].name));
        }
    }

    /// A person gives up their place, or their wait for one. `how` follows their name in the notice.
    pub(super) fn depart(&mut self, player: usize, how: &str) {
        let mut notice = format!("{} {how}.", self.players[player].name);
        if let Some(place) = self.place_of(player) {
            let bird = self.benched_bot();
            self.put(place, bird, Kind::Open);
            notice += &format!(" {} plays the open seat.", self.players[bird].name);
        }
        self.players[player].kind = Kind::Left;
        self.chat.notify(notice);
        if self.host == Some(player) {
            self.pass_host(&self.people().collect::<Vec<_>>());
        }
    }

    pub(super) fn remove(&mut self, player: usize) -> Result<(), InputError> {
        self.check_is_person(player)?;
        if self.host == Some(player) {
            refuse!("the host cannot be removed; leave the table instead");
        }
        self.depart(player, "was removed by the host");
        Ok(())
    }

    /// Gives `place` to a person who waits for one. In mid-game that takes effect at the next deal.
    pub(super) fn give_place(&mut self, player: usize, place: usize) -> Result<(), InputError> {
        self.check_is_person(player)?;
        if self.place_of(player).is_some() {
            refuse!("{} has a seat already", self.players[player].name);
        }
        let sitter = self.at(place)?.name.clone();
        let promised = Some(place);
        for other in &mut self.players {
            if other.kind == (Kind::Waiting { promised }) {
                other.kind = Kind::WAITING;
            }
        }
        self.players[player].kind = Kind::Waiting { promised };
        if self.is_in_mid_game() {
            let name = &self.players[player].name;
            let notice = format!("At the next deal, {name} takes the seat of {sitter}.");
            self.chat.notify(notice);
        } else {
            self.keep_promises();
        }
        Ok(())
    }

    /// Seats whoever was promised a place. A person who had it then waits for another.
    pub(super) fn keep_promises(&mut self) {
        for player in 0..self.players.len() {
            if let Kind::Waiting {
                promised: Some(place),
            } = self.players[player].kind
            {
                let [name, sitter] = [player, self.places[place]].map(|each| self.name_of(each));
                let notice = format!("{name} takes the seat of {sitter}.");
                self.chat.notify(notice);
                self.put(place, player, Kind::PLAYING);
            }
        }
    }

    pub(super) fn rename(&mut self, player: usize, name: &str) -> Result<(), InputError> {
        let before = self.players[player].name.clone();
        self.name(player, name)?;
        let name = &self.players[player].name;
        if *name != before {
            self.chat.notify(format!("{before} is now {name}."));
        }
        Ok(())
    }

    /// Changes a place that no person has.
    pub(super) fn refill(&mut self, place: usize, to: &PlayerChoice) -> Result<(), InputError> {
        // Someone may have sat down while the host was choosing.
        if !self.at(place)?.is_person() {
            self.players[self.places[place]].kind = match to {
                PlayerChoice::Person { .. } => refuse!("a person sits down by themselves"),
                PlayerChoice::Open => Kind::Open,
                PlayerChoice::Bot { agent } => Kind::Bot {
                    agent: self.roster.choose(agent.as_deref())?,
                },
            };
        }
        Ok(())
    }

    /// Gives `place` to `player`, who is then of this `kind`. Whoever had it keeps all that is theirs.
    pub(super) fn put(&mut self, place: usize, player: usize, kind: Kind) {
        let sitter = std::mem::replace(&mut self.places[place], player);
        if let Some(room) = self.room.as_mut().filter(|room| !room.is_over()) {
            let [from, to] = [sitter, player].map(|each| self.players[each].name.as_str());
            room.hand_over(room.seat_of(place), from, to);
        }
        let was_person = self.players[sitter].is_person();
        self.players[sitter].kind = if was_person {
            Kind::WAITING
        } else {
            Kind::Benched
        };
        self.players[player].kind = kind;
    }

    pub(super) fn check_is_person(&self, player: usize) -> Result<(), InputError> {
        if !self.people().any(|person| person == player) {
            refuse!("player {player} is not a person at this table");
        }
        Ok(())
    }

    fn at(&self, place: usize) -> Result<&Player, InputError> {
        let Some(&player) = self.places.get(place) else {
            refuse!("there is no place {place}; they are numbered from 0 to 3");
        };
        Ok(&self.players[player])
    }

    /// The hand at `place` in words, while a game is under way.
    fn cards_at(&self, place: usize) -> Option<String> {
        let room = self.room_in_play()?;
        Some(match room.seated.game.hand(room.seat_of(place)).len() {
            1 => "one card".into(),
            cards => format!("{cards} cards"),
        })
    }
}
