use crate::InputError;

/// `text` in lower case, without its white space.
pub fn token(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

/// The user's text for a message: in backticks, cut short, without control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String = text
        .chars()
        .take(SHOWN)
        .map(|c| if c.is_control() { '\u{fffd}' } else { c })
        .collect();
    format!(
        "`{shown}{}`",
        if text.chars().nth(SHOWN).is_some() {
            "…"
        } else {
            ""
        }
    )
}

/// The name that `given` is most like, if it is within `least` (0 to 1) of any.
pub(super) fn closest<'a>(given: &str, known: &[&'a str], least: f64) -> Option<&'a str> {
    let given = token(given).chars().take(64).collect::<String>();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&given, name);
    let best = known
        .iter()
        .copied()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= least).then_some(best)
}

/// The one of `known` that `given` may be a slip for.
pub fn likeliest<'a>(given: &str, known: &[&'a str]) -> Option<&'a str> {
    closest(given, known, 0.55)
}

/// The error for a `kind` of thing called `given`, which is none of `known`.
pub fn unknown<'a>(
    kind: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> InputError {
    let known: Vec<_> = known.into_iter().collect();
    let fix = match likeliest(given, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of {}", known.join(", ")),
    };
    InputError::new(format!("unknown {kind} {}; {fix}", quoted(given)))
}

/// Turns serde's message into ours, with a suggestion for a misspelt key.
pub fn explain(message: &str) -> InputError {
    match message
        .strip_prefix("unknown field `")
        .and_then(|rest| rest.rsplit_once("`, expected"))
    {
        Some((given, known)) => unknown("key", given, known.split('`').skip(1).step_by(2)),
        None => {
            let message: String = message.chars().take(500).collect();
            InputError::new(message.trim().replace("expected f64", "expected a number"))
        }
    }
}
