//! `referee lsp`: the Language Server Protocol over what `editor/` works out.

mod answers;
mod positions;
mod searches;
mod stamps;
mod wire;
mod workspace;

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use gen_lsp_types::{self as lsp, Notification as _, Request as _};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::system::console::Console;
use super::{Done, Exit};
use crate::diagnostic::Diagnostic;
use positions::PositionUnit;
use searches::Searches;
use wire::send;
use workspace::Workspace;

/// How often an idle server looks whether a rule file has changed on disk.
const DISK_INTERVAL: Duration = Duration::from_secs(1);

/// Run the language server, for an editor
#[derive(clap::Args)]
pub struct Lsp {
    /// Some editors pass this; it changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Why a request is not answered.
type Refusal = (ErrorCode, String);

type Inbox = Receiver<io::Result<Message>>;

pub fn serve(console: &mut Console) -> Done {
    let inbox = wire::inbox()?;
    let Some(Request { id, params, .. }) = first_request(&inbox)? else {
        console.worsen(Exit::Failed);
        return Ok(());
    };
    let offers = &params["capabilities"];
    let encoding = PositionUnit::chosen(&offers["general"]["positionEncodings"]);
    let mut server = Server {
        workspace: Workspace::new(encoding),
        searches: Searches::start()?,
        editor_can_watch: offers["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true,
        is_shut_down: false,
    };
    send(Response::new_ok(id, introduction(encoding)));
    server.run(&inbox)?;
    console.worsen(if server.is_shut_down { Exit::Passed } else { Exit::Failed });
    Ok(())
}

/// The `initialize` request, unless the editor says `exit` first.
fn first_request(inbox: &Inbox) -> Result<Option<Request>, Diagnostic> {
    for message in inbox {
        match message.map_err(broken)? {
            Message::Request(request)
                if request.method == lsp::InitializeRequest::METHOD.as_str() =>
            {
                return Ok(Some(request));
            }
            Message::Request(request) => {
                let code = ErrorCode::ServerNotInitialized as i32;
                send(Response::new_err(request.id, code, "`initialize` comes first".to_owned()));
            }
            Message::Notification(note) if is_exit(&note) => return Ok(None),
            Message::Notification(_) | Message::Response(_) => {}
        }
    }
    Err(broken("they end before `initialize`"))
}

fn is_exit(note: &Notification) -> bool {
    note.method == lsp::ExitNotification::METHOD.as_str()
}

fn broken(cause: impl Display) -> Diagnostic {
    Diagnostic::usage(
        format!("the editor's messages cannot be followed: {cause}"),
        "`referee lsp` is for an editor to start",
    )
}

fn introduction(encoding: PositionUnit) -> Value {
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

/// Asks the editor to tell of rule files that change on disk.
fn watch_request() -> Request {
    let registration = json!({
        "id": "rule-files",
        "method": lsp::DidChangeWatchedFilesNotification::METHOD.as_str(),
        "registerOptions": {"watchers": [{"globPattern": "**/*.rules"}]},
    });
    let method = lsp::RegistrationRequest::METHOD.into();
    Request::new(1.into(), method, json!({"registrations": [registration]}))
}

struct Server {
    workspace: Workspace,
    searches: Searches,
    editor_can_watch: bool,
    is_shut_down: bool,
}

impl Server {
    fn run(&mut self, inbox: &Inbox) -> Result<(), Diagnostic> {
        while let Some(message) = self.next_message(inbox) {
            match message.map_err(broken)? {
                Message::Notification(note) if is_exit(&note) => break,
                Message::Notification(note) => _ = self.guarded(|server| server.take(note)),
                Message::Request(request) => {
                    let id = request.id.clone();
                    self.publish();
                    match self.guarded(|server| server.answer(request)) {
                        Ok(Some(result)) => send(Response::new_ok(id, result)),
                        Ok(None) => {}
                        Err((code, reason)) => send(Response::new_err(id, code as i32, reason)),
                    }
                }
                Message::Response(_) => {}
            }
        }
        Ok(())
    }

    /// Edits that have piled up are all taken in before anything is judged again.
    fn next_message(&mut self, inbox: &Inbox) -> Option<io::Result<Message>> {
        if let Ok(waiting) = inbox.try_recv() {
            return Some(waiting);
        }
        loop {
            self.publish();
            match inbox.recv_timeout(DISK_INTERVAL) {
                Ok(message) => return Some(message),
                Err(RecvTimeoutError::Timeout) => self.workspace.look_at_the_disk(),
                Err(RecvTimeoutError::Disconnected) => return None,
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

    fn publish(&mut self) {
        for diagnostics in self.guarded(|server| Ok(server.workspace.refresh())).unwrap_or_default()
        {
            send(Notification::new(
                lsp::PublishDiagnosticsNotification::METHOD.into(),
                diagnostics,
            ));
        }
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        use lsp::LspNotificationMethod::*;
        match method.as_str().into() {
            Initialized if self.editor_can_watch => send(watch_request()),
            CancelRequest => self.searches.cancel(read(params["id"].clone())?),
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
