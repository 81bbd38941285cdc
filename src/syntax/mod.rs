//! Rule text to a tree with spans and doc comments. The only user of pest.

mod comments;
mod declaration;
mod example;
mod expression;
pub mod format;
pub mod hold;
mod mistake;
mod parts;
mod reader;
mod samples;
pub mod tree;

use pest::Parser as _;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{FileKind, Source};
use crate::wording::nearest;
use comments::Comments;
use grammar::{Grammar, Rule as Production};
pub use mistake::{DECLARATIONS, is_letter};
use reader::Reader;
pub use samples::{sample_of, without_equals};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/rules.pest"]
    pub struct Grammar;
}

/// Parses all of a file that can be parsed. Its spans begin at `base`.
pub fn parse(source: &Source, base: usize) -> (tree::File, Vec<Diagnostic>) {
    let text = source.text();
    let mut file = tree::File::default();
    if let Err(mistake) = source.unless_other_than(FileKind::Rules, Code::Syntax) {
        return (file, vec![mistake]);
    }
    let mut mistakes = Vec::<Diagnostic>::new();
    let mut comments = Comments::new(text);
    let mut start = skip_gap(text, 0, &mut comments);
    while start < text.len() && mistakes.len() < limits::MISTAKES {
        let reader = Reader { source, base, start, only_span: None };
        let end = match reader.parse(Production::next_declaration, text.len()) {
            Ok(heading) if heading.as_rule() == Production::example => {
                let (example, end) = reader.example(heading, &mut comments, &mut mistakes);
                file.examples.push(example);
                end
            }
            Ok(pair) => {
                let end = start + pair.as_span().end();
                let doc = comments.doc_above(start);
                comments.scan_between(&pair);
                match reader.declaration(pair, doc) {
                    Ok(declaration) => file.declarations.push(declaration),
                    Err(mistake) => {
                        mistakes.push(mistake);
                        file.doubtful.extend(defined_words(&text[start..end]));
                    }
                }
                end
            }
            Err(mistake) => {
                let reached = mistake.site().map_or(start, |site| site.span.start());
                let end = next_declaration(source, start, reached);
                // A slip for a keyword ends the declaration before it too.
                if mistakes.last().is_none_or(|last| last.location() != mistake.location()) {
                    mistakes.push(mistake);
                }
                file.doubtful.extend(defined_words(&text[start..end]));
                end
            }
        };
        start = skip_gap(text, end, &mut comments);
    }
    file.comments = comments.into_spans(base);
    (file, mistakes)
}

/// Parses the text from `start` on as one expression.
pub fn parse_value(
    source: &Source,
    base: usize,
    start: usize,
) -> Result<tree::Expression, Diagnostic> {
    let reader = Reader { source, base, start, only_span: None };
    reader.expression(reader.parse(Production::lone_expression, source.text().len())?)
}

fn skip_gap(text: &str, from: usize, comments: &mut Comments) -> usize {
    let gap = Grammar::parse(Production::gap, &text[from..]).map_or(0, |gap| gap.as_str().len());
    comments.scan(&text[from..from + gap]);
    from + gap
}

/// Where to go on after the declaration at `start` went wrong at `reached`.
fn next_declaration(source: &Source, start: usize, reached: usize) -> usize {
    let text = source.text();
    let mut at = source.line(source.line_of(reached)).start().max(start);
    for line in text[at..].split_inclusive('\n') {
        if at > start && opens_declaration(line) {
            break;
        }
        at += line.len();
    }
    at
}

/// Whether a line starts with a declaration's keyword or, at the margin, with a slip for one.
fn opens_declaration(line: &str) -> bool {
    let Some((word, rest)) = line.trim_start().split_once(char::is_whitespace) else {
        return false;
    };
    // These two also begin a quantifier.
    if matches!(word, "highest" | "lowest") {
        return rest.trim_start().starts_with("score wins");
    }
    // Many games have a fact of this name.
    if word == "won" {
        return rest.trim_start().starts_with("by ");
    }
    let is_slip = || line.starts_with(word) && nearest(word, DECLARATIONS).is_some();
    // A line such as `figure == "I"` only continues an expression.
    let names_something =
        rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || "_\"(".contains(c));
    names_something && (DECLARATIONS.contains(&word) || is_slip())
}

fn defined_words(declaration: &str) -> impl Iterator<Item = String> {
    let head = declaration.split(['=', '(', ':', '\n']).next().unwrap_or_default();
    head.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
}
