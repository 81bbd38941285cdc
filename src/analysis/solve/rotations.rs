//! The rotations that a search must try. There are endlessly many, but rules tell few apart.

use hashbrown::HashSet;

use crate::eval::{Expr, Machine, Op, Register, Value};
use crate::limits;
use crate::syntax::tree::Arithmetic;

/// The longest cycle of rotations that is gone through.
const LONGEST_PERIOD: Value = 720;

/// The ways in which some expressions look at `rotation`.
pub struct Views {
    /// Each compares it with constants, or takes its remainder by one.
    views: Vec<Expr>,
    /// The numbers that it is compared with, and the cycle of shapes and remainders.
    edges: Vec<Value>,
    period: Value,
}

impl Default for Views {
    fn default() -> Self {
        Self { views: Vec::new(), edges: vec![0], period: 4 }
    }
}

impl Views {
    /// Adds an expression's views, and says whether they are all that it sees of the rotation.
    pub fn add(&mut self, expr: &Expr) -> bool {
        let is_rotation = |expr: &Expr| matches!(expr.op(), Op::Read(Register::ROTATION));
        let operands = expr.op().operands();
        if !operands.iter().any(|operand| is_rotation(operand)) {
            let unseen = operands.into_iter().filter(|operand| !self.add(operand)).count();
            return unseen == 0 && !is_rotation(expr);
        }
        let constants: Vec<_> =
            operands.iter().filter_map(|operand| operand.as_constant()).collect();
        match (expr.op(), constants.as_slice()) {
            (Op::Compare(..), [_]) | (Op::Between(..), [_, _]) => self.edges.extend(constants),
            (Op::Member(..), [_]) => self.edges.extend(0..limits::SET_SIZE as Value),
            (Op::Arithmetic(Arithmetic::Remainder, turned, ..), &[divisor])
                if is_rotation(turned) =>
            {
                let mut multiples = (self.period..=LONGEST_PERIOD).step_by(self.period as usize);
                match multiples.find(|multiple| multiple.checked_rem(divisor) == Some(0)) {
                    Some(period) => self.period = period,
                    None => return false,
                }
            }
            _ => return false,
        }
        self.views.push(expr.clone());
        true
    }

    /// Tells every rotation outside 0 to 3 from those inside, as some expression may.
    pub fn set_others_apart(&mut self) {
        let [low, high] = [0, 3].map(Expr::constant);
        self.add(&Expr::new(Op::Between(Expr::read(Register::ROTATION), low, high)));
    }

    /// One rotation for each shape and each way that the views can come out, apart from 0 to 3.
    pub fn others(&self) -> Vec<Value> {
        let around =
            |&edge: &Value| edge.saturating_sub(self.period)..=edge.saturating_add(self.period);
        let edges: HashSet<_> = self.edges.iter().collect();
        let mut all: Vec<_> =
            edges.into_iter().flat_map(around).filter(|&turn| turn > Value::MIN).collect();
        all.sort_by_key(|&rotation| (!(0..4).contains(&rotation), rotation.abs(), rotation));
        all.dedup();
        let mut machine = Machine::default();
        machine.grow(Register::FIRST_FREE.0 as usize);
        let mut seen = HashSet::new();
        all.retain(|&rotation| {
            machine[Register::ROTATION] = rotation;
            let outcomes: Vec<_> = self.views.iter().map(|view| view.eval(&mut machine)).collect();
            seen.insert((rotation & 3, outcomes))
        });
        all.split_off(4)
    }
}
