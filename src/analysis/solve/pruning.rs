//! Takes out of a rule set what a search need not ask again at every well.

use std::sync::Arc;

use crate::analysis::proofs::unusual_rotations;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Fault, Life, Register, Value, narrow};
use crate::model::{Moment, Reads, Rule, RuleSet, Stages, reads};
use crate::table::{Figure, Keys, Lookahead, Move, PromiseBasis, Promises, State};
use crate::wording::quoted;

const COUNT_INSTEAD: &str =
    "remember a counter that stays bounded, as with `assign min(n + 1, 10)`";

pub struct Pruned {
    /// The rules that depend on the well, and the updates of the facts that they read.
    pub rules: RuleSet,
    /// What the rules and the promises of a move depend on.
    pub influences: Reads,
    /// For each figure, the moves that the other rules allow in every well.
    pub moves: Vec<Vec<Move>>,
}

impl Pruned {
    pub fn new(full: &RuleSet, promises: &Promises, start: &State) -> Result<Self, Diagnostic> {
        refuse_unsearchable(full, promises)?;
        let of_moves = full.rules.iter().filter(|rule| rule.moment.has_move());
        let ends = full.stages.iter().flat_map(|(_, stage)| &stage.ends).map(|(when, _)| when);
        let of_the_hold = full.facts_of_the_hold();
        let influences = full
            .influences(of_moves.flat_map(|rule| rule.inputs()).chain(ends).chain(&of_the_hold));
        if let Some((count, span)) = full
            .stages
            .iter()
            .flat_map(|(_, stage)| &stage.ends)
            .find_map(|(when, span)| Some((count_among(&full.influences([when]))?, span)))
        {
            let message = format!(
                "these rules cannot be searched: their end reads `{count}`, which never repeats"
            );
            return Err(Diagnostic::new(Code::Unsearchable, message)
                .at(full.sources.site(*span))
                .with_help(COUNT_INSTEAD));
        }
        let mut rules = full.clone();
        for (moment, stage) in rules.stages.iter_mut() {
            stage.rules.retain(|rule| moment.has_move() && !rule.promise);
            stage
                .updates
                .retain(|update| moment.has_move() && influences.contains(&update.register));
        }

        let live = Keys::live_facts(full, &influences).map(|fact| fact.register);
        let of_the_well = full
            .table_registers()
            .filter(|row| matches!(row.life, Life::Carried(_) | Life::Outcome));
        let varying: Reads = live.chain(of_the_well.map(|row| row.first)).collect();
        let is_fixed = |rule: &Arc<Rule>| reads(rule.inputs()).is_disjoint(&varying);
        let rotations = other_rotations(&rules)?;

        // Only the first rules are taken out, as an earlier rule may guard a later one from a fault.
        let before = &mut rules
            .stages
            .of(Moment::BeforeMove)
            .next()
            .expect("every game has this moment")
            .rules;
        let fixed = before.iter().take_while(|rule| is_fixed(rule)).count();
        let screen = only(full, before.drain(..fixed).collect());
        let turns_matter = reads(inputs(&rules)).contains(&Register::ROTATION);
        let allowed = |figure| allowed(&screen, start, figure, &rotations, turns_matter);
        let moves = Figure::all(full).map(allowed).collect::<Result<_, _>>();
        Ok(Self { moves: moves.map_err(|fault| unsearchable(full, fault))?, rules, influences })
    }
}

pub fn unsearchable(rules: &RuleSet, fault: Fault) -> Diagnostic {
    let message = format!("these rules cannot be searched, because in some game {}", fault.problem);
    Diagnostic::new(Code::Unsearchable, message)
        .at(rules.sources.site(fault.span))
        .with_help(fault.problem.help())
}

pub fn refusal(rules: &RuleSet, rule: &Rule, reason: &str, help: &str) -> Diagnostic {
    let noun = if rule.promise { "the promise" } else { "the rule" };
    let message =
        format!("these rules cannot be searched: {reason}, in {noun} {}", quoted(&rule.name));
    Diagnostic::new(Code::Unsearchable, message)
        .at(rules.sources.site(rule.condition_span))
        .with_help(help)
}

