//! What grading asks of the best player, each within a memory that keeps it quick.

use crate::analysis::contest::{Input, Problem, Test};
use crate::analysis::solve::{Adversary, Solution};
use crate::model::RuleSet;
use crate::source::Source;

/// The memory in which the adversary must find every well, or the best player an answer.
const SEARCH_MEMORY: u64 = 64 << 20;
/// The memory for a look at whether anyone could have avoided a loss.
const QUICK_MEMORY: u64 = 8 << 20;

/// Nothing, if the rules cannot be searched whole.
pub fn adversary(rules: &RuleSet) -> Option<Adversary> {
    Adversary::new(rules, SEARCH_MEMORY)
}

/// The most figures that any player is sure to place, if a quick search finds such a bound.
pub fn sure_to_place(rules: &RuleSet) -> Option<u32> {
    Solution::find(rules, QUICK_MEMORY, &mut |_| ()).ok()?.survives()
}

/// The jury's output. In a well, the best player may have none.
pub fn right_answer(problem: &Problem, test: &Test) -> Option<String> {
    let Input::Figures(figures) = &test.input else { return Some(test.answer()) };
    let answer =
        Solution::find(&problem.rules, SEARCH_MEMORY, &mut |_| ()).ok()?.answers(figures)?;
    let flaw = problem.assess(test, &Source::new("<answer>", &answer)).ok()?;
    flaw.is_none().then_some(answer)
}
