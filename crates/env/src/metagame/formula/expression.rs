//! A parsed formula, and how it is worked out.

use super::names::{Name, Values};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    Number(f64),
    Name(Name),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
    /// A condition, the value where it holds, and the value elsewhere.
    If(Box<[Self; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Not,
    Abs,
    Sqrt,
    Exp,
    Ln,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Min,
    Max,
}

impl Expression {
    /// Its value. NaN spreads to the result from any part that the result depends on.
    pub(super) fn evaluate(&self, values: &Values) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => values.get(*name),
            Self::Unary(operator, operand) => operator.apply(operand.evaluate(values)),
            Self::Binary(operator, operands) => {
                let [left, right] = &**operands;
                operator.apply(left.evaluate(values), right.evaluate(values))
            }
            Self::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = condition.evaluate(values);
                if condition.is_nan() {
                    condition
                } else if condition != 0.0 {
                    then.evaluate(values)
                } else {
                    otherwise.evaluate(values)
                }
            }
        }
    }

    /// Whether it reads any name that `is_wanted` picks out.
    pub(super) fn reads(&self, is_wanted: &dyn Fn(Name) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(name) => is_wanted(*name),
            Self::Unary(_, operand) => operand.reads(is_wanted),
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.reads(is_wanted)),
            Self::If(parts) => parts.iter().any(|part| part.reads(is_wanted)),
        }
    }
}

impl Unary {
    pub(super) fn of(self, operand: Expression) -> Expression {
        Expression::Unary(self, Box::new(operand))
    }

    fn apply(self, value: f64) -> f64 {
        match self {
            // Not `-value`, which would print a payoff of nothing as -0.
            Self::Negate => 0.0 - value,
            Self::Not if value.is_nan() => value,
            Self::Not => (value == 0.0).into(),
            Self::Abs => value.abs(),
            Self::Sqrt => value.sqrt(),
            Self::Exp => value.exp(),
            Self::Ln => value.ln(),
        }
    }
}

impl Binary {
    pub(super) fn of(self, left: Expression, right: Expression) -> Expression {
        Expression::Binary(self, Box::new([left, right]))
    }

    #[inline]
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            // The left side settles these two, so the right may be undefined.
            Self::And if left == 0.0 => 0.0,
            Self::Or if left.abs() > 0.0 => 1.0,
            // The rest would hide a NaN, and with it a mistake in the formula.
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Power => left.powf(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::And | Self::Or => (right != 0.0).into(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}
