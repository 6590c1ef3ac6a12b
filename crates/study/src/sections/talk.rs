//! Who lies, and do remarks change moves or payoffs?

use zugzwang_agent::{Entrant, Listener, Player, SeatedGame, Speaker};
use zugzwang_env::{Objective, Remark, Seat, Step, View, Vocabulary};
use zugzwang_files::Error;

use crate::{
    asking::Question,
    figure::{Figure, Style, Unit},
    lab::{Lab, free, stakes},
    quote::clearly_highest,
    section::{Conclusion, Need, Section},
    tallies::Tallies,
};

pub(super) const SECTION: Section = Section {
    name: "talk",
    title: "Lies and listening",
    figures: &["lies", "listening", "talk_payoffs"],
    needs: &[Need::Talk],
    measure,
    conclude,
};

// The series of `lies`: one has a case for each turn, and the other for each claim.
const SPOKE: &str = "turns with a remark";
const LIED: &str = "claims that are false";
/// What is done to the remarks that a player has heard.
const CHANGES: [&str; 3] = ["muted", "scrambled", "told of help"];
const TRUSTING_CONTROL: &str = "honest / trusting";

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    Ok(vec![lies(lab)?, listening(lab)?, talk_payoffs(lab)?])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let payoffs = &figures[2];
    let of_hearing = payoffs.quote("gain", "bots")?.effect_on("the bots' payoff");
    let changed = figures[1].quote("muted", "bot / bot")?;
    let of_noise = payoffs.quote("gain", "bots, scrambled")?.effect_on("it");
    let of_lying = payoffs
        .quote("gain", "lying Duck-sider")?
        .effect_on("a lying Duck-sider's payoff");
    let mut detail = format!("Hearing noise in their place {of_noise}. Being heard {of_lying}.");
    if let Some(most) = clearly_highest(&figures[0].quotes(LIED)).filter(|most| most.value > 0.0) {
        detail += &format!(
            " Players on `{}` lie most: in {most} of their claims.",
            most.label
        );
    }
    Some(Conclusion {
        answer: format!(
            "Hearing each other's remarks changes {changed} of cards, and {of_hearing}."
        ),
        detail,
    })
}

/// The bot with this speaker and listener, in the population.
fn talker(lab: &Lab, speaker: Speaker, listener: Listener) -> Entrant {
    let mut player = lab.bot.clone();
    player.speaker = speaker;
    player.listener = listener;
    free(player, lab.population.clone())
}

fn lies(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "lies",
        title: "Who speaks, and who lies",
        method: "Four bots with temperaments from the population.",
        series_axis: "Measure",
        label_axis: "The speaker's objective",
        value_axis: "Share",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let tallies = lab.tally(&lab.among_copies(&lab.stranger(), 1), |played, cases| {
        let mut held = [Objective::Win; Seat::COUNT];
        for turn in played.game.turns() {
            let objective = &mut held[turn.seat.index()];
            *objective = turn.switch.unwrap_or(*objective);
            cases.add((SPOKE, objective.kind()), turn.remark.is_some());
            if turn.remark.is_some_and(Remark::is_claim) {
                cases.add((LIED, objective.kind()), turn.lie);
            }
        }
    })?;
    for (kind, name) in Objective::KINDS.into_iter().enumerate() {
        for series in [SPOKE, LIED] {
            figure.add(series, name, tallies.rate((series, kind)));
        }
    }
    Ok(figure)
}

