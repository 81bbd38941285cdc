//! Reads rounds that may have calls among their cards.

use std::ops::Range;

use super::binder::Binder;
use crate::eval::{Kind, Type};
use crate::log::{Content, Place};
use crate::table::{Card, Move};
use crate::wording::{Help, nearest, quoted};

/// Where the moves of such rounds are written. Each is known by its place among those moves.
#[derive(Debug, Default)]
pub struct MixedRounds {
    /// The record's pieces that make each move.
    pub pieces: Vec<Range<usize>>,
    pub calls: Vec<usize>,
    pub cards: Vec<usize>,
    /// How many moves there are by the end of each round.
    pub round_ends: Vec<u32>,
}

impl MixedRounds {
    /// The same for a well's drops and holds, if it has any hold.
    pub fn of_a_well(content: &Content) -> Option<Self> {
        let (all, holds) = (0..content.pieces.len(), &content.holds);
        (!holds.is_empty()).then(|| Self {
            pieces: all.clone().map(|piece| piece..piece + 1).collect(),
            calls: holds.clone(),
            cards: all.filter(|piece| holds.binary_search(piece).is_err()).collect(),
            round_ends: Vec::new(),
        })
    }
}

impl Binder<'_> {
    pub fn mixed_rounds(&mut self) -> (Vec<Move>, MixedRounds) {
        let content = &self.record.content;
        let words: Vec<_> = content.pieces.iter().collect();
        let mut phrases = content.phrases.iter().peekable();
        let (mut moves, mut mixed, mut card_counts) =
            (Vec::new(), MixedRounds::default(), Vec::new());
        let (mut next, mistakes_before) = (0, self.mistakes.len());
        for &end in &content.round_ends {
            let cards_before = mixed.cards.len();
            while next < end as usize && !self.is_full() {
                phrases.next_if(|phrase| phrase.end as usize <= next);
                let phrase = phrases.peek().filter(|phrase| phrase.start as usize <= next);
                let rest = next..phrase.map_or(next + 1, |phrase| phrase.end as usize);
                let made = self.card_or_call(&words, rest.clone());
                let pieces = if let Some(Move::Play(_)) = made { next..next + 1 } else { rest };
                next = pieces.end;
                let Some(made) = made else { continue };
                let own = if made.card().is_some() { &mut mixed.cards } else { &mut mixed.calls };
                own.push(moves.len());
                mixed.pieces.push(pieces);
                moves.push(made);
            }
            mixed.round_ends.push(moves.len() as u32);
            card_counts.push(mixed.cards.len() - cards_before);
        }
        // What could not be read may have been a card.
        if self.mistakes.len() == mistakes_before {
            self.check_round_sizes(card_counts.into_iter());
        }
        (moves, mixed)
    }

    /// A card is the first word of what is left of a phrase, and a call is all of that.
    fn card_or_call(&mut self, words: &[&str], rest: Range<usize>) -> Option<Move> {
        let (vocabulary, place) = (&self.rules.vocabulary, Place::Move(rest.start));
        let as_call = |text: &str| vocabulary.calls.find(text).map(Move::call);
        // Of `Swap(SA)` only `SA` is left, which must not be taken for a card.
        if self.record.content.has_brackets {
            let site = self.record.site(place);
            if site.text().ends_with(')')
                && let Some(call) = as_call(&site.text().replace('"', ""))
            {
                return Some(call);
            }
        }
        let words = &words[rest];
        if let Some(card) =
            vocabulary.find(Kind::Card, words[0]).or_else(|| self.spelt_card(words[0]))
        {
            return Some(Move::Play(Card(card as u8)));
        }
        as_call(&words.join(" ")).or_else(|| self.refuse_words(words, place))
    }

    #[cold]
    fn refuse_words(&mut self, words: &[&str], place: Place) -> Option<Move> {
        let (vocabulary, text) = (&self.rules.vocabulary, words.join(" "));
        let mut beginnings = (1..words.len().min(20)).map(|length| words[..length].join(" "));
        let help = if let Some(call) =
            beginnings.rfind(|call| vocabulary.calls.find(call).is_some())
        {
            format!("a comma ends a call, as in {}", quoted(format!("{call}, …"))).into()
        } else if let Some(call) = nearest(&text, vocabulary.calls.texts.iter().map(String::as_str))
        {
            Help::did_you_mean(&text, call)
        } else if let Some(form) =
            vocabulary.calls.forms.iter().find(|form| text.starts_with(&form.name))
        {
            let sample =
                form.calls.clone().next().map_or(&form.name, |call| &vocabulary.calls.texts[call]);
            format!("write that call with its values, as in {}", quoted(sample)).into()
        } else {
            return self.find_otherwise(Type::One(Kind::Card), words[0], place).and(None);
        };
        self.refuse(place, format!("{} is no card and no call in this game", quoted(&text)), help)
    }
}
