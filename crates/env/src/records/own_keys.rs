//! Keys of the user's own in the objects within a record or a position.
//!
//! Those objects refuse any key that they do not know, as a temperament must in TOML. So the user's
//! keys are skipped before an object sees them, and only a misspelling is left for it to refuse.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor},
    forward_to_deserialize_any,
};
use zugzwang_files::input::OtherKeys;

/// A `T` that may be written with keys of the user's own.
pub(super) struct WithOwnKeys<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for WithOwnKeys<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(SkipOwnKeys(deserializer)).map(Self)
    }
}

/// A deserializer of one struct, which is not shown the user's keys.
pub(super) struct SkipOwnKeys<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for SkipOwnKeys<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        inner: V,
    ) -> Result<V::Value, D::Error> {
        self.0
            .deserialize_struct(name, known, Sieve { inner, known })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Wraps a struct's visitor, and then the entries that it reads.
struct Sieve<T> {
    inner: T,
    known: &'static [&'static str],
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Sieve<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(values)
    }

    fn visit_map<A: MapAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        let known = self.known;
        self.inner.visit_map(Sieve { inner, known })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Sieve<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.inner.next_key::<String>()? {
            if is_meant_for_us(&key, self.known) {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            self.inner.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

/// Whether `key` is one of `known`, or a slip for one.
fn is_meant_for_us(key: &str, known: &[&str]) -> bool {
    if known.contains(&key) || OtherKeys::misspelt(key, known).is_some() {
        return true;
    }
    // These keys are so short that `sya` and `loyal` would otherwise be too unlike them.
    let is_jumbled = |name: &str| name.len() == key.len() && name.chars().all(|c| key.contains(c));
    let is_cut_short = |name: &str| key.len() > 2 && name.starts_with(key);
    known
        .iter()
        .any(|name| is_jumbled(name) || is_cut_short(name))
}
