//! The language server, and real editors.

mod client;
mod editors;
mod lsp;
mod lsp_session;
