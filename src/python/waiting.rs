//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// That of a program's main thread, so that Python takes the same rule files as the command.
const STACK_BYTES: usize = 8 << 20;

/// Tells some work that nobody is waiting for it any more.
#[derive(Clone, Default)]
pub struct Abandonment(Arc<AtomicBool>);

impl Abandonment {
    pub fn has_happened(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Only Python's own thread can hear of a signal, so the work has another. After Ctrl-C, that is
/// left to wind up by itself.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Abandonment) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (abandonment, (sender, receiver)) = (Abandonment::default(), channel());
    let its_own = abandonment.clone();
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = builder.spawn(move || drop(sender.send(work(its_own))))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => Python::attach(hear_signals)
                    .inspect_err(|_| abandonment.0.store(true, Relaxed))?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("it has sent nothing"))
                }
            }
        }
    })
}

fn hear_signals(py: Python) -> PyResult<()> {
    py.check_signals()
}
