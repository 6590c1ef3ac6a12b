//! The opponents that a person can choose from.

use zugzwang_agent::{Dealer, Player};
use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};
use zugzwang_room::Occupant;

/// Each of these is on offer three times over.
const ALIKE: [&str; 4] = ["easy", "normal", "hard", "thinker"];
/// These are on offer together.
const CHARACTERS: [&str; 3] = ["loyal", "spiteful", "liar"];

/// The sets of three bots on offer. The first is the agent that the server was started with.
pub(crate) struct Offer(Vec<Opponents>);

struct Opponents {
    name: String,
    /// In order of play after the person.
    bots: [Occupant; 3],
}

impl Opponents {
    fn three_of(player: Player) -> Self {
        let name = player.name.clone();
        let bot = Occupant::bot(player);
        Self {
            name,
            bots: [bot.clone(), bot.clone(), bot],
        }
    }
}

impl Offer {
    pub(crate) fn new(own: Player) -> Result<Self, InputError> {
        let mut offer = vec![Opponents::three_of(own)];
        for name in ALIKE {
            if name != offer[0].name {
                offer.push(Opponents::three_of(Player::load(name)?));
            }
        }
        let [left, opposite, right] = CHARACTERS.map(Occupant::load);
        offer.push(Opponents {
            name: CHARACTERS.join(", "),
            bots: [left?, opposite?, right?],
        });
        Ok(Self(offer))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|opponents| opponents.name.clone())
            .collect()
    }

    /// The person and the set with this index. The person is player 0, whom `help:0` helps.
    pub(crate) fn occupants(&self, index: usize) -> Result<[Occupant; Seat::COUNT], InputError> {
        let Some(opponents) = self.0.get(index) else {
            refuse!("opponents is from 0 to {}", self.0.len() - 1);
        };
        let [left, opposite, right] = opponents.bots.clone();
        Ok([Occupant::Person, left, opposite, right])
    }

    /// What the first set is asked to do at this table, and cannot.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (bot, player) in self.0[0].bots.iter().zip(Seat::ALL[0].others()) {
            let Occupant::Bot(entrant) = bot else {
                continue;
            };
            for warning in entrant.warnings(player, Dealer::default()) {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        warnings
    }
}