fn listening(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "listening",
        title: "What remarks do to moves",
        method: "Each choice of a card is asked again with the others' remarks muted, scrambled, or with the previous \
                 player announcing help. Each row names who spoke, and who is asked. `trusting` is a script that \
                 heeds told hands, so its speakers tell theirs, always in vocabulary 2. It and `deaf` are controls: \
                 the first must register, the second must not.",
        series_axis: "Change",
        label_axis: "Speakers / listener",
        value_axis: "Cards that change",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let bot = &lab.bot;
    let mut trusting = Player::load("lowest")?;
    trusting.listener = Listener::Trusting;
    let trusting = Entrant::of(trusting, None);
    let deaf = talker(lab, bot.speaker, Listener::Deaf);
    let hearing = lab.stranger();

    for (label, speaker, asked) in [
        ("bot / bot", bot.speaker, &hearing),
        ("honest / bot", Speaker::Honest, &hearing),
        (TRUSTING_CONTROL, Speaker::Open, &trusting),
        ("honest / deaf", Speaker::Honest, &deaf),
    ] {
        let mut contest = lab.among_copies(&talker(lab, speaker, bot.listener), 1);
        // That script heeds told hands, so its speakers must be allowed to tell them.
        if label == TRUSTING_CONTROL {
            contest.rules.vocabulary = Vocabulary::V2;
        }
        let tallies = lab.tally_beside(&contest, &[], |played, _, cases| {
            note_changes(played, asked, cases)
        })?;
        for change in CHANGES {
            figure.add(change, label, tallies.rate(change));
        }
    }
    Ok(figure)
}

/// Puts each choice of a card in the game to `asked`, as it was and after each change.
fn note_changes(
    played: &SeatedGame,
    asked: &Entrant,
    cases: &mut Tallies<&'static str>,
) -> Result<(), Error> {
    let is_choice_of_card =
        |view: &View| view.step() == Some(Step::Card) && view.legal().is_choice();
    for question in Question::all_in(played, is_choice_of_card) {
        let seat = question.view.seat();
        let offer = Remark::Objective(Objective::Help(seat));
        let changed = [
            Some(question.muted()),
            Some(question.scrambled()),
            question.hearing(seat.after(Seat::COUNT - 1), &[offer]),
        ];
        let card = question.put_to(asked)?;
        for (change, changed) in CHANGES.into_iter().zip(changed) {
            if let Some(changed) = changed {
                cases.add(change, changed.put_to(asked)? != card);
            }
        }
    }
    Ok(())
}

fn talk_payoffs(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "talk_payoffs",
        title: "What remarks do to payoffs",
        method: "Each bar is a payoff where the table hears, less that on the same deals where it is deaf. `bots` say \
                 what they like, and `honest` speakers follow a script. `bots, scrambled` is the control in which they \
                 hear noise in the place of each remark. Those three average all four players. The last two are for one \
                 Duck-sider among three bots, with its own remarks and with the scripted liar's.",
        series_axis: "Measure",
        label_axis: "Who speaks",
        value_axis: "Gain in payoff",
        ..Figure::blank(Style::Bars, Unit::Plain)
    };
    let (own, hearing) = (lab.bot.speaker, lab.bot.listener);
    let of_table = |played: &SeatedGame| {
        let total: f64 = (0..Seat::COUNT).map(|player| played.payoff(player)).sum();
        Some(total / Seat::COUNT as f64)
    };
    for (label, speaker, listener) in [
        ("bots", own, hearing),
        ("bots, scrambled", own, Listener::Scrambled),
        ("honest", Speaker::Honest, hearing),
    ] {
        let table = |listener| {
            let each = talker(lab, speaker, listener);
            lab.contest(&each, &each, 2)
        };
        let heard = [(label, table(listener))];
        lab.compare(&mut figure, "gain", &table(Listener::Deaf), heard, of_table)?;
    }

    let of_first = |played: &SeatedGame| Some(played.payoff(0));
    for (label, speaker) in [("Duck-sider", own), ("lying Duck-sider", Speaker::Liar)] {
        let mut duck_sider = talker(lab, speaker, hearing);
        duck_sider.assignment.population = Some(stakes(0.0, 0.03).into());
        duck_sider.assignment.objective = Objective::Duck;
        duck_sider.assignment.switches = false;
        let table = |listener| lab.contest(&duck_sider, &talker(lab, own, listener), 2);
        let heard = [(label, table(hearing))];
        lab.compare(&mut figure, "gain", &table(Listener::Deaf), heard, of_first)?;
    }
    Ok(figure)
}
