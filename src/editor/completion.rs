//! What could be typed at a place in a rule file.
//!
//! Inside a declaration the compiler is asked: a name that nothing declares is put at the cursor,
//! and the mistake that it makes there lists what could stand in its place.

use super::OtherFiles;
use super::meanings::meaning;
use super::rule_file::RuleFile;
use super::symbols::{Sort, Symbol};
use crate::compile::Chain;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::{DECLARATIONS, is_letter};

const PROBE: &str = "name_at_the_cursor";
const OPERANDS: [&str; 12] = [
    "not", "if", "any", "all", "count", "sum", "highest", "lowest", "best", "first", "last",
    "breaks",
];
const CLAUSES: [&str; 30] = [
    "when",
    "say",
    "then",
    "else",
    "and",
    "or",
    "in",
    "otherwise",
    "where",
    "by",
    "before",
    "after",
    "at",
    "on",
    "add",
    "remove",
    "assign",
    "clear",
    "for",
    "because",
    "per",
    "takes",
    "turn",
    "until",
    "draw",
    "from",
    "underneath",
    "keep",
    "each",
    "deal",
];
const EXAMPLE_LINES: [&str; 8] =
    ["set", "deal", "given", "hand", "pile", "stack", "calls", "expect"];

pub struct Completions {
    /// The word that is being typed.
    pub word: Span,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub label: String,
    /// Nothing, for a word of the language.
    pub sort: Option<Sort>,
    pub detail: Option<String>,
    pub doc: Option<String>,
}

fn keywords<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Choice> {
    words
        .into_iter()
        .map(|word| Choice { label: word.to_owned(), sort: None, detail: None, doc: None })
        .collect()
}

fn is_at_the_margin(line: &str) -> bool {
    line.starts_with(is_letter)
}

