//! Do lies about its hand pay a player who only wants to win, if the listeners check them?

use zugzwang_arena::{Match, Played};

use super::Figures;
use crate::{
    StudyError,
    company::{Company, Hearing},
    conclusion::{Conclusion, Quote, listed},
    figure::{Axes, Figure, Style, Unit},
    lab::Lab,
    story::Story,
    tallies::SHARES,
    watching::{TURNS_WATCHED, Watcher, watched_contest},
};

const FALSE_HANDS: [Story; 3] = [Story::AnyHand, Story::NoAces, Story::ExtraAce];

/// The truth, and then each lie.
fn all_stories() -> impl Iterator<Item = Story> {
    [Story::Truth]
        .into_iter()
        .chain(FALSE_HANDS)
        .chain([Story::Liar])
}

pub(super) fn measure(lab: &Lab) -> Figures {
    let to_strangers = Figure {
        name: "lying_to_strangers",
        title: "What a lie is worth among strangers",
        method: "A bot that plays to win tells a false hand on its first turn: any hand from the cards not on the pile, \
                 its own with low cards for its Aces, or its own with an Ace for its lowest card. Each bar is its wins, \
                 less its wins on the same deals when it tells its true hand. The last lie is the built-in liar's talk, \
                 which denies a low card, and is set against the same talk without lies. The cost of lying is left out. \
                 The other three are from the default population. Those who check drop a hand that the cards disprove, \
                 and those who cannot go on with the nearest hand that fits.",
        style: Style::Bars,
        axes: Axes {
            series: "Listeners",
            label: "The lie",
            value: "Gain in win rate, in points",
        },
        unit: Unit::Points,
        points: Vec::new(),
    };
    let to_helpers = Figure {
        name: "lying_to_helpers",
        title: "What a lie is worth among helpers",
        method: "The same, where the other three help it from the deal, and show their own hands.",
        ..to_strangers.clone()
    };
    Ok(vec![
        with_gains(to_strangers, lab, Company::Strangers)?,
        with_gains(to_helpers, lab, Company::Helpers)?,
        lies_caught(lab)?,
        trust(lab)?,
    ])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [to_strangers, to_helpers, caught, _] = figures else {
        return None;
    };
    let mut pays = Vec::new();
    let mut costs = Vec::new();
    for (figure, company) in [
        (to_strangers, Company::Strangers),
        (to_helpers, Company::Helpers),
    ] {
        let gains = figure.quotes(Hearing::Checks.name());
        if gains.is_empty() {
            return None;
        }
        let among = |lies: String| format!("among {}, {lies}", company.name());
        pays.extend(listed(&gains, Quote::is_clearly_positive).map(among));
        costs.extend(listed(&gains, Quote::is_clearly_negative).map(among));
    }
    let answer = if pays.is_empty() {
        "No lie about its hand clearly wins a player more games than the truth does.".into()
    } else {
        format!(
            "Some lies clearly win more games than the truth: {}.",
            pays.join("; ")
        )
    };
    let mut detail = String::new();
    if !costs.is_empty() {
        detail += &format!("Some clearly win fewer: {}. ", costs.join("; "));
    }
    let exposed = caught.quote("the pile shows it", Story::AnyHand.name())?;
    detail += &format!("The pile exposes a made-up hand in {exposed} of games.");
    Some(Conclusion { answer, detail })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GainInWins(Story);

/// `figure`, with what each lie gains over the truth in `company`.
fn with_gains(mut figure: Figure, lab: &Lab, company: Company) -> Result<Figure, StudyError> {
    for hearing in [Hearing::Checks, Hearing::CannotCheck, Hearing::Deaf] {
        // A program is sent all that was said, and nothing here can keep it from checking.
        if hearing == Hearing::CannotCheck && lab.study.player.runs_a_program() {
            continue;
        }
        let telling = |story| lab.contest(company.around(lab, story, hearing), hearing.multiple());
        for (lies, truth) in [
            (&FALSE_HANDS[..], Story::Truth),
            (&[Story::Liar], Story::Honest),
        ] {
            let contests: Vec<Match> = lies.iter().copied().map(telling).collect();
            let tallies =
                lab.tally_each_paired(&contests, &telling(truth), |lie, lied, truthful, cases| {
                    let gain = f64::from(lied.won(0)) - f64::from(truthful.won(0));
                    cases.add(GainInWins(lies[lie]), gain);
                })?;
            for &lie in lies {
                figure.add(
                    hearing.name(),
                    lie.name(),
                    tallies.gap(GainInWins(lie), SHARES),
                );
            }
        }
    }
    Ok(figure)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Caught {
    /// Whether there was a false claim about its cards at all.
    Lied,
    ByThePile,
    ByAListener,
}

fn lies_caught(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "lies_caught",
        title: "How often a lie is caught",
        method: "The same bot among strangers. A story is not always false, as when there was no Ace to hide. The pile \
                 exposes a lie to everyone, and a listener also holds it against its own cards. The truth is the \
                 control, and is never exposed.",
        style: Style::Bars,
        axes: Axes {
            series: "By the end",
            label: "The story",
            value: "Games",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for story in all_stories() {
        let contest = lab.contest(Company::Strangers.around(lab, story, Hearing::Checks), 1);
        let tallies = lab.tally(&contest, |played, cases| {
            let seat = played.seats[0];
            let is_caught_by = |listener| played.game.view(listener).told(seat).is_exposed();
            cases.add(Caught::Lied, lied_about_cards(played));
            cases.add(
                Caught::ByThePile,
                played.game.table().told(seat).is_exposed(),
            );
            cases.add(
                Caught::ByAListener,
                seat.others().into_iter().any(is_caught_by),
            );
        })?;
        for (series, cell) in [
            ("it has lied", Caught::Lied),
            ("some listener knows", Caught::ByAListener),
            ("the pile shows it", Caught::ByThePile),
        ] {
            figure.add(series, story.name(), tallies.rate(cell));
        }
    }
    Ok(figure)
}

fn lied_about_cards(played: &Played) -> bool {
    let turns = played.game.turns().iter();
    let mut lies = turns.filter(|turn| turn.seat == played.seats[0] && turn.lie);
    lies.any(|turn| turn.remark.is_some_and(|remark| remark.is_about_cards()))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trust {
    turns: usize,
}

fn trust(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "trust",
        title: "What a lie does to trust",
        method: "The same bot among strangers. The next player weighs all that it has seen and heard, as a searching \
                 bot does. Trust is its chance that the speaker is one who tells the truth.",
        style: Style::Lines,
        axes: Axes {
            series: "The story",
            label: "The speaker's turns",
            value: "Trust",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for story in all_stories() {
        let contest = watched_contest(lab, Company::Strangers.around(lab, story, Hearing::Checks));
        let tallies = lab.tally(&contest, |played, cases| {
            for turns in TURNS_WATCHED {
                if let Some(belief) = Watcher::Checks.belief(played, turns) {
                    cases.add(Trust { turns }, belief.trust);
                }
            }
        })?;
        for turns in TURNS_WATCHED {
            figure.add(story.name(), turns, tallies.mean(Trust { turns }, SHARES));
        }
    }
    Ok(figure)
}
