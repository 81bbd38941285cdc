//! Looks for examples on a thread of its own, so that typing never waits.

use std::io;
use std::sync::Weak;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use gen_lsp_types::CodeAction;
use lsp_server::{Connection, RequestId, Response};

/// As much as the main thread has, for expressions that are nested to the limit.
const STACK: usize = 8 << 20;

pub type Search = Box<dyn FnOnce() -> Option<CodeAction> + Send>;

pub struct Searches(Sender<(RequestId, Vec<CodeAction>, Search)>);

impl Searches {
    /// It does not keep the connection, and so cannot hold up the exit.
    pub fn start(connection: Weak<Connection>) -> io::Result<Self> {
        let (sender, requests) = channel::<(RequestId, Vec<CodeAction>, Search)>();
        let answer = move |id, actions| {
            connection
                .upgrade()
                .map(|own| own.sender.send(Response::new_ok(id, actions).into()).is_ok())
        };
        thread::Builder::new().stack_size(STACK).spawn(move || {
            while let Ok(mut latest) = requests.recv() {
                // The cursor has moved on from all but the latest.
                for later in requests.try_iter() {
                    let (id, ready, _) = std::mem::replace(&mut latest, later);
                    answer(id, ready);
                }
                let (id, mut actions, search) = latest;
                actions.extend(search());
                answer(id, actions);
            }
        })?;
        Ok(Self(sender))
    }

    pub fn add(&self, id: RequestId, ready: Vec<CodeAction>, search: Search) {
        let _ = self.0.send((id, ready, search));
    }
}
