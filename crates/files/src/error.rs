use std::fmt::Display;

/// Input that cannot be read, or that the rules make impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error with this message, which should name the cause and the fix.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// Puts the place of the error, such as a file or a key, before its message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// Returns an [`InputError`] with a formatted message.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::InputError::new(format_args!($($message)*)).into())
    };
}
