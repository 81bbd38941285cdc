//! A file for each command: its arguments, its help, and what it does with them.

pub mod check;
pub mod checker;
pub mod compare;
pub mod diff;
pub mod explain;
pub mod find;
pub mod fmt;
pub mod generate;
pub mod grade;
pub mod import;
pub mod judge;
pub mod play;
pub mod rules;
pub mod simulate;
pub mod solve;
pub mod test;
pub mod tournament;
pub mod r#try;
pub mod validate;
