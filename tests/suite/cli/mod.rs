//! What all commands share.

mod saving;
mod signposts;
