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
pub fn in_order<T: Sync, R: Send, E: From<io::Error>>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> (R, usize) + Sync,
    mut take: impl FnMut(Vec<R>) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads.min(items.len());
    let chunk = (items.len() / (8 * threads.max(1))).clamp(1, CHUNK);
    if threads <= 1 {
        return items.chunks(chunk).flat_map(|chunk| batches(chunk, &work)).try_for_each(take);
    }
    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for first in 0..threads {
            let (sender, receiver) = sync_channel(2);
            let (own, work) = (items.chunks(chunk).skip(first).step_by(threads), &work);
            let produce = move || {
                own.flat_map(|chunk| batches(chunk, work))
                    .try_for_each(|batch| sender.send(batch))
                    .is_ok()
            };
            thread::Builder::new().spawn_scoped(scope, produce)?;
            receivers.push(receiver);
        }
        for (chunk, receiver) in items.chunks(chunk).zip(receivers.iter().cycle()) {
            let mut left = chunk.len();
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

fn batches<T, R>(chunk: &[T], work: &impl Fn(&T) -> (R, usize)) -> impl Iterator<Item = Vec<R>> {
    let mut items = chunk.iter();
    std::iter::from_fn(move || {
        let (mut batch, mut bytes) = (Vec::with_capacity(items.len()), 0);
        while bytes < BATCH_BYTES
            && let Some((result, size)) = items.next().map(work)
        {
            batch.push(result);
            bytes += size;
        }
        Some(batch).filter(|batch| !batch.is_empty())
    })
}
