//! Tests of the binary and the public API. They are one crate, so that they link once.

mod agreement;
mod api;
mod browser;
mod check;
mod contests;
mod diff;
mod docs;
mod editing;
mod examples;
mod explain;
mod finding;
mod folders;
mod formats;
mod generate;
mod grade;
mod hostile;
mod language;
mod logs;
mod mistakes;
mod model;
mod mutation;
mod nesting;
mod released;
mod solve;
mod support;
mod watch;
