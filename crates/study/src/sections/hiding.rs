//! Can a Duck-sider hide from a listener who checks?

use zugzwang_agent::{Aim, Chooser};
use zugzwang_arena::{Entrant, Part, Played};
use zugzwang_env::{Objective, Seat};

use super::Figures;
use crate::{
    StudyError,
    company::{Company, Hearing},
    conclusion::{Conclusion, Quote, listed},
    figure::{Axes, Figure, Style, Unit},
    lab::{Lab, beside, stakes},
    story::Story,
    tallies::SHARES,
    watching::{TURNS_WATCHED, Watcher, watched_contest},
};

/// The turns that a patient Duck-sider plays to win.
const TURNS_WAITED: usize = 3;
/// By now the cards alone have nearly always named a Duck-sider who hides nothing.
const TURNS_TO_COMPARE: usize = 2;

/// The player that is watched.
#[derive(Clone, Copy)]
struct Suspect {
    name: &'static str,
    story: Story,
    /// The turns that it plays to win before it sides with the Duck; `None` if it never does.
    waits: Option<usize>,
}

const INNOCENT: Suspect = Suspect {
    name: "plays to win",
    story: Story::Truth,
    waits: None,
};
const UNDISGUISED: Suspect = Suspect {
    name: "silent",
    story: Story::Silence,
    waits: Some(0),
};
const DISGUISED: [Suspect; 3] = [
    Suspect {
        name: "tells a high hand",
        story: Story::HighHand,
        waits: Some(0),
    },
    Suspect {
        name: "lies as the liar",
        story: Story::Liar,
        waits: Some(0),
    },
    Suspect {
        name: "waits three turns",
        story: Story::Truth,
        waits: Some(TURNS_WAITED),
    },
];

impl Suspect {
    /// The suspect, and three loyal players.
    fn table(self, lab: &Lab, hearing: Hearing) -> [Entrant; Seat::COUNT] {
        let mut player = lab.bot();
        let switch = |turns| (turns * Seat::COUNT, Aim::Objective(Objective::Duck));
        player.chooser = Chooser::Schedule(self.waits.map(switch).into_iter().collect());
        let suspect = self
            .story
            .told_by(player, Part::free(stakes(0.0, 0.03).into()));
        beside(suspect, &Company::Loyal.member(lab, hearing))
    }
}

/// Whether `watcher` finds the Duck likelier than not, after so many turns of the suspect.
fn accuses(watcher: Watcher, played: &Played, turns: usize) -> Option<bool> {
    Some(watcher.belief(played, turns)?.objective.duck > 0.5)
}

pub(super) fn measure(lab: &Lab) -> Figures {
    Ok(vec![
        suspicion(lab)?,
        disguises(lab)?,
        disguise_payoffs(lab)?,
    ])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [suspicion, disguises, payoffs] = figures else {
        return None;
    };
    let named = suspicion.quote(UNDISGUISED.name, &TURNS_TO_COMPARE.to_string())?;
    let changes = disguises.quotes(Hearing::Checks.name());
    let hidden = match listed(&changes, Quote::is_clearly_negative) {
        Some(ways) => format!("It is clearly named less often if it {ways}."),
        None => "No disguise clearly lowers that.".into(),
    };
    let gains = payoffs.quotes(Hearing::Checks.name());
    let mut detail = match listed(&gains, Quote::is_clearly_positive) {
        Some(ways) => format!("The Duck clearly wins more games if it {ways}."),
        None => "No disguise clearly wins the Duck more games.".into(),
    };
    if let Some(ways) = listed(&gains, Quote::is_clearly_negative) {
        detail += &format!(" It clearly wins fewer if the Duck-sider {ways}.");
    }
    Some(Conclusion {
        answer: format!(
            "After {TURNS_TO_COMPARE} turns a listener names a silent Duck-sider in {named} of games. {hidden}"
        ),
        detail,
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Accused {
    turns: usize,
}

fn suspicion(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "suspicion",
        title: "How soon a listener who checks names it",
        method: "One bot sides with the Duck, among three loyal ones. It keeps silent; or tells a hand with nothing below \
                 9, to excuse its high cards; or says what the built-in liar would; or shows its hand truly and plays \
                 to win for three turns first. The next player weighs all that it has seen and heard, as a searching \
                 bot does, and accuses when the Duck is likelier than not. The control shows its hand and plays to win.",
        style: Style::Lines,
        axes: Axes {
            series: "The suspect",
            label: "Its turns",
            value: "Accused",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for suspect in [UNDISGUISED].into_iter().chain(DISGUISED).chain([INNOCENT]) {
        let contest = watched_contest(lab, suspect.table(lab, Hearing::Checks));
        let tallies = lab.tally(&contest, |played, cases| {
            for turns in TURNS_WATCHED {
                if let Some(accused) = accuses(Watcher::Checks, played, turns) {
                    cases.add(Accused { turns }, accused);
                }
            }
        })?;
        for turns in TURNS_WATCHED {
            figure.add(suspect.name, turns, tallies.rate(Accused { turns }));
        }
    }
    Ok(figure)
}

/// What the disguise with this index changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Change(usize);

fn disguises(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "disguises",
        title: "What a disguise hides",
        method: "How often the Duck-sider is accused after its second turn, less how often the silent one is on the \
                 same deals. Below zero, the disguise works. The deaf go by the cards alone.",
        style: Style::Bars,
        axes: Axes {
            series: "Listeners",
            label: "The disguise",
            value: "Change in accused, in points",
        },
        unit: Unit::Points,
        points: Vec::new(),
    };
    for (hearing, watcher) in [
        (Hearing::Checks, Watcher::Checks),
        (Hearing::Deaf, Watcher::Deaf),
    ] {
        let contest = |suspect: Suspect| watched_contest(lab, suspect.table(lab, hearing));
        let accused = |played: &Played| accuses(watcher, played, TURNS_TO_COMPARE).map(f64::from);
        let disguised = DISGUISED.map(contest);
        let tallies = lab.tally_each_paired(
            &disguised,
            &contest(UNDISGUISED),
            |index, hidden, plain, cases| {
                if let (Some(hidden), Some(plain)) = (accused(hidden), accused(plain)) {
                    cases.add(Change(index), hidden - plain);
                }
            },
        )?;
        for (index, suspect) in DISGUISED.iter().enumerate() {
            figure.add(
                hearing.name(),
                suspect.name,
                tallies.gap(Change(index), SHARES),
            );
        }
    }
    Ok(figure)
}

fn disguise_payoffs(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "disguise_payoffs",
        title: "What a disguise is worth",
        method: "How often the Duck wins, less how often it does on the same deals with the silent Duck-sider.",
        style: Style::Bars,
        axes: Axes {
            series: "Listeners",
            label: "The disguise",
            value: "Gain in the Duck's wins, in points",
        },
        unit: Unit::Points,
        points: Vec::new(),
    };
    for hearing in [Hearing::Checks, Hearing::Deaf] {
        let contest = |suspect: Suspect| lab.contest(suspect.table(lab, hearing), 2);
        let disguised = DISGUISED.map(contest);
        let tallies = lab.tally_each_paired(
            &disguised,
            &contest(UNDISGUISED),
            |index, hidden, plain, cases| {
                cases.add(
                    Change(index),
                    f64::from(hidden.duck_won()) - f64::from(plain.duck_won()),
                );
            },
        )?;
        for (index, suspect) in DISGUISED.iter().enumerate() {
            figure.add(
                hearing.name(),
                suspect.name,
                tallies.gap(Change(index), SHARES),
            );
        }
    }
    Ok(figure)
}
