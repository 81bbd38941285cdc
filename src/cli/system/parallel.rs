//! Works on several threads, and hands the results over in order with bounded memory.
//!
//! Rayon keeps the order only by collecting everything first.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;

use crate::files::locked;

/// The most items that a thread takes in one turn.
const CHUNK: usize = 128;
/// A batch is handed over early once its results hold this many bytes.
const BATCH_BYTES: usize = 1 << 20;
/// How many items each thread may get ahead of one that is slow, where they go one by one.
const LEAD: usize = 32;

/// `work` gives a result and about how many bytes it holds.
pub fn in_order<T: Send, R: Send, E: From<io::Error>>(
    items: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> (R, usize) + Sync,
    take: impl FnMut(Vec<R>) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads.min(items.len());
    let size = (items.len() / (8 * threads.max(1))).clamp(1, CHUNK);
    in_chunks(items, Sharing { threads, size, lead: 2 }, work, take)
}

/// For work that may have to wait: each result is handed over as soon as those before it are.
pub fn one_by_one<T: Send, R: Send, E: From<io::Error>>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let take_all = |batch: Vec<R>| batch.into_iter().try_for_each(&mut take);
    in_chunks(items, Sharing { threads, size: 1, lead: LEAD }, |item| (work(item), 0), take_all)
}

struct Sharing {
    threads: usize,
    /// The items of a chunk, and the chunks for each thread that may wait to be handed over.
    size: usize,
    lead: usize,
}

fn in_chunks<T: Send, R: Send, E: From<io::Error>>(
    items: impl Iterator<Item = T> + Send,
    Sharing { threads, size, lead }: Sharing,
    work: impl Fn(T) -> (R, usize) + Sync,
    take: impl FnMut(Vec<R>) -> Result<(), E>,
) -> Result<(), E> {
    if threads <= 1 {
        return batches(items, size, &work).try_for_each(take);
    }
    let (items, work) = (&Mutex::new(items), &work);
    thread::scope(|scope| {
        // Each chunk has a channel for its results, and those queue up in the order of the chunks.
        let (queue, chunks) = sync_channel(lead * threads);
        for queue in vec![queue; threads] {
            let next_chunk = move || {
                let mut items = locked(items);
                let chunk = Vec::from_iter(items.by_ref().take(size));
                let (sender, receiver) = sync_channel(1);
                (!chunk.is_empty() && queue.send(receiver).is_ok()).then_some((chunk, sender))
            };
            let produce = move || {
                std::iter::from_fn(next_chunk).all(|(chunk, sender)| {
                    batches(chunk.into_iter(), size, work).all(|batch| sender.send(batch).is_ok())
                })
            };
            thread::Builder::new().spawn_scoped(scope, produce)?;
        }
        chunks.into_iter().flatten().try_for_each(take)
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
