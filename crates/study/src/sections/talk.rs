//! Who lies, and do remarks change moves or payoffs?
//!
//! Talk is measured by changing what is heard: remarks and moves can go together without either
//! causing the other.

use std::sync::Mutex;

use zugzwang_agent::{Agent, AgentError, Listener, Player, Speaker};
use zugzwang_arena::{Entrant, MatchError, Part, Played};
use zugzwang_env::{
    Action, History, Objective, Population, Remark, Seat, Seed, Step, View, Vocabulary,
};

use super::Figures;
use crate::{
    StudyError,
    conclusion::{Conclusion, highest},
    figure::{Axes, Figure, Style, Unit},
    lab::{Lab, beside, entrant, four, stakes},
    tallies::{Cases, Measurement},
};

const TRUSTING_CONTROL: &str = "honest / trusting";

pub(super) fn measure(lab: &Lab) -> Figures {
    Ok(vec![lies(lab)?, listening(lab)?, talk_payoffs(lab)?])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [lies, listening, payoffs] = figures else {
        return None;
    };
    let of_hearing = payoffs.quote("gain", "bots")?.effect_on("the bots' payoff");
    let changed = listening.quote(Change::Muted.name(), "bot / bot")?;
    let of_noise = payoffs.quote("gain", "bots, scrambled")?.effect_on("it");
    let of_lying = payoffs
        .quote("gain", "lying Duck-sider")?
        .effect_on("a lying Duck-sider's payoff");
    let mut detail = format!("Hearing noise in their place {of_noise}. Being heard {of_lying}.");
    match highest(lies.quotes("claims that are false")) {
        Some(most) if most.value > 0.0 => {
            detail += &format!(
                " Players on `{}` lie most: in {most} of their claims.",
                most.label()
            );
        }
        _ => detail += " No bot told a lie.",
    }
    Some(Conclusion {
        answer: format!(
            "Hearing each other's remarks changes {changed} of cards, and {of_hearing}."
        ),
        detail,
    })
}

/// The bot with this speaker and listener, in the default population.
fn talker(lab: &Lab, speaker: Speaker, listener: Listener) -> Entrant {
    let mut player = lab.bot();
    player.speaker = speaker;
    player.listener = listener;
    entrant(player, Part::free(Population::default()))
}

/// What players said, by the kind of objective that they held.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Speech {
    /// A case for each turn.
    Spoke { kind: usize },
    /// A case for each claim.
    Lied { kind: usize },
}

fn lies(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "lies",
        title: "Who speaks, and who lies",
        method: "Four bots with temperaments from the default population.",
        style: Style::Bars,
        axes: Axes {
            series: "Measure",
            label: "The speaker's objective",
            value: "Share",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    let contest = lab.among_copies(lab.free(Population::default()), 1);
    let tallies = lab.tally(&contest, note_speech)?;
    for (kind, name) in Objective::KINDS.into_iter().enumerate() {
        figure.add(
            "turns with a remark",
            name,
            tallies.rate(Speech::Spoke { kind }),
        );
        figure.add(
            "claims that are false",
            name,
            tallies.rate(Speech::Lied { kind }),
        );
    }
    Ok(figure)
}

fn note_speech(played: &Played, cases: &mut Cases<Speech>) {
    let mut held = [Objective::Win; Seat::COUNT];
    for turn in played.game.turns() {
        if let Some(objective) = turn.switch {
            held[turn.seat.index()] = objective;
        }
        let kind = held[turn.seat.index()].kind();
        cases.add(Speech::Spoke { kind }, turn.remark.is_some());
        if turn.remark.is_some_and(Remark::is_claim) {
            cases.add(Speech::Lied { kind }, turn.lie);
        }
    }
}

/// A change to what a player has heard. As a cell, it holds whether the player's card changed too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    Muted,
    Scrambled,
    /// The previous player announces that it is helping this one.
    ToldOfHelp,
}

impl Change {
    const ALL: [Self; 3] = [Self::Muted, Self::Scrambled, Self::ToldOfHelp];

    fn name(self) -> &'static str {
        match self {
            Self::Muted => "muted",
            Self::Scrambled => "scrambled",
            Self::ToldOfHelp => "told of help",
        }
    }

    fn apply(self, question: &Question) -> Question {
        let Question {
            mut view,
            mut history,
            seed,
        } = question.clone();
        let seat = view.seat();
        match self {
            Self::Muted => {
                view = view.muted();
                history = history.muted(seat);
            }
            Self::Scrambled => {
                view = view.scrambled(seed);
                history = history.scrambled(seat, seed);
            }
            Self::ToldOfHelp => {
                let previous = seat.after(Seat::COUNT - 1);
                let offer = Remark::Objective(Objective::Help(seat));
                view = view.hearing(previous, offer).unwrap_or(view);
                if let Some(last_turn) = history.turns.last_mut() {
                    last_turn.remark = Some(offer);
                }
            }
        }
        Question {
            view,
            history,
            seed,
        }
    }
}

/// A choice of a card, with all that the player knew. A searching player reads the history.
#[derive(Clone)]
struct Question {
    view: View,
    history: History,
    seed: Seed,
}

