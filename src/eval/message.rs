//! The text of a `say` or a `because`.

use super::{Expr, Machine, Type, Vocabulary};

#[derive(Clone, Debug)]
pub enum Message {
    Template(Vec<Piece>),
    If(Expr, Box<Message>, Box<Message>),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Value(Expr, Type),
}

impl Message {
    /// The expressions that decide its words.
    pub fn inputs(&self) -> Vec<&Expr> {
        match self {
            Self::Template(pieces) => (pieces.iter())
                .filter_map(
                    |piece| if let Piece::Value(expr, _) = piece { Some(expr) } else { None },
                )
                .collect(),
            Self::If(condition, yes, no) => [vec![condition], yes.inputs(), no.inputs()].concat(),
        }
    }

    /// Wording a message never changes a verdict, so a value that cannot be worked out shows as `?`.
    pub fn render(&self, machine: &mut Machine, vocabulary: &Vocabulary) -> String {
        let mut quietly = |expr: &Expr| expr.eval_quietly(machine);
        match self {
            Self::Template(pieces) => pieces
                .iter()
                .map(|piece| match piece {
                    Piece::Text(text) => text.clone(),
                    Piece::Value(expr, ty) => {
                        quietly(expr).map_or("?".to_owned(), |value| vocabulary.show(value, *ty))
                    }
                })
                .collect(),
            Self::If(condition, yes, no) => {
                if quietly(condition) == Some(1) { yes } else { no }.render(machine, vocabulary)
            }
        }
    }
}
