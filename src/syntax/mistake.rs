//! Runs pest, and puts its errors in plain words.

use pest::Parser as _;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::reader::{Pair, Read, Reader};
use super::samples::without_equals;
use super::{Grammar, Production};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Span;
use crate::wording::{Help, listed, nearest, quoted};

pub const DECLARATIONS: [&str; 40] = [
    "game", "players", "team", "sitting", "colours", "numbers", "cards", "copies", "colour",
    "hands", "pile", "deal", "call", "phase", "offer", "secret", "show", "chooser", "match",
    "highest", "lowest", "leader", "winner", "score", "won by", "ends", "columns", "stack",
    "figure", "preview", "kind", "setting", "given", "let", "remember", "rule", "promise",
    "override", "drop", "example",
];
const A_DECLARATION: &str = "a declaration";

impl<'a> Reader<'a> {
    pub fn parse(&self, rule: Production, end: usize) -> Read<Pair<'a>> {
        let text = &self.source.text()[self.start..end];
        match Grammar::parse(rule, text) {
            Ok(mut pairs) => Ok(pairs.next().expect("an entry rule yields a pair")),
            Err(error) => Err(self.syntax_error(&error, text).naming_odd_character()),
        }
    }

    pub fn too_deep(&self, span: Span) -> Diagnostic {
        let message =
            format!("this is nested more than {} levels deep, the limit", limits::NESTING);
        Diagnostic::new(Code::Limit, message)
            .at(self.source.site(span))
            .with_help("name the inner parts with `let`")
    }

    /// Explains an error in parsing `text`, which stands at `self.start`.
    fn syntax_error(&self, error: &Error<Production>, text: &str) -> Diagnostic {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let in_file = |part: &str| Span::of(part, self.source.text());
        let (before, found) = (&text[..at], first_token(&text[at..]));
        let openers = unclosed(before);
        let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
            // Pest's only other error is its guard against overflowing the stack.
            return self.too_deep(in_file(first_token(text)));
        };
        if let Some(opener) = openers.get(limits::NESTING) {
            return self.too_deep(in_file(opener));
        }

        let expected = expectations(positives);
        let wanted = listed(&expected, "or");
        let (span, what) = match found {
            "" => (
                in_file(last_token(before)),
                format!("the text ends after {}", quoted(last_token(before))),
            ),
            "\n" | "\r" => (in_file(last_token(before)), "the line ends".to_owned()),
            _ => (in_file(found), format!("found {}", quoted(found))),
        };
        let mut mistake = Diagnostic::new(Code::Syntax, format!("expected {wanted}, but {what}"))
            .at(self.source.site(span));
        if let Some(opener) = openers.last().filter(|opener| !closed_later(opener, &text[at..])) {
            mistake = mistake.label(
                self.source.site(in_file(opener)),
                format!("this `{opener}` is never closed"),
            );
        } else if at > 0
            && before.trim_end_matches([' ', '\t']).ends_with('\n')
            && !found.is_empty()
        {
            let last = last_token(before);
            mistake = mistake.label(self.source.site(in_file(last)), "the line before ends here");
        }
        match hint(found, before, &text[at + found.len()..], &expected) {
            Some(help) => mistake.with_help(help),
            None => mistake,
        }
    }
}

fn expectations(rules: &[Production]) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in rules.iter().filter_map(|&rule| describe(rule)) {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    // Any value may go on with an operator, so saying that rarely helps.
    if words.is_empty() {
        words.push("an operator".to_owned());
    }
    words.sort_by_key(|word| word == A_DECLARATION);
    words
}

fn describe(rule: Production) -> Option<String> {
    let words = match rule {
        Production::kw_otherwise
        | Production::kw_or
        | Production::kw_and
        | Production::comparison
        | Production::is_in
        | Production::not_in
        | Production::through
        | Production::plus
        | Production::minus
        | Production::times
        | Production::dot
        | Production::open_bracket
        | Production::open_paren
        | Production::question
        | Production::words
        | Production::open_brace
        | Production::parameters
        | Production::kw_underneath
        | Production::field
        | Production::index => return None,
        Production::declaration
        | Production::example
        | Production::kw_example
        | Production::boundary => A_DECLARATION,
        Production::expression
        | Production::condition
        | Production::amount
        | Production::product
        | Production::operand
        | Production::target
        | Production::share
        | Production::phrase
        | Production::token
        | Production::by_player => "a value",
        Production::name
        | Production::word
        | Production::long_name
        | Production::coded
        | Production::colour
        | Production::lone_card
        | Production::member
        | Production::shown
        | Production::parameter
        | Production::binding => "a name",
        Production::integer
        | Production::own_run
        | Production::copy
        | Production::counts
        | Production::run
        | Production::bound => "a number",
        Production::type_ | Production::bounds => "a type",
        Production::open_quote
        | Production::quoted
        | Production::template
        | Production::message => "text in quotes",
        Production::moment | Production::update => "a moment such as `after move`",
        Production::change => "`add`, `remove`, `assign`, `clear` or `draw`",
        Production::timing => "a time such as `after each round`",
        Production::usual => "`usually`",
        Production::each_deal => "`each deal`",
        Production::picture_row => "a row of `#` and `.`",
        Production::marks | Production::carets => "a mark",
        Production::move_line => "a move",
        Production::EOI => "nothing more",
        Production::equals => "`=`",
        Production::comma => "`,`",
        Production::colon => "`:`",
        Production::close_paren => "`)`",
        Production::close_bracket => "`]`",
        Production::close_brace => "`}`",
        Production::close_quote => "a closing `\"`",
        other => {
            let name = format!("{other:?}");
            return Some(quoted(name.trim_start_matches("kw_").trim_end_matches('_')));
        }
    };
    Some(words.to_owned())
}

