//! Where a path leads, whether or not anything is there yet.

use std::path::{Component, Path, PathBuf};

/// Linux follows no more links than this.
const LINKS: usize = 40;

#[derive(Default)]
pub struct LinkChain {
    /// An absolute path with no link and no `..` in it.
    pub end: PathBuf,
    /// Each link on the way there, in its real folder.
    pub links: Vec<PathBuf>,
}

impl LinkChain {
    pub fn of(path: &Path) -> Self {
        let mut route = Self::default();
        route.follow(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        route
    }

    fn follow(&mut self, path: &Path) {
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = self.end.pop(),
                _ => self.end.push(component),
            }
            if let Some(target) = self.end.read_link().ok().filter(|_| self.links.len() < LINKS) {
                self.links.push(self.end.clone());
                self.end.pop();
                self.follow(&target);
            }
        }
    }
}

pub fn destination(path: &Path) -> PathBuf {
    LinkChain::of(path).end
}
