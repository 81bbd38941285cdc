//! `check`, `explain` and `diff`: verdicts, and the reports of them.

mod complete;
mod diff;
mod edited_rules;
mod explain;
mod finding_rules;
mod folders;
mod formats;
mod hostile;
mod verdicts;
mod watch;
