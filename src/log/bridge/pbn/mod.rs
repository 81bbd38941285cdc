//! Portable Bridge Notation 2.1, in its import format.

mod inherit;
mod result;
mod score;
mod sections;
mod split;
mod tags;
mod text;

use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
pub use split::PbnSplitter;

/// The tags that say something about how a game went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tag {
    Board,
    Dealer,
    Vulnerable,
    Deal,
    Declarer,
    Contract,
    Result,
    Auction,
    Play,
    Score,
    Scoring,
}

const TAGS: usize = Tag::Scoring as usize + 1;

#[derive(Clone, Debug, Default)]
pub struct PbnGame {
    /// Its first tag.
    start: Span,
    /// Each tag's value, which may stand in an earlier game.
    values: [Option<Span>; TAGS],
    /// What follows the tags `Auction` and `Play`.
    auction: Span,
    play: Span,
    /// Something that could not be made out, and what is wrong with it.
    flaw: Option<(Span, PbnFlaw)>,
    /// What is passed over though it may be a part of the game, and why.
    doubts: Vec<(Span, &'static str)>,
}

#[derive(Clone, Copy, Debug)]
enum PbnFlaw {
    BadTag,
    OpenComment,
    StrayText,
}

impl PbnGame {
    pub fn board<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.value(Tag::Board, text)
    }

    /// Without this, a mistake in an inherited value would seem to be reported twice.
    pub fn noting_inheritance(&self, mistake: Diagnostic, source: &Source) -> Diagnostic {
        if mistake.site().is_none_or(|site| site.span.start() >= self.start.start()) {
            return mistake;
        }
        let help = match mistake.help() {
            Some(help) => format!("the value is inherited from an earlier game; {help}"),
            None => "the value is inherited from an earlier game".to_owned(),
        };
        mistake.label(source.site(self.start), "this game inherits it").with_help(help)
    }

    /// Nothing, if the tag is left out or says that its value is not known.
    fn value<'a>(&self, tag: Tag, text: &'a str) -> Option<&'a str> {
        let value = self.values[tag as usize]?.text(text).trim();
        tag.is_known(value).then_some(value)
    }
}

impl Tag {
    fn is_known(self, value: &str) -> bool {
        !matches!(value, "" | "?") && (value != "-" || self == Self::Vulnerable)
    }
}
