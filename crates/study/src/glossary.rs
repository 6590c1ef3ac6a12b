//! The report's terms. Each is explained in the first section that uses it.

use crate::html::prose;

struct Term {
    name: &'static str,
    /// A text uses the term if it has any of these in it, in lower case.
    signs: &'static [&'static str],
    meaning: &'static str,
}

static TERMS: [Term; 14] = [
    Term {
        name: "Stake",
        signs: &["stake", "loyal", "spite", "temperament"],
        meaning: "what an objective is worth to a player. Winning is worth 1. A player's loyalty is its stake on \
                  helping, and its spite is its stake on the Duck. With what a lie costs it, they are its temperament.",
    },
    Term {
        name: "Population",
        signs: &["population", "strangers"],
        meaning: "the mix of temperaments that players are drawn from. The top of this page gives it.",
    },
    Term {
        name: "Odds",
        signs: &["odds"],
        meaning: "the bot's own estimate, from what its seat knows, of the chance of each way that the game can end.",
    },
    Term {
        name: "Chooser",
        signs: &["chooser"],
        meaning: "the part of a player that keeps or switches its objective.",
    },
    Term {
        name: "Share",
        signs: &["× share"],
        meaning: "the part of its hand that a player still held at its last switch. The `commitment` rule pays stake × \
                  share if the objective comes true, and `flat` the whole stake.",
    },
    Term {
        name: "Kingmaker",
        signs: &["kingmaker"],
        meaning: "a helper: a player whose objective is that one other player wins.",
    },
    Term {
        name: "Points",
        signs: &["points"],
        meaning: "percentage points. From 5% to 6% of games is a gain of one point.",
    },
    Term {
        name: "Alpha-rank",
        signs: &["alpha"],
        meaning: "a model of evolution, in which strategies that earn more spread. Alpha says how much a gain in payoff \
                  counts, and a strategy's mass is the share of seats that hold it in the long run.",
    },
    Term {
        name: "Claim",
        signs: &["claim"],
        meaning: "a remark about one's own cards or objective, which may be a lie. Requests are never lies.",
    },
    Term {
        name: "Deaf",
        signs: &["deaf"],
        meaning: "a listener that hears no remarks. Any effect of talk must vanish among the deaf.",
    },
    Term {
        name: "Scrambled",
        signs: &["scrambled"],
        meaning: "a listener that hears a random remark on the same topic in the place of each real one.",
    },
    Term {
        name: "Log loss",
        signs: &["log loss"],
        meaning: "the mean of minus the natural logarithm of the chance given to what then happened. It is 0 for a \
                  predictor that is always sure and right, and its unit is the nat.",
    },
    Term {
        name: "A listener who checks",
        signs: &["check"],
        meaning: "one that stops believing a told hand once the pile or its own cards disprove it.",
    },
    Term {
        name: "Regret",
        signs: &["regret"],
        meaning: "the chance of winning that a card gives up beside the best one, as a solver works it out from all \
                  four hands.",
    },
];

/// The HTML that explains each term which `text` uses and the `earlier` HTML has not explained.
pub(crate) fn definitions(text: &str, earlier: &str) -> String {
    let text = text.to_lowercase();
    let mut list = String::new();
    for term in &TERMS {
        let start = format!("<dt>{}:", term.name);
        if term.signs.iter().any(|sign| text.contains(sign)) && !earlier.contains(&start) {
            list += &format!("<div>{start}</dt> <dd>{}</dd></div>", prose(term.meaning));
        }
    }
    if list.is_empty() {
        list
    } else {
        format!("<dl>{list}</dl>\n")
    }
}
