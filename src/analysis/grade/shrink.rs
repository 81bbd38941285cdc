//! Cuts ever smaller stretches out of an input, for as long as the program fails on it in the same way.

use super::program::{FailureKind, Finding, Reason};
use super::run::{GradingEnd, Runner};
use crate::analysis::contest::Flaw;

const RUNS: usize = 400;
/// A run that times out counts as this many.
const TIMEOUT_COST: usize = 150;

pub fn shrink(runner: &mut Runner, mut finding: Finding) -> Finding {
    // Each of those runs would take the whole time limit, or print as much as is allowed.
    if matches!(
        finding.kind(),
        FailureKind::Timeout | FailureKind::Endless | FailureKind::LookAhead
    ) {
        return finding;
    }
    let (mut runs, mut stretch) = (0, finding.tests[0].input.length());
    while stretch > 0 {
        let input = &finding.tests[0].input;
        let length = input.length();
        let after_loss = match &finding.reason {
            Reason::Output(Flaw::Loss(loss)) => Some(loss.moves.len()..length),
            _ => None,
        };
        let starts = (0..length).step_by(if stretch <= 4 { 1 } else { stretch });
        let cuts =
            after_loss.into_iter().chain(starts.map(|start| start..length.min(start + stretch)));
        let mut last = None;
        let shorter = cuts.filter(|cut| (1..length).contains(&cut.len())).find_map(|cut| {
            // Cuts in a run of one figure all leave the same input.
            let rest = (runs < RUNS)
                .then(|| input.without(cut))
                .filter(|rest| last.as_ref() != Some(rest))?;
            runs += 1;
            let test = runner.problem.test(last.insert(rest)).ok()?;
            let Err(GradingEnd::Found(found)) = runner.run(&test) else { return None };
            runs += usize::from(found.kind() == FailureKind::Timeout) * TIMEOUT_COST;
            (found.kind() == finding.kind()).then_some(*found)
        });
        match shorter {
            Some(found) => finding = found,
            None if stretch <= 4 => stretch -= 1,
            None => stretch = stretch.min(length).div_ceil(2),
        }
    }
    finding
}
