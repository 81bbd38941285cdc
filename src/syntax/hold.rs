//! What `offer hold` stands for in a well. It is ordinary rule text, so the hold needs no machinery of
//! its own in reports, proofs or the editor.

use super::Production;
use super::reader::Reader;
use super::tree::Declaration;
use crate::source::{Source, Span};

/// The names of its call and its facts.
pub const HOLD: &str = "hold";
pub const HELD: &str = "held";
pub const RELEASED: &str = "released";

const DECLARATIONS: [&str; 4] = [
    "call hold(figure: figure)",
    r#"remember released: figure?
        after hold assign held
            because if held == none then "the hold was empty here" else "figure {held} came out of the hold here"
        after move assign none"#,
    r#"remember held: figure?
        after hold assign figure because "figure {figure} went into the hold here""#,
    "show held",
];

/// All of their parts have one span, that of the word `hold`.
pub fn declarations(word: Span) -> Vec<Declaration> {
    let read = |text| {
        let source = Source::new(HOLD, text);
        let reader = Reader { source: &source, base: 0, start: 0, only_span: Some(word) };
        let pair = reader.parse(Production::next_declaration, source.text().len());
        pair.and_then(|pair| reader.declaration(pair, None)).expect("these are well written")
    };
    DECLARATIONS.map(read).into()
}
