//! Reads a value in whichever of several forms it is written.
//!
//! Serde's derive accepts one form and one struct name. Logs come from many
//! tools, so each part asks ron for "any value" and says which forms it takes.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected};

pub trait Accepts<'de>: Sized {
    type Value;
    /// Completes "expected …".
    const EXPECTED: &'static str;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Err(E::invalid_type(Unexpected::Str(text), &Self::EXPECTED))
    }

    fn number<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Err(E::invalid_type(Unexpected::Other(&format!("the number {number}")), &Self::EXPECTED))
    }

    fn truth<E: Error>(self, truth: bool) -> Result<Self::Value, E> {
        Err(E::invalid_type(Unexpected::Other(&format!("`{truth}`")), &Self::EXPECTED))
    }

    /// `None`.
    fn none<E: Error>(self) -> Result<Self::Value, E> {
        Err(E::invalid_type(Unexpected::Other("`None`"), &Self::EXPECTED))
    }

    /// `()`; in a log that has not been made plain, also a bare word.
    fn unit<E: Error>(self) -> Result<Self::Value, E> {
        Err(E::invalid_type(Unexpected::Other("`()`"), &Self::EXPECTED))
    }

    /// `[…]` or a tuple.
    fn list<A: SeqAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
        Err(A::Error::invalid_type(Unexpected::Other("a list"), &Self::EXPECTED))
    }

    /// `(name: …)` or `{"name": …}`.
    fn fields<A: MapAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
        Err(A::Error::invalid_type(Unexpected::Other("named fields"), &Self::EXPECTED))
    }
}

/// Reads a value, looking through any `Some(…)` around it.
pub struct Any<S>(pub S);

impl<'de, S: Accepts<'de>> DeserializeSeed<'de> for Any<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, S: Accepts<'de>> de::Visitor<'de> for Any<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(S::EXPECTED)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<S::Value, E> {
        self.0.text(text)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<S::Value, E> {
        self.0.number(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<S::Value, E> {
        self.0.number(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_i128<E: Error>(self, number: i128) -> Result<S::Value, E> {
        self.0.number(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    fn visit_u128<E: Error>(self, number: u128) -> Result<S::Value, E> {
        self.0.number(number.try_into().unwrap_or(i64::MAX))
    }

    /// Ron hands over a whole number beyond 128 bits as a float. It is out of every range.
    fn visit_f64<E: Error>(self, number: f64) -> Result<S::Value, E> {
        if number.is_finite() && number.abs() >= i64::MAX as f64 {
            return self.0.number(number as i64);
        }
        Err(E::invalid_type(Unexpected::Other(&format!("`{number:?}`")), &self))
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<S::Value, E> {
        self.0.truth(truth)
    }

    fn visit_none<E: Error>(self) -> Result<S::Value, E> {
        self.0.none()
    }

    fn visit_unit<E: Error>(self) -> Result<S::Value, E> {
        self.0.unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<S::Value, A::Error> {
        self.0.list(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<S::Value, A::Error> {
        self.0.fields(fields)
    }
}

/// The form that a value usually has. Ron reads a known form faster than it finds one out.
#[derive(Clone, Copy)]
pub enum UsualForm {
    Text,
    Number,
    List,
    Struct,
}

/// Whether a log must have the usual form, or has been made plain and may have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    Usual,
    Any,
    /// Any that JSON has, so that there is nothing to make plain.
    Json,
}

impl Forms {
    pub fn read<S>(self, usual: UsualForm, shape: S) -> Hinted<S> {
        Hinted(Any(shape), (self == Self::Usual).then_some(usual))
    }
}

pub struct Hinted<S>(Any<S>, Option<UsualForm>);

impl<'de, S: Accepts<'de>> DeserializeSeed<'de> for Hinted<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        match self.1 {
            None => deserializer.deserialize_any(self.0),
            Some(UsualForm::Text) => deserializer.deserialize_str(self.0),
            Some(UsualForm::Number) => deserializer.deserialize_i64(self.0),
            Some(UsualForm::List) => deserializer.deserialize_seq(self.0),
            Some(UsualForm::Struct) => deserializer.deserialize_struct("", &[], self.0),
        }
    }
}

/// A value, or `None`.
pub struct Optional<S>(pub S);

impl<'de, S: Accepts<'de>> Accepts<'de> for Optional<S> {
    type Value = Option<S::Value>;
    const EXPECTED: &'static str = S::EXPECTED;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        self.0.text(text).map(Some)
    }

    fn number<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        self.0.number(number).map(Some)
    }

    fn none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn unit<E: Error>(self) -> Result<Self::Value, E> {
        self.0.unit().map(Some)
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        self.0.list(list).map(Some)
    }

    fn fields<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        self.0.fields(fields).map(Some)
    }
}

/// Named fields, or else `None` or an empty struct.
pub struct OrEmpty<S>(pub S, pub Forms);

impl<'de, S: Accepts<'de, Value: Default>> Accepts<'de> for OrEmpty<S> {
    type Value = S::Value;
    const EXPECTED: &'static str = S::EXPECTED;

    fn none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(S::Value::default())
    }

    /// Until the log has been made plain, this may be any bare word.
    fn unit<E: Error>(self) -> Result<Self::Value, E> {
        if self.1 == Forms::Any { self.none() } else { self.0.unit() }
    }

    /// Ron reads `( )` and `Name()` as an empty list.
    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        match list.next_element::<de::IgnoredAny>()? {
            None => self.none(),
            Some(_) => self.0.list(list),
        }
    }

    fn fields<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        self.0.fields(fields)
    }
}

