use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use zugzwang_env::{Action, Batch, Buffers, Game, Rules, Seed, Step};

use crate::games::{all_rules, deal, plain, seats, some_action, talk_alone};

fn batch_of<T: From<u8> + Copy>(rules: Rules, games: usize, seed: Seed) -> Batch<T> {
    Batch::new(rules, seats(&rules), games, seed).unwrap()
}

/// A legal index. It allocates nothing.
fn index(game: &Game, seed: Seed) -> usize {
    let view = game.view_to_move().unwrap();
    let mut mask = view.legal().mask();
    mask.nth(view.luck(seed).below(mask.count())).unwrap()
}

/// Takes `some_action` in each game: by index, unless a false hand is among them.
fn take_step(batch: &mut Batch, seed: Seed) -> &Buffers<f32> {
    let mut actions = Vec::new();
    let mut indices = Vec::new();
    for game in batch.games() {
        let action = some_action(game, seed);
        actions.push(action);
        indices.extend(game.view_to_move().unwrap().index_of(action));
    }
    if indices.len() == actions.len() {
        batch.step(&indices).unwrap()
    } else {
        batch.apply(&actions).unwrap()
    }
}

#[test]
fn a_batch_equals_the_same_games_played_singly() {
    let seed = Seed::new(5);
    for rules in all_rules() {
        let mut batch = batch_of::<f32>(rules, 19, seed);
        let deals = |row| (0..).map(move |number| seed.child(row).child(number));
        let mut deals: Vec<_> = (0..19)
            .map(|row| {
                deals(row)
                    .map(|seed| deal(&rules, seed))
                    .filter(|game| game.step().is_some())
            })
            .collect();
        let (mut games, mut ended): (Vec<Game>, _) =
            (deals.iter_mut().flat_map(Iterator::next).collect(), 0);
        for step in (0..300).map(Seed::new) {
            let buffers = take_step(&mut batch, step);
            for (row, game) in games.iter_mut().enumerate() {
                game.apply(some_action(game, step)).unwrap();
                let payoffs = game
                    .payoffs()
                    .unwrap_or_default()
                    .map(|payoff| payoff as f32);
                assert_eq!(buffers.payoffs.row(row).to_vec(), payoffs);
                assert_eq!(
                    buffers.outcomes[row],
                    game.outcome().map_or(-1, |outcome| outcome.index() as i8)
                );
                if game.outcome().is_some() {
                    (*game, ended) = (deals[row].next().unwrap(), ended + 1);
                }
                let (view, mut observation) = (
                    game.view_to_move().unwrap(),
                    vec![0f32; rules.widths().inputs],
                );
                view.observation().unpack(&mut observation);
                assert_eq!(buffers.observations.row(row).to_vec(), observation);
                let legal = view.legal().mask();
                let mask =
                    (0..rules.widths().actions).map(|index| f32::from(legal.contains(index)));
                assert_eq!(buffers.masks.row(row).to_vec(), mask.collect::<Vec<_>>());
                assert_eq!(usize::from(buffers.seats[row]), view.seat().index());
            }
        }
        assert!(ended >= 38);
    }
}

#[test]
fn a_bad_step_changes_no_game() {
    let mut batch = batch_of::<u8>(plain(), 2, Seed::new(0));
    let before = batch.games().to_vec();
    let legal = index(&before[0], Seed::new(0));
    for (actions, cause) in [
        (&[legal][..], "1 actions for 2 games"),
        (&[legal, 13], "game 1"),
        (&[legal, 999], "game 1"),
    ] {
        assert!(batch.step(actions).unwrap_err().to_string().contains(cause));
        assert_eq!(batch.games(), before);
    }
    assert!(Batch::<u8>::new(plain(), seats(&plain()), usize::MAX, Seed::new(0)).is_err());
}

#[test]
fn a_bad_step_with_talk_changes_no_game() {
    let rules = talk_alone(11);
    assert_eq!((rules.widths().inputs, rules.widths().actions), (887, 126));
    let mut batch = batch_of::<u8>(rules, 2, Seed::new(0));
    while batch
        .games()
        .iter()
        .any(|game| game.step() != Some(Step::Remark))
    {
        let indices = [0, 1].map(|row| index(&batch.games()[row], Seed::new(0)));
        batch.step(&indices).unwrap();
    }
    let before = batch.games().to_vec();
    for card_or_too_high in [0, 126, usize::MAX] {
        let error = batch.step(&[125, card_or_too_high]).unwrap_err();
        assert!(error.to_string().starts_with("game 1: action"), "{error}");
    }
    let too_short = Action::Say("hand:2,3".parse().ok());
    let error = batch.apply(&[Action::Say(None), too_short]).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("game 1: `hand:2,3` names 2 cards"),
        "{error}"
    );
    assert!(batch.apply(&[Action::Say(None)]).is_err());
    assert_eq!(batch.games(), before);
}

#[test]
fn a_batch_resumes_from_its_bookmarks() {
    let seed = Seed::new(8);
    for rules in all_rules() {
        let mut batch = batch_of(rules, 19, seed);
        for step in 0..70 {
            take_step(&mut batch, Seed::new(step));
        }
        let resumed = batch_of::<f32>(rules, 19, seed)
            .resume(&batch.bookmarks())
            .unwrap();
        assert_eq!(resumed.games(), batch.games());
        assert_eq!(resumed.buffers().observations, batch.buffers().observations);
    }
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_step_allocates_nothing() {
    for rules in all_rules() {
        let at_start = ALLOCATIONS.get();
        let mut batch = batch_of::<f32>(rules, 8, Seed::new(0));
        let before = ALLOCATIONS.get();
        for step in 0..500 {
            let actions: [usize; 8] =
                std::array::from_fn(|row| index(&batch.games()[row], Seed::new(step)));
            batch.step(&actions).unwrap();
        }
        assert!(before > at_start && ALLOCATIONS.get() == before);
    }
}
