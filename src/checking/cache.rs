//! A cache that several threads share, and that stays small however many things pass through it.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::Mutex;

use hashbrown::HashMap;

use crate::files::locked;

/// It drops every other entry once it holds about this many bytes, in more than a few entries.
const BYTES: usize = 64 << 20;
const FEW: usize = 8;

/// Each value with its size, and the sum of those.
type Entries<K, V> = (HashMap<K, (V, usize)>, usize);

pub struct Cache<K, V>(Mutex<Entries<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// `make` gives the value, and about how many bytes it holds.
    pub fn get<Q>(&self, key: &Q, make: impl FnOnce() -> (V, usize)) -> V
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        let (entries, bytes) = &mut *locked(&self.0);
        if let Some((value, _)) = entries.get(key) {
            return value.clone();
        }
        if *bytes > BYTES && entries.len() > FEW {
            // Dropping the oldest would leave nothing of use to logs that take their rules in turn.
            let mut drops = [false, true].into_iter().cycle();
            *bytes -= entries
                .extract_if(|_, _| drops.next() == Some(true))
                .map(|(_, (_, size))| size)
                .sum::<usize>();
        }
        let (value, size) = make();
        *bytes += size;
        entries.insert(key.to_owned(), (value.clone(), size));
        value
    }
}