#[derive(Clone, Copy)]
pub struct QuotedName;

impl Accepts<'_> for QuotedName {
    type Value = String;
    const EXPECTED: &'static str = "a name in quotes";

    fn text<E: Error>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }
}

#[derive(Clone, Copy)]
pub struct Number;

impl Accepts<'_> for Number {
    type Value = i64;
    const EXPECTED: &'static str = "a whole number";

    fn number<E: Error>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }
}

/// The field names of one struct. It refuses unknown and repeated ones.
pub struct FieldNames {
    names: &'static [&'static str],
    seen: u32,
}

impl FieldNames {
    pub fn new(names: &'static [&'static str]) -> Self {
        Self { names, seen: 0 }
    }

    pub fn next<'de, A: MapAccess<'de>>(
        &mut self,
        fields: &mut A,
    ) -> Result<Option<&'static str>, A::Error> {
        fields.next_key_seed(Any(self))
    }

    pub fn has(&self, name: &str) -> bool {
        self.names
            .iter()
            .enumerate()
            .any(|(place, known)| self.seen >> place & 1 == 1 && *known == name)
    }

    /// Requires the first `count` names.
    pub fn require<E: Error>(&self, count: usize) -> Result<(), E> {
        match self.names[..count].get(self.seen.trailing_ones() as usize) {
            Some(missing) => Err(E::missing_field(missing)),
            None => Ok(()),
        }
    }
}

impl Accepts<'_> for &mut FieldNames {
    type Value = &'static str;
    const EXPECTED: &'static str = "a field's name";

    fn text<E: Error>(self, name: &str) -> Result<&'static str, E> {
        let place = self
            .names
            .iter()
            .position(|known| *known == name)
            .ok_or_else(|| E::unknown_field(name, self.names))?;
        if self.seen >> place & 1 == 1 {
            return Err(E::duplicate_field(self.names[place]));
        }
        self.seen |= 1 << place;
        Ok(self.names[place])
    }
}

/// Refuses a list that has grown past its limit.
pub fn within<E: Error>(count: usize, limit: usize) -> Result<(), E> {
    if count > limit { Err(E::custom(too_many(limit))) } else { Ok(()) }
}

pub fn too_many(limit: usize) -> String {
    format!("this list has more than {limit} entries, the limit")
}
