//! The positions that a search has seen, numbered from the empty well.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::memory_limit::{MemoryFull, MemoryLimit};

pub type WellId = u32;

#[derive(Default)]
pub struct Wells {
    keys: KeyStore,
    table: HashTable<WellId>,
    hasher: DefaultHashBuilder,
}

/// All keys, end to end.
#[derive(Default)]
struct KeyStore {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl KeyStore {
    #[inline]
    fn get(&self, well: WellId) -> &[u8] {
        let start = well.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start as usize..self.ends[well as usize] as usize]
    }
}

impl Wells {
    pub fn len(&self) -> usize {
        self.keys.ends.len()
    }

    pub fn key(&self, well: WellId) -> &[u8] {
        self.keys.get(well)
    }

    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<WellId> {
        self.table.find(self.hasher.hash_one(key), |&well| self.keys.get(well) == key).copied()
    }

    /// Adds a key that is not here yet.
    pub fn add(
        &mut self,
        key: &[u8],
        memory_limit: &mut MemoryLimit,
    ) -> Result<WellId, MemoryFull> {
        let Self { keys, table, hasher } = self;
        if table.len() == table.capacity() {
            // While the table doubles, the old one and the new one both exist.
            let old = table.allocation_size();
            memory_limit.spend(2 * old)?;
            table
                .try_reserve(1, |&well| hasher.hash_one(keys.get(well)))
                .map_err(|_| MemoryFull::System)?;
            memory_limit.refund(old);
        }
        let well = keys.ends.len() as WellId;
        memory_limit.reserve(&mut keys.bytes, key.len())?;
        keys.bytes.extend_from_slice(key);
        memory_limit.push(&mut keys.ends, keys.bytes.len() as u32)?;
        table.insert_unique(hasher.hash_one(key), well, |&well| hasher.hash_one(keys.get(well)));
        Ok(well)
    }
}
