//! How the named opponents behave over many whole games.

use std::sync::Arc;

use zugzwang_agent::{Agent, AgentError, Belief, Decision, Entrant, SeatedGame};
use zugzwang_arena::{Estimate, Match, Tally};
use zugzwang_env::{
    Action, Assignment, HandSize, Moment, Objective, Population, Remark, Seat, Seed, Step, View,
    conventions::owns_up,
};

fn contest(players: [&str; 4], games: u64) -> Match {
    let mut contest = Match::between(players).unwrap();
    contest.games = games;
    contest.seed = Seed::new(7);
    contest
}

fn games_of(contest: &Match) -> Vec<SeatedGame> {
    let mut games = Vec::new();
    let keep = |more| {
        games.extend(more);
        Ok(())
    };
    contest.play(<[SeatedGame]>::to_vec, keep).unwrap();
    games
}

/// The mean of the truths or chances that `cases` finds in each game.
fn rate<C>(games: &[SeatedGame], cases: impl Fn(&SeatedGame) -> C) -> Estimate
where
    C: IntoIterator<Item: Into<f64>>,
{
    let mut tally = Tally::default();
    for deal in games.chunks(Seat::COUNT) {
        tally.add_group(deal.iter().flat_map(&cases));
    }
    tally.rate()
}

type Prompt = fn(&View) -> Option<Remark>;

const HELP_ME: Prompt = |_| Some(Remark::HelpMe);
const BACK: Prompt = |view| Some(Remark::Back(view.seat().after(3)));
const ACCUSE: Prompt = |view| Some(Remark::Accuse(view.seat().after(1)));
const HAND: Prompt = |view| Remark::telling(view.hand());

/// Plays its lowest card to win, and speaks once, in the second round.
struct Person(Prompt);

impl Agent for Person {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let act = |asked: &Decision| match (asked.view.step(), asked.view.turn() / Seat::COUNT) {
            (Some(Step::Remark), 1) => Action::Say(self.0(&asked.view)),
            _ => asked.pass().unwrap(),
        };
        Ok(decisions.iter().map(act).collect())
    }
}

/// Games in which `listener` plays next after a person who says `prompt`.
fn prompted(listener: &str, prompt: Prompt, games: u64) -> Vec<SeatedGame> {
    let mut contest = contest(["lowest", listener, "lowest", "lowest"], games);
    let free = Assignment::free(Population::default());
    contest.entrants[0] = Entrant::new("person", Arc::new(Person(prompt)), free);
    games_of(&contest)
}

/// What the listener says on the next turn, and what it then plays for.
fn reply(seated: &SeatedGame) -> (Option<Remark>, Objective) {
    let listener = seated.seats[1];
    let turns = &seated.game.turns()[..=Seat::COUNT + seated.seats[0].index() + 1];
    let own = turns.iter().filter(|turn| turn.seat == listener);
    let held = own.filter_map(|turn| turn.switch).next_back();
    let at_deal = seated.game.roles()[listener.index()].objective;
    (turns.last().unwrap().remark, held.unwrap_or(at_deal))
}

#[test]
fn every_named_player_answers_a_person() {
    for name in ["easy", "normal", "hard", "loyal", "spiteful", "liar"] {
        for (prompt, proposed) in [(HELP_ME, Some(0)), (BACK, Some(3)), (ACCUSE, None)] {
            let answered = rate(&prompted(name, prompt, 200), |seated| {
                let (remark, held) = reply(seated);
                let agrees =
                    proposed.is_some_and(|player| held == Objective::Help(seated.seats[player]));
                [match remark {
                    Some(Remark::Objective(_)) => true,
                    Some(Remark::HelpMe | Remark::Back(_)) => proposed.is_some(),
                    // One that has agreed already shows it by opening its hand.
                    Some(Remark::Hand(_)) => agrees,
                    _ => false,
                }]
            });
            assert!(answered.value > 0.95, "{name} {proposed:?} {answered}");
        }
    }
}

#[test]
fn loyal_mostly_agrees_to_help_and_shows_its_hand_in_return() {
    let agrees = rate(&prompted("loyal", HELP_ME, 400), |seated| {
        [reply(seated).1 == Objective::Help(seated.seats[0])]
    });
    assert!(agrees.ci95[0] > 0.5 && agrees.value < 1.0, "{agrees}");
    let shows = rate(&prompted("loyal", HAND, 400), |seated| {
        [reply(seated).0.is_some_and(Remark::is_about_cards)]
    });
    assert!(shows.value > 0.9, "{shows}");
}

/// Each objective and remark that player 0 chose while another seat stood declared for the Duck:
/// whether it helped or backed such a seat.
fn backs_duck_siders(seated: &SeatedGame) -> Vec<bool> {
    let mut backings = Vec::new();
    for Moment { view, action, .. } in seated.game.moments() {
        let backed = match action {
            None | Some(Action::Play(_)) => continue,
            Some(Action::Hold(Objective::Help(other))) => Some(other),
            Some(Action::Say(Some(
                Remark::Back(other) | Remark::Objective(Objective::Help(other)),
            ))) => Some(other),
            _ => None,
        };
        let is_declared = |other| owns_up(&view, other);
        if view.seat() == seated.seats[0] && view.seat().others().into_iter().any(is_declared) {
            backings.push(backed.is_some_and(is_declared));
        }
    }
    backings
}

