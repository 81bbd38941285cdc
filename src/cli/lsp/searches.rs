//! Looks for examples on a thread of its own, so that typing never waits.

use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, mem, thread};

use gen_lsp_types::CodeAction;
use lsp_server::{RequestId, Response};

use super::wire::send;
use crate::files::locked;

/// As much as the main thread has, for expressions that are nested to the limit.
const STACK: usize = 8 << 20;

/// How long to look for a game that breaks a rule.
pub const SEARCH_TIME: Duration = Duration::from_secs(3);

pub type ExampleSearch = Box<dyn FnOnce() -> Option<CodeAction> + Send>;

/// The requests that have no answer yet, with the actions that were ready for each.
type Waiting = Mutex<HashMap<RequestId, Vec<CodeAction>>>;

pub struct Searches {
    queue: Sender<(RequestId, ExampleSearch)>,
    waiting: Arc<Waiting>,
}

impl Searches {
    pub fn start() -> io::Result<Self> {
        let (queue, requests) = channel::<(RequestId, ExampleSearch)>();
        let waiting = Arc::new(Waiting::default());
        let shared = waiting.clone();
        thread::Builder::new().stack_size(STACK).spawn(move || {
            for (id, search) in requests {
                if !locked(&shared).contains_key(&id) {
                    continue;
                }
                let found = search();
                let ready = locked(&shared).remove(&id);
                if let Some(mut actions) = ready {
                    actions.extend(found);
                    send(Response::new_ok(id, actions));
                }
            }
        })?;
        Ok(Self { queue, waiting })
    }

    /// The cursor has moved on from any earlier request, so that gets what was ready for it.
    pub fn add(&self, id: RequestId, ready: Vec<CodeAction>, search: ExampleSearch) {
        let earlier =
            mem::replace(&mut *locked(&self.waiting), HashMap::from([(id.clone(), ready)]));
        for (id, actions) in earlier {
            send(Response::new_ok(id, actions));
        }
        let _ = self.queue.send((id, search));
    }

    /// Answers at once, with no actions. A search that has begun runs out by itself.
    pub fn cancel(&self, id: RequestId) {
        if locked(&self.waiting).remove(&id).is_some() {
            send(Response::new_ok(id, Vec::<CodeAction>::new()));
        }
    }
}
