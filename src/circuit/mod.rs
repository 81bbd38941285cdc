//! The language and the tables once more, as a circuit that stands for all games at once.
//!
//! # From a rule to its gates
//!
//! Take a deck of `R1`, `R2` and `R3`, and this rule:
//!
//! ```text
//! rule bluff when card.number > 2 and card not in hand then stop
//! ```
//!
//! The table would put in one card and one hand, and get true or false. Here both stay unknown.
//!
//! 1. A [`Wire`] is a truth value that may differ from game to game. An *input* is a wire that is
//!    free. The hand is three inputs, `h1 h2 h3`: one for each card that it may hold. The card is
//!    three more, `c1 c2 c3`, of which we *require* that just one is true.
//! 2. A [`Word`] is any other value, as a list of cases. `card.number` is "1 if `c1`, 2 if `c2`,
//!    3 if `c3`".
//! 3. A *gate* makes a wire from others. `card.number > 2` needs none, as it is just `c3`.
//!    `card in hand` is `held = (c1 and h1) or (c2 and h2) or (c3 and h3)`. So the rule applies
//!    where `applies = c3 and not held`.
//! 4. [`Circuit::solve`] asks a SAT solver whether `applies` can be true. Such a solver looks for
//!    values of the inputs that make it so, and that keep all that was required. If it replies
//!    [`Reply::Possible`], those values are a game: here `c3` without `h3`, so `R3` is laid by
//!    someone who lacks it. [`Reply::Impossible`] means that no values at all will do, which is
//!    a proof. The solver may also give up, and that says nothing.
//!
//! An [`UnknownState`] has a word for each register. Making an [`UnknownMove`] in it does what
//! `State::step` does, on wires. Where the table would branch, both branches are built, and each
//! takes a wire `on` that is true in the games that get there.
//!
//! # What a proof rests on
//!
//! Every real game must be among the circuit's, with the same values. So every shortcut here says
//! why it *loses no game*. The circuit may have more games than there are. Those cannot cause a
//! false `none`, since ruling out all games rules out the real ones. Nor can they cause a false
//! `found`, since each game that the solver finds is replayed at the real table.
//! `tests/suite/proofs/exhaustive.rs` holds the proofs to trying all games of tiny rule sets.

mod anywhere;
mod arithmetic;
mod bits;
mod blocks;
mod calls;
mod deal;
mod expression;
mod fold;
mod gates;
mod givens;
mod matches;
mod moves;
mod names;
mod opening;
mod piles;
mod sets;
mod solver;
mod stage;
mod state;
mod stuck;
mod tricks;
mod values;
mod well;
mod wire;
mod word;
mod work;

pub use anywhere::Domains;
pub use deal::HandSizes;
pub use gates::Circuit;
pub use matches::Sequel;
pub use moves::{UnknownMove, add_an_empty_round};
pub use names::{Mismatch, Misreading};
pub use opening::UnknownOpening;
pub use solver::{Reply, Scenario};
pub use state::{Forbidden, PossibleHit, StatePart, UnknownState};
pub use wire::{FALSE, TRUE, Wire};
pub use word::Word;
pub use work::{Interrupt, WorkLimit};
