//! The live games, and what each request does to them.

use std::{collections::VecDeque, sync::Arc};

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::json;
use zugzwang_agent::Player;
use zugzwang_env::{Objective, Records, Seat, Seed};
use zugzwang_files::{InputError, input::from_json};

use crate::{
    opponents::{self, Opponents},
    refusal::{Refusal, Reply},
    reveal::reveal,
    scene,
    sitting::{Choice, Sitting},
};

/// Past this, the game that has waited longest makes way.
const MAX_SITTINGS: usize = 256;

pub(crate) struct Room {
    offer: Vec<Arc<Opponents>>,
    /// Gives hints and judges games. Only the built-in bot is sure to know the odds after a card.
    judge: Player,
    seed: Option<Seed>,
    /// By their secret ids, the one used last at the back.
    sittings: VecDeque<(String, Sitting)>,
}

/// The body of a request for a new game. What it leaves out goes on as before.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wish {
    revision: Option<u64>,
    seat: Option<Seat>,
    /// An index into the offer.
    opponents: Option<usize>,
    #[serde(default)]
    same_deal: bool,
}

impl Room {
    pub(crate) fn new(opponent: Player, seed: Option<Seed>) -> Result<Self, InputError> {
        Ok(Self {
            offer: opponents::on_offer(opponent)?,
            judge: Player::load("bot")?,
            seed,
            sittings: VecDeque::new(),
        })
    }

    pub(crate) fn sit_down(&mut self, body: &str) -> Reply {
        let wish: Wish = from_json(body)?;
        let opponents = self
            .opponents(&wish)?
            .unwrap_or_else(|| self.offer[0].clone());
        let (id, seed) = (
            format!("{:016x}{:016x}", random()?, random()?),
            self.seed.unwrap_or(Seed::new(random()?)),
        );
        let sitting = Sitting::new(opponents, wish.seat.unwrap_or(Seat::ALL[0]), seed)?;
        self.seed = self.seed.map(|seed| seed.named("next"));
        if self.sittings.len() == MAX_SITTINGS {
            self.sittings.pop_front();
        }
        self.sittings.push_back((id.clone(), sitting));
        self.scene(&id)
    }

    pub(crate) fn scene(&mut self, id: &str) -> Reply {
        let sitting = self.find(id)?.clone();
        let mut scene = scene::of(&sitting);
        scene["id"] = id.into();
        scene["offer"] = self
            .offer
            .iter()
            .map(|opponents| opponents.name.clone())
            .collect();
        scene["opponents"] = json!(
            self.offer
                .iter()
                .position(|offered| Arc::ptr_eq(offered, &sitting.opponents))
        );
        if sitting.game.outcome().is_some() {
            scene["reveal"] = reveal(
                &sitting.game,
                sitting.seat,
                &scene::names(sitting.seat),
                &self.judge,
            );
        }
        Ok(scene)
    }

    pub(crate) fn hint(&mut self, id: &str, objective: Option<Objective>) -> Reply {
        let sitting = self.find(id)?;
        let view = sitting.game.view(sitting.seat);
        Ok(scene::hint(view, objective, &self.judge)?)
    }

    pub(crate) fn take_turn(&mut self, id: &str, body: &str) -> Reply {
        let (choice, sitting) = (from_json::<Choice>(body)?, self.find(id)?);
        check_revision(sitting, choice.revision)?;
        *sitting = sitting.clone().after(&choice)?;
        self.scene(id)
    }

    pub(crate) fn deal(&mut self, id: &str, body: &str) -> Reply {
        let wish: Wish = from_json(body)?;
        let (opponents, sitting) = (self.opponents(&wish)?, self.find(id)?);
        check_revision(sitting, wish.revision.unwrap_or(sitting.revision))?;
        *sitting = if wish.same_deal {
            sitting.clone().again()?
        } else {
            sitting.clone().next(opponents, wish.seat)?
        };
        self.scene(id)
    }

    /// The reveal of the first game in a file of records, as seen from `seat`.
    pub(crate) fn reveal(&self, seat: Seat, file: &[u8]) -> Reply {
        let game = Records::new(file, "the file")
            .next()
            .unwrap_or(Err(InputError::new("the file holds no record")))?;
        Ok(reveal(
            &game,
            seat,
            &Seat::ALL.map(|seat| format!("Seat {seat}")),
            &self.judge,
        ))
    }

    fn opponents(&self, wish: &Wish) -> Result<Option<Arc<Opponents>>, InputError> {
        let unknown =
            || InputError::new(format!("opponents is from 0 to {}", self.offer.len() - 1));
        wish.opponents
            .map(|index| self.offer.get(index).cloned().ok_or_else(unknown))
            .transpose()
    }

    fn find(&mut self, id: &str) -> Result<&mut Sitting, Refusal> {
        let gone = || {
            Refusal(
                StatusCode::NOT_FOUND,
                "the server no longer has this game; start a new one".into(),
            )
        };
        let index = self
            .sittings
            .iter()
            .position(|(known, _)| known == id)
            .ok_or_else(gone)?;
        let found = self.sittings.remove(index);
        self.sittings.extend(found);
        self.sittings
            .back_mut()
            .map(|(_, sitting)| sitting)
            .ok_or_else(gone)
    }
}

fn check_revision(sitting: &Sitting, revision: u64) -> Result<(), Refusal> {
    let stale = || {
        Refusal(
            StatusCode::CONFLICT,
            "the game has moved on, so this was not played; look again".into(),
        )
    };
    (revision == sitting.revision)
        .then_some(())
        .ok_or_else(stale)
}

fn random() -> Result<u64, Refusal> {
    getrandom::u64().map_err(|error| {
        Refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("cannot shuffle: {error}"),
        )
    })
}
