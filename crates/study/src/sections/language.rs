//! Do the bot's own words mean anything: are they true, are they understood, and do its lies pay?

use std::sync::Arc;

use zugzwang_agent::{Agent, AgentError, Decision, Entrant, Listener, Player, SeatedGame, Speaker};
use zugzwang_arena::Match;
use zugzwang_env::{Action, Assignment, Objective, Remark, Seat, Temperament, View, Vocabulary};
use zugzwang_files::Error;

use crate::{
    company::{Company, Hearing},
    figure::{Figure, Style, Unit},
    lab::{Lab, entrant, free, wins},
    quote::{Quote, listed},
    section::{Conclusion, Need, Section},
};

pub(super) const SECTION: Section = Section {
    name: "language",
    title: "Do its words mean anything?",
    figures: &["claims", "understanding", "own_lies"],
    needs: &[Need::Talk],
    measure,
    conclude,
};

// The labels of `claims`.
const TRUE_CLAIM: &str = "turns with a true claim";
const FALSE_CLAIM: &str = "turns with a false claim";
const OTHER_REMARK: &str = "turns with another remark";
const LIED: &str = "its claims that are false";
const BY_CHANCE: &str = "random claims that are false";
// Those of `understanding`, and its first series.
const COPIES: &str = "its copies";
const SIBLINGS: &str = "another seed";
const DEAF: &str = "deaf";
/// The first series of `own_lies`.
const ITS_LIES: &str = "its lies";

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    Ok(vec![claims(lab)?, understanding(lab)?, own_lies(lab)?])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [claims, understanding, own_lies] = figures else {
        return None;
    };
    let of_copies = understanding.quote(DEAF, COPIES)?.effect_on("their wins");
    let mut answer = format!("Among allies who talk as they like, hearing each other {of_copies}.");
    if let Some(gain) = understanding.quote(DEAF, SIBLINGS) {
        answer += &format!(" Between two seeds it {}.", gain.effect_on("them"));
    }
    let mut detail = match claims
        .quote("all", LIED)
        .zip(claims.quote("all", BY_CHANCE))
    {
        Some((own, random)) => {
            format!("Of its claims {own} are false, and of random ones {random}. ")
        }
        None => String::new(),
    };
    detail += &match listed(&own_lies.quotes(ITS_LIES), Quote::is_clearly_positive) {
        Some(liars) => format!("Its own lies clearly pay where the speaker is {liars}."),
        None => "Its own lies do not clearly pay.".into(),
    };
    Some(Conclusion { answer, detail })
}

fn claims(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "claims",
        title: "Truth, lies and silence",
        method: "Four bots from the population. The last bar is the control: what a player would get who drew a claim \
                 at random on each of the same turns.",
        series_axis: "Players",
        label_axis: "Measure",
        value_axis: "Share",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let tallies = lab.tally(&lab.among_copies(&lab.stranger(), 2), |played, cases| {
        for moment in played.game.moments() {
            let Some(Action::Say(remark)) = moment.action else {
                continue;
            };
            let claim = remark.filter(|remark| remark.is_claim());
            let is_false = claim.map(|claim| moment.view.is_lie(claim));
            cases.add(TRUE_CLAIM, is_false == Some(false));
            cases.add(FALSE_CLAIM, is_false == Some(true));
            cases.add(OTHER_REMARK, remark.is_some() && claim.is_none());
            if let Some(is_false) = is_false {
                cases.add(LIED, is_false);
            }
            cases.add(BY_CHANCE, false_share(&moment.view));
        }
    })?;
    for label in [TRUE_CLAIM, FALSE_CLAIM, OTHER_REMARK, LIED, BY_CHANCE] {
        figure.add("all", label, tallies.rate(label));
    }
    Ok(figure)
}

/// The share of the claims that may be made at `view` that would be false.
fn false_share(view: &View) -> f64 {
    let claims = view
        .legal()
        .into_iter()
        .filter_map(said)
        .filter(|remark| remark.is_claim());
    let lies: Vec<f64> = claims.map(|claim| view.is_lie(claim).into()).collect();
    lies.iter().sum::<f64>() / lies.len() as f64
}

fn said(action: Action) -> Option<Remark> {
    match action {
        Action::Say(remark) => remark,
        _ => None,
    }
}

