//! The one style of rule files.
//!
//! It settles spaces, indents and blank lines, and gives each declaration and clause its line.
//! Where an expression breaks is left to its author.

mod examples;
mod layout;
mod printer;

use super::reader::Reader;
use super::{Production, parse};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::limits;
use crate::source::{Source, Span};
use printer::{Gap, Printer};

const INDENT: usize = 4;

/// A file with a syntax error is refused. Its lines end as its first one does.
pub fn format(source: &Source) -> Result<String, Error> {
    let source = &source.clone().with_plain_line_ends();
    Error::unless(parse(source, 0).1, ())?;
    let has_crlf = source.text().split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let plain = &Source::new(source.name(), source.text().replace('\r', ""));
    let (file, mistakes) = parse(plain, 0);
    Error::unless(mistakes, ())?;

    let declarations = file.declarations.iter().map(|declaration| declaration.extent);
    let mut extents: Vec<_> =
        declarations.chain(file.examples.iter().map(|own| own.extent)).collect();
    extents.sort();
    let (mut printer, mut was_apart) = (Printer::new(plain.text()), false);
    for extent in extents {
        let reader = Reader { source: plain, base: 0, start: extent.start(), only_span: None };
        let pair = reader.parse(Production::next_declaration, plain.text().len())?;
        let is_apart = layout::stands_apart(&pair);
        printer.ask(if is_apart || was_apart { Gap::Paragraph } else { Gap::Entry(0) });
        printer.pair(&pair, INDENT);
        if pair.as_rule() == Production::example {
            printer.example_lines(reader, extent)?;
        }
        was_apart = is_apart;
    }
    let text = printer.finish();
    Ok(if has_crlf { text.replace('\n', "\r\n") } else { text })
}

/// Whether a formatted text has lost nothing, and a file of it could still be read.
pub fn check_it_can_replace(source: &Source, formatted: &str) -> Result<(), Diagnostic> {
    // A byte that was no text cannot be written back.
    if let Some(lost) = source.text().matches(char::REPLACEMENT_CHARACTER).next() {
        let refusal = Diagnostic::new(Code::Encoding, "formatting would lose this character");
        return Err(refusal.at(source.site(Span::of(lost, source.text()))).naming_odd_character());
    }
    if source.file().is_some() && formatted.len() as u64 > limits::RULE_FILE_BYTES {
        return Err(limits::too_large_once_formatted(source.name()));
    }
    Ok(())
}
