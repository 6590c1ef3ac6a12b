//! Measures how hard each hand size is, for a person who plays their lowest card to win, in silence.
//!
//! Usage: `cargo run --release -p zugzwang-room --example hand_sizes -- GAMES [OPPONENT]`

use std::{env, error::Error, sync::Arc};

use zugzwang_env::{HandSize, Seed, Vocabulary};
use zugzwang_room::{
    Score,
    party::{Command, DealCommand, Party, Plan, PlayerChoice, Roster, TurnCommand},
};

const PERSON: usize = 0;

fn main() -> Result<(), Box<dyn Error>> {
    let games: u64 = env::args()
        .nth(1)
        .ok_or("give a number of games")?
        .parse()?;
    let agent = env::args().nth(2);
    let roster = Arc::new(Roster::new(None, Vocabulary::V2));
    println!("cards  person  ±95%    Duck");
    for cards in 1..=12 {
        let bot = PlayerChoice::Bot {
            agent: agent.clone(),
        };
        let person = PlayerChoice::Person {
            name: "Person".into(),
        };
        let plan = Plan {
            players: [person, bot.clone(), bot.clone(), bot],
            hand_size: Some(HandSize::new(cards)?),
            seat: None,
            replay: None,
        };
        let mut party = Party::open(&plan, roster.clone(), Seed::new(cards as u64))?;
        let score = play(&mut party, games)?;
        let win = score.wins[party.seat_of(PERSON).index()] as f64 / games as f64;
        let margin = 1.96 * (win * (1.0 - win) / games as f64).sqrt();
        let duck = score.duck_wins as f64 / games as f64;
        println!("{cards:5}  {win:.4}  {margin:.4}  {duck:.4}");
    }
    Ok(())
}

/// The deal passes to the left, so the person has each seat in turn.
fn play(party: &mut Party, games: u64) -> Result<Score, Box<dyn Error>> {
    loop {
        while let Some(turn) = party.bot_turn() {
            party.play(turn.take());
        }
        let game = party.game();
        let scene = party.state(&[PERSON], [true; 4]).scenes.remove(0);
        let command = match scene.over {
            true if game == games => return Ok(scene.score),
            true => Command::Deal(DealCommand {
                game,
                ..DealCommand::default()
            }),
            false => Command::Turn(TurnCommand {
                player: PERSON,
                game,
                turn: scene.turn,
                card: scene.legal.first().copied(),
                objective: None,
                say: None,
            }),
        };
        party.apply(&[PERSON], &command)?;
    }
}
