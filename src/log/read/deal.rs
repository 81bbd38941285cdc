//! Reads what is settled before the first move: the hands, the piles and the givens.

use super::{A_MAP, CARDS, LogReading};
use crate::limits::{self, SMALL_LIST};
use crate::log::form::Core;
use crate::log::requests::Brackets;
use crate::log::value::{LogValue, Parsed};
use crate::log::{FirstOfKind, Place, Words, WrittenValue};
use crate::source::Span;

impl LogReading<'_> {
    pub(super) fn cards_by_name(
        &mut self,
        map: LogValue,
        owner: fn(usize) -> Place,
        card: fn(usize, usize) -> Place,
    ) -> Parsed<Vec<(String, Words)>> {
        let (mut entries, mut first_hand, mut first_card) = Default::default();
        map.fields(A_MAP, |name, mut cards| {
            let index = Vec::len(&entries);
            // Each pile may have a type of its own.
            if owner(index) == Place::HandOwner(index) {
                cards = cards.like(&mut first_hand)?;
            }
            self.note(owner(index), name.span);
            let (cards, _) =
                self.words(cards, CARDS, SMALL_LIST, &mut first_card, |inner| card(index, inner))?;
            entries.push((name.text.into_owned(), cards));
            self.within(index + 1, SMALL_LIST, name.span)
        })?;
        Ok(entries)
    }

    pub(super) fn givens(&mut self, map: LogValue) -> Parsed {
        map.fields(A_MAP, |name, value| {
            let index = self.content.given.len();
            let (value, span) = self.given(value, 0)?;
            self.note(Place::GivenName(index), name.span);
            self.note(Place::GivenValue(index), span);
            self.content.given.push((name.text.into_owned(), value));
            self.within(index + 1, SMALL_LIST, name.span)
        })
        .map(drop)
    }

    /// `depth` is how many maps it is inside.
    fn given(&mut self, value: LogValue, depth: usize) -> Parsed<(WrittenValue, Span)> {
        let index = self.content.given.len();
        match value.form.core {
            Core::Brackets(Brackets::List | Brackets::Tuple) => {
                let place = |_| Place::GivenValue(index);
                let (set, span) =
                    self.words(value, CARDS, SMALL_LIST, &mut FirstOfKind::default(), place)?;
                Ok((WrittenValue::Set(set), span))
            }
            Core::Brackets(_) if depth == limits::KINDS_OF_A_FACT => {
                let help = "a given is kept per two kinds at most";
                self.refuse(value.start, "a given's value cannot be a map at this depth", help)
            }
            Core::Brackets(_) => {
                let (mut entries, mut first) = (Vec::new(), FirstOfKind::default());
                let span = value.fields(A_MAP, |key, value| {
                    let (value, span) = self.given(value.like(&mut first)?, depth + 1)?;
                    if depth == 0 {
                        self.note(Place::GivenFor(index, entries.len()), key.span.to(span));
                    }
                    entries.push((key.text.into_owned(), value));
                    self.within(entries.len(), SMALL_LIST, key.span)
                })?;
                Ok((WrittenValue::Map(entries), span))
            }
            Core::Truth => {
                let (truth, span) = (value.form.first.to_owned(), value.opening());
                value.skip().map(|()| (WrittenValue::One(truth), span))
            }
            _ => value.word().map(|word| (WrittenValue::One(word.text.into_owned()), word.span)),
        }
    }
}
