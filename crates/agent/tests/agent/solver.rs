//! The solver of open hands, beside a plain twin that knows only the rules; and the search's use of it.

use zugzwang_agent::{Decision, OpenHands, Player, Search};
use zugzwang_env::{
    Action, Assignment, Game, Hand, Objective, Outcome, Rank, Remark, Rules, Seat, Seed, Step,
    World,
};

use crate::games::{analyse_at, ask, known, rules, thinker};

/// The chance that `winner` wins `game`, by trying every card and every draw through [`Game`].
fn enumerate(game: &Game, winner: Seat, departures: u8) -> f64 {
    let Some(view) = game.view_to_move() else {
        return (game.outcome().and_then(Outcome::winner) == Some(winner)).into();
    };
    let cards = view.playable().enumerate();
    let allowed = cards.filter(|&(place, _)| place == 0 || departures > 0);
    let after = |(place, card)| after_card(game, card, winner, departures - u8::from(place > 0));
    allowed.map(after).fold(0.0, f64::max)
}

/// The same once `card` is played: the mean over the orders of the Duck's cards, as far as they show.
fn after_card(game: &Game, card: Rank, winner: Seat, departures: u8) -> f64 {
    fn draw(game: &Game, card: Rank, drawn: &[Rank], then: &dyn Fn(&Game) -> f64) -> f64 {
        let view = game.view_to_move().unwrap();
        let all = Hand::from_cards(game.duck().iter().copied()).unwrap();
        let rest = all.without(Hand::from_cards(drawn.iter().copied()).unwrap());
        let duck = drawn.iter().copied().chain(rest.cards()).collect();
        let hands = view.seat().others().map(|seat| game.hand(seat));
        let mut next = Game::from_world(&view, &World::new(hands, duck));
        next.apply(Action::Play(card)).unwrap();
        if next.table().duck_left() >= rest.len() {
            return then(&next);
        }
        // A stuck seat has turned over one more card, which could have been any.
        let of_rank = |rank| {
            let chance = rest.count(rank) as f64 / rest.len() as f64;
            chance * draw(game, card, &[drawn, &[rank]].concat(), then)
        };
        rest.ranks().map(of_rank).sum()
    }
    draw(game, card, &[], &|next| enumerate(next, winner, departures))
}

/// The game of this `seed` once four `lowest` have played so many `turns`, if it lasts that long.
fn position(hand_size: usize, turns: usize, seed: u64) -> Option<Game> {
    let mut game = rules(hand_size, false).deal(Seed::new(seed));
    while game.turn() < turns {
        game.apply(game.legal().next()?).unwrap();
    }
    game.to_move().map(|_| game)
}

/// The last rounds of some deals, which are small enough to enumerate, each with a winner in turn.
fn small_positions() -> impl Iterator<Item = (Game, Seat)> {
    let sizes = [(12, 26), (12, 35), (11, 32), (11, 37), (10, 33), (9, 30)];
    let games = (0..1800).filter_map(move |seed| {
        let (hand_size, turns) = sizes[seed % sizes.len()];
        position(hand_size, turns, seed as u64).filter(|game| game.duck().len() <= 6)
    });
    games.zip(Seat::ALL.into_iter().cycle())
}

#[test]
fn on_small_deals_it_equals_a_full_enumeration() {
    let (mut undecided, mut improved) = (0, 0);
    for (game, winner) in small_positions() {
        let open = OpenHands::of(&game, winner).unwrap();
        for departures in [0, 1, 2] {
            let plain = enumerate(&game, winner, departures);
            assert!((open.value(departures) - plain).abs() < 1e-9, "{game:?}");
        }
        let solution = open.optimum(u64::MAX).unwrap();
        assert!(solution.is_optimal && solution.cards == game.view_to_move().unwrap().playable());
        for card in solution.cards {
            let plain = after_card(&game, card, winner, 1);
            assert!((open.after(card).unwrap().value(1) - plain).abs() < 1e-9);
            let plain = after_card(&game, card, winner, u8::MAX);
            assert!(
                (solution.chances[card.index()] - plain).abs() < 1e-9,
                "{game:?}"
            );
        }
        // Raising the budget step by step ends at the same values.
        let raised = open.solve(u64::MAX).unwrap();
        assert!(raised.is_optimal && (raised.best - solution.best).abs() < 1e-9);

        undecided += usize::from(solution.best > 0.0 && solution.best < 1.0);
        improved += usize::from(solution.best > open.value(0) + 1e-9);
    }
    assert!(undecided > 50 && improved > 20, "{undecided} {improved}");
}

#[test]
fn with_no_departures_each_seat_has_the_known_rate_of_lowest() {
    const DEALS: u64 = 150_000;
    for (winner, known) in Seat::ALL
        .into_iter()
        .zip([0.07859, 0.05314, 0.03301, 0.01966])
    {
        let value = |deal| {
            let game = Rules::default().deal(Seed::new(deal));
            OpenHands::of(&game, winner).unwrap().value(0)
        };
        let values: Vec<f64> = (0..DEALS).map(value).collect();
        let mean = values.iter().sum::<f64>() / DEALS as f64;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let error = squares.sqrt() / DEALS as f64;
        assert!(
            error < 0.0006 && (mean - known).abs() < 3.0 * error,
            "{mean} ± {error}"
        );
    }
}

