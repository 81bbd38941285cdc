//! Lowers declarations.

use super::Production;
use super::reader::{Children, Pair, Read, Reader};
use super::tree::{
    self, Annotation, Basis, Change, Declaration, Definition, Dropped, Item, Name, NewValue,
    Spanned, Stored, Subject, TypeName, Update,
};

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
            Production::drop => self.dropped(children)?,
            Production::new_value => Item::NewValue(self.new_value(children)?),
            Production::figure => Item::Figure(self.figure(children)?),
            Production::team => Item::Team(self.team(children)?),
            Production::kind => Item::Kind(self.kind(children)?),
            Production::call => Item::Call(self.call(children)?),
            Production::phase => Item::Phase(self.phase(children)?),
            Production::offer => Item::Offer(self.offer(children)?),
            Production::secret => Item::Secret(self.names(children)),
            Production::show => {
                Item::Show(children.lower_each(Production::shown, |parts| self.shown(parts))?)
            }
            Production::rule_ => Item::Rule(self.rule(children)?),
            Production::setting
            | Production::given
            | Production::let_
            | Production::remember
            | Production::pile => {
                let name = self.name(children.expect(Production::name));
                Item::Definition(name, self.definition(rule, children)?)
            }
            _ => Item::Part(self.part(rule, children)?),
        })
    }

    fn dropped(&self, mut children: Children) -> Read<Item> {
        children.expect(Production::kw_drop);
        let kind = children.required();
        let dropped = match kind.as_rule() {
            Production::kw_match | Production::kw_chooser => {
                return Ok(Item::Drop(Dropped::Part, self.name(kind)));
            }
            Production::kw_won => {
                let title = Spanned { value: "won by".to_owned(), span: self.span(&kind) };
                return Ok(Item::Drop(Dropped::Part, title));
            }
            Production::kw_figure => Dropped::Figure,
            Production::kw_rule => Dropped::Rule,
            Production::kw_call => Dropped::Call,
            Production::kw_phase => Dropped::Phase,
            Production::kw_offer => Dropped::Offer,
            Production::kw_secret => Dropped::Secret,
            _ => Dropped::Show,
        };
        Ok(Item::Drop(dropped, self.name_or_number(children.required())?))
    }

    pub fn new_value(&self, mut children: Children) -> Read<NewValue> {
        Ok(NewValue {
            name: self.name(children.expect(Production::name)),
            value: self.next_expression(&mut children)?,
        })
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
                Definition::Remember(self.stored(&mut children)?, self.updates(children)?)
            }
            Production::pile => Definition::Pile {
                is_ordered: children.after(Production::kw_in).is_some(),
                updates: self.updates(children)?,
            },
            _ => Definition::Let {
                parameters: self.parameters(&mut children)?,
                body: self.next_expression(&mut children)?,
            },
        })
    }

    pub fn parameters(&self, children: &mut Children) -> Read<Vec<(Name, Annotation)>> {
        let Some(list) = children.optional(Production::parameters) else { return Ok(Vec::new()) };
        Children::of(list).lower_each(Production::parameter, |mut parts| {
            Ok((self.name(parts.required()), self.annotation(parts.expect(Production::type_))?))
        })
    }

    pub fn updates(&self, children: Children) -> Read<Vec<Update>> {
        children.map(|pair| self.update(pair)).collect()
    }

    fn stored(&self, children: &mut Children) -> Read<Stored> {
        Ok(Stored {
            annotation: self.annotation(children.expect(Production::type_))?,
            per: std::iter::from_fn(|| children.optional(Production::per))
                .map(|per| self.name(Children::of(per).expect(Production::word)))
                .collect(),
            value: self.expression_after(Production::equals, children)?,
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
                let high =
                    ends.after(Production::through).map(|end| self.bound(end)).transpose()?;
                TypeName::Bounds { low, high, optional: children.next().is_some() }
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
        let moment = self.name(children.required());
        let mut change = Children::of(children.required());
        Ok(Update {
            moment,
            change: self.change(&mut change)?,
            underneath: change.next().map(|word| self.span(&word)),
            subjects: self.subjects(&mut children)?,
            guard: children.optional(Production::guard).map(guard).transpose()?,
            because: children
                .after(Production::kw_because)
                .map(|pair| self.message(pair, 0))
                .transpose()?,
        })
    }

    fn change(&self, children: &mut Children) -> Read<Spanned<Change>> {
        let verb = children.required();
        let value = match verb.as_rule() {
            Production::kw_add => Change::Add(self.next_expression(children)?),
            Production::kw_remove => Change::Remove(self.next_expression(children)?),
            Production::kw_assign => Change::Assign(self.next_expression(children)?),
            Production::kw_draw => Change::Draw(self.name(children.expect(Production::name))),
            _ => Change::Clear,
        };
        Ok(Spanned { value, span: self.span(&verb) })
    }

    fn subjects(&self, children: &mut Children) -> Read<Vec<Subject>> {
        let Some(list) = children.optional(Production::subject) else { return Ok(Vec::new()) };
        Children::of(list).lower_each(Production::target, |mut parts| {
            Ok(match parts.after(Production::kw_each) {
                Some(name) => Subject::Each(
                    self.name(name),
                    self.expression_after(Production::kw_in, &mut parts)?,
                ),
                None => Subject::One(self.next_expression(&mut parts)?),
            })
        })
    }

    fn rule(&self, mut children: Children) -> Read<tree::Rule> {
        Ok(tree::Rule {
            promise: children.optional(Production::kw_promise).is_some(),
            name: self.name(children.expect(Production::long_name)),
            moment: children.optional(Production::moment).map(|pair| self.name(pair)),
            subjects: self.subjects(&mut children)?,
            when: self.expression_after(Production::kw_when, &mut children)?,
            say: children
                .after(Production::kw_say)
                .map(|pair| self.message(pair, 0))
                .transpose()?,
            then: children.after(Production::kw_then).map(|pair| self.name(pair)),
        })
    }
}
