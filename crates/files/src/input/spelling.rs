use crate::InputError;

/// `text` in lower case, without its white space.
pub fn token(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

/// `text` with `\u{fffd}` for each character that would command a terminal, break a line, turn round
/// the text after it, or be refused in XML.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// Whether [`printable`] replaces `character`.
pub fn is_unprintable(character: char) -> bool {
    let turns_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || turns_text || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Some items in a sentence, with `conjunction` before the last: "5", "5 or 6", "5, 6 or 9".
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The user's text for a message: in backticks, cut short, and printable.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String = text.chars().take(SHOWN).collect();
    let rest = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{rest}`", printable(&shown))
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
    // Any further off, it is another word, as `temperature` is to `temperament`.
    const MOST_WRONG_LETTERS: usize = 2;
    let given: String = token(given).chars().take(64).collect();
    let name = closest(&given, known, 0.55)?;
    (strsim::damerau_levenshtein(&given, name) <= MOST_WRONG_LETTERS).then_some(name)
}

/// The error for a `kind` of thing called `given`, which is none of `known`. It lists them.
pub fn unknown<'a>(
    kind: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> InputError {
    let known: Vec<_> = known.into_iter().collect();
    let on_offer = known.join(", ");
    let fix = match likeliest(given, &known) {
        Some(name) => format!("did you mean `{name}`? Use one of {on_offer}"),
        None => format!("use one of {on_offer}"),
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
