//! Takes out of a rule set what a search need not ask again at every well.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Fault, Op, Register};
use crate::model::{Moment, RuleSet, Update};
use crate::source::Span;
use crate::table::{Figure, Move, Referee, State};

pub struct Pruned {
    /// The rules that depend on the well, and the updates of the facts that they read.
    pub rules: RuleSet,
    /// The remembered facts that are part of a position.
    pub live: Vec<Register>,
    /// For each figure, the moves that the other rules allow in every well.
    pub moves: Vec<Vec<Move>>,
}

impl Pruned {
    pub fn new(full: &RuleSet, start: &State) -> Result<Self, Diagnostic> {
        let live = live_facts(full)?;
        let mut rules = full.clone();
        rules.stages[Moment::AfterMove as usize]
            .updates
            .retain(|update| live.contains(&update.register));

        // Only the first rules are taken out, as an earlier rule may guard a later one from a fault.
        let before = &mut rules.stages[Moment::BeforeMove as usize].rules;
        let fixed = before.iter().take_while(|rule| !varies(&rule.condition, &live)).count();
        let mut fixed_rules = RuleSet { stages: Default::default(), ..full.clone() };
        fixed_rules.stages[Moment::BeforeMove as usize].rules = before.drain(..fixed).collect();

        let turns_matter = rules.stages.iter().any(|stage| {
            let conditions = stage.rules.iter().map(|rule| &rule.condition);
            conditions
                .chain(stage.updates.iter().flat_map(Update::inputs))
                .any(|expr| reads(expr).contains(&Register::ROTATION))
        });
        let moves =
            Figure::all(full).map(|figure| allowed(&fixed_rules, start, figure, turns_matter));
        let moves =
            moves.collect::<Result<_, _>>().map_err(|fault| super::unsearchable(full, fault))?;
        Ok(Self { rules, live, moves })
    }
}

/// Of the rotations that give one shape, the first is enough, unless a rule can tell them apart.
fn allowed(
    rules: &RuleSet,
    start: &State,
    figure: Figure,
    turns_matter: bool,
) -> Result<Vec<Move>, Fault> {
    let footprint = |made: Move| match made {
        Move::Drop { position, rotation, .. } => {
            Some((position, rules.vocabulary.figures[usize::from(figure.0)].turned(rotation)))
        }
        Move::Play(_) => None,
    };
    let mut moves = Vec::new();
    for made in start.drops(rules, figure) {
        let mut referee = Referee::default();
        let stepped = start.clone().step(rules, made, &mut referee);
        if !referee.objects
            && (turns_matter || moves.iter().all(|&earlier| footprint(earlier) != footprint(made)))
        {
            stepped?;
            moves.push(made);
        }
    }
    Ok(moves)
}

fn reads(expr: &Expr) -> Vec<Register> {
    let mut registers = Vec::new();
    expr.walk(&mut |op| match op {
        Op::Read(register) => registers.push(*register),
        Op::Well(..) => registers.push(Register::LINES),
        _ => {}
    });
    registers
}

/// Whether a condition can differ from one position to another, for the same move.
fn varies(condition: &Expr, live: &[Register]) -> bool {
    reads(condition).iter().any(|register| *register == Register::LINES || live.contains(register))
}

/// The facts that change during a game and that a move's rules read, directly or through other facts.
fn live_facts(rules: &RuleSet) -> Result<Vec<Register>, Diagnostic> {
    let updates = &rules.stage(Moment::AfterMove).updates;
    let conditions = rules.rules.iter().filter(|rule| rule.moment.has_move());
    let mut pending: Vec<(&Expr, Span)> =
        conditions.map(|rule| (&rule.condition, rule.condition_span)).collect();
    let mut live = Vec::new();
    while let Some((expr, span)) = pending.pop() {
        for register in reads(expr) {
            if register == Register::MOVE {
                return Err(Diagnostic::new(Code::Unsearchable, "these rules cannot be searched: they read `move`, so no position ever comes back")
                    .at(rules.sources.site(span))
                    .with_help("remember a counter that stays bounded instead, as with `assign min(count + 1, 10)`"));
            }
            let mut own = updates.iter().filter(|update| update.register == register).peekable();
            if !live.contains(&register) && own.peek().is_some() {
                live.push(register);
                pending
                    .extend(own.flat_map(|update| update.inputs().map(|expr| (expr, update.span))));
            }
        }
    }
    Ok(live)
}
