//! Finds each game's tags and sections, and what it takes from the game before.

use super::{Flaw, Game, TAGS, Tag};
use crate::log::bridge::draft::is_blank;
use crate::source::Span;

const NAMES: [(&str, Tag); TAGS] = [
    ("Board", Tag::Board),
    ("Dealer", Tag::Dealer),
    ("Vulnerable", Tag::Vulnerable),
    ("Deal", Tag::Deal),
    ("Declarer", Tag::Declarer),
    ("Contract", Tag::Contract),
    ("Result", Tag::Result),
    ("Auction", Tag::Auction),
    ("Play", Tag::Play),
];
/// What all tables that play one board share.
const OF_THE_BOARD: [Tag; 4] = [Tag::Board, Tag::Dealer, Tag::Vulnerable, Tag::Deal];

const LONG_COMMENT: &str =
    "this comment runs over tags and another `{`; if it lacks its `}`, those are not checked";
const NO_SECTION: &str =
    "this text follows a tag that is no `Auction`, `Play` or table, so it is not checked";
const NO_GAME: &str = "these tags give no board, deal, auction or play, so nothing is checked";

#[derive(Default)]
pub struct Splitter {
    done: usize,
    /// The values in the game before, and those that `##` has made stand until further notice.
    previous: [Option<Span>; TAGS],
    standing: [Option<Span>; TAGS],
    /// Whether the text has no `}` after some place, which is then not looked for again.
    is_past_comments: bool,
}

/// What text outside a tag belongs to.
#[derive(Clone, Copy)]
enum Section {
    None,
    Known(Tag),
    /// A table or the like, which is passed over.
    Table,
    /// What follows a tag that has no section.
    Other,
}

impl Splitter {
    pub fn next(&mut self, text: &str) -> Option<Game> {
        let (mut game, mut section, mut doubt) = (None::<Game>, Section::None, None);
        loop {
            let rest = text[self.done..].trim_start_matches(is_blank);
            let (gap, start) = (&text[self.done..text.len() - rest.len()], text.len() - rest.len());
            let is_apart = gap.bytes().filter(|&byte| byte == b'\n').count() > 1;
            if rest.is_empty()
                || is_apart && game.as_ref().is_some_and(|game| !game.goes_on_with(rest))
            {
                self.done = start;
                break;
            }
            let length = match rest.as_bytes()[0] {
                b';' | b'%' => first_line(rest).len(),
                b'{' => match self.comment(rest) {
                    Some(length) => {
                        let inside = &rest[1..length];
                        if inside.contains('{') && inside.contains("\n[") {
                            doubt.get_or_insert((Span::of(&rest[..1], text), LONG_COMMENT));
                        }
                        length
                    }
                    None => flawed(&mut game, rest, text, Flaw::OpenComment),
                },
                b'[' => match tag(rest) {
                    Some((name, value, length)) => {
                        let own = game.get_or_insert_with(|| Game::starting(&rest[..length], text));
                        match own.take_tag(name, Span::of(value, text), start + length) {
                            Some(next) => section = next.unwrap_or(section),
                            None => break,
                        }
                        length
                    }
                    None => flawed(&mut game, rest, text, Flaw::BadTag),
                },
                _ => {
                    let data = data(rest);
                    match (section, &mut game) {
                        (Section::Known(Tag::Auction), Some(game)) => {
                            game.auction = game.auction.to(Span::of(data, text));
                        }
                        (Section::Known(Tag::Play), Some(game)) => {
                            game.play = game.play.to(Span::of(data, text));
                        }
                        (Section::Table, _) => {}
                        _ if !data.contains(char::is_alphanumeric) => {}
                        (Section::Other, _) => {
                            _ = doubt.get_or_insert((Span::of(data.trim_end(), text), NO_SECTION));
                        }
                        _ => _ = flawed(&mut game, rest, text, Flaw::StrayText),
                    }
                    data.len()
                }
            };
            self.done = start + length;
        }
        let game = Game { doubt, ..game? };
        let is_bare = game.values.iter().chain(&self.standing).all(Option::is_none);
        Some(if is_bare {
            Game { doubt: Some((game.start, NO_GAME)), ..game }
        } else {
            self.inherit(game, text)
        })
    }

    fn comment(&mut self, rest: &str) -> Option<usize> {
        let end = (!self.is_past_comments).then(|| rest.find('}')).flatten();
        self.is_past_comments = end.is_none();
        Some(end? + 1)
    }

