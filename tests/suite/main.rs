//! Tests of the binary and the public API. They are one crate, so that they link once.

mod docs;
mod support;
