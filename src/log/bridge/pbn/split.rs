//! Finds each game's tags and sections.

use std::ops::Range;

use super::inherit::Inheritance;
use super::text::{WrittenTag, broken_tag, data, first_line, tag};
use super::{PbnFlaw, PbnGame, TAGS, Tag};
use crate::log::bridge::draft::is_blank;
use crate::log::words::is_slip_for;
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
    ("Score", Tag::Score),
    ("Scoring", Tag::Scoring),
];

const OPEN_COMMENT: &str = "this comment seems to lack its `}`, so it ends at the next tag";
const BRACE_IN_COMMENT: &str =
    "this comment seems to lack its `}`, so it runs on over the next `{`";
const NO_SECTION: &str = "this text belongs to no `Auction`, `Play` or table, so it is not checked";
const REPEATED: &str = "this tag has another value above, and only the first counts";
const MISSPELT: &str = "this tag is passed over, but its name is one letter from a tag that counts";

#[derive(Default)]
pub struct PbnSplitter {
    done: usize,
    inheritance: Inheritance,
    /// The name of the file's first tag, with which its other games are likely to begin too.
    first_name: Option<Span>,
    /// A stretch with no `}`, up to one or to the end of the text. It is not searched twice.
    without_brace: Range<usize>,
}

/// What text outside a tag belongs to.
#[derive(Clone, Copy, Default)]
enum PbnSection {
    #[default]
    None,
    Auction,
    Play,
    /// A table or the like, which is passed over.
    Table,
}

/// A game as far as it has been found.
#[derive(Default)]
struct Gathering {
    game: PbnGame,
    /// Whether it has a tag or a flaw.
    has_begun: bool,
    section: PbnSection,
    /// Whether an empty line has ended its tags.
    is_closed: bool,
    /// Whether the last thing in it is a tag that cannot be read.
    ends_in_a_flaw: bool,
    repeats: Option<Repeats>,
}

/// A tag that a game has already is ignored. But some files have no empty line between games, and
/// only later tags can show that the next game began with it.
struct Repeats {
    /// Where the first one stands, and the game up to there.
    start: usize,
    before: PbnGame,
    count: usize,
    /// Whether one of them is `Board` or `Deal`.
    name_the_deal: bool,
}

/// What came of looking at one more thing in the text.
enum Taken {
    /// It is the game's, and has this length.
    Part(usize),
    /// The next game begins at this offset.
    NextGame(usize),
}

impl PbnSplitter {
    pub fn next(&mut self, text: &str) -> Option<PbnGame> {
        let mut gathering = Gathering::default();
        loop {
            let rest = text[self.done..].trim_start_matches(is_blank);
            let start = text.len() - rest.len();
            let line_ends = text[self.done..start].bytes().filter(|&byte| byte == b'\n').count();
            if line_ends > 1 && gathering.has_begun {
                gathering.is_closed = true;
                gathering.section = PbnSection::None;
            }
            let taken = match rest.bytes().next() {
                None => Taken::NextGame(start),
                Some(b';' | b'%') => Taken::Part(first_line(rest).len()),
                Some(b'{') => self.take_comment(&mut gathering, start, text),
                Some(b'[') => self.take_bracket(&mut gathering, start, text),
                Some(_) => gathering.take_data(data(rest), text),
            };
            match taken {
                Taken::Part(length) => self.done = start + length,
                Taken::NextGame(next) => {
                    self.done = next;
                    break;
                }
            }
        }
        let Gathering { mut game, has_begun, .. } = gathering;
        if has_begun {
            self.inheritance.complete(&mut game, text);
            return Some(game);
        }
        // There is text, but no game that a warning could be about.
        let &(stray, _) = game.doubts.first()?;
        game.flaw = Some((stray, PbnFlaw::StrayText));
        Some(game)
    }

    fn take_comment(&mut self, gathering: &mut Gathering, start: usize, text: &str) -> Taken {
        if !self.without_brace.contains(&start) {
            let end = text[start..].find('}').map_or(text.len(), |length| start + length);
            self.without_brace = start..end;
        }
        let comment = &text[start..self.without_brace.end];
        if self.without_brace.end == text.len() {
            return gathering.take_flaw(broken_tag(comment), PbnFlaw::OpenComment, text);
        }
        // If it runs over a tag and then another `{`, the `}` is that one's.
        if let Some(line_end) = comment.find("\n[")
            && comment[line_end..].contains('{')
        {
            if gathering.is_closed {
                return Taken::NextGame(start);
            }
            gathering.game.doubt(Span::new(start, start + 1), OPEN_COMMENT);
            return Taken::Part(comment[..line_end].trim_end().len());
        }
        if matches!(gathering.section, PbnSection::Auction | PbnSection::Play)
            && comment[1..].contains('{')
        {
            gathering.game.doubt(Span::new(start, start + 1), BRACE_IN_COMMENT);
        }
        Taken::Part(comment.len() + 1)
    }

    fn take_bracket(&mut self, gathering: &mut Gathering, start: usize, text: &str) -> Taken {
        let Some(written) = tag(&text[start..]) else {
            return gathering.take_flaw(broken_tag(&text[start..]), PbnFlaw::BadTag, text);
        };
        let follows_a_cut = gathering.ends_in_a_flaw && self.begins_games(written.name, text);
        if follows_a_cut || gathering.is_closed && !gathering.game.lacks_section(written.name, text)
        {
            return Taken::NextGame(start);
        }
        if !gathering.has_begun {
            self.first_name.get_or_insert(Span::of(written.name, text));
        }
        gathering.take_tag(&written, start, text)
    }

