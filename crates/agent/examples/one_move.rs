//! Loads a bot and asks it for a move: `cargo run -p zugzwang-agent --example one_move`.

fn main() -> Result<(), zugzwang_env::InputError> {
    let bot = zugzwang_agent::Player::load("bot")?;
    let position = r#"{"hand": [2, 3, 3, 6, 7, 9, 9, "J", "Q", "K", "A"], "pile": [{"card": 5, "by": "duck"}]}"#;
    let advice = bot.advise(&position.parse()?, zugzwang_env::Seed::new(0))?;
    println!("card {:?}, odds {:?}", advice.card, advice.odds);
    Ok(())
}
