//! The declarations that a game has at most one of, each in a field of its own type.

use super::named::{Declared, Named};
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{
    CardCopies, Coded, Colour, Expression, Match, Name, Numbers, Part, Players, Spanned, Update,
};

type NumberedCard = (Coded, Option<Spanned<i64>>);
type Maybe<'a, T> = Option<Declared<'a, T>>;

#[derive(Default)]
pub struct Parts<'a> {
    pub players: Maybe<'a, &'a Players>,
    pub sitting_out: Maybe<'a, &'a Expression>,
    pub colours: Maybe<'a, &'a [Colour]>,
    pub numbers: Maybe<'a, &'a [Numbers]>,
    pub cards: Maybe<'a, &'a [NumberedCard]>,
    pub copies: Maybe<'a, &'a [CardCopies]>,
    pub card_colour: Maybe<'a, &'a Expression>,
    pub round_colour: Maybe<'a, &'a Expression>,
    /// Whether a log has them, and how they change.
    pub hands: Maybe<'a, (&'a Name, &'a [Update])>,
    /// The size of a hand, and how many cards go to each pile.
    pub deal: Maybe<'a, (&'a Expression, &'a [(Expression, Name)])>,
    /// The first, and each later one.
    pub leader: Maybe<'a, [&'a Expression; 2]>,
    pub winner: Maybe<'a, &'a Expression>,
    pub score: Maybe<'a, &'a Expression>,
    pub lowest_score_wins: bool,
    pub won_by: Maybe<'a, &'a Expression>,
    pub as_match: Maybe<'a, &'a Match>,
    /// Who chooses, and for whom.
    pub chooser: Maybe<'a, [&'a Expression; 2]>,
    /// A moment and a condition.
    pub ends: Vec<(&'a Name, &'a Expression)>,
    pub ends_when_stuck: Option<Span>,
    pub columns: Maybe<'a, &'a Expression>,
    pub preview: Maybe<'a, &'a Expression>,
    /// Whether a log may draw one, and the rules' own.
    pub stack: Maybe<'a, (bool, &'a [Name])>,
    /// Each one's title and place, and the table that it belongs to unless both have it.
    pub titles: Vec<(&'a str, Span, Option<Table>)>,
}

impl<'a> Parts<'a> {
    pub fn of(named: &Named<'a, &'a Part>) -> Self {
        let mut parts = Self::default();
        for entry in named.iter() {
            parts.add(entry);
            parts.titles.push((entry.name, entry.span, table_of(entry.value)));
        }
        parts
    }

    fn add(&mut self, entry: &Declared<'a, &'a Part>) {
        match entry.value {
            Part::Players(players) => self.players = Some(entry.with(players)),
            Part::SittingOut(set) => self.sitting_out = Some(entry.with(set)),
            Part::Colours(colours) => self.colours = Some(entry.with(&colours[..])),
            Part::Numbers(numbers) => self.numbers = Some(entry.with(&numbers[..])),
            Part::Cards(cards) => self.cards = Some(entry.with(&cards[..])),
            Part::Copies(copies) => self.copies = Some(entry.with(&copies[..])),
            Part::CardColour(colour) => self.card_colour = Some(entry.with(colour)),
            Part::RoundColour(colour) => self.round_colour = Some(entry.with(colour)),
            Part::Hands(word, updates) => self.hands = Some(entry.with((word, &updates[..]))),
            Part::Deal { each, shares } => self.deal = Some(entry.with((each, &shares[..]))),
            Part::Leader { first, next } => self.leader = Some(entry.with([first, next])),
            Part::Winner(player) => self.winner = Some(entry.with(player)),
            Part::Score(score) => self.score = Some(entry.with(score)),
            Part::ScoreWins { is_lowest } => self.lowest_score_wins = *is_lowest,
            Part::WonBy(players) => self.won_by = Some(entry.with(players)),
            Part::Match(clauses) => self.as_match = Some(entry.with(clauses)),
            Part::Chooser { who, whose } => self.chooser = Some(entry.with([who, whose])),
            Part::Ends { moment, when, .. } => self.ends.push((moment, when)),
            Part::EndsWhenStuck => self.ends_when_stuck = Some(entry.span),
            Part::Columns(width) => self.columns = Some(entry.with(width)),
            Part::Preview(count) => self.preview = Some(entry.with(count)),
            Part::Stack { optional, rows } => self.stack = Some(entry.with((*optional, &rows[..]))),
        }
    }
}

/// The table that a declaration belongs to, unless both have it.
fn table_of(part: &Part) -> Option<Table> {
    match part {
        Part::Score(_) | Part::ScoreWins { .. } | Part::Ends { .. } => None,
        Part::Columns(_) | Part::Preview(_) | Part::Stack { .. } => Some(Table::Well),
        _ => Some(Table::Tricks),
    }
}
