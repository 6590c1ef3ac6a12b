//! The grammar of a formula. Each parser also takes the space after what it reads.

use winnow::{
    ModalResult, Parser,
    ascii::{float, space0},
    combinator::{
        Infix, Prefix, alt, cut_err, expression, fail, opt, peek, preceded, separated, terminated,
    },
    error::{ContextError, ErrMode},
    token::{one_of, take_while},
};
use zugzwang_files::{InputError, input};

use super::{
    expression::{Binary, Expression, Unary},
    names::WORDS,
};

const FUNCTIONS: [&str; 7] = ["if", "min", "max", "abs", "sqrt", "exp", "ln"];

// How tightly each operator binds. As in Python, `-2 ^ 2` is -4.
const OR: i64 = 2;
const AND: i64 = 4;
const NOT: i64 = 6;
const COMPARISON: i64 = 8;
const SUM: i64 = 10;
const PRODUCT: i64 = 12;
const SIGN: i64 = 14;
const POWER: i64 = 16;

/// What is wrong at the place where the parser stopped.
#[derive(Clone, Debug)]
enum Problem {
    Expected(&'static str),
    UnknownName(String),
    UnknownFunction(String),
    /// How the function is to be called.
    Arguments(&'static str),
    ChainedComparison,
}

type Error = ErrMode<ContextError<Problem>>;
type Parsed<T> = ModalResult<T, ContextError<Problem>>;

/// Reads `text`, which is in lower case and has single spaces.
pub(super) fn parse(text: &str) -> Result<Expression, InputError> {
    whole_expression.parse(text).map_err(|error| {
        let problem = error.inner().context().next().cloned();
        let problem = problem.unwrap_or(Problem::Expected("an operator such as + or *"));
        explain(text, error.offset(), problem)
    })
}

fn explain(text: &str, offset: usize, problem: Problem) -> InputError {
    let (before, rest) = text.split_at(offset);
    let place = if rest.is_empty() {
        "at the end of the formula".to_owned()
    } else {
        let character = before.chars().count() + 1;
        format!("at character {character} of the formula")
    };
    let names: Vec<&str> = WORDS.iter().map(|&(_, word)| word).collect();
    let suggestion = |given: &str, known: &[&str]| match input::likeliest(given, known) {
        Some(word) => format!("; did you mean `{word}`?"),
        None => ".".to_owned(),
    };
    let cause = match problem {
        Problem::Expected(wanted) if rest.is_empty() => format!("expected {wanted}."),
        Problem::Expected(wanted) => format!("expected {wanted}, not {}.", input::quoted(rest)),
        Problem::UnknownName(word) => {
            let hint = suggestion(&word, &names);
            format!("unknown name {}{hint}", input::quoted(&word))
        }
        Problem::UnknownFunction(word) => {
            let hint = suggestion(&word, &FUNCTIONS);
            format!("unknown function {}{hint}", input::quoted(&word))
        }
        Problem::Arguments(usage) => format!("write {usage}."),
        Problem::ChainedComparison => "write `a < b and b < c`, not `a < b < c`.".to_owned(),
    };
    InputError::new(format!(
        "{place}: {cause} The names are {}; the functions are {}",
        names.join(", "),
        FUNCTIONS.join(", ")
    ))
}

/// Ends the parse here, with no other alternative tried.
fn stop<T>(input: &mut &str, problem: Problem) -> Parsed<T> {
    cut_err(fail.context(problem)).parse_next(input)
}

fn whole_expression(input: &mut &str) -> Parsed<Expression> {
    expression(alt((number, bracketed, name_or_call)))
        .prefix(prefix)
        .infix(infix)
        .parse_next(input)
}

fn symbol<'a>(text: &'static str) -> impl Parser<&'a str, &'a str, Error> {
    terminated(text, space0)
}

fn word<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let letters = take_while(1.., |letter: char| {
        letter.is_alphanumeric() || letter == '_'
    });
    terminated(letters, space0).parse_next(input)
}

fn number(input: &mut &str) -> Parsed<Expression> {
    // `float` alone would also take a sign, `inf` and `nan`.
    let first = peek(one_of(('0'..='9', '.')));
    let digits = cut_err(float).context(Problem::Expected("a number such as 0.5 or 1e-3"));
    let number = terminated(preceded(first, digits), space0).parse_next(input)?;
    Ok(Expression::Number(number))
}

fn closing_bracket(input: &mut &str) -> Parsed<()> {
    match opt(symbol(")")).parse_next(input)? {
        Some(_) => Ok(()),
        None => stop(input, Problem::Expected("an operator or `)`")),
    }
}

fn bracketed(input: &mut &str) -> Parsed<Expression> {
    preceded(symbol("("), terminated(whole_expression, closing_bracket)).parse_next(input)
}

