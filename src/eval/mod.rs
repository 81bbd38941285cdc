//! Values, checked expressions, and the causes of what they read.

mod by_card;
mod calls;
mod causes;
mod code;
mod copies;
mod expr;
mod fold;
mod ledger;
mod machine;
mod message;
mod seat;
mod sieve;
mod spelling;
mod tape;
mod value;
mod vocabulary;

pub use calls::{CallForm, CallTable, Parameter};
pub use causes::Tracer;
pub use copies::Copies;
pub use expr::{Expr, Measure, Op};
pub use fold::Fold;
pub use ledger::{Citation, Ledger, Origin};
pub use machine::{Fault, Machine, Problem, Register};
pub use message::{Message, Piece};
pub use seat::Seat;
pub use sieve::Sieve;
pub use spelling::{Spellings, help_with_colour};
use tape::Tape;
pub use value::{Calls, Field, Kind, NONE, Type, Value};
pub use vocabulary::{OwnKind, Rotations, Vocabulary};
