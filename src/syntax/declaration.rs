//! Lowers declarations.

use super::Rule;
use super::reader::{Children, Pair, Read, Reader};
use super::tree::{
    self, Annotation, Basis, Change, Coded, Declaration, Definition, Figure, Item, Name, NewValue,
    Numbers, Part, Spanned, Stored, Subject, TypeName, Update,
};
use crate::diagnostic::Code;
use crate::source::Span;

impl Reader<'_> {
    pub fn declaration(&self, pair: Pair) -> Read<Declaration> {
        let mut children = Children::of(pair);
        let overrides = children.optional(Rule::kw_override).is_some();
        let pair = children.required();
        let span = self.span(&Children::of(pair.clone()).required());
        Ok(Declaration { doc: self.doc(), overrides, span, item: self.item(pair)? })
    }

    fn doc(&self) -> Option<String> {
        let (above, beside) = self.source.text()[..self.start].rsplit_once('\n')?;
        if !beside.trim_start().is_empty() {
            return None;
        }
        let mut lines: Vec<&str> = above
            .rsplit('\n')
            .map_while(|line| line.trim().strip_prefix("///"))
            .map(str::trim)
            .collect();
        lines.reverse();
        let paragraphs = lines.split(|line| line.is_empty()).map(|lines| lines.join(" "));
        let doc = paragraphs.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
        (!doc.is_empty()).then_some(doc)
    }

    fn item(&self, pair: Pair) -> Read<Item> {
        let rule = pair.as_rule();
        let mut children = Children::of(pair);
        Ok(match rule {
            Rule::game => {
                let name = self.name(children.expect(Rule::long_name));
                let basis = match children.required().as_rule() {
                    Rule::kw_plays => Basis::Plays(self.name(children.required())),
                    _ => Basis::Extends(self.name(children.required())),
                };
                Item::Game { name, basis }
            }
            Rule::drop => match children.nth(1).map(|kind| kind.as_rule()) {
                Some(Rule::kw_rule) => Item::DropRule(self.name(children.required())),
                _ => Item::DropFigure(self.figure_name(children.required())?),
            },
            Rule::new_value => Item::NewValue(self.new_value(children)?),
            Rule::figure => Item::Figure(self.figure(children)?),
            Rule::rule_ => Item::Rule(self.rule(children)?),
            Rule::setting | Rule::given | Rule::let_ | Rule::remember => {
                let name = self.name(children.expect(Rule::name));
                Item::Definition(name, self.definition(rule, children)?)
            }
            _ => Item::Part(self.part(rule, children)?),
        })
    }

    pub fn new_value(&self, mut children: Children) -> Read<NewValue> {
        Ok(NewValue {
            name: self.name(children.expect(Rule::name)),
            value: self.next_expression(&mut children)?,
        })
    }

    fn part(&self, rule: Rule, mut children: Children) -> Read<Part> {
        Ok(match rule {
            Rule::players => {
                Part::Players(children.each(Rule::name).map(|name| self.name(name)).collect())
            }
            Rule::colours => {
                Part::Colours(children.each(Rule::coded).map(|pair| self.coded(pair)).collect())
            }
            Rule::numbers => Part::Numbers(
                children
                    .filter(|child| matches!(child.as_rule(), Rule::run | Rule::coded))
                    .map(|child| self.numbers(child))
                    .collect::<Read<_>>()?,
            ),
            Rule::hands => Part::Hands(self.name(children.expect(Rule::word))),
            Rule::leader => Part::Leader {
                first: self.next_expression(&mut children)?,
                next: self.next_expression(&mut children)?,
            },
            Rule::winner => Part::Winner(self.next_expression(&mut children)?),
            Rule::score => Part::Score(self.next_expression(&mut children)?),
            _ => Part::Columns(self.next_expression(&mut children)?),
        })
    }

    fn coded(&self, pair: Pair) -> Coded {
        let mut children = Children::of(pair);
        Coded { name: self.name(children.required()), code: self.name(children.required()) }
    }

    fn numbers(&self, pair: Pair) -> Read<Numbers> {
        if pair.as_rule() == Rule::coded {
            return Ok(Numbers::Named(self.coded(pair)));
        }
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let low = self.integer(&children.required())?;
        let high = children.after(Rule::through).map_or(Ok(low), |high| self.integer(&high))?;
        Ok(Numbers::Run(Spanned { value: (low, high), span }))
    }

    fn figure_name(&self, pair: Pair) -> Read<Name> {
        Ok(match pair.as_rule() {
            Rule::integer => {
                Spanned { value: self.integer(&pair)?.to_string(), span: self.span(&pair) }
            }
            _ => self.name(pair),
        })
    }

    fn figure(&self, mut children: Children) -> Read<Figure> {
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
        Ok(Figure { name, rows })
    }

    fn definition(&self, rule: Rule, mut children: Children) -> Read<Definition> {
        Ok(match rule {
            Rule::setting => Definition::Setting {
                annotation: children
                    .after(Rule::colon)
                    .map(|pair| self.annotation(pair))
                    .transpose()?,
                value: self.next_expression(&mut children)?,
            },
            Rule::given => Definition::Given(self.stored(&mut children)?),
            Rule::remember => {
                let stored = self.stored(&mut children)?;
                Definition::Remember(
                    stored,
                    children.map(|pair| self.update(pair)).collect::<Read<_>>()?,
                )
            }
            _ => {
                let mut parameters = Vec::new();
                while let Some(pair) =
                    children.after(Rule::open_paren).or_else(|| children.after(Rule::comma))
                {
                    let mut parts = Children::of(pair);
                    parameters.push((
                        self.name(parts.required()),
                        self.annotation(parts.expect(Rule::type_))?,
                    ));
                }
                Definition::Let { parameters, body: self.next_expression(&mut children)? }
            }
        })
    }

    fn stored(&self, children: &mut Children) -> Read<Stored> {
        Ok(Stored {
            annotation: self.annotation(children.expect(Rule::type_))?,
            per_player: children.optional(Rule::per_player).map(|pair| self.span(&pair)),
            value: children.after(Rule::equals).map(|pair| self.expression(pair)).transpose()?,
        })
    }

    fn annotation(&self, pair: Pair) -> Read<Annotation> {
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let first = children.required();
        let value = match first.as_rule() {
            Rule::kw_set => TypeName::Set(self.name(children.expect(Rule::word))),
            Rule::bounds => {
                let mut ends = Children::of(first);
                let low = self.bound(ends.required())?;
                TypeName::Bounds(
                    low,
                    ends.after(Rule::through).map(|end| self.bound(end)).transpose()?,
                )
            }
            _ if children.optional(Rule::question).is_some() => TypeName::Maybe(self.name(first)),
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
            guard: children.optional(Rule::guard).map(guard).transpose()?,
            because: children
                .after(Rule::kw_because)
                .map(|pair| self.message(pair, 0))
                .transpose()?,
        })
    }

    fn change(&self, pair: Pair) -> Read<Spanned<Change>> {
        let mut children = Children::of(pair);
        let verb = children.required();
        let value = match verb.as_rule() {
            Rule::kw_add => Change::Add(self.next_expression(&mut children)?),
            Rule::kw_remove => Change::Remove(self.next_expression(&mut children)?),
            Rule::kw_assign => Change::Assign(self.next_expression(&mut children)?),
            _ => Change::Clear,
        };
        Ok(Spanned { value, span: self.span(&verb) })
    }

    fn subject(&self, children: &mut Children) -> Read<Option<Subject>> {
        let Some(mut parts) = children.optional(Rule::subject).map(Children::of) else {
            return Ok(None);
        };
        parts.next();
        Ok(Some(match parts.after(Rule::kw_each) {
            Some(name) => Subject::Each(
                self.name(name),
                parts.after(Rule::kw_in).map(|pair| self.expression(pair)).transpose()?,
            ),
            None => Subject::One(self.next_expression(&mut parts)?),
        }))
    }

    fn rule(&self, mut children: Children) -> Read<tree::Rule> {
        Ok(tree::Rule {
            promise: children.optional(Rule::kw_promise).is_some(),
            name: self.name(children.expect(Rule::long_name)),
            moment: children.optional(Rule::moment).map(|pair| self.name(pair)),
            subject: self.subject(&mut children)?,
            when: children.after(Rule::kw_when).map(|pair| self.expression(pair)).transpose()?,
            say: children.after(Rule::kw_say).map(|pair| self.message(pair, 0)).transpose()?,
            then: children.after(Rule::kw_then).map(|pair| self.name(pair)),
        })
    }
}
