//! Lowers expressions and messages.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::Production;
use super::reader::{Children, Pair, Read, Reader};
use super::tree::{
    Arithmetic, Comparison, Expression, Form, Message, Operator, Piece, Quantified, Quantifier,
    Spanned,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Span;

/// From the loosest binding to the tightest.
static PRECEDENCE: LazyLock<PrattParser<Production>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Production::kw_otherwise))
        .op(left(Production::kw_or))
        .op(left(Production::kw_and))
        .op(Op::prefix(Production::kw_not))
        .op(left(Production::comparison) | left(Production::is_in) | left(Production::not_in))
        .op(left(Production::through))
        .op(left(Production::plus) | left(Production::minus))
        .op(left(Production::times))
        .op(Op::prefix(Production::negative))
        .op(Op::postfix(Production::field) | Op::postfix(Production::index))
});

impl Reader<'_> {
    pub fn expression(&self, pair: Pair) -> Read<Expression> {
        self.nested(pair, 0)
    }

    pub fn next_expression(&self, children: &mut Children) -> Read<Expression> {
        self.expression(children.expect(Production::expression))
    }

    /// The expression after a word or a sign, if that comes next.
    pub fn expression_after(
        &self,
        keyword: Production,
        children: &mut Children,
    ) -> Read<Option<Expression>> {
        children.after(keyword).map(|pair| self.expression(pair)).transpose()
    }

    /// One end of a type such as `0..13`.
    pub fn bound(&self, pair: Pair) -> Read<Expression> {
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        match children.after(Production::minus) {
            Some(digits) => self.node(Form::Number(-self.integer(&digits)?), span),
            None => self.primary(children.required(), 0),
        }
    }

    pub fn message(&self, pair: Pair, level: usize) -> Read<Message> {
        self.check_nesting(&pair, level)?;
        let mut children = Children::of(pair);
        if let Some(template) = children.optional(Production::template) {
            return Ok(Message::Template(self.pieces(template)?));
        }
        let condition = self.next_expression(&mut children)?;
        let mut branch =
            || self.message(children.expect(Production::message), level + 1).map(Box::new);
        Ok(Message::If(condition, branch()?, branch()?))
    }

    pub fn pieces(&self, template: Pair) -> Read<Vec<Piece>> {
        let pieces = Children::of(template).filter_map(|piece| match piece.as_rule() {
            Production::words => Some(Ok(Piece::Text(unescape(piece.as_str())))),
            Production::placeholder => {
                Some(self.next_expression(&mut Children::of(piece)).map(Piece::Value))
            }
            _ => None,
        });
        pieces.collect()
    }

    fn check_nesting(&self, pair: &Pair, level: usize) -> Read<()> {
        if level <= limits::NESTING {
            return Ok(());
        }
        let first = pair.as_str().chars().next().map_or(0, char::len_utf8);
        let start = self.start + pair.as_span().start();
        Err(self.too_deep(Span::new(start, start + first)))
    }

    fn nested(&self, pair: Pair, level: usize) -> Read<Expression> {
        self.check_nesting(&pair, level)?;
        let span = self.span(&pair);
        let mut parts = Vec::new();
        for child in pair.into_inner() {
            match child.as_rule() {
                Production::operand => parts.extend(child.into_inner()),
                _ => parts.push(child),
            }
        }
        // The Pratt parser recurses once for each prefix operator.
        let prefixes = parts
            .iter()
            .filter(|part| matches!(part.as_rule(), Production::kw_not | Production::negative));
        if prefixes.count() > limits::EXPRESSION_DEPTH {
            return Err(self.too_long(span));
        }
        PRECEDENCE
            .map_primary(|pair| self.primary(pair, level))
            .map_prefix(|operator, operand| self.prefix(&operator, operand?))
            .map_postfix(|operand, operator| self.postfix(operand?, operator, level))
            .map_infix(|left, operator, right| self.infix(left?, &operator, right?))
            .parse(parts.into_iter())
    }

    fn prefix(&self, operator: &Pair, operand: Expression) -> Read<Expression> {
        let span = self.span(operator).to(operand.span);
        match operator.as_rule() {
            Production::kw_not => self.node(Form::Not(operand), span),
            _ => self.node(Form::Negative(operand), span),
        }
    }

    fn postfix(&self, operand: Expression, operator: Pair, level: usize) -> Read<Expression> {
        let span = operand.span.to(self.span(&operator));
        let mut children = Children::of(operator);
        let form = match children.after(Production::dot) {
            Some(field) => Form::Field(operand, self.name(field)),
            None => Form::Index(
                operand,
                self.nested(children.expect(Production::expression), level + 1)?,
            ),
        };
        self.node(form, span)
    }

    fn infix(&self, left: Expression, operator: &Pair, right: Expression) -> Read<Expression> {
        let value = match operator.as_str() {
            "otherwise" => Operator::Otherwise,
            "or" => Operator::Or,
            "and" => Operator::And,
            "==" => Operator::Compare(Comparison::Equal),
            "!=" => Operator::Compare(Comparison::NotEqual),
            "<" => Operator::Compare(Comparison::Less),
            "<=" => Operator::Compare(Comparison::LessOrEqual),
            ">" => Operator::Compare(Comparison::Greater),
            ">=" => Operator::Compare(Comparison::GreaterOrEqual),
            "in" => Operator::In,
            ".." => Operator::Range,
            "+" => Operator::Arithmetic(Arithmetic::Add),
            "-" => Operator::Arithmetic(Arithmetic::Subtract),
            "*" => Operator::Arithmetic(Arithmetic::Multiply),
            "/" => Operator::Arithmetic(Arithmetic::Divide),
            "%" => Operator::Arithmetic(Arithmetic::Remainder),
            _ => Operator::NotIn,
        };
        let span = left.span.to(right.span);
        self.node(Form::Binary(Spanned { value, span: self.span(operator) }, left, right), span)
    }

    fn primary(&self, pair: Pair, level: usize) -> Read<Expression> {
        let span = self.span(&pair);
        let inner = |pair| self.nested(pair, level + 1);
        let list = |children: Children| {
            children
                .each(Production::expression)
                .map(|pair| self.nested(pair, level + 1))
                .collect::<Read<_>>()
        };
        let mut children = Children::of(pair.clone());
        let form = match pair.as_rule() {
            Production::integer => Form::Number(self.integer(&pair)?),
            Production::quoted => Form::Text(self.name(pair).value),
            Production::kw_true => Form::Truth(true),
            Production::kw_false => Form::Truth(false),
            Production::kw_none => Form::None,
            Production::group => {
                return Ok(Expression { span, ..inner(children.expect(Production::expression))? });
            }
            Production::bound_group => return self.primary(children.required(), level),
            Production::set => Form::Set(list(children)?),
            Production::application => {
                Form::Application(self.name(children.required()), list(children)?)
            }
            Production::conditional => Form::If(
                inner(children.expect(Production::expression))?,
                inner(children.expect(Production::expression))?,
                inner(children.expect(Production::condition))?,
            ),
            Production::breaks => Form::Breaks(self.name(children.expect(Production::long_name))),
            Production::quantifier => Form::Quantified(self.quantified(children, level + 1)?),
            _ => Form::Name(pair.as_str().to_owned()),
        };
        self.node(form, span)
    }

    fn quantified(&self, mut children: Children, level: usize) -> Read<Quantified> {
        let quantifier = match children.required().as_rule() {
            Production::kw_any => Quantifier::Any,
            Production::kw_all => Quantifier::All,
            Production::kw_count => Quantifier::Count,
            Production::kw_sum => Quantifier::Sum,
            Production::kw_highest => Quantifier::Highest,
            Production::kw_lowest => Quantifier::Lowest,
            Production::kw_best => Quantifier::Best,
            Production::kw_first => Quantifier::First,
            Production::kw_last => Quantifier::Last,
            _ => Quantifier::Collect,
        };
        let mut binding = Children::of(children.expect(Production::binding));
        Ok(Quantified {
            quantifier,
            variable: self.name(binding.required()),
            collection: self.nested(binding.expect(Production::amount), level)?,
            filter: binding
                .after(Production::kw_where)
                .map(|pair| self.nested(pair, level))
                .transpose()?,
            body: children.last().map(|pair| self.nested(pair, level)).transpose()?,
        })
    }

    fn node(&self, form: Form, span: Span) -> Read<Expression> {
        let depth = depth_of(&form);
        if depth > limits::EXPRESSION_DEPTH {
            return Err(self.too_long(span));
        }
        Ok(Expression { form: Box::new(form), span, bare: span, depth })
    }

    fn too_long(&self, span: Span) -> Diagnostic {
        let message = format!(
            "this expression chains more than {} operators, the limit",
            limits::EXPRESSION_DEPTH
        );
        self.mistake(Code::Limit, span, message).with_help("shorten it with a set or a quantifier")
    }
}

/// The operators between a form and its deepest operand. `card.number` is one operand.
fn depth_of(form: &Form) -> usize {
    let deepest = |parts: &mut dyn Iterator<Item = &Expression>| {
        parts.map(|part| part.depth).max().unwrap_or(0)
    };
    let inside = match form {
        Form::Number(_)
        | Form::Truth(_)
        | Form::None
        | Form::Text(_)
        | Form::Name(_)
        | Form::Breaks(_) => return 0,
        Form::Field(owner, _) if matches!(*owner.form, Form::Name(_)) => return 0,
        Form::Field(inner, _) | Form::Not(inner) | Form::Negative(inner) => inner.depth,
        Form::Index(a, b) | Form::Binary(_, a, b) => a.depth.max(b.depth),
        Form::If(a, b, c) => a.depth.max(b.depth).max(c.depth),
        Form::Set(parts) | Form::Application(_, parts) => deepest(&mut parts.iter()),
        Form::Quantified(Quantified { collection, filter, body, .. }) => {
            deepest(&mut filter.iter().chain(body).chain([collection]))
        }
    };
    inside + 1
}

fn unescape(words: &str) -> String {
    let mut characters = words.chars();
    std::iter::from_fn(|| {
        characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) })
    })
    .collect()
}
