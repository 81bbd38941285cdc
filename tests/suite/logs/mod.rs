//! Reading logs and records, in every format.

mod damage;
mod json;
mod mutation;
mod records;
mod ron;
mod schema;
mod serialized;