    fn inherit(&mut self, mut game: Game, text: &str) -> Game {
        for ((value, previous), standing) in
            game.values.iter_mut().zip(self.previous).zip(&mut self.standing)
        {
            (*value, *standing) = match value.map(|value| value.text(text)) {
                None => (*standing, *standing),
                Some("#") => (previous, None),
                Some("##") => (previous, previous),
                Some(own) => own
                    .strip_prefix("##")
                    .map(|kept| Span::of(kept, text))
                    .map_or((*value, None), |kept| (Some(kept), Some(kept))),
            };
        }
        let board =
            |values: &[Option<Span>]| values[Tag::Board as usize].map(|board| board.text(text));
        if game.values[Tag::Deal as usize].is_none()
            && board(&game.values).is_none_or(|own| Some(own) == board(&self.previous))
        {
            for tag in OF_THE_BOARD.map(|tag| tag as usize) {
                game.values[tag] = game.values[tag].or(self.previous[tag]);
            }
        }
        self.previous = game.values;
        game
    }
}

impl Game {
    fn starting(part: &str, text: &str) -> Self {
        Self { start: Span::of(part, text), ..Self::default() }
    }

    fn has(&self, tag: Tag) -> bool {
        self.values[tag as usize].is_some()
    }

    /// Whether what follows an empty line is a section that this game lacks, and so no new game.
    fn goes_on_with(&self, rest: &str) -> bool {
        let name = rest.starts_with('[').then(|| tag(rest)).flatten().map_or("", |(name, ..)| name);
        !self.has(Tag::Play)
            && (name.eq_ignore_ascii_case("Play")
                || name.eq_ignore_ascii_case("Auction") && !self.has(Tag::Auction))
    }

    /// Gives the section that follows, which a note leaves as it is. It gives nothing for a tag that
    /// can only be the next game's, as some files have no empty line before that.
    fn take_tag(&mut self, name: &str, value: Span, end: usize) -> Option<Option<Section>> {
        let Some(&(_, tag)) = NAMES.iter().find(|(known, _)| name.eq_ignore_ascii_case(known))
        else {
            let is_table = name.len() >= 5 && name[name.len() - 5..].eq_ignore_ascii_case("Table");
            let section = if is_table { Section::Table } else { Section::Other };
            return Some((!name.eq_ignore_ascii_case("Note")).then_some(section));
        };
        let may_repeat = matches!(tag, Tag::Declarer | Tag::Contract | Tag::Result)
            && !self.has(Tag::Auction)
            && !self.has(Tag::Play);
        let own = &mut self.values[tag as usize];
        if own.is_some() && !may_repeat {
            return None;
        }
        own.get_or_insert(value);
        match tag {
            Tag::Auction => self.auction = Span::new(end, end),
            Tag::Play => self.play = Span::new(end, end),
            _ => {}
        }
        Some(Some(Section::Known(tag)))
    }
}

/// Notes the game's first flaw, and gives the length of its line.
fn flawed(game: &mut Option<Game>, rest: &str, text: &str, flaw: Flaw) -> usize {
    let line = first_line(rest);
    game.get_or_insert_with(|| Game::starting(line, text))
        .flaw
        .get_or_insert((Span::of(line.trim_end(), text), flaw));
    line.len()
}

pub fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// The name, the value and the length of the tag that a text starts with.
///
/// The value ends at a quote before a `]`, since programs leave other quotes unescaped.
pub fn tag(text: &str) -> Option<(&str, &str, usize)> {
    let inside = text[1..].trim_ascii_start();
    let (name, rest) = inside
        .split_at(inside.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_')?);
    let value = rest.trim_ascii_start().strip_prefix('"').filter(|_| !name.is_empty())?;
    let line = value.bytes().take_while(|&byte| byte != b'\n');
    line.enumerate().filter(|&(_, byte)| byte == b'"').find_map(|(end, _)| {
        let after = value[end + 1..].trim_ascii_start().strip_prefix(']')?;
        Some((name, &value[..end], text.len() - after.len()))
    })
}

/// The text of a line up to a tag or a comment that is not in quotes.
fn data(text: &str) -> &str {
    let mut is_quoted = false;
    let end = text.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'\n' || !is_quoted && matches!(byte, b'[' | b'{' | b';')
    });
    &text[..end.unwrap_or(text.len())]
}
