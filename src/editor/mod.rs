//! What an editor shows of a rule file or a log, by byte offsets. `cli/lsp` speaks the protocol.
//!
//! All of it stands on the parser, the compiler and the replay that `check` uses.

mod completion;
mod fixes;
mod hover;
mod log_file;
mod meanings;
mod moves;
mod open_file;
mod outline;
mod remark;
mod rename;
mod rule_file;
mod symbols;

use crate::compile::Parents;
use crate::source::{Source, Span};
pub use crate::syntax::format::{check_it_can_replace, format};
pub use completion::{Choice, Completions};
pub use fixes::{Fix, slip_fixes};
pub use log_file::LogFile;
pub use moves::hover as hover_on_a_move;
pub use open_file::OpenFile;
pub use outline::Heading;
pub use remark::{Remark, Weight};
pub use rename::{references, rename};
pub use rule_file::RuleFile;
pub use symbols::Sort;

/// New text for a stretch of one file.
#[derive(Clone)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// The rule files that an open one may extend.
pub trait OtherFiles: Parents {
    /// The names of the games that can be found from a file.
    fn games_near(&self, file: &Source) -> Vec<String>;

    /// The same files, as they would be with some new texts.
    fn after_edits(&self, edited: Vec<Source>) -> Box<dyn Parents>;
}
