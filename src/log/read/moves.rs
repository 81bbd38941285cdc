//! Reads the calls, the rounds and a well's moves.

use super::{CARDS, Fields, LogReading, is_one_string, last_byte};
use crate::limits::{self, LOG_ENTRIES};
use crate::log::form::Core;
use crate::log::value::{LogValue, Parsed, Term};
use crate::log::words::{split_calls, split_round};
use crate::log::{FirstOfKind, Place, Words, mistake, usual};
use crate::source::Span;
use crate::syntax::hold::HOLD;
use crate::wording::quoted;

impl LogReading<'_> {
    pub(super) fn calls(&mut self, value: LogValue) -> Parsed {
        const WANTED: &str = "a list of calls";
        self.note(Place::CallsStart, value.opening());
        self.content.calls = Words::with_capacity(16);
        if self.is_usual(&value, &["[", "\""]) {
            return value.in_haste(1, |ron| usual::words(ron, &mut self.content.calls)).map(drop);
        }
        if is_one_string(&value) {
            let all = value.phrase(WANTED)?;
            for call in split_calls(&all.text).take(LOG_ENTRIES + 1) {
                self.note(Place::Call(self.content.calls.len()), all.span_of(call));
                self.content.calls.push(call);
            }
            return self.within(self.content.calls.len(), LOG_ENTRIES, all.span);
        }
        value
            .words(WANTED, |item| {
                let call = if item.form.has_brackets() { item.spelt_out()? } else { item.word()? };
                self.note(Place::Call(self.content.calls.len()), call.span);
                self.content.calls.push(&call.text);
                self.within(self.content.calls.len(), LOG_ENTRIES, call.span)
            })
            .map(drop)
    }

    pub(super) fn rounds(&mut self, list: LogValue) -> Parsed<Span> {
        self.content.pieces = Words::with_capacity(limits::SET_SIZE);
        self.content.round_ends = Vec::with_capacity(16);
        if self.is_usual(&list, &["[", "[", "\""]) {
            let span = list.in_haste(2, |ron| usual::rounds(ron, &mut self.content))?;
            return self.within(self.content.pieces.len(), LOG_ENTRIES, span).map(|()| span);
        }
        let mut first = FirstOfKind::default();
        list.groups("a list of rounds", |round| {
            let round = self.round(round.like(&mut first)?)?;
            self.note(Place::Round(self.content.round_ends.len()), round);
            self.content.round_ends.push(self.content.pieces.len() as u32);
            self.within(self.content.round_ends.len(), LOG_ENTRIES, round)
        })
    }

    /// Appends its cards and calls.
    fn round(&mut self, round: LogValue) -> Parsed<Span> {
        if !is_one_string(&round) {
            return round.words(CARDS, |item| {
                self.content.has_brackets |= item.form.has_brackets();
                // The rules read a call such as `Swap(SA)` from the place of what it wraps.
                let piece = if item.form.is_a_group() { item.spelt_out()? } else { item.word()? };
                self.add_piece(&piece.text, piece.span)
            });
        }
        let all = round.phrase(CARDS)?;
        for phrase in split_calls(&all.text) {
            let first = self.content.pieces.len() as u32;
            split_round(phrase).try_for_each(|piece| self.add_piece(piece, all.span_of(piece)))?;
            let phrase = first..self.content.pieces.len() as u32;
            self.content.phrases.extend((phrase.len() > 1).then_some(phrase));
        }
        Ok(all.span)
    }

    #[inline]
    fn add_piece(&mut self, piece: &str, span: Span) -> Parsed {
        self.note(Place::Move(self.content.pieces.len()), span);
        self.content.pieces.push(piece);
        self.within(self.content.pieces.len(), LOG_ENTRIES, span)
    }

    pub(super) fn drops(&mut self, list: LogValue) -> Parsed<Span> {
        if self.is_usual(&list, &["[", "(", "figure", ":"]) {
            let has_strings = list.begins(&["[", "(", "figure", ":", "\""]);
            return list.in_haste(2, |ron| usual::drops(ron, has_strings, &mut self.content));
        }
        let (mut first, mut first_parts) = Default::default();
        list.groups("a list of moves", |drop| {
            self.one_drop(drop.like(&mut first)?, &mut first_parts)
        })
    }

    fn one_drop<'a>(
        &mut self,
        value: LogValue<'_, 'a>,
        first: &mut [FirstOfKind<Span>; 3],
    ) -> Parsed {
        const WANTED: &str = "a move such as `(figure: 1, position: 0, rotation: 0)`";
        const PARTS: &[&str] = &["figure", "position", "rotation"];
        let (mut figure, mut numbers, mut parts) = (None, [0; 2], 0);
        let mut read_part = |part: usize, value: LogValue<'_, 'a>| {
            parts += 1;
            match part {
                0 => figure = Some(value.like(&mut first[0])?.word()?.text),
                1 | 2 => numbers[part - 1] = value.like(&mut first[part])?.number()?.0,
                _ => value.skip()?,
            }
            Ok(())
        };
        let span = if value.form.core == Core::Quoted {
            return self.drop_in_a_string(&value.phrase(WANTED)?);
        } else if value.form.is_a_list() {
            let mut next = 0..;
            value.words(WANTED, |value| read_part(next.next().unwrap_or_default(), value))?
        } else {
            let mut fields = Fields::of(PARTS);
            let span = self.known_fields(value, WANTED, &mut fields, |_, key, value| {
                read_part(PARTS.iter().take_while(|&&name| name != key.text).count(), value)
            })?;
            if let Some(missing) = PARTS.get(fields.seen.trailing_ones() as usize) {
                return self.refuse_missing(missing, span);
            }
            span
        };
        let Some(figure) = figure.filter(|_| parts == PARTS.len()) else {
            return self.refuse_parts(last_byte(span));
        };
        self.content.placements.push(numbers.into());
        self.add_piece(&figure, span)
    }

    /// As a bot answers, and as reports show a move: `"1 0 1"`, or `"hold 1"`.
    fn drop_in_a_string(&mut self, all: &Term) -> Parsed {
        let words = Vec::from_iter(split_round(&all.text).take(4));
        if let [verb, figure] = words[..]
            && verb.eq_ignore_ascii_case(HOLD)
        {
            self.content.begin_hold();
            return self.add_piece(figure, all.span);
        }
        let [figure, position, rotation] = words[..] else { return self.refuse_parts(all.span) };
        let number = |word: &str| {
            let message = || format!("expected a whole number, but found {}", quoted(word));
            word.parse()
                .or_else(|_| self.refuse(all.span_of(word), message(), "write a whole number here"))
        };
        let placement = (number(position)?, number(rotation)?);
        self.content.placements.push(placement);
        self.add_piece(figure, all.span)
    }

    fn refuse_parts(&self, span: Span) -> Parsed {
        let message = "a move has three parts: figure, position and rotation";
        self.refuse(span, message, mistake::shape(self.format))
    }
}