fn understanding(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "understanding",
        title: "What allies gain by hearing each other",
        method: "Three help the bot from the deal, and all four say what they like. Each bar is its wins, less its wins \
                 on the same deals where all are deaf, or hear scrambled remarks. In a folder of seeds the helpers also \
                 come from the next seed, which it has never met. With `hands told`, a script speaks for all four.",
        series_axis: "Beside listeners who are",
        label_axis: "The helpers",
        value_axis: "Gain in win rate, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    let mut ways = vec![("", lab.bot.speaker)];
    if lab.rules.vocabulary != Vocabulary::V1 {
        ways.push((", hands told", Speaker::Open));
    }
    let mut companies = vec![(COPIES, &lab.bot)];
    companies.extend(lab.sibling.as_ref().map(|sibling| (SIBLINGS, sibling)));

    for (way, speaker) in ways {
        for &(company, helper) in &companies {
            let table = |listener| allies(lab, helper, speaker, listener);
            let controls = [Listener::Deaf, Listener::Scrambled].map(table);
            // What hearing gains is what a control loses.
            let loss = |played: &SeatedGame| wins(played).map(|won| -won);
            let gains = lab.gains(figure.unit, &table(lab.bot.listener), &controls, loss)?;
            for (series, gain) in [DEAF, "scrambled"].into_iter().zip(gains) {
                figure.add(series, format!("{company}{way}"), gain);
            }
        }
    }
    Ok(figure)
}

/// The bot and three of `helper`, who all have this speaker and listener.
fn allies(lab: &Lab, helper: &Player, speaker: Speaker, listener: Listener) -> Match {
    let ally = |player: &Player, objective| {
        let mut player = player.clone();
        (player.speaker, player.listener) = (speaker, listener);
        let mut assignment = Assignment::fixed(objective);
        assignment.talks = true;
        entrant(player, assignment)
    };
    let helper = ally(helper, Objective::Help(Seat::ALL[0]));
    lab.contest(&ally(&lab.bot, Objective::Win), &helper, 4)
}

fn own_lies(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "own_lies",
        title: "What its own lies earn",
        method: "The bot's payoff, less that on the same deals where it keeps silent in the place of each false claim, \
                 or of every remark. The stranger is among its like, and pays for its lies. The others lie for free: \
                 one has no stake but winning, and one is paid 1 if the Duck wins. Three loyal copies listen, or three of the \
                 character `loyal`, on the built-in network.",
        series_axis: "What is taken away",
        label_axis: "The speaker",
        value_axis: "Gain in payoff",
        ..Figure::blank(Style::Bars, Unit::Plain)
    };
    let selfish = free(lab.bot.clone(), Temperament::new(0.0, 0.0, 0.0)?);
    let mut duck_sider = lab.holding(Objective::Duck);
    duck_sider.assignment.talks = true;
    let loyal_copy = Company::Loyal.member(lab, Hearing::Checks);
    let character = Entrant::of(Player::load("loyal")?, None);
    for (label, speaker, listener) in [
        ("a stranger", &lab.stranger(), &lab.stranger()),
        ("selfish, to the character", &selfish, &character),
        ("a Duck-sider, to the character", &duck_sider, &character),
        ("a Duck-sider, to loyal copies", &duck_sider, &loyal_copy),
    ] {
        let hushed = |only_lies| {
            let mut hushed = speaker.clone();
            let inner = hushed.agent;
            hushed.agent = Arc::new(Hushed { inner, only_lies });
            lab.contest(&hushed, listener, 2)
        };
        // What its words gain is what the hushed player loses.
        let loss = |played: &SeatedGame| Some(-played.payoff(0));
        let speaking = lab.contest(speaker, listener, 2);
        let gains = lab.gains(figure.unit, &speaking, &[hushed(true), hushed(false)], loss)?;
        for (series, gain) in [ITS_LIES, "all its talk"].into_iter().zip(gains) {
            figure.add(series, label, gain);
        }
    }
    Ok(figure)
}

/// An agent that keeps silent where the `inner` one would speak.
struct Hushed {
    inner: Arc<dyn Agent>,
    only_lies: bool,
}

impl Agent for Hushed {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions = self.inner.act(decisions)?;
        for (action, Decision { view, .. }) in actions.iter_mut().zip(decisions) {
            if said(*action).is_some_and(|remark| !self.only_lies || view.is_lie(remark)) {
                *action = Action::Say(None);
            }
        }
        Ok(actions)
    }
}