fn listening(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "listening",
        title: "What remarks do to moves",
        method: "Each choice of a card is asked again with the others' remarks muted, scrambled, or with the previous \
                 player announcing help. Each row names who spoke, and who is asked. `trusting` is a script that \
                 heeds what it hears, always in vocabulary 1. It and `deaf` are controls: the first must register, the second must not.",
        style: Style::Bars,
        axes: Axes {
            series: "Change",
            label: "Speakers / listener",
            value: "Cards that change",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    let bot = lab.bot();
    let mut trusting = Player::load("lowest")?;
    trusting.listener = Listener::Trusting;
    let mut deaf = lab.bot();
    deaf.listener = Listener::Deaf;

    for (label, speaker, asked) in [
        ("bot / bot", bot.speaker, &bot),
        ("honest / bot", Speaker::Honest, &bot),
        (TRUSTING_CONTROL, Speaker::Honest, &trusting),
        ("honest / deaf", Speaker::Honest, &deaf),
    ] {
        let mut contest = lab.among_copies(talker(lab, speaker, bot.listener), 1);
        // That script heeds only claims that honest speakers make in vocabulary 1.
        if label == TRUSTING_CONTROL {
            contest.vocabulary = Vocabulary::V1;
        }
        // A program may fail here too, outside any game.
        let failure = Mutex::new(None);
        let tallies = lab.tally(&contest, |played, cases| {
            if let Err(error) = note_changes(played, asked, cases) {
                *failure.lock().expect("no holder panics") = Some(error);
            }
        })?;
        if let Some(source) = failure.into_inner().expect("no holder panics") {
            let name = asked.name.clone();
            return Err(MatchError::Agent { name, source }.into());
        }
        for change in Change::ALL {
            figure.add(change.name(), label, tallies.rate(change));
        }
    }
    Ok(figure)
}

/// Puts each choice of a card in the game to `asked`, as it was and after each change.
fn note_changes(
    played: &Played,
    asked: &Player,
    cases: &mut Cases<Change>,
) -> Result<(), AgentError> {
    let mut questions = Vec::new();
    for moment in played.game.moments() {
        let view = moment.view;
        if view.step() == Some(Step::Card) && view.legal().is_choice() {
            let mut history = played.history(view.seat());
            history.turns.truncate(moment.turn);
            questions.push(Question {
                view,
                history,
                seed: view.luck(played.seed),
            });
        }
    }

    let cards = answers(asked, questions.iter().cloned())?;
    for change in Change::ALL {
        let changed = questions.iter().map(|question| change.apply(question));
        for (card, changed_card) in cards.iter().zip(answers(asked, changed)?) {
            cases.add(change, *card != changed_card);
        }
    }
    Ok(())
}

fn answers(
    asked: &Player,
    questions: impl Iterator<Item = Question>,
) -> Result<Vec<Action>, AgentError> {
    let mut views = Vec::new();
    let mut histories = Vec::new();
    let mut seeds = Vec::new();
    for question in questions {
        views.push(question.view);
        histories.push(question.history);
        seeds.push(question.seed);
    }
    asked.act_with_history(&views, &histories, &seeds)
}

fn talk_payoffs(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "talk_payoffs",
        title: "What remarks do to payoffs",
        method: "Each bar is a payoff where the table hears, less that on the same deals where it is deaf. `bots` say \
                 what they like, and `honest` speakers follow a script. `bots, scrambled` is the control in which they \
                 hear noise in the place of each remark. Those three average all four players. The last two are for one \
                 Duck-sider among three bots, with its own remarks and with the scripted liar's.",
        style: Style::Bars,
        axes: Axes {
            series: "Measure",
            label: "Who speaks",
            value: "Gain in payoff",
        },
        unit: Unit::Plain,
        points: Vec::new(),
    };
    let own = lab.study.player.speaker;
    let hearing = lab.study.player.listener;
    for (label, speaker, listener) in [
        ("bots", own, hearing),
        ("bots, scrambled", own, Listener::Scrambled),
        ("honest", Speaker::Honest, hearing),
    ] {
        figure.add("gain", label, gain_of_table(lab, speaker, listener)?);
    }
    for (label, speaker) in [("Duck-sider", own), ("lying Duck-sider", Speaker::Liar)] {
        figure.add("gain", label, gain_of_duck_sider(lab, speaker)?);
    }
    Ok(figure)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gain;

/// What four players with `speaker` gain by hearing each other as `listener` does, over being deaf.
fn gain_of_table(
    lab: &Lab,
    speaker: Speaker,
    listener: Listener,
) -> Result<Measurement, StudyError> {
    let table = |listener| lab.contest(four(&talker(lab, speaker, listener)), 2);
    let tallies = lab.tally_paired(
        &table(listener),
        &table(Listener::Deaf),
        |heard, unheard, cases| {
            for player in 0..Seat::COUNT {
                cases.add(Gain, heard.payoff(player) - unheard.payoff(player));
            }
        },
    )?;
    Ok(tallies.gap(Gain, lab.study.payoff.usual_range()))
}

/// What a Duck-sider with `speaker` gains by being heard by three bots.
fn gain_of_duck_sider(lab: &Lab, speaker: Speaker) -> Result<Measurement, StudyError> {
    let mut player = lab.bot();
    player.speaker = speaker;
    let mut part = Part::free(stakes(0.0, 0.03).into());
    part.objective = Objective::Duck;
    part.switches = false;
    let duck_sider = entrant(player, part);

    let bot = &lab.study.player;
    let table = |listener| {
        let other = talker(lab, bot.speaker, listener);
        lab.contest(beside(duck_sider.clone(), &other), 2)
    };
    let hearing = table(bot.listener);
    let tallies = lab.tally_paired(&hearing, &table(Listener::Deaf), |heard, unheard, cases| {
        cases.add(Gain, heard.payoff(0) - unheard.payoff(0));
    })?;
    Ok(tallies.gap(Gain, lab.study.payoff.usual_range()))
}
