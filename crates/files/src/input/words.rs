//! Serde support for values that are written as one word or number.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde::de::{Error, Visitor};

/// Deserializes a string or a number through `T`'s `FromStr`.
pub struct TextVisitor<T>(pub &'static str, pub PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Implements `Deserialize` through `FromStr`.
#[macro_export]
macro_rules! deserialize_from_text {
    ($name:ty, $expecting:expr) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::input::TextVisitor(
                    $expecting,
                    std::marker::PhantomData,
                ))
            }
        }
    };
}

/// Implements `Serialize` through `Display`, and `Deserialize` through `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($name:ty, $expecting:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        $crate::deserialize_from_text!($name, $expecting);
    };
}

/// Declares an enum whose variants are words that display, parse in any case, and serialize.
#[macro_export]
macro_rules! keywords {
    ($(#[$doc:meta])* $vis:vis enum $name:ident ($kind:literal) { $($(#[$attr:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $vis enum $name {
            $($(#[$attr])* $variant,)+
        }

        impl $name {
            /// How each is written.
            #[allow(dead_code)]
            pub const WORDS: &[&str] = &[$($word),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $word,)+
                })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::InputError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match $crate::input::token(text).replace('-', "_").as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err($crate::input::unknown($kind, text, Self::WORDS.iter().copied())),
                }
            }
        }

        $crate::serde_as_text!($name, concat!("a ", $kind));
    };
}
