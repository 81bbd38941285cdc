//! The registers that the tables keep, and what each one is.
//!
//! Whatever must know about all of them, such as a proof about "any state", goes through
//! [`TableRegister::ALL`]. So a new register is one new row here.

use crate::limits;

/// The place of one value. The table's facts come first, and the rule set's own after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u32);

/// The table that uses a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UsedBy {
    Both,
    Well,
    Tricks,
}

/// When a register gets its value, and so whether that outlives a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    /// Before the first move, for the whole game.
    Fixed,
    /// One move leaves it for the next. It is always within this range.
    Carried(Holds),
    /// From the card, the call or the figure of a move, before anything reads it.
    Piece,
    /// The same, from where the player puts a figure.
    Placement,
    /// The same, from what comes of a move.
    Outcome,
}

/// All that a register can hold between two moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// A count of moves or rounds.
    Moves,
    /// A count of calls.
    Calls,
    /// A phase's place, or the number of phases.
    Phase,
    Player,
    /// From 0 to the number of players.
    PlayerCount,
    SittingOut,
    /// A player or none. Only a phase after the round reads it in a later move.
    Winner,
    /// What follows from the rest of the state, by the conditions of the offers.
    Offers,
    Play,
    Hand,
    /// What follows from the blocks in the well.
    OfTheStack,
}

#[derive(Clone, Copy)]
pub struct TableRegister {
    pub first: Register,
    /// Whether there is one for each seat.
    pub is_per_seat: bool,
    pub used_by: UsedBy,
    pub life: Life,
}

/// Declares a constant for each row, and lists the rows.
macro_rules! registers {
    ($($(#[$doc:meta])* $name:ident $([$seats:ident])?: $used_by:ident, $life:expr;)*) => {
        impl Register {
            registers!(@constants 0; $($(#[$doc])* $name $([$seats])?)*);
        }

        impl TableRegister {
            pub const ALL: &[Self] = {
                use {Holds::*, Life::*};
                &[$(Self {
                    first: Register::$name,
                    is_per_seat: registers!(@size $($seats)?) > 1,
                    used_by: UsedBy::$used_by,
                    life: $life,
                }),*]
            };
        }
    };
    (@constants $place:expr; $(#[$doc:meta])* $name:ident [$seats:ident] $($rest:tt)*) => {
        $(#[$doc])* pub const $name: Self = Self($place);
        registers!(@constants Self::$name.0 + registers!(@size $seats); $($rest)*);
    };
    (@constants $place:expr; $(#[$doc:meta])* $name:ident $($rest:tt)*) => {
        $(#[$doc])* pub const $name: Self = Self($place);
        registers!(@constants Self::$name.0 + 1; $($rest)*);
    };
    (@constants $place:expr;) => {
        /// The first of the rule set's own.
        pub const FIRST_FREE: Self = Self($place);
    };
    (@size per_seat) => { limits::PLAYERS as u32 };
    (@size) => { 1 };
}

registers! {
    /// The moves so far, the one being judged included.
    MOVE: Both, Carried(Moves);
    /// The same for calls: in the game, and in this phase or since the last card or drop.
    CALLS: Both, Carried(Calls);
    PHASE_CALLS: Both, Carried(Calls);

    LINES: Well, Carried(OfTheStack);
    /// The well's columns, as a set.
    COLUMNS: Well, Fixed;
    FIGURE: Well, Piece;
    POSITION: Well, Placement;
    ROTATION: Well, Placement;
    FIGURE_WIDTH: Well, Placement;
    FIGURE_HEIGHT: Well, Placement;
    /// The lowest line of the landed figure, from 1.
    BOTTOM: Well, Outcome;
    CLEARED: Well, Outcome;

    /// The card being judged. For a call, it holds only the player.
    PLAY: Tricks, Piece;
    /// A hold is noted here too.
    CALL: Tricks, Piece;
    /// The round that the call belongs to, or 0 before the first.
    CALL_ROUND: Tricks, Piece;
    WINNER: Tricks, Carried(Winner);
    HANDS_KNOWN: Tricks, Fixed;
    CALLS_KNOWN: Tricks, Fixed;
    ROUND: Tricks, Carried(Moves);
    /// The phase that takes the next call; the number of phases, while none is being held.
    PHASE: Tricks, Carried(Phase);
    /// The set of the forms of call that may be made before the next card.
    OFFERS: Tricks, Carried(Offers);
    LEADER: Tricks, Carried(Player);
    /// Whose turn it is.
    MOVER: Tricks, Carried(Player);
    /// The cards laid in this round, ignored ones included, until the phases after it are over.
    TURN: Tricks, Carried(PlayerCount);
    /// How many of `PLAYS` belong to this round.
    STANDING: Tricks, Carried(PlayerCount);
    /// The cards that the latest round still lacks.
    MISSING: Tricks, Carried(PlayerCount);
    /// The set of those who sit this round out.
    SITTING_OUT: Tricks, Carried(SittingOut);
    PLAYS[per_seat]: Tricks, Carried(Play);
    HANDS[per_seat]: Tricks, Carried(Hand);
}

impl Register {
    /// So many first registers take in all that one move of a well leaves for the next.
    pub const KEPT_IN_A_WELL: usize = {
        let mut rows = TableRegister::ALL;
        while let [earlier @ .., last] = rows
            && (matches!(last.used_by, UsedBy::Tricks)
                || !matches!(last.life, Life::Fixed | Life::Carried(_)))
        {
            rows = earlier;
        }
        rows[rows.len() - 1].first.0 as usize + 1
    };

    pub const fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as u32)
    }

    pub fn is_a_hand(self) -> bool {
        (Self::HANDS..Self::HANDS.plus(limits::PLAYERS)).contains(&self)
    }
}

impl TableRegister {
    /// Those of one table.
    pub fn of(table: UsedBy) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |row| [UsedBy::Both, table].contains(&row.used_by))
    }

    /// Its registers in a game for so many players.
    pub fn registers(self, players: usize) -> impl Iterator<Item = Register> {
        (0..if self.is_per_seat { players } else { 1 }).map(move |seat| self.first.plus(seat))
    }
}