/// Each accusation by player 0: whether its target had lied, or sided with the Duck.
fn accuses_rightly(seated: &SeatedGame) -> Vec<bool> {
    let mut is_guilty = [false; Seat::COUNT];
    let mut charges = Vec::new();
    for turn in seated.game.turns() {
        is_guilty[turn.seat.index()] |= turn.lie || turn.switch == Some(Objective::Duck);
        if let (true, Some(Remark::Accuse(other))) = (turn.seat == seated.seats[0], turn.remark) {
            charges.push(is_guilty[other.index()]);
        }
    }
    charges
}

#[test]
fn loyal_never_lies_or_backs_a_declared_duck_sider_and_seldom_accuses_the_innocent() {
    let contest = contest(["loyal", "spiteful", "liar", "spiteful"], 1000);
    let games = games_of(&contest);
    let habits = contest.report().unwrap().players.remove(0).habits.unwrap();
    for never in [habits.lied, rate(&games, backs_duck_siders)] {
        assert!(never.count > 500 && never.value == 0.0, "{never:?}");
    }
    let rightly = rate(&games, accuses_rightly);
    assert!(rightly.ci95[0] > 0.8, "{rightly}");
}

#[test]
fn easy_goes_on_helping_a_declared_duck_sider() {
    let mut contest = contest(["easy", "spiteful", "loyal", "loyal"], 100);
    contest.entrants[0].assignment.objective = Objective::Help(Seat::ALL[1]);
    contest.entrants[0].assignment.switches = true;
    contest.entrants[0].assignment.population = Some(Population::default());
    assert!(rate(&games_of(&contest), backs_duck_siders).value > 0.0);
}

#[test]
fn the_difficulties_are_three_levels_at_each_hand_size_from_8_to_11() {
    for cards in 8..=11 {
        let [easy, normal, hard] = ["easy", "normal", "hard"].map(|name| {
            let mut contest = contest(["lowest", name, name, name], 60_000);
            contest.rules.hand_size = HandSize::new(cards).unwrap();
            contest.report().unwrap().players[0].win_rate
        });
        assert!(
            easy >= 1.12 * normal && hard <= 0.85 * normal,
            "{cards}: {easy} {normal} {hard}"
        );
    }
}

#[test]
fn hard_says_nothing_unprompted() {
    let hard = contest(["lowest", "hard", "hard", "hard"], 400)
        .report()
        .unwrap()
        .players
        .remove(1);
    assert_eq!(hard.habits.unwrap().spoke.value, 0.0);
}

/// The turn on which the pile first disproved a claim of player 0.
fn exposed_on(seated: &SeatedGame) -> Option<usize> {
    let liar = seated.seats[0];
    let claims = seated.history(liar).claims().into_iter();
    let own = claims.filter(|claim| claim.seat == liar);
    own.filter_map(|claim| claim.disproved_on).min()
}

/// The next seat's trust in player 0, at its last step before the pile exposed that player and its first after.
fn trust_around_exposure(seated: &SeatedGame) -> Option<[f64; 2]> {
    let (liar, exposed_on) = (seated.seats[0], exposed_on(seated)?);
    let mut moments = seated.game.moments();
    moments.retain(|moment| {
        moment.view.seat() == liar.after(1) && moment.view.step() != Some(Step::Remark)
    });
    let (before, after) =
        moments.split_at(moments.partition_point(|moment| moment.turn <= exposed_on));
    Some([before.last()?, after.first()?].map(|Moment { view, .. }| {
        let mut history = seated.history(view.seat());
        history.turns.truncate(view.table().turns());
        Belief::new(view, Some(&history)).unwrap().of_seats()[liar.index()].trust
    }))
}

#[test]
fn the_liar_lies_in_most_games_and_is_seldom_exposed_and_then_distrusted() {
    for [next, opposite, previous] in [["lowest"; 3], ["loyal", "spiteful", "lowest"], ["loyal"; 3]]
    {
        let contest = contest(["liar", next, opposite, previous], 800);
        let habits = contest.report().unwrap().players.remove(0).habits.unwrap();
        let talk = habits.talk.unwrap();
        let lied = talk.lied_about_cards.value;
        assert!(lied >= 0.8, "{talk}");
        assert!((0.01..0.3).contains(&(talk.exposed.value / lied)), "{talk}");

        let games = games_of(&contest);
        let known = rate(&games, |seated| {
            let knows = |seat| seated.game.view(seat).told(seated.seats[0]).is_exposed();
            let is_public = exposed_on(seated).is_some();
            seated.seats[0]
                .others()
                .map(|seat| is_public || knows(seat))
        });
        assert!(known.value / lied < 0.4, "{known}");
        let [before, after] = [0, 1].map(|when| {
            rate(&games, |seated| {
                trust_around_exposure(seated).map(|trust| trust[when])
            })
        });
        assert!(after.ci95[1] < before.ci95[0], "{before} {after}");
    }
}
