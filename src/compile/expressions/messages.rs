//! Checks the text of a `say` or a `because`.

use crate::compile::checker::Checker;
use crate::compile::scope::Scope;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval;
use crate::eval::Type;
use crate::syntax::tree;

impl<'a> Checker<'a, '_> {
    pub fn message(
        &mut self,
        message: &'a tree::Message,
        scope: &Scope<'a>,
    ) -> Option<eval::Message> {
        match message {
            tree::Message::Template(pieces) => {
                let pieces: Vec<_> = pieces.iter().map(|piece| self.piece(piece, scope)).collect();
                pieces.into_iter().collect::<Option<_>>().map(eval::Message::Template)
            }
            tree::Message::If(condition, yes, no) => {
                let condition = self.whole_as(condition, Type::TRUTH, scope);
                let (yes, no) = (self.message(yes, scope), self.message(no, scope));
                Some(eval::Message::If(condition?, Box::new(yes?), Box::new(no?)))
            }
        }
    }

    fn piece(&mut self, piece: &'a tree::Piece, scope: &Scope<'a>) -> Option<eval::Piece> {
        match piece {
            tree::Piece::Text(text) => Some(eval::Piece::Text(text.clone())),
            tree::Piece::Value(value) => {
                match self.whole(value, scope)?.into_card(&self.vocabulary) {
                    Typed { ty: Type::Range, .. } => self.refuse(
                        Code::Type,
                        value.span,
                        "a message cannot show a range",
                        "show its two ends",
                    ),
                    Typed { expr, ty } => Some(eval::Piece::Value(expr, ty)),
                }
            }
        }
    }
}
