//! Diagnostics as data, so that the page can make each label lead to its place.

use serde_json::{Value as Json, json};

use super::places;
use crate::diagnostic::{Code, Diagnostic, Label, Note};
use crate::replay::Violation;
use crate::report::Styling;
use crate::table::Occasion;
use crate::wording::{printable, printable_lines};

/// A browser wraps text by itself.
pub const UNWRAPPED: Styling = Styling { colour: false, width: 1 << 20 };
/// The bytes of its line that are shown on each side of a label, and those of the label itself.
const AROUND_A_LABEL: usize = 60;
const IN_A_LABEL: usize = 600;

pub fn of_all(diagnostics: &[Diagnostic]) -> Vec<Json> {
    diagnostics.iter().map(of).collect()
}

pub fn of(diagnostic: &Diagnostic) -> Json {
    let details = diagnostic.details();
    let note = |note: &Note| match note {
        Note::Drawing(title, lines) => json!({"title": title, "drawing": lines.join("\n")}),
        Note::Place(title, own) => json!({"title": printable(title), "label": label(own)}),
    };
    json!({
        "warns": diagnostic.is_warning(),
        "rule": if let Code::Rule(name) = &details.code { Some(printable(name)) } else { None },
        "message": printable(diagnostic.message()),
        // This is the help for a reader who has no command line.
        "help": diagnostic.help().map(printable_lines),
        "labels": Vec::from_iter(details.labels.iter().map(label)),
        "notes": Vec::from_iter(details.notes.iter().map(note)),
    })
}

/// The labels of a violation's diagnostic are its move and then its causes. Here each also says which
/// step of the game it is.
pub fn with_steps(diagnostic: &Diagnostic, violation: &Violation) -> Json {
    let mut report = of(diagnostic);
    report["labels"][0]["step"] = json!({
        "deal": violation.deal,
        "move": violation.move_number,
        "call": violation.call_number,
        "end": violation.scene.occasion == Occasion::End,
    });
    for (place, cause) in (1..).zip(&violation.causes) {
        report["labels"][place]["step"] =
            json!({"deal": cause.deal, "move": cause.move_number, "call": cause.call_number});
    }
    report
}

fn label(Label { site, text: words }: &Label) -> Json {
    let (source, text) = (&site.source, site.source.text());
    let (start, end) = (site.span.start(), site.span.end());
    let line_start = source.line(source.line_of(start)).start();
    let line_end = source.line(source.line_of(end)).end().max(end);

    let from = text.ceil_char_boundary(line_start.max(start.saturating_sub(AROUND_A_LABEL)));
    let cut = text.floor_char_boundary(end.min(start + IN_A_LABEL));
    let to =
        if cut < end { cut } else { text.floor_char_boundary(line_end.min(end + AROUND_A_LABEL)) };
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    json!({
        "words": printable(words),
        "file": source.name(),
        "range": places::range(source, site.span),
        "before": format!("{}{}", dots(from > line_start), printable_lines(text[from..start].trim_start())),
        "marked": printable_lines(&text[start..cut]),
        "after": printable_lines(&text[cut..to]) + dots(to < line_end),
    })
}
