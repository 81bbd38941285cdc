//! An editor's side of the Language Server Protocol, spoken to the real binary.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::support::Folder;

pub struct Client {
    pub folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
    texts: HashMap<String, String>,
    published: HashMap<String, Value>,
    requests: i32,
    /// How often diagnostics have come, and what the server has asked of the editor.
    pub publications: usize,
    pub asked: Vec<Request>,
}

impl Client {
    /// Saves the files, and opens them.
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::offering(json!({}), files)
    }

    pub fn offering(capabilities: Value, files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        let mut server = folder
            .command("exec referee lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self {
            folder,
            server,
            replies,
            texts: HashMap::new(),
            published: HashMap::new(),
            requests: 0,
            publications: 0,
            asked: Vec::new(),
        };
        client.ask("initialize", json!({"capabilities": capabilities})).unwrap();
        client.tell("initialized", json!({}));
        for &(name, text) in files {
            let document =
                json!({"uri": client.uri(name), "languageId": "", "version": 1, "text": text});
            client.tell("textDocument/didOpen", json!({"textDocument": document}));
            client.texts.insert(name.to_owned(), text.to_owned());
        }
        client
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display())
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    pub fn send(&mut self, method: &str, params: Value) {
        self.requests += 1;
        let request = Request::new(self.requests.into(), method.into(), params);
        Message::from(request).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// The next response, whichever request it answers.
    pub fn receive(&mut self) -> Result<Value, String> {
        loop {
            if let Some(response) = self.listen() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    /// Takes in one message, and gives it if it is a response.
    pub fn listen(&mut self) -> Option<Response> {
        match Message::read(&mut self.replies).unwrap().expect("the server is running") {
            Message::Response(response) => return Some(response),
            Message::Notification(Notification { mut params, .. }) => {
                self.publications += 1;
                let uri = params["uri"].as_str().unwrap().into();
                self.published.insert(uri, params["diagnostics"].take());
            }
            Message::Request(request) => self.asked.push(request),
        }
        None
    }

    /// Sends some notifications in one write.
    pub fn tell_at_once(&mut self, method: &str, all: impl IntoIterator<Item = Value>) {
        let mut bytes = Vec::new();
        for params in all {
            Message::from(Notification::new(method.into(), params)).write(&mut bytes).unwrap();
        }
        self.server.stdin.as_mut().unwrap().write_all(&bytes).unwrap();
    }

    pub fn cancel_last_request(&mut self) {
        self.tell("$/cancelRequest", json!({"id": self.requests}));
    }

    pub fn terminate(&mut self) {
        self.folder.shell(&format!("kill {}", self.server.id())).exits(0);
        self.server.wait().unwrap();
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(method, params);
        self.receive()
    }

    /// Changes a text without saving it.
    pub fn edit(&mut self, name: &str, text: &str) {
        self.change(name, json!({"text": text}));
        self.texts.insert(name.to_owned(), text.to_owned());
    }

    pub fn change(&mut self, name: &str, change: Value) {
        let document = json!({"uri": self.uri(name), "version": 2});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [change]}),
        );
    }

    /// Parameters that suit any request, at the `|` of some words of a file.
    pub fn place(&self, name: &str, words: &str) -> Value {
        let text = &self.texts[name];
        let position = position(
            &text[..text.find(&words.replace('|', "")).unwrap() + words.find('|').unwrap()],
        );
        json!({
            "textDocument": {"uri": self.uri(name)},
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"includeDeclaration": true, "diagnostics": [], "triggerKind": 1},
            "options": {"tabSize": 2, "insertSpaces": true},
        })
    }

    #[track_caller]
    pub fn at(&mut self, method: &str, name: &str, words: &str) -> Value {
        self.ask(&format!("textDocument/{method}"), self.place(name, words)).unwrap()
    }

    /// They are published before any later request is answered.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.ask("nothing", Value::Null).unwrap_err();
        self.published[&self.uri(name)].as_array().unwrap().clone()
    }

    /// The text of an open file that a range covers.
    pub fn marked(&self, name: &str, range: &Value) -> &str {
        let text = &self.texts[name];
        &text[offset(text, &range["start"])..offset(text, &range["end"])]
    }

    /// Makes some edits, and gives the text.
    pub fn apply(&mut self, name: &str, edits: &Value) -> String {
        let mut text = self.texts[name].clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            let [start, end] = ["start", "end"].map(|end| offset(&text, &edit["range"][end]));
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        self.edit(name, &text);
        text
    }

    pub fn exit(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        let _ = self.server.wait();
    }
}

/// Where a text ends, in UTF-16.
pub fn position(text: &str) -> Value {
    json!({"line": text.matches('\n').count(), "character": text.rsplit('\n').next().unwrap().encode_utf16().count()})
}

fn offset(text: &str, wanted: &Value) -> usize {
    (0..=text.len())
        .find(|&at| text.get(..at).is_some_and(|before| position(before) == *wanted))
        .unwrap()
}