impl RuleFile {
    pub fn completion(&self, offset: usize, others: &dyn OtherFiles) -> Completions {
        let before = &self.source().text()[..offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        let opener = before.rsplit('\n').find(|line| is_at_the_margin(line)).unwrap_or_default();
        let long_word = line.trim_end_matches(|character| is_letter(character) || character == '-');
        let words: Vec<_> = long_word.split_whitespace().collect();
        let is_in_example =
            opener.starts_with("example") && !is_at_the_margin(line) && !line.is_empty();
        let named = |sort, is_offered: &dyn Fn(&Symbol) -> bool| {
            let all =
                self.symbols.all.iter().filter(|symbol| symbol.sort == sort && is_offered(symbol));
            Vec::from_iter(all.map(|symbol| self.choice(symbol)))
        };
        let declared_as = |words: &[&str], symbol: &Symbol| {
            let first = self
                .chain
                .declaration_at(symbol.declarations[0])
                .map(|own| self.chain.sources.site(own.span));
            first.is_some_and(|first| words.contains(&first.text()))
        };
        let is_inherited = |symbol: &Symbol| {
            symbol.declarations.iter().all(|&name| self.chain.sources.text_of(name) > 0)
        };
        let choices = match words[..] {
            _ if line.split('"').step_by(2).any(|code| code.contains("//")) => Vec::new(),
            [] if is_in_example => keywords(EXAMPLE_LINES),
            ["set"] if is_in_example => {
                named(Sort::Definition, &|own| declared_as(&["setting", "given"], own))
            }
            [word @ ("given" | "pile")] if is_in_example => {
                named(Sort::Definition, &|own| declared_as(&[word], own))
            }
            [first, ..] if is_in_example && first.starts_with('^') => named(Sort::Rule, &|_| true),
            ["expect", "at" | "before" | "after", _, ..] if is_in_example => {
                named(Sort::Rule, &|_| true)
            }
            _ if is_in_example => Vec::new(),
            [] if long_word.is_empty() => keywords(DECLARATIONS),
            ["game", _, "extends"] => {
                keywords(others.games_near(self.source()).iter().map(String::as_str))
            }
            ["game", _] => keywords(["plays", "extends"]),
            ["game", _, "plays"] => keywords(Table::ALL.map(Table::name)),
            ["highest" | "lowest"] => keywords(["score wins"]),
            ["promise"] | ["override", "promise"] => keywords(["rule"]),
            ["drop"] => keywords([
                "rule", "figure", "call", "phase", "offer", "secret", "show", "chooser", "won by",
                "match",
            ]),
            ["override"] => {
                let values = named(Sort::Definition, &|own| {
                    is_inherited(own) && declared_as(&["setting", "given", "let"], own)
                });
                let words = DECLARATIONS
                    .into_iter()
                    .filter(|word| !["game", "override", "drop", "example"].contains(word));
                values.into_iter().chain(keywords(words)).collect()
            }
            ["override" | "drop", "rule"] | ["override", "promise", "rule"] => {
                named(Sort::Rule, &is_inherited)
            }
            ["override" | "drop", "call"] => named(Sort::Call, &is_inherited),
            ["override" | "drop", "figure"] => named(Sort::Figure, &is_inherited),
            ["takes", ..] | ["offer"] | ["override" | "drop", "offer"] => {
                named(Sort::Call, &|_| true)
            }
            ["secret", ..] | ["override" | "drop", "secret"] => {
                let givens = named(Sort::Definition, &|own| declared_as(&["given"], own));
                named(Sort::Call, &|_| true).into_iter().chain(givens).collect()
            }
            ["override" | "drop", "phase"] => named(Sort::Phase, &is_inherited),
            ["override", word @ ("setting" | "given" | "let" | "remember" | "pile")] => {
                named(Sort::Definition, &|own| is_inherited(own) && declared_as(&[word], own))
            }
            [.., "breaks"] => named(Sort::Rule, &|_| true),
            _ => {
                let word = Span::new(before.trim_end_matches(is_letter).len(), offset);
                return Completions { word, choices: self.in_a_declaration(word, others) };
            }
        };
        Completions { word: Span::new(offset - (line.len() - long_word.len()), offset), choices }
    }

    fn choice(&self, symbol: &Symbol) -> Choice {
        Choice {
            label: symbol.name.clone(),
            sort: Some(symbol.sort),
            detail: self.first_line(symbol),
            doc: self.doc(symbol),
        }
    }

    fn in_a_declaration(&self, word: Span, others: &dyn OtherFiles) -> Vec<Choice> {
        let text = self.source().text();
        let (before, after) =
            (&text[..word.start()], text[word.end()..].trim_start_matches(is_letter));
        let start = before
            .rsplit('\n')
            .find(|line| is_at_the_margin(line))
            .map_or(0, |line| Span::of(line, text).start());
        let next = after.split('\n').skip(1).find(|line| is_at_the_margin(line));
        let rest = next.map_or("", |line| &text[Span::of(line, text).start()..]);
        let closers = closers(&before[start..]);
        if closers.starts_with('"') {
            return Vec::new();
        }
        // A moment in `remember` needs its update, and a type in `setting` its value.
        let endings = ["", &closers, " clear", " = 0"].map(|ending| format!("{ending}\n{rest}"));
        let Some(names) = [after]
            .into_iter()
            .chain(endings.iter().map(String::as_str))
            .find_map(|ending| self.probe(before, ending, others))
        else {
            return if before.ends_with('.') { Vec::new() } else { keywords(CLAUSES) };
        };
        let is_operand = names.iter().any(|name| name == "true");
        let choice = |name: String| {
            let mut sorts =
                [Sort::Definition, Sort::Value, Sort::Call, Sort::Phase, Sort::Kind].into_iter();
            let symbol = sorts
                .find_map(|sort| self.symbols.named(sort, &name))
                .filter(|_| !before.ends_with('.'));
            let owner = before
                .strip_suffix('.')
                .map(|path| &before[path.trim_end_matches(is_letter).len()..]);
            let doc = meaning(&(owner.unwrap_or_default().to_owned() + &name))
                .filter(|_| is_operand || owner.is_some());
            symbol.map_or_else(
                || Choice {
                    label: name.clone(),
                    sort: Some(Sort::Variable),
                    detail: None,
                    doc: doc.map(str::to_owned),
                },
                |symbol| self.choice(symbol),
            )
        };
        names
            .into_iter()
            .map(choice)
            .chain(keywords(OPERANDS.into_iter().filter(|_| is_operand)))
            .collect()
    }

    /// What the compiler would take between two texts.
    fn probe(&self, before: &str, after: &str, others: &dyn OtherFiles) -> Option<Vec<String>> {
        let source = self.source().with_text([before, PROBE, after].concat());
        let error = Chain::load(source.clone(), others).compile().rules.err()?;
        error.diagnostics().iter().find_map(|mistake| {
            let site = mistake.site().filter(|site| {
                site.source.is(&source) && site.span.end() == before.len() + PROBE.len()
            })?;
            // A moment is several words, of which the first have been typed.
            let typed: String = before
                .get(site.span.start()..)?
                .split_whitespace()
                .flat_map(|word| [word, " "])
                .collect();
            let choices =
                mistake.details().choices.iter().filter_map(|choice| choice.strip_prefix(&typed));
            Some(Vec::from_iter(choices.map(str::to_owned))).filter(|choices| !choices.is_empty())
        })
    }
}

/// What a half-typed declaration needs in order to parse.
fn closers(declaration: &str) -> String {
    const THEN: &str = " then 0 else 0";
    let mut needed = Vec::new();
    let code = declaration.lines().map(|line| {
        let is_outside_quotes = |&(at, _): &(usize, &str)| line[..at].matches('"').count() % 2 == 0;
        &line[..line.match_indices("//").find(is_outside_quotes).map_or(line.len(), |(at, _)| at)]
    });
    let pieces = code.flat_map(|line| line.split_inclusive(|character| !is_letter(character)));
    let tokens = pieces.flat_map(|piece| {
        <[_; 2]>::from(
            piece.split_at(piece.trim_end_matches(|character| !is_letter(character)).len()),
        )
    });
    for token in tokens {
        match (token, needed.last().copied().unwrap_or_default()) {
            (")", ")")
            | ("]", "]")
            | ("}", "}")
            | ("\"", "\"")
            | ("else", " else 0")
            | ("by", " by 0")
            | (":", ": 0") => _ = needed.pop(),
            ("{", _) => needed.push("}"),
            (_, "\"") => {}
            ("then", THEN) => _ = needed.splice(needed.len() - 1.., [" else 0"]),
            ("(", _) => needed.push(")"),
            ("[", _) => needed.push("]"),
            ("\"", _) => needed.push("\""),
            ("if", _) => needed.push(THEN),
            ("best", _) => needed.push(" by 0"),
            ("all" | "sum" | "highest" | "lowest", _) => needed.push(": 0"),
            _ => {}
        }
    }
    needed.into_iter().rev().collect()
}
