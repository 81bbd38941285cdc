//! Takes out of a rule set what a search need not ask again at every well.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Op, Register};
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
        let fixed =
            before.iter().take_while(|rule| !rule.inputs().any(|expr| varies(expr, &live))).count();
        let mut fixed_rules = RuleSet { stages: Default::default(), ..full.clone() };
        fixed_rules.stages[Moment::BeforeMove as usize].rules = before.drain(..fixed).collect();

        let turns_matter = rules.stages.iter().any(|stage| {
            let conditions = stage.rules.iter().flat_map(|rule| rule.inputs());
            conditions
                .chain(stage.updates.iter().flat_map(Update::inputs))
                .any(|expr| reads(expr).contains(&Register::ROTATION))
        });
        let allowed = |figure| Screen { rules: &fixed_rules, start, turns_matter }.allowed(figure);
        let moves = Figure::all(full).map(allowed).collect::<Result<_, _>>()?;
        Ok(Self { rules, live, moves })
    }
}

/// Tries moves against the rules that are the same in every well.
struct Screen<'a> {
    rules: &'a RuleSet,
    start: &'a State,
    /// Whether another rule or a fact can tell apart two rotations that give one shape.
    turns_matter: bool,
}

impl Screen<'_> {
    fn allowed(&self, figure: Figure) -> Result<Vec<Move>, Diagnostic> {
        let mut moves = Vec::new();
        for made in self.start.drops(self.rules, figure) {
            if self.passes(made)? && (self.turns_matter || self.is_new(made, &moves)) {
                moves.push(made);
            }
        }
        // An answer would be wrong if a whole turn more or less opened a move that is closed here.
        for made in self
            .start
            .drops(self.rules, figure)
            .filter(|&made| !self.turns_matter && self.is_new(made, &moves))
        {
            let Move::Drop { position, rotation, .. } = made else { continue };
            for rotation in [rotation - 4, rotation + 4] {
                if self.passes(Move::Drop { figure, position, rotation })? {
                    let message = format!(
                        "these rules cannot be searched: rotation {rotation} makes a move that 0 to 3 cannot"
                    );
                    return Err(Diagnostic::new(Code::Unsearchable, message)
                        .with_help("let a rule refuse rotations outside 0 to 3"));
                }
            }
        }
        Ok(moves)
    }

    fn passes(&self, made: Move) -> Result<bool, Diagnostic> {
        let mut referee = Referee::default();
        match self.start.clone().step(self.rules, made, &mut referee) {
            Err(fault) if !referee.objects => Err(super::unsearchable(self.rules, fault)),
            _ => Ok(!referee.objects),
        }
    }

    /// Whether a move leaves other blocks than each of `earlier` does.
    fn is_new(&self, made: Move, earlier: &[Move]) -> bool {
        let footprint = |made: Move| match made {
            Move::Drop { figure, position, rotation } => Some((
                position,
                self.rules.vocabulary.figures[usize::from(figure.0)].turned(rotation),
            )),
            Move::Play(_) => None,
        };
        earlier.iter().all(|&earlier| footprint(earlier) != footprint(made))
    }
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
        conditions.flat_map(|rule| rule.inputs().map(|expr| (expr, rule.condition_span))).collect();
    let mut live = Vec::new();
    while let Some((expr, span)) = pending.pop() {
        for register in reads(expr) {
            if register == Register::MOVE {
                let message =
                    "these rules cannot be searched: they read `move`, which never repeats";
                let help = "remember a counter that stays bounded, as with `assign min(n + 1, 10)`";
                let mistake = Diagnostic::new(Code::Unsearchable, message).with_help(help);
                return Err(mistake.at(rules.sources.site(span)));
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
