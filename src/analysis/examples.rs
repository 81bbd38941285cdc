//! Runs the example games inside a rule file.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::Type;
use crate::limits;
use crate::log::{Content, Expected, Given, Place, Places, Record};
use crate::model::{Moment, RuleSet, Table};
use crate::replay::{Replay, Verdict};
use crate::source::{Source, Span};
use crate::syntax::tree::{Example, ExampleLine, Name, NewValue};
use crate::wording::quoted;

pub struct Trial {
    pub title: String,
    /// A warning that it checks nothing.
    pub emptiness: Option<Diagnostic>,
    pub result: Result<Verdict, Error>,
}

/// Runs a file's own examples; a variant does not inherit its parent's.
pub fn run(rules: &Rules) -> Result<Vec<Trial>, Diagnostic> {
    let examples = &rules.chain.layers[0].file.examples;
    if let Some(extra) = examples
        .iter()
        .filter(|example| !changes(example).is_empty())
        .nth(limits::EXAMPLES_WITH_SET)
    {
        let message = format!(
            "a rule file has at most {} examples with `set`, the limit",
            limits::EXAMPLES_WITH_SET
        );
        return Err(Diagnostic::new(Code::Limit, message)
            .at(rules.set.sources.site(extra.title.span))
            .with_help("move the rest to variants"));
    }
    // Examples that set the same share one compile.
    let mut variants: HashMap<_, _> = HashMap::from([(Vec::new(), Ok(rules.set.clone()))]);
    let trial = |example: &Example| {
        let changes = changes(example);
        let written =
            |change: &&NewValue| change.name.span.to(change.value.span).text(rules.source().text());
        let variant = variants.entry(changes.iter().map(written).collect());
        let set =
            variant.or_insert_with(|| rules.chain.vary(&rules.set, &changes).map(Arc::new)).clone();
        let result = set.and_then(|set| replay(set, rules.source(), example));
        Trial { title: example.title.value.clone(), emptiness: emptiness(rules, example), result }
    };
    Ok(examples.iter().map(trial).collect())
}

/// Warns of each rule that the file declares or overrides and no example triggers.
pub fn untested(rules: &Rules, trials: &[Trial]) -> Vec<Diagnostic> {
    let verdicts = trials.iter().filter_map(|trial| trial.result.as_ref().ok());
    let triggered: HashSet<_> =
        verdicts.flat_map(|verdict| &verdict.tally.hits).map(|hit| hit.rule as usize).collect();
    let untested = rules.set.rules.iter().filter(|rule| !triggered.contains(&rule.index));
    untested
        .map(|rule| (rule, rules.set.sources.site(rule.name_span)))
        .filter(|(_, site)| site.source.is(rules.source()))
        .map(|(rule, site)| {
            let mark = if rule.moment.has_move() {
                "^^".to_owned()
            } else {
                format!("expect {}:", rule.moment.phrase())
            };
            Diagnostic::new(Code::Untested, format!("no example triggers {}", quoted(&rule.name)))
                .at(site)
                .with_help(format!(
                    "add an `example` that breaks it, marked with `{mark} {}`",
                    rule.name
                ))
                .warning()
        })
        .collect()
}

fn emptiness(rules: &Rules, example: &Example) -> Option<Diagnostic> {
    let is_setup = |line: &ExampleLine| {
        matches!(line, ExampleLine::Set(_) | ExampleLine::Given(..) | ExampleLine::Hand(..))
    };
    example.lines.iter().all(is_setup).then(|| {
        Diagnostic::new(Code::Untested, "this example has no move, and expects nothing")
            .at(rules.set.sources.site(example.title.span))
            .with_help("write its moves under the title, and indent them")
            .warning()
    })
}

fn changes(example: &Example) -> Vec<&NewValue> {
    example
        .lines
        .iter()
        .filter_map(|line| if let ExampleLine::Set(change) = line { Some(change) } else { None })
        .collect()
}

fn replay(set: Arc<RuleSet>, source: &Source, example: &Example) -> Result<Verdict, Error> {
    let mut draft = Draft {
        rules: &set,
        content: Content::default(),
        places: Places::default(),
        line_start: 0,
    };
    for place in [Place::Whole, Place::ListStart, Place::ListEnd] {
        draft.places.set(place, example.title.span);
    }
    example.lines.iter().try_for_each(|line| draft.add(line))?;
    // The game's own file comes first among the rule set's texts, so its spans need no shifting.
    let record = Record::placed(source.clone(), set.table(), draft.content, draft.places);
    Verdict::expecting(Replay::bind(set, record.into())?)
}

