//! The two kinds of game.

/// The mechanics that a game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Table {
    /// Players lay cards in turn, in rounds.
    Tricks,
    /// Figures drop down a shaft, and full lines vanish.
    Well,
}

impl Table {
    pub(crate) const ALL: [Self; 2] = [Self::Tricks, Self::Well];

    /// The word after `plays`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tricks => "tricks",
            Self::Well => "well",
        }
    }

    /// The name that a log starts with.
    pub(crate) fn log_name(self) -> &'static str {
        match self {
            Self::Tricks => "Tricks",
            Self::Well => "Well",
        }
    }
}
