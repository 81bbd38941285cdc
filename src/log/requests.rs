//! Lets a reader ask ron for one value after another.
//!
//! Serde works the other way round: it calls a visitor, with a type for each part of a log. This is
//! the only visitor, so that the parts can be plain functions.

use std::borrow::Cow;
use std::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use crate::limits;

/// Where ron stands: before a whole text, or inside some brackets.
pub trait Ron<'a> {
    /// Reads the next item, key or value. It gives nothing at a closing bracket, or at an error.
    fn next(&mut self, request: Ask<'_, 'a>) -> Option<Leaf<'a>>;
}

/// Reads on from where ron stands, and says whether it could.
pub type ReadOn<'r, 'a> = &'r mut dyn FnMut(&mut dyn Ron<'a>) -> bool;

/// What stands next in the text.
pub enum Ask<'r, 'a> {
    String,
    Identifier,
    SmallNumber,
    /// A character, or a number of any size and type.
    Literal,
    Ignored,
    Brackets(Brackets, ReadOn<'r, 'a>),
    /// The same after a name.
    Named(Brackets, ReadOn<'r, 'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    List,
    Tuple,
    Struct,
    Map,
}

pub enum Leaf<'a> {
    Text(Cow<'a, str>),
    /// The two extremes stand for all that lies beyond them.
    Number(i64),
    Other,
}

/// Reads a text that is one value. An error comes with how many bytes ron had read.
pub fn read<'a>(text: &'a str, read_on: ReadOn<'_, 'a>) -> Result<(), (ron::Error, usize)> {
    // Ron counts a list and its element as a level each, and the log's name as one more. A deal
    // of a match is read again without the header that may have enabled the extension.
    let options = ron::Options::default()
        .with_recursion_limit(2 * limits::NESTING + 3)
        .with_default_extension(ron::extensions::Extensions::UNWRAP_VARIANT_NEWTYPES);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| (error.code, offset(text, error.span.end)))?;
    serve(read_on, |request| request.deserialize(&mut reader).map(Some))
        .and_then(|_| reader.end())
        .map_err(|error| (error, text.len() - reader.remainder().len()))
}

/// The byte at which one of ron's positions, which count characters, stands.
fn offset(text: &str, position: ron::error::Position) -> usize {
    let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let column = text[start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(at, _)| start + at)
}

/// Answers a reader's requests. Ron's error is kept from it, as only the visitor knows its type.
fn serve<'a, E: Error>(
    read_on: ReadOn<'_, 'a>,
    answer: impl FnMut(Ask<'_, 'a>) -> Result<Option<Leaf<'a>>, E>,
) -> Result<Leaf<'a>, E> {
    struct Answering<F, E>(F, Option<E>);
    impl<'a, E, F> Ron<'a> for Answering<F, E>
    where
        F: FnMut(Ask<'_, 'a>) -> Result<Option<Leaf<'a>>, E>,
    {
        fn next(&mut self, request: Ask<'_, 'a>) -> Option<Leaf<'a>> {
            self.0(request).map_err(|error| self.1 = Some(error)).ok()?
        }
    }
    let mut server = Answering(answer, None);
    match (read_on(&mut server), server.1) {
        (true, None) => Ok(Leaf::Other),
        (_, error) => Err(error.unwrap_or_else(|| E::custom("unexpected text"))),
    }
}

impl<'a> DeserializeSeed<'a> for Ask<'_, 'a> {
    type Value = Leaf<'a>;

    fn deserialize<D: Deserializer<'a>>(self, ron: D) -> Result<Leaf<'a>, D::Error> {
        match self {
            Self::String => ron.deserialize_str(self),
            Self::Identifier => ron.deserialize_identifier(self),
            Self::SmallNumber => ron.deserialize_i64(self),
            Self::Literal => ron.deserialize_any(self),
            Self::Ignored => ron.deserialize_ignored_any(IgnoredAny).map(|_| Leaf::Other),
            Self::Brackets(Brackets::List, _) => ron.deserialize_seq(self),
            Self::Brackets(Brackets::Tuple, _) => ron.deserialize_tuple(0, self),
            Self::Brackets(Brackets::Struct, _) => ron.deserialize_struct("", &[], self),
            Self::Brackets(Brackets::Map, _) => ron.deserialize_map(self),
            Self::Named(..) => ron.deserialize_enum("", &[], self),
        }
    }
}

impl<'a> Visitor<'a> for Ask<'_, 'a> {
    type Value = Leaf<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Leaf<'a>, E> {
        Ok(Leaf::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Leaf<'a>, E> {
        Ok(Leaf::Text(text.to_owned().into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Leaf<'a>, E> {
        Ok(Leaf::Number(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Leaf<'a>, E> {
        self.visit_i128(number.into())
    }

    fn visit_u128<E: Error>(self, number: u128) -> Result<Leaf<'a>, E> {
        self.visit_i128(number.try_into().unwrap_or(i128::MAX))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Leaf<'a>, E> {
        Ok(Leaf::Number(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
    }

    /// Many programs write 1 as `1.0`, and ron hands over a number beyond 128 bits in this way.
    fn visit_f64<E>(self, number: f64) -> Result<Leaf<'a>, E> {
        Ok(if number.fract() == 0.0 { Leaf::Number(number as i64) } else { Leaf::Other })
    }

    fn visit_enum<A: EnumAccess<'a>>(self, named: A) -> Result<Leaf<'a>, A::Error> {
        let (_, inside) = named.variant_seed(Ask::Identifier)?;
        match self {
            Self::Named(Brackets::Struct, _) => inside.struct_variant(&[], self),
            _ => inside.tuple_variant(0, self),
        }
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Leaf<'a>, A::Error> {
        let (Self::Brackets(_, read_on) | Self::Named(_, read_on)) = self else {
            return Err(A::Error::custom("unexpected brackets"));
        };
        serve(read_on, |request| items.next_element_seed(request))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Leaf<'a>, A::Error> {
        // Ron hands over a range such as `1..2` in this way too.
        let (Self::Brackets(_, read_on) | Self::Named(_, read_on)) = self else {
            return Err(A::Error::custom("unexpected range"));
        };
        let mut is_at_a_key = false;
        serve(read_on, |request| {
            is_at_a_key = !is_at_a_key;
            if is_at_a_key {
                entries.next_key_seed(request)
            } else {
                entries.next_value_seed(request).map(Some)
            }
        })
    }
}
