//! The opponents that people can choose from.

use serde::Serialize;
use zugzwang_agent::Player;
use zugzwang_env::{HandSize, Rules, Seed, Vocabulary};
use zugzwang_files::{InputError, input};

use super::{evening::USUAL_DEALS, hand_sizes::DUCK_WINS};
use crate::{Occupant, occupant};

/// What is chosen to get one of the cast, and what it is called until its game is over.
const CHARACTER: &str = "character";
const ABOUT_CHARACTER: &str =
    "Loyal, a liar or spiteful: drawn in secret at each deal, and unmasked at the end.";
const ABOUT_OWN: &str = "The agent that this table was started with.";

/// Characters are dealt from this like cards. One player who sides with the Duck dooms almost any
/// game, so there is only one who readily does.
const CAST: [&str; 8] = [
    "loyal", "loyal", "loyal", "loyal", "liar", "liar", "liar", "spiteful",
];

/// The built-in agents on offer, and a line on each.
const BUILT_IN: [(&str, &str); 8] = [
    ("easy", "Plays to make the first player win."),
    ("normal", "Plays to win, to the end."),
    (
        "hard",
        "Plays to win, blocks the first player, and would rather see everyone lose than give up.",
    ),
    (
        "thinker",
        "Looks ahead before each card, so it takes a moment.",
    ),
    (
        "loyal",
        "Gives up a poor hand to crown someone else, and tells the truth.",
    ),
    ("liar", "May help or defect, and lies."),
    ("spiteful", "Sides with the Duck unless its hand is good."),
    (
        "bot",
        "The built-in network, with a new temperament each game.",
    ),
];

/// The agents that may be seated. A request can only name one of these, and never a file.
#[derive(Debug)]
pub struct Roster {
    bots: Vec<BotOnOffer>,
    default_agent: String,
    vocabulary: Vocabulary,
}

/// What can be chosen for a new table.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Offer {
    opponents: Vec<BotOnOffer>,
    default_opponent: String,
    /// How often the Duck wins if all four play their lowest card, for hands of 1 card and up.
    duck_wins: Vec<f64>,
    default_hand_size: usize,
    default_deals: u32,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct BotOnOffer {
    /// What to ask for.
    agent: String,
    about: &'static str,
    /// None for a character, which is drawn at each deal.
    #[serde(skip)]
    occupant: Option<Occupant>,
}

impl BotOnOffer {
    fn new(player: Player, about: &'static str) -> Self {
        let agent = player.name.clone();
        let occupant = Some(Occupant::bot(player));
        Self {
            agent,
            about,
            occupant,
        }
    }
}

impl Roster {
    /// The built-in opponents, and `own`, which is then the default in place of the characters.
    /// The difficulties and the characters are on offer with its network too.
    pub fn new(own: Option<Player>, vocabulary: Vocabulary) -> Self {
        let default_agent: String = own.as_ref().map_or(CHARACTER, |own| &own.name).into();
        let mut bots = vec![BotOnOffer {
            agent: CHARACTER.into(),
            about: ABOUT_CHARACTER,
            occupant: None,
        }];
        if let Some(own) = own {
            // A script has no network to lend, and the built-in one has its opponents below.
            let lent = BUILT_IN.into_iter().filter_map(|(name, about)| {
                let opponent = own.as_opponent(name).ok()?;
                let is_new = !own.has_built_in_network() && opponent.name != own.name;
                is_new.then(|| BotOnOffer::new(opponent, about))
            });
            bots.push(BotOnOffer::new(own.clone(), ABOUT_OWN));
            bots.extend(lent);
        }
        for (name, about) in BUILT_IN
            .into_iter()
            .filter(|(name, _)| *name != default_agent)
        {
            bots.push(BotOnOffer::new(
                Player::load(name).expect("a built-in agent loads"),
                about,
            ));
        }
        Self {
            bots,
            default_agent,
            vocabulary,
        }
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            vocabulary: self.vocabulary,
            ..Rules::default()
        }
    }

    /// What a page shows in its form.
    pub fn offer(&self) -> Offer {
        Offer {
            opponents: self.bots.clone(),
            default_opponent: self.default_agent.clone(),
            duck_wins: DUCK_WINS.into(),
            default_hand_size: HandSize::STANDARD.get(),
            default_deals: USUAL_DEALS,
        }
    }

    /// What the agent that was given is asked to do at this table and cannot, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        let Some(own) = self.find(&self.default_agent) else {
            return Vec::new();
        };
        occupant::warnings([&Occupant::Person, own, own, own], self.rules())
    }

    pub(crate) fn has(&self, agent: &str) -> bool {
        self.bots.iter().any(|bot| bot.agent == agent)
    }

    /// `agent` if it is on offer, or the default for none.
    pub(super) fn choose(&self, agent: Option<&str>) -> Result<String, InputError> {
        let agent = agent.unwrap_or(&self.default_agent);
        if !self.has(agent) {
            let names = self.bots.iter().map(|bot| bot.agent.as_str());
            return Err(input::unknown("opponent", agent, names));
        }
        Ok(agent.into())
    }

    /// The bot that `agent` stands for at `place`, in the game with this seed. The built-in bot
    /// plays for one that a stored table names, and that is no longer on offer.
    pub(super) fn occupant(&self, agent: &str, place: usize, seed: Seed) -> Occupant {
        let mut cast = CAST;
        seed.named("cast").shuffle(&mut cast);
        let name = if agent == CHARACTER {
            cast[place]
        } else {
            agent
        };
        let occupant = self.find(name).or(self.find("bot"));
        occupant.expect("the built-in bot is on offer").clone()
    }

    fn find(&self, agent: &str) -> Option<&Occupant> {
        let bot = self.bots.iter().find(|bot| bot.agent == agent)?;
        bot.occupant.as_ref()
    }
}
