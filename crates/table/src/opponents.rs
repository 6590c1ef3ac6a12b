use std::sync::Arc;

use zugzwang_agent::{Chooser, Player};
use zugzwang_arena::{Entrant, Part};
use zugzwang_env::{Objective, Population};
use zugzwang_files::InputError;

const CHARACTERS: [&str; 3] = ["loyal", "spiteful", "liar"];
const DIFFICULTIES: [&str; 3] = ["easy", "normal", "hard"];

/// Three bots to sit down against, the one on the person's left first.
pub(crate) struct Opponents {
    pub name: String,
    pub bots: [Entrant; 3],
}

/// The sets on offer: `own` three times over, each difficulty, and the characters together.
pub(crate) fn on_offer(own: Player) -> Result<Vec<Arc<Opponents>>, InputError> {
    let alike = |player: Player| Opponents {
        name: player.name.clone(),
        bots: [(); 3].map(|()| seat(player.clone())),
    };
    let mut offer = vec![alike(own)];
    for name in DIFFICULTIES {
        if name != offer[0].name {
            offer.push(alike(Player::load(name)?));
        }
    }
    let [a, b, c] = CHARACTERS.map(|name| Player::load(name).map(seat));
    offer.push(Opponents {
        name: CHARACTERS.join(", "),
        bots: [a?, b?, c?],
    });
    Ok(offer.into_iter().map(Arc::new).collect())
}

/// A bot that can switch by itself does, with a new temperament each game unless it has its own.
fn seat(player: Player) -> Entrant {
    let free = player.chooser == Chooser::Learned && player.objective == Objective::Win;
    Entrant::of(player, free.then(|| Part::free(Population::default())))
}
