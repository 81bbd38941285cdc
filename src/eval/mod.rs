//! Values, checked expressions, and the causes of what they read.

mod causes;
mod code;
mod expr;
mod fold;
mod machine;
mod message;
mod value;
mod vocabulary;

pub use causes::{Citation, Ledger, Origin};
pub use expr::{Expr, Measure, Op};
pub use fold::Fold;
pub use machine::{Fault, Machine, Problem, Register};
pub use message::{Message, Piece};
pub use value::{Field, Kind, NONE, Type, Value};
pub use vocabulary::{Rotations, Vocabulary};
