//! Who gets a token for a table. No browser sees two hands of one deal.

use zugzwang_room::{
    Code, Refusal,
    api::{MoveRequest, SitRequest},
};

use crate::{
    holder::{Browser, Holder, Leaver},
    hosted_table::HostedTable,
    secret::{Digest, new_secret},
};

/// The most times that places may be given up in one deal and still be taken again.
const MAX_LEAVERS: usize = 100;

/// The finished games to bring along with a person who has moved.
pub(crate) struct MovedGames {
    pub from: Digest,
    pub to: Digest,
    pub names: Vec<String>,
}

impl HostedTable {
    /// Seats a person, or has them wait. A browser that lost the reply gets the same person back.
    pub(crate) fn sit(
        &mut self,
        request: &SitRequest,
        tokens: &[Digest],
    ) -> Result<String, Refusal> {
        let browser = Browser {
            history_key: Digest::of_any_history_key(request.history_key.as_deref())?,
            tokens,
        };
        let namesake = self.lobby.person_called(&request.name);
        let known = namesake.filter(|&player| self.is_at(player, &browser));
        let seated = known.filter(|&player| self.lobby.place_of(player).is_some());
        let player = match seated {
            Some(player) if !self.players_of(tokens).contains(&player) => player,
            // With its token, the browser is asking for a second person of that name.
            Some(_) => self.admit(request, None, &browser)?,
            None => self.admit(request, known, &browser)?,
        };
        self.hand_over(player, browser.history_key, known.is_some())
    }

    fn admit(
        &mut self,
        request: &SitRequest,
        known: Option<usize>,
        browser: &Browser,
    ) -> Result<usize, Refusal> {
        let check = |place| self.check_sees_one_hand(browser, place, known.as_slice());
        let open = || self.lobby.open_places();
        let allowed = open().find(|&place| check(Some(place)).is_ok());
        let place = request.place.or(allowed).or(open().next());
        let mut lobby = self.lobby.clone();
        let player = lobby.arrive(&request.name, known, place)?;
        check(place)?;
        self.lobby = lobby;
        Ok(player)
    }

    /// Gives new tokens for the people whose old ones are in `request`. If those are dead, it may be
    /// that the reply was lost, and so it gives them for whoever is at this browser already.
    pub(crate) fn move_here(
        &mut self,
        request: &MoveRequest,
        tokens: &[Digest],
    ) -> Result<(Vec<String>, Vec<MovedGames>), Refusal> {
        let key = Digest::of_history_key(&request.history_key)?;
        let browser = Browser {
            history_key: Some(key.clone()),
            tokens,
        };
        let link: Vec<Digest> = request
            .tokens
            .iter()
            .map(|token| Digest::of(token))
            .collect();
        let mut people = self.players_of(&link);
        if people.is_empty() {
            people.extend(
                self.lobby
                    .people()
                    .filter(|&player| self.is_at(player, &browser)),
            );
        }
        if people.is_empty() {
            let message = "this link has been used, or its seat was given up; ask for a new one";
            return Err(Refusal::new(Code::Forbidden, message));
        }

        let (mut tokens, mut games) = (Vec::new(), Vec::new());
        for &player in &people {
            let old = self.seating.holders[player]
                .clone()
                .expect("it had a token");
            if !old.is(&browser) {
                let place = self.lobby.place_of(player);
                self.check_sees_one_hand(&browser, place, &people)?;
                let name = self.lobby.name_of(player).to_owned();
                self.lobby
                    .notify(format!("{name} moved to another device."));
                games.extend(old.history_key.clone().map(|from| MovedGames {
                    from,
                    to: key.clone(),
                    names: [&old.earlier_names[..], &[name]].concat(),
                }));
                if let Some(place) = place {
                    self.note_leaver(place, old);
                }
            }
            tokens.push(self.hand_over(player, Some(key.clone()), true)?);
        }
        if people.len() > 1 {
            self.seating.shared_screen = Some(key);
        }
        Ok((tokens, games))
    }

    /// Gives `player` a new token, which ends any earlier one.
    pub(crate) fn hand_over(
        &mut self,
        player: usize,
        history_key: Option<Digest>,
        is_same_person: bool,
    ) -> Result<String, Refusal> {
        let token = new_secret()?;
        let holders = &mut self.seating.holders;
        holders.resize(holders.len().max(player + 1), None);
        let before = holders[player].take().filter(|_| is_same_person);
        holders[player] = Some(Holder {
            token: Digest::of(&token),
            history_key,
            earlier_names: before.map_or_else(Vec::new, |holder| holder.earlier_names),
        });
        Ok(token)
    }

    pub(crate) fn note_leaver(&mut self, place: usize, holder: Holder) {
        let key = holder.history_key.as_ref();
        let leavers = &mut self.seating.leavers;
        leavers.retain(|other| other.place != place || !other.holder.has_key(key));
        if self.lobby.is_in_mid_game() {
            leavers.push(Leaver { place, holder });
        }
    }

    fn is_at(&self, player: usize, browser: &Browser) -> bool {
        self.holder(player).is_some_and(|holder| holder.is(browser))
    }

    /// Refuses to bring the people who are `coming` to `browser`, at `place` or to wait for one, if
    /// it could then see two hands of one deal.
    fn check_sees_one_hand(
        &self,
        browser: &Browser,
        place: Option<usize>,
        coming: &[usize],
    ) -> Result<(), Refusal> {
        // Hands are secret only until their game ends.
        let in_mid_game = self.lobby.is_in_mid_game();
        let leavers = || self.seating.leavers.iter().filter(|_| in_mid_game);
        if leavers().count() >= MAX_LEAVERS {
            let message = "too many people have come and gone in this deal; wait for the next";
            return Err(Refusal::new(Code::Busy, message));
        }
        let is_there = |leaver: &Leaver| Some(leaver.place) == place;

        // People round one screen cover their hands from each other, but get nobody else's.
        let is_shared = self.seating.shared_screen.is_some()
            && self.seating.shared_screen == browser.history_key;
        if is_shared && !leavers().any(|leaver| is_there(leaver) && !leaver.holder.is(browser)) {
            return Ok(());
        }
        let mut others = self
            .lobby
            .people()
            .filter(|player| !coming.contains(player));
        let saw_another = |leaver: &Leaver| !is_there(leaver) && leaver.holder.is(browser);
        let cause = if others.any(|player| self.is_at(player, browser)) {
            "someone is at the table from this browser already, and nobody may see two hands; use another device"
        } else if place.is_some() && leavers().any(saw_another) {
            "this browser has seen another hand of this deal; wait for the next one"
        } else {
            return Ok(());
        };
        Err(Refusal::new(Code::Forbidden, cause))
    }
}
