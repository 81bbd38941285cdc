//! An example as a record, like that of any log.

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Kind, Type};
use crate::log::{Content, Expected, Place, Places, Record, WrittenValue};
use crate::model::{Moment, RuleSet, Table};
use crate::source::{Source, Span};
use crate::syntax::hold::HOLD;
use crate::syntax::tree::{Example, ExampleLine, Name};
use crate::wording::quoted;

/// `source` is the game's own file. It comes first among the rule set's texts, so spans need no shifting.
pub fn of(example: &Example, rules: &RuleSet, source: &Source) -> Result<Record, Diagnostic> {
    let is_a_heading = |line: &ExampleLine| matches!(line, ExampleLine::Deal(_));
    let mut whole = ExampleDraft::new(rules, example.title.span);
    if !example.lines.iter().any(is_a_heading) {
        example.lines.iter().try_for_each(|line| whole.add(line))?;
        return Ok(whole.into_record(source));
    }
    let mut deals = Vec::new();
    for line in &example.lines {
        match (line, deals.last_mut()) {
            (ExampleLine::Deal(number), _) => {
                let due = deals.len() + 1;
                if number.value != due.to_string() {
                    let help = "number the deals in order, from 1";
                    return Err(whole.mistake(number.span, format!("this is deal {due}"), help));
                }
                deals.push(ExampleDraft::new(rules, number.span));
            }
            (ExampleLine::Totals(totals), _) => whole.scores(totals)?,
            (ExampleLine::Set(_), _) => {}
            (_, Some(deal)) => deal.add(line)?,
            (_, None) => {
                let message = "this match has a line before its first deal".to_owned();
                return Err(whole.mistake(example.title.span, message, "move `deal 1:` above it"));
            }
        }
    }
    Ok(whole
        .into_record(source)
        .with_deals(deals.into_iter().map(|deal| deal.into_record(source)).collect()))
}

struct ExampleDraft<'a> {
    rules: &'a RuleSet,
    content: Content,
    places: Places,
    /// The calls or the moves before the last line of them.
    line_start: usize,
}

impl<'a> ExampleDraft<'a> {
    /// `heading` stands for whatever has no place of its own.
    fn new(rules: &'a RuleSet, heading: Span) -> Self {
        let mut places = Places::default();
        for place in [Place::Whole, Place::ListStart, Place::ListEnd] {
            places.set(place, heading);
        }
        Self { rules, content: Content::default(), places, line_start: 0 }
    }

    fn into_record(self, source: &Source) -> Record {
        Record::placed(source.clone(), self.rules.table(), self.content, self.places)
    }

