//! The forms that rounds, cards and moves may take.

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess};

use super::accepts::{Accepts, Any, FieldNames, Forms, Number, QuotedName, UsualForm, within};
use super::words::{split_calls, split_round};
use super::{Content, Words};
use crate::limits::{self, LOG_ENTRIES};

pub struct RoundList<'a>(pub &'a mut Content, pub Forms);

impl<'de> Accepts<'de> for RoundList<'_> {
    type Value = ();
    const EXPECTED: &'static str = "a list of rounds";

    fn list<A: SeqAccess<'de>>(self, mut rounds: A) -> Result<(), A::Error> {
        let (content, forms) = (self.0, self.1);
        content.pieces = Words::with_capacity(limits::SET_SIZE);
        content.round_ends = Vec::with_capacity(16);
        while rounds
            .next_element_seed(forms.read(UsualForm::List, OneRound(content, forms)))?
            .is_some()
        {
            content.round_ends.push(content.pieces.len() as u32);
            within(content.round_ends.len(), LOG_ENTRIES)?;
        }
        Ok(())
    }
}

/// Appends the cards and the calls of a round.
struct OneRound<'a>(&'a mut Content, Forms);

impl<'de> Accepts<'de> for OneRound<'_> {
    type Value = ();
    const EXPECTED: &'static str = Cards::EXPECTED;

    fn text<E: Error>(self, text: &str) -> Result<(), E> {
        let Content { pieces, phrases, .. } = self.0;
        for phrase in split_calls(text) {
            let first = pieces.len() as u32;
            Cards(pieces, LOG_ENTRIES, self.1).text(phrase)?;
            if pieces.len() as u32 > first + 1 {
                phrases.push(first..pieces.len() as u32);
            }
        }
        Ok(())
    }

    fn list<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        Cards(&mut self.0.pieces, LOG_ENTRIES, self.1).list(list)
    }
}

/// Appends cards, up to a limit.
pub struct Cards<'a>(pub &'a mut Words, pub usize, pub Forms);

impl<'de> Accepts<'de> for Cards<'_> {
    type Value = ();
    const EXPECTED: &'static str = "a list of cards";

    fn text<E: Error>(self, text: &str) -> Result<(), E> {
        split_round(text).try_for_each(|card| {
            self.0.push(card);
            within(self.0.len(), self.1)
        })
    }

    fn list<A: SeqAccess<'de>>(self, mut cards: A) -> Result<(), A::Error> {
        while cards.next_element_seed(self.2.read(UsualForm::Text, MoveName(self.0)))?.is_some() {
            within(self.0.len(), self.1)?;
        }
        Ok(())
    }
}

/// Appends a card, a figure or a player.
struct MoveName<'a>(&'a mut Words);

impl<'de> Accepts<'de> for MoveName<'_> {
    type Value = ();
    const EXPECTED: &'static str = QuotedName::EXPECTED;

    fn text<E: Error>(self, text: &str) -> Result<(), E> {
        self.0.push(text);
        Ok(())
    }

    fn number<E: Error>(self, number: i64) -> Result<(), E> {
        self.0.push_number(number);
        Ok(())
    }

    fn none<E: Error>(self) -> Result<(), E> {
        self.text("none")
    }

    /// A newtype: `Card("Y5")`.
    fn list<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        match (list.next_element_seed(Any(self))?, list.next_element::<IgnoredAny>()?) {
            (Some(()), None) => Ok(()),
            _ => Err(A::Error::custom("expected one name in quotes, but found a list")),
        }
    }
}

pub struct Moves<'a>(pub &'a mut Content, pub Forms);

impl<'de> Accepts<'de> for Moves<'_> {
    type Value = ();
    const EXPECTED: &'static str = "a list of moves";

    fn list<A: SeqAccess<'de>>(self, mut moves: A) -> Result<(), A::Error> {
        while let Some(placement) = moves
            .next_element_seed(self.1.read(UsualForm::Struct, Drop(&mut self.0.pieces, self.1)))?
        {
            self.0.placements.push(placement);
            within(self.0.placements.len(), LOG_ENTRIES)?;
        }
        Ok(())
    }
}

/// Appends the figure, and gives the position and the rotation.
struct Drop<'a>(&'a mut Words, Forms);

impl<'de> Accepts<'de> for Drop<'_> {
    type Value = (i64, i64);
    const EXPECTED: &'static str = "a move such as `(figure: 1, position: 0, rotation: 0)`";

    fn list<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(i64, i64), A::Error> {
        let wrong = || A::Error::custom("a move has three parts: figure, position and rotation");
        parts.next_element_seed(Any(MoveName(self.0)))?.ok_or_else(wrong)?;
        let position = parts.next_element_seed(Any(Number))?.ok_or_else(wrong)?;
        let rotation = parts.next_element_seed(Any(Number))?.ok_or_else(wrong)?;
        parts.next_element::<IgnoredAny>()?.map_or(Ok((position, rotation)), |_| Err(wrong()))
    }

    fn fields<A: MapAccess<'de>>(self, mut fields: A) -> Result<(i64, i64), A::Error> {
        let mut keys = FieldNames::new(&["figure", "position", "rotation"]);
        let (mut position, mut rotation) = (0, 0);
        while let Some(key) = keys.next(&mut fields)? {
            match key {
                // Figures are usually all numbers or all strings.
                "figure" if self.0.ends_in_a_digit() => {
                    fields.next_value_seed(self.1.read(UsualForm::Number, MoveName(self.0)))?;
                }
                "figure" => fields.next_value_seed(Any(MoveName(self.0)))?,
                "position" => {
                    position = fields.next_value_seed(self.1.read(UsualForm::Number, Number))?;
                }
                _ => rotation = fields.next_value_seed(self.1.read(UsualForm::Number, Number))?,
            }
        }
        keys.require(3).map(|()| (position, rotation))
    }
}