fn hint(found: &str, before: &str, after: &str, expected: &[String]) -> Option<Help> {
    let wants = |what: &str| expected.iter().any(|word| word == what);
    if (found == "=" || wants(A_DECLARATION))
        && let Some(help) = as_a_setting(before, found)
    {
        return Some(help.into());
    }
    let help = match found {
        "(" if before.starts_with("override") && wants("`=`") => {
            "a `let` with parameters is replaced whole, as in `override let name(…) = …`"
        }
        "=" => "compare with `==`",
        "&" => "write `and`, or `common(a, b)` for sets",
        "|" => "write `or`",
        "!" => "write `not`",
        "#" => "a comment starts with `//`",
        "'" | "“" | "”" => "use straight double quotes",
        "\\" => "the escapes are `\\\"`, `\\\\`, `\\{` and `\\}`",
        "-" if before.ends_with(char::is_alphanumeric) => {
            "only games and rules have hyphens in their names; use `_`"
        }
        " " => "a range in a type has no spaces, as in `0..13`",
        ":" if wants("`where`") => "`count` and `first` take their condition after `where`",
        "when" | "takes" | "turn" | "until" if before.starts_with("phase") => {
            "a phase's clauses come in the order `when`, `takes`, `turn`, `until`"
        }
        "round" | "move" if before.starts_with("phase") && wants("`each`") => {
            "a later phase is `before each round`, `after each move` or `after each round`"
        }
        "when" if wants("`if`") => "an update's condition starts with `if`",
        "for" if before.split_whitespace().any(|word| word == "for") => {
            "write `for` once, as in `for each p in round.plays, p.player`"
        }
        "when" | "say" | "then" | "for" if wants(A_DECLARATION) && !before.is_empty() => {
            "a rule's clauses come in the order `for`, `when`, `say`, `then`"
        }
        ")" | "," if wants("`:`") => "a parameter has a type, as in `c: card`",
        _ if wants("a name") && Grammar::parse(Production::word, found).is_ok() => {
            return Some(
                format!("{} is a word of the language, so it cannot be a name", quoted(found))
                    .into(),
            );
        }
        _ => {
            let keywords = expected.iter().flat_map(|words| words.split('`').skip(1).step_by(2));
            let openers = DECLARATIONS.into_iter().filter(|_| wants(A_DECLARATION));
            match nearest(found, keywords.chain(openers)) {
                Some(word) => return Some(Help::did_you_mean(found, word)),
                None if before.trim_end() == "drop" => {
                    "say what it is, as in `drop rule NAME`; a fact or a setting can only be overridden"
                }
                None if wants(A_DECLARATION) && after.trim_start_matches(' ').starts_with("= ") => {
                    let [old, new] =
                        ["override", "setting"].map(|word| quoted(format!("{word} {found} = …")));
                    return Some(
                        format!("change a setting with {old}, or declare one with {new}").into(),
                    );
                }
                None => return None,
            }
        }
    };
    Some(help.into())
}

/// The help for a declaration that starts as `players =` does.
fn as_a_setting(before: &str, found: &str) -> Option<String> {
    let head = match before.split_once('=') {
        Some((head, _)) => head,
        None if found == "=" => before,
        None => return None,
    };
    match Vec::from_iter(head.split_whitespace())[..] {
        ["override", keyword] => without_equals(keyword, true),
        [keyword] => without_equals(keyword, false),
        _ => None,
    }
}

/// Whether a name may hold it.
pub fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn first_token(text: &str) -> &str {
    let word = text.len() - text.trim_start_matches(is_letter).len();
    &text[..text.ceil_char_boundary(word.max(1).min(text.len()))]
}

/// The last word or sign, before any blank lines and comments.
fn last_token(text: &str) -> &str {
    let mut code =
        text.lines().rev().map(|line| line.split("//").next().unwrap_or(line).trim_end());
    let line = code.find(|code| !code.is_empty()).unwrap_or(&text[..0]);
    let word = line.trim_end_matches(is_letter).len();
    &line[line.floor_char_boundary(word.min(line.len().saturating_sub(1)))..]
}

/// The brackets and quotes that are still open at the end of `text`, outermost first.
fn unclosed(text: &str) -> Vec<&str> {
    let mut open: Vec<&str> = Vec::new();
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        let in_quotes = open.last() == Some(&"\"");
        match (character, in_quotes) {
            ('\\', true) => _ = characters.next(),
            ('"', true) | (')' | ']' | '}', false) => _ = open.pop(),
            ('{', _) | ('"' | '(' | '[', false) => open.push(&text[at..=at]),
            ('/', false) if text[at..].starts_with("//") => {
                _ = characters.find(|&(_, c)| c == '\n');
            }
            _ => {}
        }
    }
    open
}

/// Whether the rest of the line closes `opener`, so that the mistake lies elsewhere.
fn closed_later(opener: &str, rest: &str) -> bool {
    let line = rest.lines().next().unwrap_or_default();
    let closer = match opener {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        _ => return line.contains('"'),
    };
    line.matches(closer).count() > line.matches(opener).count()
}