    fn add(&mut self, line: &ExampleLine) -> Result<(), Diagnostic> {
        match line {
            ExampleLine::Set(_) | ExampleLine::Deal(_) => {}
            ExampleLine::Totals(totals) => {
                let message = "only a match has totals".to_owned();
                return Err(self.mistake(
                    totals[0].0.span,
                    message,
                    "write `deal 1:` before the first deal, or `expect scores:`",
                ));
            }
            ExampleLine::Moves(phrases) => self.moves(phrases)?,
            ExampleLine::Calls(calls) => self.calls(calls)?,
            ExampleLine::Mark { word, rule } => {
                let offset = if self.rules.table() == Table::Tricks { *word } else { 0 };
                let place = (self.line_start + offset) as u32;
                let (call, piece) = if self.content.pieces.is_empty() {
                    (Some(place + 1), None)
                } else {
                    (None, Some(place))
                };
                self.expect(rule, Expected { call, piece, ..Expected::default() });
            }
            ExampleLine::Pile(name, cards) => {
                self.places.set(Place::PileName(self.content.piles.len()), name.span);
                for (index, card) in cards.iter().enumerate() {
                    self.places.set(Place::PileCard(self.content.piles.len(), index), card.span);
                }
                self.content
                    .piles
                    .push((name.value.clone(), cards.iter().map(|card| &card.value).collect()));
            }
            ExampleLine::Stack(rows) => {
                let stack = self.content.stack.get_or_insert_default();
                self.places.set(Place::Stack, rows.span);
                for row in &rows.value {
                    self.places.set(Place::StackRow(stack.len()), row.span);
                    stack.push(&row.value);
                }
            }
            ExampleLine::Score(score) if self.content.expect.score.is_some() => {
                return Err(self.mistake(
                    score.span,
                    "the score is expected twice".to_owned(),
                    "keep one of them",
                ));
            }
            ExampleLine::Score(score) => {
                self.content.expect.score = Some(self.number(score)?);
                self.places.set(Place::OnlyScore, score.span);
            }
            ExampleLine::At { moment, rule } => {
                let declared = self
                    .rules
                    .rules
                    .iter()
                    .find(|known| known.name == rule.value)
                    .map(|rule| rule.moment);
                if declared.is_some_and(|declared: Moment| {
                    let is_unmarked = matches!(
                        declared,
                        Moment::Start
                            | Moment::BeforePhase(_)
                            | Moment::AfterPhase(_)
                            | Moment::End
                    );
                    !is_unmarked || declared.phrase(&self.rules.vocabulary) != moment.value
                }) {
                    let message = format!(
                        "{} cannot be expected {}",
                        quoted(&rule.value),
                        quoted(&moment.value)
                    );
                    return Err(self.mistake(
                        rule.span,
                        message,
                        "mark a move's rule with `^^`, and another with its own moment",
                    ));
                }
                self.expect(rule, Expected::default());
            }
            ExampleLine::Given(name, phrases) => self.given(name, phrases),
            ExampleLine::Hand(player, cards) => {
                let hands = &mut self.content.hands;
                self.places.set(Place::HandOwner(hands.len()), player.span);
                for (index, card) in cards.iter().enumerate() {
                    self.places.set(Place::HandCard(hands.len(), index), card.span);
                }
                hands.push((player.value.clone(), cards.iter().map(|card| &card.value).collect()));
            }
            ExampleLine::Winners(winners) => {
                let all = self.content.expect.winners.get_or_insert_default();
                self.places.set(Place::Winners, winners.span);
                for winner in &winners.value {
                    self.places.set(Place::Winner(all.len()), winner.span);
                    all.push(&winner.value);
                }
            }
            ExampleLine::Scores(scores) => self.scores(scores)?,
            ExampleLine::Lines(lines) if self.content.expect.lines.is_some() => {
                return Err(self.mistake(
                    lines.span,
                    "the lines are expected twice".to_owned(),
                    "keep one of them",
                ));
            }
            ExampleLine::Lines(lines) => {
                self.content.expect.lines = Some(self.number(lines)?);
                self.places.set(Place::Lines, lines.span);
            }
        }
        Ok(())
    }

    fn scores(&mut self, scores: &[(Name, Name)]) -> Result<(), Diagnostic> {
        for (player, score) in scores {
            let number = self.number(score)?;
            let all = self.content.expect.scores.get_or_insert_default();
            self.places.set(Place::Score(all.len()), player.span.to(score.span));
            all.push((player.value.clone(), number));
        }
        Ok(())
    }

    fn calls(&mut self, calls: &[Name]) -> Result<(), Diagnostic> {
        if !self.content.pieces.is_empty() {
            return Err(self.mistake(
                span_of(calls),
                "these calls come after a round".to_owned(),
                if self.rules.has_calls_during_play() {
                    "write a later call in its round's line, with a comma after it"
                } else {
                    "write the calls first"
                },
            ));
        }
        self.line_start = self.content.calls.len();
        for call in calls {
            self.places.set(Place::Call(self.content.calls.len()), call.span);
            self.places.set(Place::ListEnd, call.span);
            self.content.calls.push(&call.value);
        }
        Ok(())
    }

    fn moves(&mut self, phrases: &[Vec<Name>]) -> Result<(), Diagnostic> {
        let words = &phrases.concat()[..];
        let (last, line) = (words[words.len() - 1].span, span_of(words));
        self.line_start = self.content.pieces.len();
        self.places.set(Place::ListEnd, last);
        match (self.rules.table(), words) {
            (Table::Tricks, _) => {
                for phrase in phrases {
                    let first = self.content.pieces.len() as u32;
                    for word in phrase {
                        self.places.set(Place::Move(self.content.pieces.len()), word.span);
                        self.content.pieces.push(&word.value);
                    }
                    self.content.phrases.push(first..self.content.pieces.len() as u32);
                }
                self.places.set(Place::Round(self.content.round_ends.len()), line);
                self.content.round_ends.push(self.content.pieces.len() as u32);
            }
            (Table::Well, [figure, position, rotation]) => {
                self.content.placements.push((self.number(position)?, self.number(rotation)?));
                self.places.set(Place::Move(self.line_start), line);
                self.content.pieces.push(figure.value.trim_matches('"'));
            }
            (Table::Well, [verb, figure]) if verb.value == HOLD => {
                self.content.begin_hold();
                self.places.set(Place::Move(self.line_start), line);
                self.content.pieces.push(figure.value.trim_matches('"'));
            }
            (Table::Well, _) => {
                let message = "a move is a figure, a position and a rotation".to_owned();
                return Err(self.mistake(
                    line,
                    message,
                    "write one move on each line, as in `1 0 0`",
                ));
            }
        }
        Ok(())
    }