fn refuse_unsearchable(rules: &RuleSet, promises: &Promises) -> Result<(), Diagnostic> {
    if let Some((promise, _)) = promises.iter().find(|&(_, basis)| basis == PromiseBasis::Choice) {
        let reason = "whoever picks the figures would have to know the player's choice";
        let help = "let a promise read only the figures and the well as it was, or make it an ordinary rule";
        return Err(refusal(rules, promise, reason, help));
    }
    let of_moves = || rules.rules.iter().filter(|rule| rule.moment.has_move());
    let Some(count) = count_among(&rules.influences(of_moves().flat_map(|rule| rule.inputs())))
    else {
        return Ok(());
    };
    let counts = |rule: &&Arc<Rule>| count_among(&rules.influences(rule.inputs())) == Some(count);
    let rule = of_moves().find(counts).expect("one of them reads it");
    Err(refusal(rules, rule, &format!("they read `{count}`, which never repeats"), COUNT_INSTEAD))
}

/// The name of a count that only ever grows.
fn count_among(reads: &Reads) -> Option<&'static str> {
    let counts = [(Register::MOVE, "move"), (Register::CALLS, "calls")];
    counts.into_iter().find(|(register, _)| reads.contains(register)).map(|(_, name)| name)
}

fn inputs(rules: &RuleSet) -> impl Iterator<Item = &Expr> {
    rules.stages.iter().flat_map(|(_, stage)| stage.inputs())
}

/// A rule set that tries only these rules, each at its own moment.
fn only(full: &RuleSet, rules: Vec<Arc<Rule>>) -> RuleSet {
    let mut screen = RuleSet { stages: Stages::new(&full.vocabulary), ..full.clone() };
    rules.into_iter().for_each(|rule| {
        screen.stages.of(rule.moment).for_each(|stage| stage.rules.push(rule.clone()));
    });
    screen
}

/// The rotations outside 0 to 3 that stand for all others that may be allowed.
fn other_rotations(rules: &RuleSet) -> Result<Vec<i64>, Diagnostic> {
    // The table itself tells only the four shapes apart.
    if !reads(inputs(rules)).contains(&Register::ROTATION) {
        return Ok(Vec::new());
    }
    let fits_an_answer = |rotation: &Value| i32::try_from(*rotation).is_ok();
    match unusual_rotations(rules.clone().into()) {
        Some(rotations) if rotations.iter().all(fits_an_answer) => {
            Ok(rotations.into_iter().map(narrow).collect())
        }
        _ => {
            let message = "these rules cannot be searched: they tell too many rotations apart, or too large ones";
            Err(Diagnostic::new(Code::Unsearchable, message)
                .with_help("add a rule that refuses the others: `when rotation not in 0..3`"))
        }
    }
}

/// The offered moves of a figure that have the shape of `rotation`, with that rotation.
fn turned(
    start: &State,
    rules: &RuleSet,
    figure: Figure,
    rotation: i64,
) -> impl Iterator<Item = Move> {
    start.drops(rules, figure).filter_map(move |offered| match offered {
        Move::Drop { position, rotation: own, .. } if own == rotation & 3 => {
            Some(Move::Drop { figure, position, rotation })
        }
        _ => None,
    })
}

/// The moves that pass the screen. Unless `turns_matter`, only one of those that leave the same blocks.
fn allowed(
    screen: &RuleSet,
    start: &State,
    figure: Figure,
    other_rotations: &[i64],
    turns_matter: bool,
) -> Result<Vec<Move>, Fault> {
    let footprint = |made: Move| match made {
        Move::Drop { position, rotation, .. } => {
            Some((position, screen.vocabulary.figures[usize::from(figure.0)].turned(rotation)))
        }
        _ => None,
    };
    let (mut moves, mut lookahead) = (Vec::new(), Lookahead::default());
    let rotations = (0..4).chain(other_rotations.iter().copied());
    for next in rotations.flat_map(|rotation| turned(start, screen, figure, rotation)) {
        if lookahead.legal(start, screen, next)?.is_some()
            && (turns_matter || moves.iter().all(|&earlier| footprint(earlier) != footprint(next)))
        {
            moves.push(next);
        }
    }
    Ok(moves)
}
