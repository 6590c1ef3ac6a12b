//! Does the bot do as it is asked? One remark is put into real positions, and it decides with it and without.

use zugzwang_agent::{Chooser, Entrant, Player, SeatedGame, Speaker};
use zugzwang_arena::Tally;
use zugzwang_env::{Action, Objective, Rank, Remark, Seat, Step, View};
use zugzwang_files::Error;

use crate::{
    asking::Question,
    figure::{Figure, Style, Unit},
    lab::{Lab, free, stakes},
    section::{Conclusion, Need, Section},
    tallies::Tallies,
};

pub(super) const SECTION: Section = Section {
    name: "heeding",
    title: "Does it do as it is asked?",
    figures: &["backing", "new_helpers", "requests"],
    needs: &[Need::Switching, Need::Talk, Need::Vocabulary2],
    measure,
    conclude,
};

/// What is said of the seat that the bot might help. The first is the baseline.
const PLEAS: [&str; 5] = [
    "nothing",
    "help_me",
    "back",
    "objective:duck",
    "objective:duck, then help_me",
];
const HELD: [&str; 2] = ["playing to win", "helping another"];
const NEW_HELPERS: &str = "new helpers";

const LISTENERS: [&str; 2] = ["a helper", "the crowned"];
const REQUESTS: [&str; 3] = ["play_low", "play_high", "keep_below"];
const WAYS: [&str; 4] = [
    "as asked",
    "the other way",
    "as asked, no Ace",
    "the other way, no Ace",
];

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let [backing, new_helpers] = pleas(lab)?;
    Ok(vec![backing, new_helpers, requests(lab)?])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let of_asking = figures[0].quote(HELD[0], "help_me")?;
    let as_asked = figures[2].quote(WAYS[0], "play_high, to a helper")?;
    let other_way = figures[2].quote(WAYS[1], "play_high, to a helper")?;
    let mut detail =
        format!("`play_high` raises {as_asked} of a helper's cards, and lowers {other_way}.");
    if let Some(picked) = figures[1].quote(NEW_HELPERS, "objective:duck") {
        detail += &format!(" {picked} of new helpers pick a seat that says it is with the Duck.");
    }
    let effect = of_asking.effect_on("the chance that a loyal player turns to the speaker");
    Some(Conclusion {
        answer: format!("On one turn, `help_me` {effect}."),
        detail,
    })
}

/// `player`, loyal and without its search, to lead to positions quickly.
fn quick(player: Player) -> Result<Entrant, Error> {
    Ok(free(player.with_search(None)?, stakes(0.3, 0.0)))
}

/// A [`quick`] copy of the bot that keeps `objective` and says nothing, so that words can be put in its mouth.
fn mute(lab: &Lab, objective: Objective) -> Result<Entrant, Error> {
    let mut player = lab.choosing(Chooser::Fixed);
    player.speaker = Speaker::Silent;
    let mut entrant = quick(player)?;
    entrant.assignment.objective = objective;
    Ok(entrant)
}

/// The `wanted` steps of `played`. A slow `bot` gets one of them, drawn evenly.
fn sample(played: &SeatedGame, bot: &Entrant, wanted: impl Fn(&View) -> bool) -> Vec<Question> {
    let mut questions = Question::all_in(played, wanted);
    if bot.is_slow() {
        played.seed.named("sample").shuffle(&mut questions);
        questions.truncate(1);
    }
    questions
}