    /// The words are one value or a set's elements. If the given is kept per something, each entry
    /// starts with what it is for.
    fn given(&mut self, name: &Name, phrases: &[Vec<Name>]) {
        let (index, words) = (self.content.given.len(), phrases.concat());
        self.places.set(Place::GivenName(index), name.span);
        self.places.set(Place::GivenValue(index), span_of(&words));
        let declared = self.rules.givens.iter().find(|given| given.fact.name == name.value);
        let Some(fact) = declared.map(|given| &given.fact).filter(|fact| !fact.per.is_empty())
        else {
            // A call may be several words, so commas part the calls of a set.
            let is_calls =
                declared.is_some_and(|given| matches!(given.fact.ty, Type::Set(Kind::Call(_))));
            let calls = phrases.iter().map(|phrase| joined(phrase)).filter(|call| !call.is_empty());
            let value = if is_calls {
                WrittenValue::Set(calls.collect())
            } else {
                WrittenValue::One(joined(&words))
            };
            return self.content.given.push((name.value.clone(), value));
        };
        // Where every value is one word, the commas may be left out.
        let is_one_word = match fact.ty {
            Type::Set(_) => {
                phrases.len() == 1 && words.len() == 2 * self.rules.vocabulary.players.len()
            }
            ty => !matches!(ty.kind(), Some(Kind::Call(_))),
        };
        let entries: Vec<_> = if is_one_word {
            words.chunks(fact.per.len() + 1).collect()
        } else {
            phrases.iter().map(Vec::as_slice).collect()
        };
        let mut map: Vec<(String, WrittenValue)> = Vec::new();
        for entry in entries {
            let (key, value) = (
                entry[0].value.clone(),
                WrittenValue::One(joined(entry.get(fact.per.len()..).unwrap_or_default())),
            );
            let inner = entry
                .get(1)
                .filter(|_| fact.per.len() == 2)
                .map(|inner| (inner.value.clone(), value.clone()));
            match (map.iter_mut().find(|(known, _)| *known == key), inner) {
                (Some((_, WrittenValue::Map(row))), Some(inner)) => row.push(inner),
                (_, inner) => {
                    self.places.set(Place::GivenFor(index, map.len()), span_of(entry));
                    map.push((key, inner.map_or(value, |inner| WrittenValue::Map(vec![inner]))));
                }
            }
        }
        self.content.given.push((name.value.clone(), WrittenValue::Map(map)));
    }

    fn expect(&mut self, rule: &Name, at: Expected) {
        let violations = &mut self.content.expect.violations;
        self.places.set(Place::Expected(violations.len()), rule.span);
        violations.push(Expected { rule: rule.value.as_str().into(), ..at });
    }

    fn number(&self, word: &Name) -> Result<i64, Diagnostic> {
        word.value.parse().map_err(|_| {
            self.mistake(
                word.span,
                format!("{} is not a number", quoted(&word.value)),
                "write a whole number",
            )
        })
    }

    fn mistake(&self, span: Span, message: String, help: &str) -> Diagnostic {
        Diagnostic::new(Code::Syntax, message).at(self.rules.sources.site(span)).with_help(help)
    }
}

fn span_of(words: &[Name]) -> Span {
    words[0].span.to(words[words.len() - 1].span)
}

/// A set may stand in square brackets, as it does in an expression.
fn joined(words: &[Name]) -> String {
    let words: Vec<_> = words.iter().map(|word| word.value.trim_matches(['[', ']', '"'])).collect();
    words.join(" ")
}
