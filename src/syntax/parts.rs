//! Lowers the declarations that set a table: its players, deck, calls, phases and pictures.

use super::Production;
use super::reader::{Children, Pair, Read, Reader};
use super::tree::{
    Call, CardCopies, Coded, Colour, EachDeal, Expression, Form, Match, Name, Numbers, Offer,
    OwnKind, Part, Phase, Picture, PlayerCounts, Players, Shown, Spanned, Team, Timing,
};
use crate::diagnostic::Code;
use crate::source::Span;

impl Reader<'_> {
    pub fn part(&self, production: Production, mut children: Children) -> Read<Part> {
        Ok(match production {
            Production::players => Part::Players(self.players(children)?),
            Production::sitting_out => Part::SittingOut(self.next_expression(&mut children)?),
            Production::colours => Part::Colours(
                children.each(Production::colour).map(|pair| self.colour(pair)).collect(),
            ),
            Production::numbers => Part::Numbers(
                children
                    .filter(|child| matches!(child.as_rule(), Production::run | Production::coded))
                    .map(|child| self.numbers(child))
                    .collect::<Read<_>>()?,
            ),
            Production::cards => {
                Part::Cards(children.lower_each(Production::lone_card, |mut parts| {
                    Ok((
                        self.coded(parts.required()),
                        parts.next().map(|number| self.count(&number)).transpose()?,
                    ))
                })?)
            }
            Production::copies => {
                Part::Copies(children.lower_each(Production::copy, |mut parts| {
                    let guard = |guard| self.next_expression(&mut Children::of(guard));
                    Ok(CardCopies {
                        count: self.count(&parts.required())?,
                        of: parts.after(Production::kw_of).map(|name| self.name(name)),
                        guard: parts.next().map(guard).transpose()?,
                    })
                })?)
            }
            Production::colour_of => match children.nth(2).map(|owner| owner.as_rule()) {
                Some(Production::kw_card) => Part::CardColour(self.next_expression(&mut children)?),
                _ => Part::RoundColour(self.next_expression(&mut children)?),
            },
            Production::hands => {
                Part::Hands(self.name(children.expect(Production::word)), self.updates(children)?)
            }
            Production::deal => Part::Deal {
                each: self.expression(children.expect(Production::amount))?,
                shares: children.lower_each(Production::share, |mut parts| {
                    Ok((
                        self.expression(parts.required())?,
                        self.name(parts.expect(Production::name)),
                    ))
                })?,
            },
            Production::leader => Part::Leader {
                first: self.next_expression(&mut children)?,
                next: self.next_expression(&mut children)?,
            },
            Production::winner => Part::Winner(self.next_expression(&mut children)?),
            Production::score => Part::Score(self.next_expression(&mut children)?),
            Production::wins => Part::ScoreWins {
                is_lowest: children.required().as_rule() == Production::kw_lowest,
            },
            Production::won_by => Part::WonBy(self.next_expression(&mut children)?),
            Production::match_ => Part::Match(self.match_clauses(children)?),
            Production::chooser => Part::Chooser {
                who: self.next_expression(&mut children)?,
                whose: self.next_expression(&mut children)?,
            },
            Production::ends => {
                match children.nth(1).filter(|next| next.as_rule() == Production::moment) {
                    Some(moment) => {
                        let moment = self.name(moment);
                        Part::Ends {
                            title: format!("ends {}", moment.value),
                            moment,
                            when: self.next_expression(&mut children)?,
                        }
                    }
                    None => Part::EndsWhenStuck,
                }
            }
            Production::stack => {
                children.next();
                Part::Stack {
                    optional: children.optional(Production::kw_optional).is_some(),
                    rows: self.rows(children)?,
                }
            }
            Production::preview => Part::Preview(self.next_expression(&mut children)?),
            _ => Part::Columns(self.next_expression(&mut children)?),
        })
    }

    fn players(&self, children: Children) -> Read<Players> {
        let (mut names, mut range, mut usual) = (Vec::new(), None, None);
        for child in children {
            let (span, mut numbers) =
                (self.span(&child), Children::of(child.clone()).each(Production::integer));
            let mut number = || self.count(&numbers.next().expect("the grammar has one there"));
            match child.as_rule() {
                Production::name => names.push(self.name(child)),
                Production::counts => {
                    range = Some(Spanned { value: (number()?.value, number()?.value), span });
                }
                Production::usual => usual = Some(number()?),
                _ => {}
            }
        }
        Ok(Players {
            names,
            counts: range.zip(usual).map(|(range, usual)| PlayerCounts { range, usual }),
        })
    }

    pub fn team(&self, mut children: Children) -> Read<Team> {
        let name = self.name(children.expect(Production::name));
        let members = children.each(Production::expression).map(|member| self.expression(member));
        Ok(Team { name, members: members.collect::<Read<_>>()? })
    }

    pub fn kind(&self, mut children: Children) -> Read<OwnKind> {
        let name = self.name(children.expect(Production::name));
        let member = |mut parts: Children| {
            Ok((self.name(parts.required()), parts.next().map(|code| self.name(code))))
        };
        Ok(OwnKind { name, members: children.lower_each(Production::member, member)? })
    }

    pub fn call(&self, mut children: Children) -> Read<Call> {
        let written = |template: Pair| {
            Ok(Spanned { span: self.span(&template), value: self.pieces(template)? })
        };
        Ok(Call {
            name: self.name(children.expect(Production::name)),
            parameters: self.parameters(&mut children)?,
            written: children.next().map(written).transpose()?,
        })
    }

    pub fn phase(&self, mut children: Children) -> Read<Phase> {
        Ok(Phase {
            name: self.name(children.expect(Production::name)),
            before: children.after(Production::kw_before).map(|name| self.name(name)),
            timing: children.optional(Production::timing).map_or(Timing::Opening, timing),
            when: self.expression_after(Production::kw_when, &mut children)?,
            takes: self.names(Children::of(children.required())),
            first: self.next_expression(&mut children)?,
            next: match children.optional(Production::comma) {
                Some(_) => self.expression_after(Production::kw_then, &mut children)?,
                None => None,
            },
            until: self.expression_after(Production::kw_until, &mut children)?,
        })
    }

    pub fn offer(&self, children: Children) -> Read<Offer> {
        let mut offer = Offer { calls: Vec::new(), when: None, hold: Default::default() };
        for child in children {
            match child.as_rule() {
                Production::name => offer.calls.push(self.name(child)),
                Production::expression => offer.when = Some(self.expression(child)?),
                _ => {}
            }
        }
        Ok(offer)
    }

    pub fn shown(&self, mut children: Children) -> Read<Shown> {
        let first = children.required();
        let is_hand = first.as_rule() == Production::kw_hand;
        let label = self.name(first);
        let value = if is_hand || children.optional(Production::equals).is_some() {
            self.next_expression(&mut children)?
        } else {
            let form = Box::new(Form::Name(label.value.clone()));
            Expression { form, span: label.span, bare: label.span, depth: 0 }
        };
        let audience = self.expression_after(Production::kw_to, &mut children)?;
        let guard = children.next().map(|guard| self.next_expression(&mut Children::of(guard)));
        Ok(Shown { label, value, is_hand, audience, guard: guard.transpose()? })
    }

    fn match_clauses(&self, mut children: Children) -> Read<Match> {
        let (mut kept, mut givens) = (Vec::new(), Vec::new());
        loop {
            let clause = children.required();
            match clause.as_rule() {
                Production::keep => kept.extend(self.names(Children::of(clause))),
                Production::each_deal => {
                    let mut parts = Children::of(clause);
                    parts.expect(Production::kw_each);
                    let is_later = parts.optional(Production::kw_later).is_some();
                    givens.push(EachDeal { given: self.new_value(parts)?, is_later });
                }
                Production::expression => {
                    return Ok(Match { kept, givens, until: self.expression(clause)? });
                }
                _ => {}
            }
        }
    }

    pub fn names(&self, children: Children) -> Vec<Name> {
        children.each(Production::name).map(|name| self.name(name)).collect()
    }

    fn count(&self, pair: &Pair) -> Read<Spanned<i64>> {
        Ok(Spanned { value: self.integer(pair)?, span: self.span(pair) })
    }

    fn colour(&self, pair: Pair) -> Colour {
        let mut children = Children::of(pair);
        let Some(Coded { name, code }) =
            children.optional(Production::coded).map(|pair| self.coded(pair))
        else {
            return Colour {
                name: self.name(children.required()),
                code: None,
                numbers: Vec::new(),
            };
        };
        let run = |run: Pair| {
            let mut ends = Children::of(run);
            let first = self.name(ends.required());
            (first.clone(), ends.last().map_or(first, |last| self.name(last)))
        };
        Colour {
            name,
            code: Some(code),
            numbers: children.each(Production::own_run).map(run).collect(),
        }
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

    pub fn name_or_number(&self, pair: Pair) -> Read<Name> {
        Ok(match pair.as_rule() {
            Production::integer => {
                Spanned { value: self.integer(&pair)?.to_string(), span: self.span(&pair) }
            }
            _ => self.name(pair),
        })
    }

    pub fn figure(&self, mut children: Children) -> Read<Picture> {
        children.next();
        let name = self.name_or_number(children.required())?;
        Ok(Picture { name, rows: self.rows(children)? })
    }

    fn rows(&self, children: Children) -> Read<Vec<Name>> {
        let rows: Vec<Name> = children.map(|row| self.name(row)).collect();
        let column = |span: Span| self.shown_column(self.in_file(span).start());
        // Blanks drawn as spaces would otherwise give another figure without a word.
        if let Some(row) = rows.iter().find(|row| column(row.span) != column(rows[0].span)) {
            let message = "this row of the picture does not start under the first";
            return Err(self
                .mistake(Code::Syntax, row.span, message)
                .with_help("draw a row on each line, with `#` for a block and `.` for a blank"));
        }
        Ok(rows)
    }
}

fn timing(pair: Pair) -> Timing {
    match Vec::from_iter(pair.into_inner().map(|word| word.as_rule()))[..] {
        [Production::kw_before, ..] => Timing::BeforeRound,
        [.., Production::kw_move] => Timing::AfterMove,
        _ => Timing::AfterRound,
    }
}