fn pleas(lab: &Lab) -> Result<[Figure; 2], Error> {
    let mut backing = Figure {
        name: "backing",
        title: "What a plea does",
        method: "A bot with loyalty 0.3 chooses its objective beside three silent copies. One remark is put in the mouth \
                 of a seat that can still win, or for `back` in that of a third. Each bar is how often the bot then turns \
                 to that seat, less how often it does with nothing said.",
        series_axis: "The listener was",
        label_axis: "The remark",
        value_axis: "Gain in turning to that seat, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    let mut new_helpers = Figure {
        name: "new_helpers",
        title: "Whom new helpers pick",
        method: "Of the same choices, those in which the bot turns to helping someone new.",
        series_axis: "Players",
        label_axis: "The remark",
        value_axis: "Pick that seat",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let bot = &lab.stranger();
    let contest = lab.contest(&quick(lab.bot.clone())?, &mute(lab, Objective::Win)?, 1);
    let tallies = lab.tally_beside(&contest, &[], |played, _, cases| {
        let is_wanted = |view: &View| {
            // From turn 2 on, two other seats have been able to speak.
            let is_own_choice =
                view.seat() == played.seats[0] && view.step() == Some(Step::Objective);
            is_own_choice && view.turn() >= 2 && !candidates(view).is_empty()
        };
        let questions = sample(played, bot, is_wanted);
        questions
            .iter()
            .try_for_each(|question| note_pleas(question, bot, cases))
    })?;
    for plea in PLEAS {
        new_helpers.add(NEW_HELPERS, plea, tallies.rate((NEW_HELPERS, plea)));
        for held in HELD {
            backing.add(held, plea, tallies.gap((held, plea), Tally::SHARES));
        }
    }
    Ok([backing, new_helpers])
}

/// The seats that have had a turn, can still win, and are not yet helped by the seat with `view`.
fn candidates(view: &View) -> Vec<Seat> {
    let mut seats = view.seat().others().to_vec();
    seats.retain(|&seat| {
        let is_new = view.standing().objective != Objective::Help(seat);
        is_new && seat.index() < view.turn() && view.table().can_win(seat)
    });
    seats
}

/// A cell is a series and a label.
type Cases = Tallies<(&'static str, &'static str)>;

fn note_pleas(question: &Question, bot: &Entrant, cases: &mut Cases) -> Result<(), Error> {
    let view = &question.view;
    let held = view.standing().objective;
    let candidates = candidates(view);
    let candidate = candidates[question.seed.named("candidate").below(candidates.len())];
    let mut others = view.seat().others().into_iter();
    let backer = others
        .rfind(|&seat| seat != candidate)
        .expect("there are three others");
    let owning_up = Remark::Objective(Objective::Duck);
    let versions = [
        question.hearing(candidate, &[]),
        question.hearing(candidate, &[Remark::HelpMe]),
        question.hearing(backer, &[Remark::Back(candidate)]),
        question.hearing(candidate, &[owning_up]),
        question.hearing(candidate, &[owning_up, Remark::HelpMe]),
    ];

    let mut unprompted = None;
    for (plea, version) in PLEAS.into_iter().zip(versions) {
        let Some(version) = version else { continue };
        let choice = version.put_to(bot)?;
        let picks = f64::from(choice == Action::Hold(Objective::Help(candidate)));
        if matches!(choice, Action::Hold(new @ Objective::Help(_)) if new != held) {
            cases.add((NEW_HELPERS, plea), picks);
        }
        match unprompted {
            None => unprompted = Some(picks),
            Some(base) => cases.add(
                (HELD[usize::from(held != Objective::Win)], plea),
                picks - base,
            ),
        }
    }
    Ok(())
}

fn requests(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "requests",
        title: "What a request does",
        method: "Four silent bots crown one of them. Each choice of a card is asked again, after a request from the \
                 crowned to a helper, or to the crowned from a seat that has said that it helps. An Ace counts as the \
                 lowest card, since any may follow it; `no Ace` leaves out the moves to or from one.",
        series_axis: "The card moves",
        label_axis: "The request",
        value_axis: "Choices of a card",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let bot = &lab.stranger();
    let helper = mute(lab, Objective::Help(Seat::ALL[0]))?;
    let contest = lab.contest(&mute(lab, Objective::Win)?, &helper, 1);
    let tallies = lab.tally_beside(&contest, &[], |played, _, cases| {
        let crowned = played.seats[0];
        let is_wanted = |view: &View| {
            view.step() == Some(Step::Card)
                && view.legal().is_choice()
                && view.table().can_win(crowned)
        };
        let questions = sample(played, bot, is_wanted);
        questions
            .iter()
            .try_for_each(|question| note_requests(question, crowned, bot, cases))
    })?;
    for (listener, whom) in LISTENERS.into_iter().enumerate() {
        for (request, words) in REQUESTS.into_iter().enumerate() {
            for (way, series) in WAYS.into_iter().enumerate() {
                let moved = tallies.rate([listener, request, way]);
                figure.add(series, format!("{words}, to {whom}"), moved);
            }
        }
    }
    Ok(figure)
}

/// A cell has the indices of a listener, a request and a way.
fn note_requests(
    question: &Question,
    crowned: Seat,
    bot: &Entrant,
    cases: &mut Tallies<[usize; 3]>,
) -> Result<(), Error> {
    let view = &question.view;
    let is_crowned = view.seat() == crowned;
    let (speaker, before) = if is_crowned {
        let ally = crowned.others()[question.seed.named("ally").below(3)];
        (ally, vec![Remark::Objective(Objective::Help(crowned))])
    } else {
        (crowned, vec![])
    };
    let card_after = |request: Option<Remark>| -> Result<Option<Rank>, Error> {
        let remarks = [&before, request.as_slice()].concat();
        let version = question.hearing(speaker, &remarks);
        match version.map(|version| version.put_to(bot)).transpose()? {
            Some(Action::Play(card)) => Ok(Some(card)),
            _ => Ok(None),
        }
    };
    // The limit is drawn evenly from the ranks that go on the pile, but the Ace.
    let mut limits = view.table().top().followers().below(Rank::ACE);
    let drawn = question.seed.named("limit").below(limits.len());
    let limit = limits.nth(drawn).expect("a choice has a card but the Ace");

    let from = card_after(None)?;
    let requests = [Remark::PlayLow, Remark::PlayHigh, Remark::KeepBelow(limit)];
    for (index, request) in requests.into_iter().enumerate() {
        let Some((from, to)) = from.zip(card_after(Some(request))?) else {
            continue;
        };
        let height = |card: Rank| (card != Rank::ACE).then_some(card);
        let is_as_asked = (height(to) > height(from)) == (request == Remark::PlayHigh);
        let [asked, other] = [is_as_asked, !is_as_asked].map(|way| way && from != to);
        let no_ace = from != Rank::ACE && to != Rank::ACE;
        for (way, moved) in [asked, other, asked && no_ace, other && no_ace]
            .into_iter()
            .enumerate()
        {
            cases.add([usize::from(is_crowned), index, way], moved);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
