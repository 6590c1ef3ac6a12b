//! The native half of `benchmarks/web.js`. It reads one job as JSON, and prints the seconds that it took.

use std::{error::Error, hint::black_box, io, time::Instant};

use serde::Deserialize;
use serde_json::Value;
use zugzwang_agent::{Adviser, Player};
use zugzwang_env::Seed;
use zugzwang_room::json::{self, Arguments, Files};

#[derive(Deserialize)]
#[serde(untagged)]
enum Job {
    Advise {
        agent: String,
        positions: Vec<String>,
    },
    Play {
        options: Value,
        deals: usize,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    let job: Job = serde_json::from_reader(io::stdin().lock())?;
    // The first time loads the weights and warms the caches.
    run(&job)?;
    let start = Instant::now();
    run(&job)?;
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

fn run(job: &Job) -> Result<(), Box<dyn Error>> {
    match job {
        Job::Advise { agent, positions } => {
            let mut adviser = Adviser::new(Player::load(agent)?, Seed::new(0), false);
            for position in positions {
                black_box(adviser.reply(position)?);
            }
        }
        Job::Play { options, deals } => {
            let mut room = json::open(options, Files::Refused, Seed::new(0))?;
            black_box(json::answer(
                &mut room,
                "public_scene",
                &Arguments::default(),
            )?);
            for _ in 1..*deals {
                black_box(json::answer(&mut room, "next_deal", &Arguments::default())?);
            }
        }
    }
    Ok(())
}
