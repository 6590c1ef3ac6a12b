//! Talk is measured by changing what is heard: remarks and moves can go together without either
//! causing the other.

use zugzwang_agent::{Agent, Listener, Player, Speaker};
use zugzwang_arena::{Entrant, Part, Played};
use zugzwang_env::{Objective, Population, Remark, Seat, Step, View};

use super::Figures;
use crate::{
    StudyError,
    figure::{Figure, Kind},
    lab::{Cases, Lab, beside, stakes},
};

pub(super) fn measure(lab: &Lab) -> Figures {
    Ok(vec![speech(lab)?, listening(lab)?, worth(lab)?])
}

fn talker(lab: &Lab, speaker: Speaker, listener: Listener) -> Entrant {
    lab.bot(Part::free(Population::default()), |player| {
        (player.speaker, player.listener) = (speaker, listener)
    })
}

fn speech(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "lies",
        title: "Who speaks, and who lies",
        method: "Four bots with temperaments from the default population.",
        kind: Kind::Bars,
        axes: ["Measure", "The speaker's objective", "Share"],
        ..Figure::default()
    };
    let tallies = lab.tally(
        &lab.among_copies(lab.free(Population::default()), 1),
        6,
        |played, cases| {
            let mut held = [Objective::Win; Seat::COUNT];
            for turn in played.game.turns() {
                let held = &mut held[turn.seat.index()];
                *held = turn.switch.unwrap_or(*held);
                cases.add(2 * held.kind(), turn.remark.is_some());
                turn.remark
                    .filter(|remark| remark.is_claim())
                    .inspect(|_| cases.add(2 * held.kind() + 1, turn.lie));
            }
        },
    )?;
    for (kind, name) in Objective::KINDS.into_iter().enumerate() {
        figure.add_rate("turns with a remark", name, &tallies, 2 * kind);
        figure.add_rate("claims that are false", name, &tallies, 2 * kind + 1);
    }
    Ok(figure)
}

fn listening(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "listening",
        title: "What remarks do to moves",
        method: "Each choice of a card is asked again with the others' remarks muted, scrambled, or with the previous \
                 player announcing help. Trusting (lowest cards) and deaf are controls: the first must register, the \
                 second must not.",
        kind: Kind::Bars,
        axes: ["Change", "Speakers / listener", "Cards that change"],
        ..Figure::default()
    };
    let (bot, mut trusting, mut deaf) = (
        &lab.study.player,
        Player::load("lowest")?,
        lab.study.player.clone(),
    );
    (trusting.listener, deaf.listener) = (Listener::Trusting, Listener::Deaf);
    for (name, speaker, listener) in [
        ("bot / bot", bot.speaker, bot),
        ("honest / bot", Speaker::Honest, bot),
        ("honest / trusting", Speaker::Honest, &trusting),
        ("honest / deaf", Speaker::Honest, &deaf),
    ] {
        let contest = lab.among_copies(talker(lab, speaker, bot.listener), 1);
        let tallies = lab.tally(&contest, 3, |played, cases| {
            note_changes(played, listener, cases)
        })?;
        ["muted", "scrambled", "told of help"]
            .iter()
            .zip(0..)
            .for_each(|(change, cell)| figure.add_rate(change, name, &tallies, cell));
    }
    Ok(figure)
}

fn note_changes(played: &Played, listener: &Player, cases: &mut Cases) {
    let views = played.game.moments().into_iter().map(|moment| moment.view);
    let views: Vec<View> = views
        .filter(|view| view.step() == Some(Step::Card) && view.legal().is_choice())
        .collect();
    let luck = |view: &View| view.luck(played.seed);
    let cards = |change: &dyn Fn(View) -> View| {
        let changed: Vec<View> = views.iter().map(|&view| change(view)).collect();
        listener
            .act(&changed, &views.iter().map(luck).collect::<Vec<_>>())
            .unwrap_or_default()
    };
    let told = |view: View| {
        view.hearing(
            view.seat().after(3),
            Remark::Objective(Objective::Help(view.seat())),
        )
        .unwrap_or(view)
    };
    let heard = cards(&|view| view);
    for (cell, changed) in [
        cards(&View::muted),
        cards(&|view| view.scrambled(luck(&view))),
        cards(&told),
    ]
    .iter()
    .enumerate()
    {
        heard
            .iter()
            .zip(changed)
            .for_each(|(heard, changed)| cases.add(cell, heard != changed));
    }
}

fn worth(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "talk_payoffs",
        title: "What remarks do to payoffs",
        method: "Each bar is a table that hears, less the same deals with deaf listeners (or, for scrambled, listeners \
                 who hear noise). The first three average all four players. The last two are for one Duck-sider among \
                 three bots, with its own remarks and with the scripted liar's.",
        kind: Kind::Bars,
        axes: ["Measure", "Who speaks", "Gain in payoff"],
        payoffs: true,
        ..Figure::default()
    };
    let Player {
        speaker: own,
        listener: hearing,
        ..
    } = lab.study.player;
    let mut duck_sider = Part::free(stakes(0.0, 0.03).into());
    (duck_sider.objective, duck_sider.switches) = (Objective::Duck, false);
    for (name, speaker, baseline, defector) in [
        ("bots", own, Listener::Deaf, None),
        ("bots, scrambled", own, Listener::Scrambled, None),
        ("honest", Speaker::Honest, Listener::Deaf, None),
        ("Duck-sider", own, Listener::Deaf, Some(own)),
        ("lying Duck-sider", own, Listener::Deaf, Some(Speaker::Liar)),
    ] {
        let [contest, baseline] = [hearing, baseline].map(|listener| {
            let other = talker(lab, speaker, listener);
            let first = defector
                .map(|speaker| lab.bot(duck_sider.clone(), |player| player.speaker = speaker));
            lab.contest(beside(first.unwrap_or_else(|| other.clone()), &other), 2)
        });
        let gain = lab.tally_paired([&contest, &baseline], 1, |ours, theirs, cases| {
            let players = if defector.is_some() { 1 } else { Seat::COUNT };
            (0..players)
                .for_each(|player| cases.add(0, ours.payoff(player) - theirs.payoff(player)));
        })?;
        figure.add_mean("gain", name, &gain, 0);
    }
    Ok(figure)
}
