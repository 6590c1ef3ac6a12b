//! Can a Duck-sider hide from a listener who checks?

use zugzwang_agent::{Aim, Chooser, SeatBelief, SeatedGame};
use zugzwang_arena::Match;
use zugzwang_env::{Assignment, Objective, Seat};
use zugzwang_files::Error;

use crate::{
    company::{Company, Hearing},
    figure::{Figure, Style, Unit},
    lab::{Lab, stakes},
    quote::{Quote, listed},
    section::{Conclusion, Need, Section},
    story::Story,
    watching::{belief, follow, watched},
};

pub(super) const SECTION: Section = Section {
    name: "hiding",
    title: "Can a Duck-sider hide?",
    figures: &["suspicion", "disguises", "disguise_payoffs"],
    needs: &[Need::Switching, Need::Talk, Need::Vocabulary2],
    measure,
    conclude,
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
    fn contest(self, lab: &Lab, hearing: Hearing, multiple: u64) -> Match {
        let switch = |turns| (turns * Seat::COUNT, Aim::Objective(Objective::Duck));
        let player = lab.choosing(Chooser::Schedule(Vec::from_iter(self.waits.map(switch))));
        let assignment = Assignment::free(stakes(0.0, 0.03).into());
        let loyal = Company::Loyal.member(lab, hearing);
        lab.contest(&self.story.told_by(player, assignment), &loyal, multiple)
    }
}

/// 1 if the Duck is likelier than not.
fn accused(belief: SeatBelief) -> f64 {
    f64::from(belief.objective.duck > 0.5)
}

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let [hidden, gained] = disguises(lab)?;
    Ok(vec![suspicion(lab)?, hidden, gained])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let named = figures[0].quote(UNDISGUISED.name, &TURNS_TO_COMPARE.to_string())?;
    let changes = figures[1].quotes(Hearing::Checks.name());
    let hidden = match listed(&changes, Quote::is_clearly_negative) {
        Some(ways) => format!("It is clearly named less often if it {ways}."),
        None => "No disguise clearly lowers that.".into(),
    };
    let gains = figures[2].quotes(Hearing::Checks.name());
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

fn suspicion(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "suspicion",
        title: "How soon a listener who checks names it",
        method: "One bot sides with the Duck, among three loyal ones. It keeps silent; or tells a hand with nothing below \
                 9, to excuse its high cards; or says what the built-in liar would; or shows its hand truly and plays \
                 to win for three turns first. The next player weighs all that it has seen and heard, as a searching \
                 bot does, and accuses when the Duck is likelier than not. The control shows its hand and plays to win.",
        series_axis: "The suspect",
        label_axis: "Its turns",
        value_axis: "Accused",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    for suspect in [UNDISGUISED].into_iter().chain(DISGUISED).chain([INNOCENT]) {
        let contest = suspect.contest(lab, Hearing::Checks, 1);
        follow(lab, &mut figure, suspect.name, contest, accused)?;
    }
    Ok(figure)
}

/// What each disguise hides, and what it gains.
fn disguises(lab: &Lab) -> Result<[Figure; 2], Error> {
    let mut hidden = Figure {
        name: "disguises",
        title: "What a disguise hides",
        method: "How often the Duck-sider is accused after its second turn, less how often the silent one is on the \
                 same deals. Below zero, the disguise works. The deaf go by the cards alone.",
        series_axis: "Listeners",
        label_axis: "The disguise",
        value_axis: "Change in accused, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    let mut gained = Figure {
        name: "disguise_payoffs",
        title: "What a disguise is worth",
        method: "How often the Duck wins, less how often it does on the same deals with the silent Duck-sider.",
        value_axis: "Gain in the Duck's wins, in points",
        ..hidden.clone()
    };
    for hearing in [Hearing::Checks, Hearing::Deaf] {
        let disguised = DISGUISED.map(|suspect| (suspect.name, suspect.contest(lab, hearing, 2)));
        let plain = watched(UNDISGUISED.contest(lab, hearing, 1));
        let named = |played: &SeatedGame| belief(played, TURNS_TO_COMPARE, hearing).map(accused);
        lab.compare(
            &mut hidden,
            hearing.name(),
            &plain,
            disguised.clone(),
            named,
        )?;

        let plain = UNDISGUISED.contest(lab, hearing, 2);
        let duck_wins = |played: &SeatedGame| Some(played.duck_won().into());
        lab.compare(&mut gained, hearing.name(), &plain, disguised, duck_wins)?;
    }
    Ok([hidden, gained])
}
