//! The built-in configs.

/// The name and the text of each.
pub static CONFIGS: &[(&str, &str)] = &[
    ("babel", include_str!("babel.toml")),
    ("base", include_str!("base.toml")),
    ("bench", include_str!("bench.toml")),
    ("best-response", include_str!("best-response.toml")),
    ("bluffer", include_str!("bluffer.toml")),
    ("bot", include_str!("bot.toml")),
    ("default", include_str!("default.toml")),
    ("duck", include_str!("duck.toml")),
    ("duck-formula", include_str!("duck-formula.toml")),
    ("few-cards", include_str!("few-cards.toml")),
    ("kingmaker", include_str!("kingmaker.toml")),
    ("win", include_str!("win.toml")),
];
