//! `referee lsp`: the Language Server Protocol over what `editor/` works out.

mod answers;
mod positions;
mod searches;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use gen_lsp_types::{self as lsp, Notification as _};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::console::Console;
use super::{Done, Exit, usage};
use positions::Encoding;
use searches::Searches;
use workspace::Workspace;

/// Serve an editor, over the Language Server Protocol on standard input and output
#[derive(clap::Args)]
pub struct Lsp {
    /// Some editors pass this; it changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Why a request is not answered.
type Refusal = (ErrorCode, String);

pub fn serve(console: &mut Console) -> Done {
    let (connection, threads) = Connection::stdio();
    let connection = Arc::new(connection);
    let broken = |error: &dyn std::fmt::Display| {
        usage(
            format!("the editor's messages cannot be followed: {error}"),
            "`referee lsp` is for an editor to start",
        )
    };
    let (id, client) = connection.initialize_start().map_err(|error| broken(&error))?;
    let encoding = Encoding::chosen(&client["capabilities"]["general"]["positionEncodings"]);
    connection.initialize_finish(id, introduction(encoding)).map_err(|error| broken(&error))?;

    let mut server = Server {
        workspace: Workspace::new(encoding),
        searches: Searches::start(Arc::downgrade(&connection))?,
        connection: &connection,
        is_shut_down: false,
    };
    server.run();
    console.worsen(if server.is_shut_down { Exit::Passed } else { Exit::Failed });
    drop(server);
    drop(connection);
    Ok(threads.join().map_err(|error| broken(&error))?)
}

fn introduction(encoding: Encoding) -> Value {
    json!({
        "serverInfo": {"name": "referee", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": encoding.name(),
            "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::Incremental, "save": true},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "renameProvider": true,
            "completionProvider": {"triggerCharacters": ["."]},
            "codeActionProvider": {"codeActionKinds": [lsp::CodeActionKind::QuickFix]},
            "documentFormattingProvider": true,
        },
    })
}

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace,
    searches: Searches,
    is_shut_down: bool,
}

impl Server<'_> {
    /// Edits that have piled up are all taken in before anything is judged again.
    fn run(&mut self) {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Notification(note)
                    if note.method == lsp::ExitNotification::METHOD.as_str() =>
                {
                    return;
                }
                Message::Notification(note) => _ = self.guarded(|server| server.take(note)),
                Message::Request(request) => {
                    let id = request.id.clone();
                    self.publish();
                    match self.guarded(|server| server.answer(request)) {
                        Ok(Some(result)) => self.send(Response::new_ok(id, result)),
                        Ok(None) => {}
                        Err((code, reason)) => {
                            self.send(Response::new_err(id, code as i32, reason));
                        }
                    }
                }
                Message::Response(_) => {}
            }
            if self.connection.receiver.is_empty() {
                self.publish();
            }
        }
    }

    /// A bug costs the user one answer, and not the server.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let bug = || Err((ErrorCode::InternalError, "referee has a bug here".to_owned()));
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| bug())
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, its next message will not come either.
        let _ = self.connection.sender.send(message.into());
    }

    fn publish(&mut self) {
        for diagnostics in self.guarded(|server| Ok(server.workspace.refresh())).unwrap_or_default()
        {
            self.send(Notification::new(
                lsp::PublishDiagnosticsNotification::METHOD.into(),
                diagnostics,
            ));
        }
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        use lsp::LspNotificationMethod::*;
        match method.as_str().into() {
            TextDocumentDidOpen => self.workspace.open(read(params)?),
            TextDocumentDidChange => self.workspace.change(read(params)?),
            TextDocumentDidClose => self.workspace.close(read(params)?),
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => {
                self.workspace.doubt_everything();
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives nothing if a search will answer it later.
    fn answer(
        &mut self,
        Request { id, method, params }: Request,
    ) -> Result<Option<Value>, Refusal> {
        use lsp::LspRequestMethod::*;
        let workspace = &self.workspace;
        Ok(Some(match method.as_str().into() {
            _ if self.is_shut_down => {
                return Err((ErrorCode::InvalidRequest, "it has shut down".to_owned()));
            }
            Shutdown => {
                self.is_shut_down = true;
                Value::Null
            }
            TextDocumentHover => json!(workspace.hover(&read(params)?)),
            TextDocumentDefinition => json!(workspace.definition(&read(params)?)),
            TextDocumentReferences => json!(workspace.references(&read(params)?)),
            TextDocumentDocumentSymbol => json!(workspace.outline(&read(params)?)),
            TextDocumentCompletion => json!(workspace.completion(&read(params)?)),
            TextDocumentFormatting => json!(workspace.formatting(&read(params)?)),
            TextDocumentRename => json!(
                workspace
                    .rename(&read(params)?)
                    .map_err(|reason| (ErrorCode::RequestFailed, reason))?
            ),
            TextDocumentCodeAction => match workspace.actions(&read(params)?).unwrap_or_default() {
                (ready, None) => json!(ready),
                (ready, Some(search)) => {
                    self.searches.add(id, ready, search);
                    return Ok(None);
                }
            },
            _ => {
                return Err((
                    ErrorCode::MethodNotFound,
                    format!("referee does not offer {method}"),
                ));
            }
        }))
    }
}

fn read<T: serde::de::DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}