#[test]
fn more_nodes_allow_more_departures_and_too_few_give_no_answer() {
    let mut raised = 0;
    for seed in 0..12 {
        let open = OpenHands::of(&position(11, 4, seed).unwrap(), Seat::ALL[0]).unwrap();
        let [few, many] = [50_000, 5_000_000].map(|nodes| open.solve(nodes).unwrap());
        assert!(few.departures <= many.departures && few.best <= many.best + 1e-9);
        if few.best + 1e-9 < many.best {
            assert_eq!((open.solve(3), open.optimum(10_000)), (None, None));
            assert!(few.departures < many.departures && !few.is_optimal);
            raised += 1;
        }
    }
    assert!(raised > 3, "{raised}");
}

/// How the last seat behaves at a table that is to crown the first.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Ally,
    /// It tells a hand that it was not dealt.
    Liar,
    /// It tells its hand, and sides with the Duck.
    Defector,
}

/// The cards above its lowest after which a defector should be known.
const SIGNS: usize = 3;

/// The others' choices of cards in the later rounds of such a game, where `bot` plays.
fn choices_beside(last: Last, hand_size: usize, seed: u64) -> Vec<Game> {
    let seed = Seed::new(seed);
    let crowned = Seat::ALL[0];
    let mut seats = Seat::ALL.map(|seat| Assignment {
        talks: true,
        ..Assignment::fixed(Objective::Help(crowned).at(seat))
    });
    if last == Last::Defector {
        seats[3].objective = Objective::Duck;
    }
    let mut game = rules(hand_size, true).deal_to(seats.each_ref(), seed);
    let bot = Player::load("bot").unwrap();
    let mut choices = Vec::new();
    let mut signs = if last == Last::Defector { 0 } else { SIGNS };
    while let Some(view) = game.view_to_move() {
        let role = if view.seat() == Seat::ALL[3] {
            last
        } else {
            Last::Ally
        };
        let action = match (view.step(), role) {
            (Some(Step::Remark), _) if view.turn() >= Seat::COUNT => Action::Say(None),
            (Some(Step::Remark), Last::Liar) => {
                let unplayed = view.table().possible_cards(view.seat());
                Action::Say(Remark::telling(unplayed.sample(view.hand().len(), seed)))
            }
            (Some(Step::Remark), _) => Action::Say(Remark::telling(view.hand())),
            _ => ask(&bot, &game, seed),
        };
        let is_choice = view.step() == Some(Step::Card) && view.legal().is_choice();
        let is_high = is_choice && Some(action) != view.legal().next();
        signs += usize::from(is_high && role == Last::Defector);
        if is_choice && signs >= SIGNS && view.turn() >= 20 && view.seat() != Seat::ALL[3] {
            choices.push(game.clone());
        }
        game.apply(action).unwrap();
    }
    choices
}

const COUNTS_ON_HANDS: &str = "That counts on the hands as told";

fn reason(game: &Game) -> String {
    let (view, history) = known(game).unwrap();
    let decision = Decision::new(view, Some(&history), Seed::new(0));
    let search = thinker(16).thinker(Search::THOROUGH).unwrap();
    search
        .hint(&decision, |seat| format!("{seat}"))
        .unwrap()
        .reason
}

#[test]
fn among_open_allies_thinker_plays_the_solved_card_and_a_hint_gives_its_chance() {
    let (thinker, bot) = (thinker(16), Player::load("bot").unwrap());
    let (mut solvable, mut solved, mut mended) = (0, 0, 0);
    for game in (0..300).flat_map(|seed| choices_beside(Last::Ally, 10, seed)) {
        let open = OpenHands::of(&game, Seat::ALL[0]).unwrap();
        let Some(solution) = open.optimum(10_000).filter(|it| it.best > 0.0) else {
            continue;
        };
        solvable += 1;
        if !reason(&game).contains(COUNTS_ON_HANDS) {
            continue;
        }
        solved += 1;
        let (view, history) = known(&game).unwrap();
        let analysis = analyse_at(&thinker, &view, &history);
        assert!(analysis.exact && (analysis.odds[0].odds - solution.best).abs() < 1e-9);
        let total: f64 = analysis.odds.iter().map(|chance| chance.odds).sum();
        assert!((total - 1.0).abs() < 1e-9);

        let regret = |player| match ask(player, &game, Seed::new(1)) {
            Action::Play(card) => solution.regret(card),
            other => panic!("{other:?}"),
        };
        assert!(regret(&thinker) < 1e-9);
        mended += usize::from(regret(&bot) > 1e-9);
    }
    assert!(
        solved * 10 > solvable * 8 && mended > 3,
        "{solvable} {solved} {mended}"
    );
}

#[test]
fn it_mostly_counts_on_allies_and_seldom_on_a_liar_or_a_defector() {
    let trusted = |last: Last| {
        let mut games: Vec<Game> = (0..150)
            .flat_map(|seed| choices_beside(last, 9, seed))
            .collect();
        games.retain(|game| {
            let solution = OpenHands::of(game, Seat::ALL[0]).unwrap().optimum(100_000);
            solution.is_some_and(|it| it.best > 0.0)
        });
        assert!(games.len() > 20, "{}", games.len());
        let trusting = games
            .iter()
            .filter(|game| reason(game).contains(COUNTS_ON_HANDS));
        trusting.count() as f64 / games.len() as f64
    };
    let shares = [Last::Ally, Last::Liar, Last::Defector].map(trusted);
    assert!(
        shares[0] > 0.6 && shares[1] < 0.05 && shares[2] < 0.15,
        "{shares:?}"
    );
}
