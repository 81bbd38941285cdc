//! The one model of everything that is reported, whatever the format.

use std::fmt;

use crate::source::{Location, Site, Source};
use crate::wording::{Correction, Help, is_odd, printable};

/// What kind of thing went wrong. The names are part of the JSON format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    /// A broken rule, by name.
    Rule(String),
    Io,
    Encoding,
    Limit,
    Usage,
    Syntax,
    UnknownName,
    Type,
    /// A declaration that is missing, repeated, misplaced or senseless.
    Declaration,
    RulesNotFound,
    Unused,
    Untested,
    /// A game with hands in which no rule keeps a player to theirs.
    UnheldCards,
    /// A question whose answer an earlier update has just fixed.
    Foregone,
    UnevenHands,
    /// A part of a record that the replay does without.
    LeftOut,
    NotALog,
    BadLog,
    BadInput,
    Evaluation,
    UnmetExpectation,
    /// A log that ends before its game does.
    Unfinished,
    Unsearchable,
    /// A graded program misbehaved.
    Program,
    /// referee has caught a mistake of its own.
    Internal,
}

impl Code {
    fn as_str(&self) -> &str {
        match self {
            Self::Rule(name) => name,
            Self::Io => "io",
            Self::Encoding => "encoding",
            Self::Limit => "limit",
            Self::Usage => "usage",
            Self::Syntax => "syntax",
            Self::UnknownName => "unknown-name",
            Self::Type => "type",
            Self::Declaration => "declaration",
            Self::RulesNotFound => "rules-not-found",
            Self::Unused => "unused",
            Self::Untested => "untested",
            Self::UnheldCards => "unheld-cards",
            Self::Foregone => "foregone",
            Self::UnevenHands => "uneven-hands",
            Self::LeftOut => "left-out",
            Self::NotALog => "not-a-log",
            Self::BadLog => "bad-log",
            Self::BadInput => "bad-input",
            Self::Evaluation => "evaluation",
            Self::UnmetExpectation => "unmet-expectation",
            Self::Unfinished => "unfinished",
            Self::Unsearchable => "unsearchable",
            Self::Program => "program",
            Self::Internal => "internal",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub site: Site,
    pub text: String,
}

/// Something shown under a diagnostic, with its title.
#[derive(Clone, Debug)]
pub(crate) enum Note {
    /// Lines that are shown as they are.
    Drawing(&'static str, Vec<String>),
    /// A place in another file.
    Place(String, Label),
}

impl Note {
    pub fn place(title: impl Into<String>, site: Site) -> Self {
        Self::Place(title.into(), Label { site, text: String::new() })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub code: Code,
    pub is_warning: bool,
    pub message: String,
    /// The file concerned, when there is no place in it to label.
    pub file: Option<String>,
    /// The first label is the main one.
    pub labels: Vec<Label>,
    /// As a command gives it, which may name a flag.
    pub help: Option<String>,
    /// What the library says in its place, if it does name one.
    pub library_help: Option<String>,
    /// For a slip under the main label.
    pub correction: Option<Correction>,
    pub notes: Vec<Note>,
    /// For an unknown name: all that could stand there.
    pub choices: Vec<String>,
}

/// One mistake, warning or unmet expectation. It displays as `path:line:column: code: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

impl Diagnostic {
    /// A stable name for the kind of problem, such as `syntax` or `unknown-name`.
    pub fn code(&self) -> &str {
        self.0.code.as_str()
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A way out, if one is known.
    pub fn help(&self) -> Option<&str> {
        self.0.library_help.as_deref().or(self.command_help())
    }

    /// Where it is wrong. A problem with a whole file is at the file's start.
    pub fn location(&self) -> Option<Location> {
        let start = |path: &String| Location { path: path.clone(), line: 1, column: 1 };
        self.site().map(Site::location).or_else(|| self.0.file.as_ref().map(start))
    }

    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            is_warning: false,
            message: message.into(),
            file: None,
            labels: Vec::new(),
            help: None,
            library_help: None,
            correction: None,
            notes: Vec::new(),
            choices: Vec::new(),
        }))
    }

    /// A request that makes no sense, with a way out.
    pub(crate) fn usage(message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self::new(Code::Usage, message).with_help(help)
    }

    pub(crate) fn command_help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub(crate) fn details(&self) -> &Details {
        &self.0
    }

    pub(crate) fn is(&self, code: &Code) -> bool {
        self.0.code == *code
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// The place of the main label.
    pub(crate) fn site(&self) -> Option<&Site> {
        self.0.labels.first().map(|label| &label.site)
    }

    pub(crate) fn warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    pub(crate) fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file = Some(name.into());
        self
    }

    pub(crate) fn label(mut self, site: Site, text: impl Into<String>) -> Self {
        self.0.labels.push(Label { site, text: text.into() });
        self
    }

    pub(crate) fn at(self, site: Site) -> Self {
        self.label(site, "")
    }

    pub(crate) fn with_help(mut self, help: impl Into<Help>) -> Self {
        let Help { text, correction } = help.into();
        self.0.help = Some(text);
        self.0.correction = correction;
        self.0.library_help = None;
        self
    }

    /// For a help that names a flag: what to say to a program, which has none.
    pub(crate) fn or_in_the_library(mut self, help: impl Into<String>) -> Self {
        self.0.library_help = Some(help.into());
        self
    }

    pub(crate) fn with_choices(
        mut self,
        choices: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.0.choices = choices.into_iter().map(Into::into).collect();
        self
    }

    /// Adds a line to the help.
    pub(crate) fn and_help(mut self, line: &str) -> Self {
        let longer = |help: &str| format!("{help}\n{line}");
        self.0.help = Some(self.command_help().map_or_else(|| line.to_owned(), longer));
        self.0.library_help = self.0.library_help.as_deref().map(longer);
        self
    }

    /// If the main label is on or just before a character that nobody can see or type, says so.
    pub(crate) fn naming_odd_character(mut self) -> Self {
        let Some(Site { source, span }) = self.site() else { return self };
        let text = source.text();
        let near = &text[span.start()..text.ceil_char_boundary(text.len().min(span.end() + 1))];
        let Some(odd) = near.chars().take(200).find(|&character| is_odd(character)) else {
            return self;
        };
        let help = match odd {
            '\0' => "it has NUL bytes, so it is binary, UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8".to_owned(),
            char::REPLACEMENT_CHARACTER => "a byte here is not UTF-8, and may be Latin-1; save the file as UTF-8".to_owned(),
            '\u{1b}' => "it has a terminal's colour codes, which start with U+001B; save it without them".to_owned(),
            _ => format!("the invisible character U+{:04X} stands here; remove it", u32::from(odd)),
        };
        if matches!(odd, '\0' | char::REPLACEMENT_CHARACTER) {
            self.0.code = Code::Encoding;
        }
        self.with_help(help)
    }

    /// For one that was made on a copy of a part of a text, which starts at an offset.
    pub(crate) fn moved_into(mut self, whole: &Source, start: usize) -> Self {
        self.0
            .labels
            .iter_mut()
            .for_each(|label| label.site = whole.site(label.site.span.shifted(start)));
        self
    }

    pub(crate) fn note(mut self, note: Note) -> Self {
        self.0.notes.push(note);
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}: {}", self.code(), printable(self.message()))
    }
}

/// Why rules, a log or a move could not be used. It displays as a line per diagnostic.
#[derive(Clone, Debug)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// Every mistake that was found; at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    pub(crate) fn first(&self) -> &Diagnostic {
        &self.0[0]
    }

    /// The same mistakes, told in another way, which must leave at least one.
    pub(crate) fn map(&self, retell: impl FnOnce(&[Diagnostic]) -> Vec<Diagnostic>) -> Self {
        Self(retell(&self.0))
    }

    /// `value`, unless there are mistakes.
    pub(crate) fn unless<T>(mistakes: Vec<Diagnostic>, value: T) -> Result<T, Self> {
        if mistakes.is_empty() { Ok(value) } else { Err(Self(mistakes)) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first())?;
        self.0[1..].iter().try_for_each(|diagnostic| write!(f, "\n{diagnostic}"))
    }
}

impl std::error::Error for Error {}
