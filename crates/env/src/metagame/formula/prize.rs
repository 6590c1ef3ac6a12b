//! Telling the formulas that pay as the named rules do: one prize on one outcome, less lies.
//!
//! Under those, a card matters only through the chance of the objective held. Training and search
//! both have a cheaper and less noisy way for that. A formula that is not recognised here takes
//! their general way, so a wrong "no" costs only speed, and a "yes" must be certain.

use super::{
    expression::{Binary, Expression, Unary},
    names::Name,
};

/// Whether it is `came_true` × a prize, with or without `- honesty * lies`.
pub(super) fn is_one_prize(expression: &Expression) -> bool {
    match expression {
        Expression::Binary(Binary::Subtract, operands) => {
            let [paid, cost] = &**operands;
            is_paid_if_true(paid) && is_cost_of_lies(cost)
        }
        other => is_paid_if_true(other),
    }
}

fn is_cost_of_lies(expression: &Expression) -> bool {
    let product =
        |left, right| Binary::Multiply.of(Expression::Name(left), Expression::Name(right));
    *expression == product(Name::Honesty, Name::Lies)
        || *expression == product(Name::Lies, Name::Honesty)
}

/// Whether it is a product of `came_true` and a prize.
fn is_paid_if_true(expression: &Expression) -> bool {
    match expression {
        Expression::Name(name) => *name == Name::CameTrue,
        Expression::Binary(Binary::Multiply, operands) => {
            let [left, right] = &**operands;
            (is_paid_if_true(left) && is_prize(right)) || (is_prize(left) && is_paid_if_true(right))
        }
        Expression::Binary(Binary::Divide, operands) => {
            let [left, right] = &**operands;
            is_paid_if_true(left) && is_prize(right)
        }
        _ => false,
    }
}

/// Whether it is never negative, and the seat knows its value as soon as it holds an objective.
fn is_prize(expression: &Expression) -> bool {
    let is_known_only_later = |name| {
        !matches!(
            name,
            Name::Stake
                | Name::Share
                | Name::Honesty
                | Name::Loyalty
                | Name::Spite
                | Name::Switched
                | Name::HandSize
        )
    };
    !expression.reads(&is_known_only_later) && is_never_negative(expression)
}

fn is_never_negative(expression: &Expression) -> bool {
    match expression {
        // A minus sign is an operator, and no part of a number.
        Expression::Number(_) | Expression::Name(_) => true,
        Expression::Unary(operator, _) => !matches!(operator, Unary::Negate | Unary::Ln),
        Expression::Binary(Binary::Subtract, _) => false,
        Expression::Binary(_, operands) => operands.iter().all(is_never_negative),
        Expression::If(parts) => parts[1..].iter().all(is_never_negative),
    }
}
