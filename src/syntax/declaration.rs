//! Lowers declarations.

use super::Production;
use super::reader::{Children, Pair, Read, Reader};
use super::tree::{
    self, Annotation, Basis, Change, Coded, Declaration, Definition, Item, Name, NewValue, Numbers,
    Part, Picture, Spanned, Stored, Subject, TypeName, Update,
};
use crate::diagnostic::Code;
use crate::source::Span;

impl Reader<'_> {
    pub fn declaration(&self, pair: Pair, doc: Option<String>) -> Read<Declaration> {
        let extent = self.span(&pair);
        let mut children = Children::of(pair);
        let overrides = children.optional(Production::kw_override).is_some();
        let pair = children.required();
        let span = self.span(&Children::of(pair.clone()).required());
        Ok(Declaration { doc, overrides, span, extent, item: self.item(pair)? })
    }

    fn item(&self, pair: Pair) -> Read<Item> {
        let rule = pair.as_rule();
        let mut children = Children::of(pair);
        Ok(match rule {
            Production::game => {
                let name = self.name(children.expect(Production::long_name));
                let basis = match children.required().as_rule() {
                    Production::kw_plays => Basis::Plays(self.name(children.required())),
                    _ => Basis::Extends(self.name(children.required())),
                };
                Item::Game { name, basis }
            }
            Production::drop => match children.nth(1).map(|kind| kind.as_rule()) {
                Some(Production::kw_rule) => Item::DropRule(self.name(children.required())),
                _ => Item::DropFigure(self.figure_name(children.required())?),
            },
            Production::new_value => Item::NewValue(self.new_value(children)?),
            Production::figure => Item::Figure(self.figure(children)?),
            Production::rule_ => Item::Rule(self.rule(children)?),
            Production::setting | Production::given | Production::let_ | Production::remember => {
                let name = self.name(children.expect(Production::name));
                Item::Definition(name, self.definition(rule, children)?)
            }
            _ => Item::Part(self.part(rule, children)?),
        })
    }

    pub fn new_value(&self, mut children: Children) -> Read<NewValue> {
        Ok(NewValue {
            name: self.name(children.expect(Production::name)),
            value: self.next_expression(&mut children)?,
        })
    }

    fn part(&self, rule: Production, mut children: Children) -> Read<Part> {
        Ok(match rule {
            Production::players => {
                Part::Players(children.each(Production::name).map(|name| self.name(name)).collect())
            }
            Production::colours => Part::Colours(
                children.each(Production::coded).map(|pair| self.coded(pair)).collect(),
            ),
            Production::numbers => Part::Numbers(
                children
                    .filter(|child| matches!(child.as_rule(), Production::run | Production::coded))
                    .map(|child| self.numbers(child))
                    .collect::<Read<_>>()?,
            ),
            Production::hands => Part::Hands(self.name(children.expect(Production::word))),
            Production::leader => Part::Leader {
                first: self.next_expression(&mut children)?,
                next: self.next_expression(&mut children)?,
            },
            Production::winner => Part::Winner(self.next_expression(&mut children)?),
            Production::score => Part::Score(self.next_expression(&mut children)?),
            _ => Part::Columns(self.next_expression(&mut children)?),
        })
    }

    fn coded(&self, pair: Pair) -> Coded {
        let mut children = Children::of(pair);
        Coded { name: self.name(children.required()), code: self.name(children.required()) }
    }

    fn numbers(&self, pair: Pair) -> Read<Numbers> {
        if pair.as_rule() == Production::coded {
            return Ok(Numbers::Named(self.coded(pair)));
        }
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let low = self.integer(&children.required())?;
        let high =
            children.after(Production::through).map_or(Ok(low), |high| self.integer(&high))?;
        Ok(Numbers::Run(Spanned { value: (low, high), span }))
    }

    fn figure_name(&self, pair: Pair) -> Read<Name> {
        Ok(match pair.as_rule() {
            Production::integer => {
                Spanned { value: self.integer(&pair)?.to_string(), span: self.span(&pair) }
            }
            _ => self.name(pair),
        })
    }

    fn figure(&self, mut children: Children) -> Read<Picture> {
        children.next();
        let name = self.figure_name(children.required())?;
        let rows: Vec<Name> = children.map(|row| self.name(row)).collect();
        let column = |span: Span| self.shown_column(self.in_file(span).start());
        // Blanks drawn as spaces would otherwise give another figure without a word.
        if let Some(row) = rows.iter().find(|row| column(row.span) != column(rows[0].span)) {
            let message = "this row of the picture does not start under the first";
            return Err(self
                .mistake(Code::Syntax, row.span, message)
                .with_help("draw a row on each line, with `#` for a block and `.` for a blank"));
        }
        Ok(Picture { name, rows })
    }

    fn definition(&self, rule: Production, mut children: Children) -> Read<Definition> {
        Ok(match rule {
            Production::setting => Definition::Setting {
                annotation: children
                    .after(Production::colon)
                    .map(|pair| self.annotation(pair))
                    .transpose()?,
                value: self.next_expression(&mut children)?,
            },
            Production::given => Definition::Given(self.stored(&mut children)?),
            Production::remember => {
                let stored = self.stored(&mut children)?;
                Definition::Remember(
                    stored,
                    children.map(|pair| self.update(pair)).collect::<Read<_>>()?,
                )
            }
            _ => {
                let mut parameters = Vec::new();
                while let Some(pair) = children
                    .after(Production::open_paren)
                    .or_else(|| children.after(Production::comma))
                {
                    let mut parts = Children::of(pair);
                    parameters.push((
                        self.name(parts.required()),
                        self.annotation(parts.expect(Production::type_))?,
                    ));
                }
                Definition::Let { parameters, body: self.next_expression(&mut children)? }
            }
        })
    }

    fn stored(&self, children: &mut Children) -> Read<Stored> {
        Ok(Stored {
            annotation: self.annotation(children.expect(Production::type_))?,
            per_player: children.optional(Production::per_player).map(|pair| self.span(&pair)),
            value: children
                .after(Production::equals)
                .map(|pair| self.expression(pair))
                .transpose()?,
        })
    }

    fn annotation(&self, pair: Pair) -> Read<Annotation> {
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let first = children.required();
        let value = match first.as_rule() {
            Production::kw_set => TypeName::Set(self.name(children.expect(Production::word))),
            Production::bounds => {
                let mut ends = Children::of(first);
                let low = self.bound(ends.required())?;
                TypeName::Bounds(
                    low,
                    ends.after(Production::through).map(|end| self.bound(end)).transpose()?,
                )
            }
            _ if children.optional(Production::question).is_some() => {
                TypeName::Maybe(self.name(first))
            }
            _ => TypeName::One(self.name(first)),
        };
        Ok(Spanned { value, span })
    }

    fn update(&self, pair: Pair) -> Read<Update> {
        let mut children = Children::of(pair);
        let guard = |pair| self.next_expression(&mut Children::of(pair));
        Ok(Update {
            moment: self.name(children.required()),
            change: self.change(children.required())?,
            subject: self.subject(&mut children)?,
            guard: children.optional(Production::guard).map(guard).transpose()?,
            because: children
                .after(Production::kw_because)
                .map(|pair| self.message(pair, 0))
                .transpose()?,
        })
    }

    fn change(&self, pair: Pair) -> Read<Spanned<Change>> {
        let mut children = Children::of(pair);
        let verb = children.required();
        let value = match verb.as_rule() {
            Production::kw_add => Change::Add(self.next_expression(&mut children)?),
            Production::kw_remove => Change::Remove(self.next_expression(&mut children)?),
            Production::kw_assign => Change::Assign(self.next_expression(&mut children)?),
            _ => Change::Clear,
        };
        Ok(Spanned { value, span: self.span(&verb) })
    }

    fn subject(&self, children: &mut Children) -> Read<Option<Subject>> {
        let Some(mut parts) = children.optional(Production::subject).map(Children::of) else {
            return Ok(None);
        };
        parts.next();
        Ok(Some(match parts.after(Production::kw_each) {
            Some(name) => Subject::Each(
                self.name(name),
                parts.after(Production::kw_in).map(|pair| self.expression(pair)).transpose()?,
            ),
            None => Subject::One(self.next_expression(&mut parts)?),
        }))
    }

    fn rule(&self, mut children: Children) -> Read<tree::Rule> {
        Ok(tree::Rule {
            promise: children.optional(Production::kw_promise).is_some(),
            name: self.name(children.expect(Production::long_name)),
            moment: children.optional(Production::moment).map(|pair| self.name(pair)),
            subject: self.subject(&mut children)?,
            when: children
                .after(Production::kw_when)
                .map(|pair| self.expression(pair))
                .transpose()?,
            say: children
                .after(Production::kw_say)
                .map(|pair| self.message(pair, 0))
                .transpose()?,
            then: children.after(Production::kw_then).map(|pair| self.name(pair)),
        })
    }
}
