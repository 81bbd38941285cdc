//! Tests of the binary and the public API, in a folder for each job. They are one crate, so that
//! they link once.

mod check;
mod cli;
mod contest;
mod editor;
mod language;
mod library;
mod logs;
mod pages;
mod play;
mod project;
mod proofs;
mod simulate;
mod support;
