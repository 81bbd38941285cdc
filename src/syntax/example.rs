//! Lowers examples, whose lines and columns matter.

use std::ops::Range;

use super::Production;
use super::comments::Comments;
use super::reader::{Children, Pair, Read, Reader, advance};
use super::tree::{Example, ExampleLine, Name, Spanned};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Span;

impl Reader<'_> {
    /// Reads the lines indented under a heading, and returns where they end.
    pub fn example(
        &self,
        heading: Pair,
        comments: &mut Comments,
        mistakes: &mut Vec<Diagnostic>,
    ) -> (Example, usize) {
        let text = self.source.text();
        let mut end = self.start + heading.as_span().end();
        let mut extent = self.span(&heading);
        comments.scan_between(&heading);
        let title = self.name(Children::of(heading).expect(Production::quoted));
        let indent = self.shown_column(self.start);
        let mut lines = Vec::new();
        let mut words_above = Vec::new();
        for (number, line) in text[end..].split_inclusive('\n').enumerate() {
            let content = line.trim();
            let start = end + line.len() - line.trim_start().len();
            if content.is_empty() || content.starts_with("//") {
                comments.scan(line);
            } else {
                if number > 0 && self.shown_column(start) <= indent
                    || mistakes.len() >= limits::MISTAKES
                {
                    break;
                }
                let reader = Reader { start, ..*self };
                let parsed = reader.parse(Production::example_line, start + content.len());
                if let Ok(pair) = &parsed {
                    comments.scan_between(pair);
                    comments.scan(&content[pair.as_span().end()..]);
                }
                extent = extent.to(Span::of(content, text).shifted(self.base));
                match parsed.and_then(|pair| reader.example_line(pair, &mut words_above)) {
                    Ok(read) => lines.extend(read),
                    Err(mistake) => mistakes.push(mistake),
                }
            }
            end += line.len();
        }
        (Example { title, extent, lines }, end)
    }

    fn example_line(
        &self,
        pair: Pair,
        words_above: &mut Vec<Range<usize>>,
    ) -> Read<Vec<ExampleLine>> {
        let rule = pair.as_rule();
        let mut children = Children::of(pair.clone());
        let line = match rule {
            Production::marks => return self.marks(pair, words_above),
            Production::expect_line => return Ok(self.expectation(children)),
            Production::set_line => ExampleLine::Set(self.new_value(children)?),
            Production::deal_line => {
                ExampleLine::Deal(self.name(children.expect(Production::integer)))
            }
            Production::given_line => ExampleLine::Given(
                self.name(children.expect(Production::name)),
                self.phrases(children),
            ),
            Production::hand_line => ExampleLine::Hand(
                self.name(children.expect(Production::name)),
                self.tokens(children),
            ),
            Production::pile_line => ExampleLine::Pile(
                self.name(children.expect(Production::name)),
                self.tokens(children),
            ),
            Production::stack_line => {
                ExampleLine::Stack(Spanned { span: self.span(&pair), value: self.tokens(children) })
            }
            Production::calls_line => {
                *words_above = self.columns_of_each(Production::phrase, pair);
                ExampleLine::Calls(
                    children.each(Production::phrase).map(|phrase| self.name(phrase)).collect(),
                )
            }
            _ => {
                *words_above = self.columns_of_each(Production::token, pair);
                ExampleLine::Moves(self.phrases(children))
            }
        };
        Ok(vec![line])
    }

    fn marks(&self, pair: Pair, words_above: &[Range<usize>]) -> Read<Vec<ExampleLine>> {
        let columns = self.shown_columns(pair.clone());
        let mut marks = Vec::new();
        let mut word = 0;
        for (child, columns) in pair.into_inner().zip(columns) {
            match child.as_rule() {
                Production::carets => {
                    word = words_above.partition_point(|word| word.end <= columns.start);
                    if words_above.get(word).is_none_or(|word| word.start > columns.start) {
                        return Err(self
                            .mistake(
                                Code::Syntax,
                                self.span(&child),
                                "this mark is not under a move",
                            )
                            .with_help("start the carets under the move that breaks the rule"));
                    }
                }
                Production::long_name => {
                    marks.push(ExampleLine::Mark { word, rule: self.name(child) });
                }
                _ => {}
            }
        }
        Ok(marks)
    }

    fn expectation(&self, mut children: Children) -> Vec<ExampleLine> {
        children.next();
        let subject = children.required();
        vec![match subject.as_rule() {
            Production::kw_winners => {
                let value = self.tokens(children);
                let span = value[0].span.to(value[value.len() - 1].span);
                ExampleLine::Winners(Spanned { value, span })
            }
            Production::kw_scores => {
                ExampleLine::Scores(self.by_player(children.expect(Production::by_player)))
            }
            Production::kw_totals => {
                ExampleLine::Totals(self.by_player(children.expect(Production::by_player)))
            }
            Production::kw_score => {
                ExampleLine::Score(self.name(children.expect(Production::token)))
            }
            Production::kw_lines => {
                ExampleLine::Lines(self.name(children.expect(Production::token)))
            }
            _ => {
                let moment = self.name(subject);
                let at = |rule| ExampleLine::At { moment: moment.clone(), rule: self.name(rule) };
                return children.each(Production::long_name).map(at).collect();
            }
        }]
    }

    fn tokens(&self, children: Children) -> Vec<Name> {
        children.each(Production::token).map(|token| self.name(token)).collect()
    }

    fn phrases(&self, children: Children) -> Vec<Vec<Name>> {
        let mut phrases = vec![Vec::new()];
        for child in children {
            match child.as_rule() {
                Production::comma => phrases.push(Vec::new()),
                Production::token => phrases
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.push(self.name(child.clone()))),
                _ => {}
            }
        }
        phrases
    }

    fn by_player(&self, pair: Pair) -> Vec<(Name, Name)> {
        let tokens = self.tokens(Children::of(pair));
        tokens.as_chunks().0.iter().map(|[player, value]| (player.clone(), value.clone())).collect()
    }

    fn columns_of_each(&self, wanted: Production, line: Pair) -> Vec<Range<usize>> {
        let parts = line.clone().into_inner().zip(self.shown_columns(line));
        parts.filter(|(part, _)| part.as_rule() == wanted).map(|(_, columns)| columns).collect()
    }

    /// The columns that each child of a line takes up on screen.
    pub fn shown_columns(&self, line: Pair) -> Vec<Range<usize>> {
        let text = &self.source.text()[self.start..];
        let (mut offset, mut column) = (0, self.shown_column(self.start));
        let mut walk_to = |target: usize| {
            column = text[offset..target].chars().fold(column, advance);
            offset = target;
            column
        };
        line.into_inner()
            .map(|child| walk_to(child.as_span().start())..walk_to(child.as_span().end()))
            .collect()
    }
}
