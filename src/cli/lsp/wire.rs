//! Messages on standard input and output.

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use lsp_server::Message;

/// Reads ahead of the server, so that it can tell when more edits are waiting.
/// The channel closes with standard input, or after an error.
pub fn inbox() -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, inbox) = channel();
    thread::Builder::new().spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Some(message) = Message::read(&mut stdin).transpose() {
            let is_broken = message.is_err();
            if sender.send(message).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(inbox)
}

pub fn send(message: impl Into<Message>) {
    // If the editor has gone, its next message will not come either.
    let _ = message.into().write(&mut io::stdout().lock());
}
