//! Works on several threads, and hands the results over in order with bounded memory.
//!
//! Rayon keeps the order only by collecting everything first.

use std::io;
use std::sync::mpsc::sync_channel;
use std::thread;

/// The most items that a thread takes in one turn.
const CHUNK: usize = 128;
/// A batch is handed over early once its results hold this many bytes.
const BATCH_BYTES: usize = 1 << 20;

/// `work` gives a result and about how many bytes it holds.
pub fn in_order<T: Send, R: Send, E: From<io::Error>>(
    items: impl ExactSizeIterator<Item = T>,
    threads: usize,
    work: impl Fn(T) -> (R, usize) + Sync,
    mut take: impl FnMut(Vec<R>) -> Result<(), E>,
) -> Result<(), E> {
    let (count, threads) = (items.len(), threads.min(items.len()));
    let size = (count / (8 * threads.max(1))).clamp(1, CHUNK);
    if threads <= 1 {
        return batches(items, size, &work).try_for_each(take);
    }
    let mut shares = Vec::from_iter((0..threads).map(|_| Vec::new()));
    items.enumerate().for_each(|(place, item)| shares[place / size % threads].push(item));
    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for share in shares {
            let ((sender, receiver), work) = (sync_channel(2), &work);
            let produce = move || {
                batches(share.into_iter(), size, work)
                    .try_for_each(|batch| sender.send(batch))
                    .is_ok()
            };
            thread::Builder::new().spawn_scoped(scope, produce)?;
            receivers.push(receiver);
        }
        for (first, receiver) in (0..count).step_by(size).zip(receivers.iter().cycle()) {
            let mut left = size.min(count - first);
            // A thread that hangs up has panicked, which the scope passes on.
            while left > 0
                && let Ok(batch) = receiver.recv()
            {
                left -= batch.len();
                take(batch)?;
            }
        }
        Ok(())
    })
}

/// No batch reaches from one chunk of `size` items into the next.
fn batches<T, R>(
    mut items: impl Iterator<Item = T>,
    size: usize,
    work: &impl Fn(T) -> (R, usize),
) -> impl Iterator<Item = Vec<R>> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let (room, mut bytes) = (size - done % size, 0);
        let mut batch = Vec::with_capacity(room);
        while bytes < BATCH_BYTES
            && batch.len() < room
            && let Some((result, held)) = items.next().map(work)
        {
            batch.push(result);
            bytes += held;
        }
        done += batch.len();
        Some(batch).filter(|batch| !batch.is_empty())
    })
}
