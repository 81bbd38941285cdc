//! Keeps a search's tables within a memory bound.

#[derive(Clone, Copy)]
pub enum Full {
    /// The search's own bound is reached.
    Bound,
    /// The system has no more to give, or a table has run out of indexes.
    System,
}

pub struct Budget {
    left: u64,
}

impl Budget {
    pub fn new(bytes: u64) -> Self {
        Self { left: bytes }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Full> {
        self.left = self.left.checked_sub(bytes as u64).ok_or(Full::Bound)?;
        Ok(())
    }

    pub fn refund(&mut self, bytes: usize) {
        self.left += bytes as u64;
    }

    /// Makes room for `more` items. It grows by an eighth, as doubling would waste much of the bound.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Full> {
        if list.capacity() - list.len() >= more {
            return Ok(());
        }
        let extra = more + 64 + list.len() / 8;
        // Lists are indexed with 32 bits.
        u32::try_from(list.len() + extra + 1).map_err(|_| Full::System)?;
        self.spend((list.len() + extra - list.capacity()) * size_of::<T>())?;
        list.try_reserve_exact(extra).map_err(|_| Full::System)
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Full> {
        self.reserve(list, 1).map(|()| list.push(item))
    }
}