    fn begins_games(&self, name: &str, text: &str) -> bool {
        match self.first_name {
            Some(first) => name == first.text(text),
            None => matches!(name, "Event" | "Board"),
        }
    }
}

impl Gathering {
    fn begin(&mut self, part: Span) {
        if !self.has_begun {
            self.game.start = part;
            self.has_begun = true;
        }
    }

    fn take_flaw(&mut self, part: &str, flaw: PbnFlaw, text: &str) -> Taken {
        let span = Span::of(part.trim_end(), text);
        if self.is_closed {
            return Taken::NextGame(span.start());
        }
        self.begin(span);
        self.game.flaw.get_or_insert((span, flaw));
        self.ends_in_a_flaw = true;
        Taken::Part(part.len())
    }

    fn take_data(&mut self, data: &str, text: &str) -> Taken {
        let has_lost_its_bracket = data.trim_ascii_end().ends_with("\"]");
        if has_lost_its_bracket {
            return self.take_flaw(data, PbnFlaw::BadTag, text);
        }
        let span = Span::of(data, text);
        match self.section {
            PbnSection::Auction => self.game.auction = self.game.auction.to(span),
            PbnSection::Play => self.game.play = self.game.play.to(span),
            PbnSection::None if data.contains(char::is_alphanumeric) => {
                self.game.doubt(Span::of(data.trim_end(), text), NO_SECTION);
            }
            PbnSection::None | PbnSection::Table => {}
        }
        Taken::Part(data.len())
    }

    fn take_tag(&mut self, written: &WrittenTag, start: usize, text: &str) -> Taken {
        let end = start + written.length;
        self.begin(Span::new(start, end));
        self.is_closed = false;
        self.ends_in_a_flaw = false;
        let known = NAMES.iter().find(|(name, _)| written.name.eq_ignore_ascii_case(name));
        let Some(&(_, tag)) = known else {
            self.pass_over(written.name, text);
            return Taken::Part(written.length);
        };
        self.section = PbnSection::None;
        if let Some(first) = self.game.values[tag as usize] {
            // A program may write a tag with no value beside the real one.
            if self.repeats.is_none() && !tag.is_known(written.value.trim()) {
                return Taken::Part(written.length);
            }
            if self.repeats.is_some() || self.game.states(tag, text) {
                let differs = first.text(text) != written.value;
                return self.take_repeat(tag, differs, Span::new(start, end));
            }
        }
        self.game.values[tag as usize] = Some(Span::of(written.value, text));
        match tag {
            Tag::Auction => {
                self.game.auction = Span::new(end, end);
                self.begin_section(PbnSection::Auction);
            }
            Tag::Play => {
                self.game.play = Span::new(end, end);
                self.begin_section(PbnSection::Play);
            }
            _ => {}
        }
        Taken::Part(written.length)
    }

    /// The game goes on, so whatever it has repeated began no other.
    fn begin_section(&mut self, section: PbnSection) {
        self.section = section;
        self.repeats = None;
    }

    fn take_repeat(&mut self, tag: Tag, differs: bool, whole: Span) -> Taken {
        let mut repeats = self.repeats.take().unwrap_or_else(|| Repeats {
            start: whole.start(),
            before: self.game.clone(),
            count: 0,
            name_the_deal: false,
        });
        let names_the_deal = matches!(tag, Tag::Board | Tag::Deal);
        repeats.count += 1;
        repeats.name_the_deal |= names_the_deal;
        let is_another_game = matches!(tag, Tag::Auction | Tag::Play)
            || names_the_deal && differs
            || repeats.name_the_deal && repeats.count > 1;
        if is_another_game {
            self.game = repeats.before;
            return Taken::NextGame(repeats.start);
        }
        self.repeats = Some(repeats);
        if differs {
            self.game.doubt(whole, REPEATED);
        }
        Taken::Part(whole.end() - whole.start())
    }

    fn pass_over(&mut self, name: &str, text: &str) {
        // A note stands inside a section, which goes on after it.
        if name.eq_ignore_ascii_case("Note") {
            return;
        }
        let is_table = name[name.len().saturating_sub(5)..].eq_ignore_ascii_case("Table");
        self.section = if is_table { PbnSection::Table } else { PbnSection::None };
        if NAMES.iter().any(|&(known, tag)| !self.game.has(tag) && is_slip_for(name, known)) {
            self.game.doubt(Span::of(name, text), MISSPELT);
        }
    }
}

impl PbnGame {
    fn has(&self, tag: Tag) -> bool {
        self.values[tag as usize].is_some()
    }

    /// Whether it has a tag with a value, or with a section.
    fn states(&self, tag: Tag, text: &str) -> bool {
        let has_text = |section: Span| !section.text(text).is_empty();
        self.value(tag, text).is_some()
            || tag == Tag::Auction && has_text(self.auction)
            || tag == Tag::Play && has_text(self.play)
    }

    /// Keeps the first place for each reason.
    fn doubt(&mut self, place: Span, reason: &'static str) {
        if self.doubts.iter().all(|&(_, known)| known != reason) {
            self.doubts.push((place, reason));
        }
    }

    /// Whether a tag begins a section that this game lacks, and so no new game.
    fn lacks_section(&self, name: &str, text: &str) -> bool {
        !self.states(Tag::Play, text)
            && (name.eq_ignore_ascii_case("Play")
                || name.eq_ignore_ascii_case("Auction") && !self.states(Tag::Auction, text))
    }
}
