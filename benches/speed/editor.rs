//! The time from an edit to its diagnostics, through the protocol.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    /// The address and the text of each open file.
    files: Vec<(String, String)>,
}

impl Editor {
    pub fn open(paths: &[impl AsRef<Path>]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let read = |path: &Path| {
            (format!("file://{}", path.display()), std::fs::read_to_string(path).unwrap())
        };
        let files = paths.iter().map(|path| read(path.as_ref())).collect();
        let mut editor =
            Self { replies: BufReader::new(server.stdout.take().unwrap()), server, files };
        editor.send(Request::new(0.into(), "initialize".into(), json!({"capabilities": {}})));
        editor.tell("initialized", json!({}));
        for (uri, text) in editor.files.clone() {
            let document = json!({"uri": uri, "languageId": "", "version": 0, "text": text});
            editor.tell("textDocument/didOpen", json!({"textDocument": document}));
        }
        editor.send(Request::new(1.into(), "wait".into(), ()));
        while !matches!(editor.receive(), Message::Response(response) if response.id == 1.into()) {}
        editor
    }

    /// Types a space in the first file, and waits for the diagnostics of all.
    pub fn edit(&mut self) {
        let (uri, text) = &mut self.files[0];
        text.push(' ');
        let change =
            json!({"textDocument": {"uri": uri, "version": 1}, "contentChanges": [{"text": text}]});
        self.tell("textDocument/didChange", change);
        for _ in 0..self.files.len() {
            self.receive();
        }
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.replies).unwrap().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap();
    }
}