/// An example on its way to becoming a record.
struct Draft<'a> {
    rules: &'a RuleSet,
    content: Content,
    places: Places,
    /// The moves before the last line of moves.
    line_start: usize,
}

impl Draft<'_> {
    fn add(&mut self, line: &ExampleLine) -> Result<(), Diagnostic> {
        match line {
            ExampleLine::Set(_) => {}
            ExampleLine::Moves(words) => self.moves(words)?,
            ExampleLine::Mark { word, rule } => {
                let offset = if self.rules.table() == Table::Tricks { *word } else { 0 };
                self.expect(rule, Some((self.line_start + offset + 1) as u32));
            }
            ExampleLine::At { moment, rule } => {
                let declared = self
                    .rules
                    .rules
                    .iter()
                    .find(|known| known.name == rule.value)
                    .map(|rule| rule.moment);
                if declared.is_some_and(|declared: Moment| {
                    declared.has_move() || declared.phrase() != moment.value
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
                self.expect(rule, None);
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
            ExampleLine::Scores(scores) => {
                for (player, score) in scores {
                    let number = self.number(score)?;
                    let all = self.content.expect.scores.get_or_insert_default();
                    self.places.set(Place::Score(all.len()), player.span.to(score.span));
                    all.push((player.value.clone(), number));
                }
            }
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

    fn moves(&mut self, words: &[Name]) -> Result<(), Diagnostic> {
        let (last, line) =
            (words[words.len() - 1].span, words[0].span.to(words[words.len() - 1].span));
        self.line_start = self.content.pieces.len();
        self.places.set(Place::ListEnd, last);
        match (self.rules.table(), words) {
            (Table::Tricks, cards) => {
                for card in cards {
                    self.places.set(Place::Move(self.content.pieces.len()), card.span);
                    self.content.pieces.push(&card.value);
                }
                self.places.set(Place::Round(self.content.round_ends.len()), line);
                self.content.round_ends.push(self.content.pieces.len() as u32);
            }
            (Table::Well, [figure, position, rotation]) => {
                self.content.placements.push((self.number(position)?, self.number(rotation)?));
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

    /// The words are one value or a set's elements; or, per player, each player's name before those.
    fn given(&mut self, name: &Name, phrases: &[Vec<Name>]) {
        let (index, words) = (self.content.given.len(), phrases.concat());
        self.places.set(Place::GivenName(index), name.span);
        self.places.set(Place::GivenValue(index), span_of(&words));
        let declared = self.rules.givens.iter().find(|given| given.fact.name == name.value);
        let entries: Vec<&[Name]> = match declared.filter(|given| given.fact.per_player) {
            // Where every value is one word, the commas may be left out.
            Some(given) if !matches!(given.fact.ty, Type::Set(_)) => words.chunks(2).collect(),
            Some(_)
                if phrases.len() == 1 && words.len() == 2 * self.rules.vocabulary.players.len() =>
            {
                words.chunks(2).collect()
            }
            Some(_) => phrases.iter().map(Vec::as_slice).collect(),
            None => return self.content.given.push((name.value.clone(), value_of(&words))),
        };
        let entry = |(inner, entry): (usize, &[Name])| {
            self.places.set(Place::GivenFor(index, inner), span_of(entry));
            (entry[0].value.clone(), value_of(&entry[1..]))
        };
        let by_player = Given::ByPlayer(entries.into_iter().enumerate().map(entry).collect());
        self.content.given.push((name.value.clone(), by_player));
    }

    fn expect(&mut self, rule: &Name, number: Option<u32>) {
        let violations = &mut self.content.expect.violations;
        self.places.set(Place::Expected(violations.len()), rule.span);
        violations.push(Expected {
            rule: rule.value.as_str().into(),
            number,
            ..Expected::default()
        });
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
fn value_of(words: &[Name]) -> Given {
    let words: Vec<_> = words.iter().map(|word| word.value.trim_matches(['[', ']', '"'])).collect();
    Given::One(words.join(" "))
}