fn name_or_call(input: &mut &str) -> Parsed<Expression> {
    let start = *input;
    let given = word
        .verify(|given: &str| given != "not")
        .parse_next(input)?;
    let problem = if let Some((name, _)) = WORDS.iter().find(|(_, word)| *word == given) {
        return Ok(Expression::Name(*name));
    } else if given == "true" || given == "false" {
        return Ok(Expression::Number((given == "true").into()));
    } else if FUNCTIONS.contains(&given) {
        let list = terminated(
            separated(1.., whole_expression, symbol(",")),
            closing_bracket,
        );
        let arguments: Option<Vec<Expression>> =
            opt(preceded(symbol("("), list)).parse_next(input)?;
        match call(given, arguments.unwrap_or_default()) {
            Ok(expression) => return Ok(expression),
            Err(usage) => Problem::Arguments(usage),
        }
    } else if input.starts_with('(') {
        Problem::UnknownFunction(given.into())
    } else {
        Problem::UnknownName(given.into())
    };
    *input = start;
    stop(input, problem)
}

/// One of [`FUNCTIONS`] on `arguments`, or else how it is to be called.
fn call(function: &str, arguments: Vec<Expression>) -> Result<Expression, &'static str> {
    let unary = |operator: Unary, arguments: Vec<Expression>, usage| {
        let [argument] = arguments.try_into().map_err(|_| usage)?;
        Ok(operator.of(argument))
    };
    let folded = |operator: Binary, arguments: Vec<Expression>, usage| {
        let has_enough = arguments.len() >= 2;
        let all = arguments
            .into_iter()
            .reduce(|left, right| operator.of(left, right));
        all.filter(|_| has_enough).ok_or(usage)
    };
    match function {
        "min" => folded(Binary::Min, arguments, "`min(a, b)`, with two or more"),
        "max" => folded(Binary::Max, arguments, "`max(a, b)`, with two or more"),
        "abs" => unary(Unary::Abs, arguments, "`abs(x)`"),
        "sqrt" => unary(Unary::Sqrt, arguments, "`sqrt(x)`"),
        "exp" => unary(Unary::Exp, arguments, "`exp(x)`"),
        "ln" => unary(Unary::Ln, arguments, "`ln(x)`"),
        _ => match arguments.try_into() {
            Ok(parts) => Ok(Expression::If(parts)),
            Err(_) => Err("`if(condition, then, otherwise)`"),
        },
    }
}

/// It is tried where there is no operand, so without one of these the formula is wrong.
fn prefix<'a>(input: &mut &'a str) -> Parsed<Prefix<&'a str, Expression, Error>> {
    let start = *input;
    let symbols = alt((symbol("-"), symbol("−"), symbol("+"), symbol("!"), word));
    match opt(symbols).parse_next(input)? {
        Some("-" | "−") => Ok(Prefix(SIGN, |_, operand| Ok(Unary::Negate.of(operand)))),
        Some("+") => Ok(Prefix(SIGN, |_, operand| Ok(operand))),
        Some("not") => Ok(Prefix(NOT, |_, operand| Ok(Unary::Not.of(operand)))),
        // As in C, it takes only what is next to it.
        Some("!") => Ok(Prefix(SIGN, |_, operand| Ok(Unary::Not.of(operand)))),
        _ => {
            *input = start;
            stop(input, Problem::Expected("a number, a name or `(`"))
        }
    }
}

fn infix<'a>(input: &mut &'a str) -> Parsed<Infix<&'a str, Expression, Error>> {
    use Infix::{Left, Right};

    let two_marks = alt(["**", "<=", ">=", "==", "!=", "&&", "||"]);
    let one_mark = one_of(['+', '-', '−', '*', '×', '/', '^', '<', '>']).take();
    let marks = terminated(alt((two_marks, one_mark)), space0);
    Ok(match alt((marks, word)).parse_next(input)? {
        "or" | "||" => Left(OR, |_, a, b| Ok(Binary::Or.of(a, b))),
        "and" | "&&" => Left(AND, |_, a, b| Ok(Binary::And.of(a, b))),
        "<" => Left(COMPARISON, |rest, a, b| alone(rest, Binary::Less.of(a, b))),
        "<=" => Left(COMPARISON, |rest, a, b| {
            alone(rest, Binary::AtMost.of(a, b))
        }),
        ">" => Left(COMPARISON, |rest, a, b| {
            alone(rest, Binary::Greater.of(a, b))
        }),
        ">=" => Left(COMPARISON, |rest, a, b| {
            alone(rest, Binary::AtLeast.of(a, b))
        }),
        "==" => Left(COMPARISON, |rest, a, b| alone(rest, Binary::Equal.of(a, b))),
        "!=" => Left(COMPARISON, |rest, a, b| {
            alone(rest, Binary::Unequal.of(a, b))
        }),
        "+" => Left(SUM, |_, a, b| Ok(Binary::Add.of(a, b))),
        "-" | "−" => Left(SUM, |_, a, b| Ok(Binary::Subtract.of(a, b))),
        "*" | "×" => Left(PRODUCT, |_, a, b| Ok(Binary::Multiply.of(a, b))),
        "/" => Left(PRODUCT, |_, a, b| Ok(Binary::Divide.of(a, b))),
        "^" | "**" => Right(POWER, |_, a, b| Ok(Binary::Power.of(a, b))),
        _ => return fail(input),
    })
}

/// `comparison`, unless another follows it. Python and C read such a chain differently.
fn alone(rest: &mut &str, comparison: Expression) -> Parsed<Expression> {
    if ["<", ">", "==", "!="]
        .iter()
        .any(|mark| rest.starts_with(mark))
    {
        return stop(rest, Problem::ChainedComparison);
    }
    Ok(comparison)
}
