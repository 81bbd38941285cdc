//! How text is dressed for the stream that it goes to.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::wording::printable;

#[derive(Clone, Copy, Debug)]
pub struct Styling {
    pub colour: bool,
    pub width: usize,
}

impl Styling {
    /// For text that goes to no terminal.
    pub const PLAIN: Self = Self { colour: false, width: 100 };

    pub const GOOD: Style = AnsiColor::Green.on_default().bold();
    pub const BAD: Style = AnsiColor::Red.on_default().bold();
    pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
    pub const STRONG: Style = Style::new().bold();
    pub const FAINT: Style = Style::new().dimmed();

    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Breaks text at spaces, so that it fits when it starts `indent` columns in.
    pub fn wrap(self, text: &str, indent: usize) -> Vec<String> {
        let options = textwrap::Options::new(self.width.saturating_sub(indent).max(20))
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        textwrap::wrap(text, options).into_iter().map(Into::into).collect()
    }

    /// The same as one text, which is safe to print.
    pub fn wrapped(self, text: &str, indent: usize) -> String {
        self.wrap(&printable(text), indent).join("\n")
    }
}

/// Pads text that may hold wide characters or colour codes.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(textwrap::core::display_width(text))))
}
