//! Checks expressions. `forms.rs` is the way in, and each other file adds to the `Checker` one kind
//! of thing that an expression can hold.

mod calls;
mod definitions;
pub mod facts;
mod fields;
mod forms;
mod functions;
mod in_play;
mod messages;
mod moments;
mod names;
mod operators;
mod quantifiers;
mod settings;
pub mod stored;
mod teams;
mod types;

/// The names of the tables' facts and of the built-in functions.
#[cfg(test)]
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    let facts = facts::ALL.into_iter().flatten().map(|(name, ..)| *name);
    facts.chain(functions::FUNCTIONS.iter().map(|(name, ..)| *name))
}
