//! The project's own promises: its map, its manual and its releases.

mod architecture;
mod docs;
mod released;
