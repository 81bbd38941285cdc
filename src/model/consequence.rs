//! What a rule does to a move that breaks it.

/// What becomes of a move that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Consequence {
    /// The move stands, and the later rules are still tried.
    Allow,
    /// The move has no effect, and no later rule is tried.
    Ignore,
    /// The game ends there.
    Stop,
}

impl Consequence {
    pub(crate) const ALL: [Self; 3] = [Self::Allow, Self::Ignore, Self::Stop];

    /// The word after `then`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ignore => "ignore",
            Self::Stop => "stop",
        }
    }
}
