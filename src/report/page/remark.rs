//! A mistake, a warning or an unmet expectation, as the page's script reads it.

use serde::Serialize;

use super::texts::{TextId, Texts};
use crate::diagnostic::Diagnostic;

#[derive(Serialize)]
pub struct PageRemark {
    warns: bool,
    code: TextId,
    message: TextId,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl PageRemark {
    pub fn new(diagnostic: &Diagnostic, texts: &mut Texts) -> Self {
        let location = diagnostic.location();
        Self {
            warns: diagnostic.is_warning(),
            code: texts.add(diagnostic.code()),
            message: texts.add(diagnostic.message()),
            help: diagnostic.command_help().map(|help| texts.add_lines(help)),
            file: location.as_ref().map(|at| texts.add(&at.path)),
            line: location.map(|at| at.line),
        }
    }
}
