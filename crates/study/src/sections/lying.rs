//! Do lies about its hand pay a player who only wants to win, if the listeners check them?

use zugzwang_agent::SeatBelief;
use zugzwang_files::Error;

use crate::{
    company::{Company, Hearing},
    figure::{Figure, Style, Unit},
    lab::{Lab, wins},
    quote::{Quote, listed},
    section::{Conclusion, Need, Section},
    story::Story,
    watching::follow,
};

pub(super) const SECTION: Section = Section {
    name: "lying",
    title: "Do lies pay against a listener who checks?",
    figures: &[
        "lying_to_strangers",
        "lying_to_helpers",
        "lies_caught",
        "trust",
    ],
    needs: &[Need::Talk, Need::Vocabulary2],
    measure,
    conclude,
};

/// The truth, and then each lie.
const STORIES: [Story; 5] = [
    Story::Truth,
    Story::AnyHand,
    Story::NoAces,
    Story::ExtraAce,
    Story::Liar,
];

// The series of `lies_caught`.
const LIED: &str = "it has lied";
const A_LISTENER_KNOWS: &str = "some listener knows";
const THE_PILE_SHOWS: &str = "the pile shows it";

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let to_strangers = Figure {
        name: "lying_to_strangers",
        title: "What a lie is worth among strangers",
        method: "A bot that plays to win tells a false hand on its first turn: any hand from the cards not on the pile, \
                 its own with low cards for its Aces, or its own with an Ace for its lowest card. Each bar is its wins, \
                 less its wins on the same deals when it tells its true hand. The last lie is the built-in liar's talk, \
                 which denies a low card, and is set against the same talk without lies. The cost of lying is left out. \
                 The other three are from the population. Those who check drop a hand that the cards disprove, \
                 and those who cannot go on with the nearest hand that fits.",
        series_axis: "Listeners",
        label_axis: "The lie",
        value_axis: "Gain in win rate, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    let to_helpers = Figure {
        name: "lying_to_helpers",
        title: "What a lie is worth among helpers",
        method: "The same, where the other three help it from the deal, and show their own hands.",
        ..to_strangers.clone()
    };
    let [caught, trust] = exposure(lab)?;
    Ok(vec![
        with_gains(to_strangers, lab, Company::Strangers)?,
        with_gains(to_helpers, lab, Company::Helpers)?,
        caught,
        trust,
    ])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let mut pays = Vec::new();
    let mut costs = Vec::new();
    for (figure, company) in figures.iter().zip([Company::Strangers, Company::Helpers]) {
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
    let exposed = figures[2].quote(THE_PILE_SHOWS, Story::AnyHand.name())?;
    detail += &format!("The pile exposes a made-up hand in {exposed} of games.");
    Some(Conclusion { answer, detail })
}

/// `figure`, with what each lie gains over the truth in `company`.
fn with_gains(mut figure: Figure, lab: &Lab, company: Company) -> Result<Figure, Error> {
    for hearing in [Hearing::Checks, Hearing::CannotCheck, Hearing::Deaf] {
        // A program is sent all that was said, and nothing here can keep it from checking.
        if hearing == Hearing::CannotCheck && lab.bot.runs_a_program() {
            continue;
        }
        let telling = |story| company.around(lab, story, hearing, hearing.multiple());
        for (lies, truth) in [
            (&STORIES[1..4], Story::Truth),
            (&[Story::Liar], Story::Honest),
        ] {
            let lying = lies.iter().map(|&lie| (lie.name(), telling(lie)));
            lab.compare(&mut figure, hearing.name(), &telling(truth), lying, wins)?;
        }
    }
    Ok(figure)
}

/// How often each story is caught out, and what it does to trust.
fn exposure(lab: &Lab) -> Result<[Figure; 2], Error> {
    let mut caught = Figure {
        name: "lies_caught",
        title: "How often a lie is caught",
        method: "The same bot among strangers. A story is not always false, as when there was no Ace to hide. The pile \
                 exposes a lie to everyone, and a listener also holds it against its own cards. The truth is the \
                 control, and is never exposed.",
        series_axis: "By the end",
        label_axis: "The story",
        value_axis: "Games",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let mut trust = Figure {
        name: "trust",
        title: "What a lie does to trust",
        method: "The same bot among strangers. The next player weighs all that it has seen and heard, as a searching \
                 bot does. Trust is its chance that the speaker is one who tells the truth.",
        series_axis: "The story",
        label_axis: "The speaker's turns",
        value_axis: "Trust",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    for story in STORIES {
        let contest = Company::Strangers.around(lab, story, Hearing::Checks, 1);
        let tallies = lab.tally(&contest, |played, cases| {
            let (game, seat) = (&played.game, played.seats[0]);
            let mut lies = game
                .turns()
                .iter()
                .filter(|turn| turn.seat == seat && turn.lie);
            let lied = lies.any(|turn| turn.remark.is_some_and(|remark| remark.is_about_cards()));
            let is_caught_by = |listener| game.view(listener).told(seat).is_exposed();
            cases.add(LIED, lied);
            cases.add(
                A_LISTENER_KNOWS,
                seat.others().into_iter().any(is_caught_by),
            );
            cases.add(THE_PILE_SHOWS, game.table().told(seat).is_exposed());
        })?;
        for series in [LIED, A_LISTENER_KNOWS, THE_PILE_SHOWS] {
            caught.add(series, story.name(), tallies.rate(series));
        }
        let trusted = |belief: SeatBelief| belief.trust;
        follow(lab, &mut trust, story.name(), contest, trusted)?;
    }
    Ok([caught, trust])
}
