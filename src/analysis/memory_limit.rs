//! Keeps a search's tables within a memory bound.

#[derive(Clone, Copy)]
pub enum MemoryFull {
    /// The search's own bound is reached.
    Bound,
    /// The system has no more to give, or a table has run out of indexes.
    System,
}

/// An allocator keeps a freed block below this size for itself, and often finds no use for it.
const KEPT_BLOCK: usize = 32 << 20;
/// What the program takes before it searches.
const PROGRAM: u64 = 8 << 20;

pub struct MemoryLimit {
    left: u64,
}

impl MemoryLimit {
    pub fn new(bytes: u64) -> Self {
        Self { left: bytes - PROGRAM.min(bytes / 2) }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), MemoryFull> {
        self.left = self.left.checked_sub(bytes as u64).ok_or(MemoryFull::Bound)?;
        Ok(())
    }

    pub fn refund(&mut self, bytes: usize) {
        if bytes >= KEPT_BLOCK {
            self.left += bytes as u64;
        }
    }

    /// Makes room for `more` items. It grows by an eighth, as doubling would waste much of the bound.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), MemoryFull> {
        if list.capacity() - list.len() >= more {
            return Ok(());
        }
        let extra = more + 64 + list.len() / 8;
        // Lists are indexed with 32 bits.
        u32::try_from(list.len() + extra + 1).map_err(|_| MemoryFull::System)?;
        let growth = (list.len() + extra - list.capacity()) * size_of::<T>();
        // A small list that moves as it grows leaves holes behind.
        let holes = if size_of_val(list.as_slice()) < KEPT_BLOCK { growth / 2 } else { 0 };
        self.spend(growth + holes)?;
        list.try_reserve_exact(extra).map_err(|_| MemoryFull::System)
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), MemoryFull> {
        self.reserve(list, 1).map(|()| list.push(item))
    }
}
