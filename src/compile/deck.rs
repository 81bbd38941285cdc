//! The players, the deck and the figures.

use super::checker::Checker;
use super::typed::Typed;
use crate::blocks::Shape;
use crate::diagnostic::Code;
use crate::eval::{Kind, Rotations, Type, Value};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree::{self, Coded, Name, Numbers, Part};
use crate::wording::{quoted, same_name};

impl<'a> Checker<'a, '_> {
    pub fn declare_vocabulary(&mut self) {
        let (mut colours, mut numbers) = (None, None);
        for entry in self.draft.parts.iter() {
            match entry.value {
                Part::Players(players)
                    if self.within(players.len(), limits::PLAYERS, "players", entry.span) =>
                {
                    self.vocabulary.players = self.declare_names(players.iter(), Kind::Player);
                }
                Part::Colours(list)
                    if self.within(list.len(), limits::SET_SIZE, "colours", entry.span) =>
                {
                    self.vocabulary.colours =
                        self.declare_names(list.iter().map(|colour| &colour.name), Kind::Colour);
                    self.vocabulary.colour_codes =
                        list.iter().map(|colour| colour.code.value.clone()).collect();
                    colours = self.distinct_codes(list).then_some(list);
                }
                Part::Numbers(list) => {
                    numbers = self.numbers(list).map(|numbers| (numbers, entry.span));
                }
                _ => {}
            }
        }
        if let (Some(colours), Some((numbers, span))) = (colours, numbers) {
            self.build_deck(colours, &numbers, span);
        }
        let figures: Vec<_> = self.draft.figures.iter().map(|entry| entry.value).collect();
        if figures.last().is_some_and(|last| {
            self.within(figures.len(), limits::SET_SIZE, "figures", last.name.span)
        }) {
            self.distinct(
                &figures.iter().map(|figure| &figure.name).collect::<Vec<_>>(),
                "the name",
            );
            self.vocabulary.figures =
                figures.into_iter().filter_map(|figure| self.figure(figure)).collect();
        }
    }

    fn within(&mut self, count: usize, limit: usize, things: &str, span: Span) -> bool {
        if count > limit {
            let message = format!("this game has {count} {things}, and the limit is {limit}");
            self.refuse::<()>(Code::Limit, span, message, format!("use fewer {things}"));
        }
        count <= limit
    }

    /// Logs may write a name in any letter case, so that cannot be all that tells two apart.
    fn distinct(&mut self, names: &[&Name], what: &str) -> bool {
        let mut distinct = true;
        for (place, name) in names.iter().enumerate() {
            if let Some(first) =
                names[..place].iter().find(|first| same_name(&first.value, &name.value))
            {
                let what = format!("{what} {}", quoted(&name.value));
                self.mistakes.repeated(
                    &what,
                    name.span,
                    first.span,
                    "make them differ in more than letter case",
                );
                distinct = false;
            }
        }
        distinct
    }

    fn declare_names(&mut self, names: impl Iterator<Item = &'a Name>, kind: Kind) -> Vec<String> {
        let names: Vec<_> = names.collect();
        self.distinct(&names, "the name");
        for (index, name) in (0..).zip(&names) {
            self.declare_constant(name, index, kind);
        }
        names.iter().map(|name| name.value.clone()).collect()
    }

    fn declare_constant(&mut self, name: &'a Name, value: Value, kind: Kind) {
        self.claim(&name.value, name.span);
        self.constants.insert(&name.value, (Typed::constant(value, Type::One(kind)), name.span));
    }

    /// Reports a name that is taken.
    pub fn claim(&mut self, name: &str, span: Span) {
        if let Some(&(_, first)) = self.constants.get(name) {
            let what = format!("the name {}", quoted(name));
            self.mistakes.repeated(&what, span, first, "rename one of them");
        } else if same_name(name, "none") {
            self.mistakes.declare(
                span,
                format!("a log could not tell {} from `none`", quoted(name)),
                "choose another name",
            );
        }
    }

    fn distinct_codes(&mut self, colours: &[Coded]) -> bool {
        let codes: Vec<_> = colours.iter().map(|colour| &colour.code).collect();
        codes.iter().all(|code| self.is_one_word(code)) && self.distinct(&codes, "the colour code")
    }

    /// Contest input and examples split their moves at spaces and commas.
    fn is_one_word(&mut self, code: &Name) -> bool {
        let sound =
            !code.value.is_empty() && !code.value.contains(|c: char| c.is_whitespace() || c == ',');
        if !sound {
            self.mistakes.declare(
                code.span,
                "this must be one word",
                "write a letter or a few, with no space or comma",
            );
        }
        sound
    }

    /// Each number with its code.
    fn numbers(&mut self, list: &'a [Numbers]) -> Option<Vec<(Value, String)>> {
        let mut numbers: Vec<(Value, String)> = Vec::new();
        for item in list {
            let last = numbers.last().map(|(number, _)| *number);
            let next = last.unwrap_or(0) + 1;
            let ((low, high), span) = match item {
                Numbers::Run(run) => (run.value, run.span),
                Numbers::Named(named) => ((next, next), named.name.span),
            };
            if high >= limits::SET_SIZE as Value {
                let message = format!("the limit for a card's number is {}", limits::SET_SIZE - 1);
                return self.refuse(
                    Code::Limit,
                    span,
                    message,
                    "use smaller numbers, and work out points with `let`",
                );
            }
            if low > high || last.is_some_and(|last| low <= last) {
                return self.refuse(
                    Code::Declaration,
                    span,
                    "these numbers do not rise",
                    "list them from low to high",
                );
            }
            match item {
                Numbers::Run(_) => {
                    numbers.extend((low..=high).map(|number| (number, number.to_string())));
                }
                Numbers::Named(Coded { name, code }) => {
                    self.declare_constant(name, next, Kind::Number);
                    self.is_one_word(code).then_some(())?;
                    numbers.push((next, code.value.clone()));
                }
            }
        }
        Some(numbers)
    }

    fn build_deck(&mut self, colours: &[Coded], numbers: &[(Value, String)], span: Span) {
        if !self.within(colours.len() * numbers.len(), limits::SET_SIZE, "cards", span) {
            return;
        }
        for (index, colour) in colours.iter().enumerate() {
            for (number, code) in numbers {
                let name = format!("{}{code}", colour.code.value);
                if self.vocabulary.find(Kind::Card, &name).is_some() {
                    let message = format!("two cards would both be written {}", quoted(&name));
                    self.vocabulary.deck.clear();
                    return self.mistakes.declare(
                        span,
                        message,
                        "change the code of a colour or of a number",
                    );
                }
                self.vocabulary.add_card(name, index, *number);
            }
        }
    }

    fn figure(&mut self, tree::Picture { name, rows }: &tree::Picture) -> Option<Rotations> {
        self.is_one_word(name);
        let side = rows.iter().map(|row| row.value.len()).chain([rows.len()]).max().unwrap_or(0);
        if side > limits::FIGURE_SIDE {
            let message = format!(
                "a figure's picture has at most {} rows and columns, the limit",
                limits::FIGURE_SIDE
            );
            return self.refuse(Code::Limit, name.span, message, "draw a smaller figure");
        }
        let mask = |row: &Name| row.value.match_indices('#').map(|(column, _)| 1 << column).sum();
        let masks: Vec<u64> = rows.iter().rev().map(mask).collect();
        let Some(mut shape) = Shape::new(&masks) else {
            let flaw = if masks.iter().all(|&row| row == 0) {
                "has no blocks"
            } else {
                "has a gap right across it"
            };
            let message = format!("figure {} {flaw}", quoted(&name.value));
            return self.refuse(
                Code::Declaration,
                name.span,
                message,
                "draw it below its name, with `#` for each block",
            );
        };
        let rotations = std::array::from_fn(|_| {
            let next = shape.turned();
            std::mem::replace(&mut shape, next)
        });
        Some(Rotations { name: name.value.clone(), rotations })
    }
}
