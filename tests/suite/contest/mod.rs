//! A rule set as a contest problem.

mod families;
mod grade;
mod judges;
mod promises;
mod setting;
mod solutions;
mod solving_ahead;
