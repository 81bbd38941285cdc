//! The names that stand for values: players, teams and a file's own kinds.

use super::checker::Checker;
use super::index::Meaning;
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Kind, OwnKind, Type, Value};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree::{self, Name, Part};
use crate::wording::{quoted, same_name};

impl<'a> Checker<'a, '_> {
    pub fn declare_vocabulary(&mut self) {
        let draft = self.draft;
        if let Some(entry) = draft.parts.get("players")
            && let Part::Players(players) = entry.value
            && self.within(players.len(), limits::PLAYERS, "players", entry.span)
        {
            self.vocabulary.players = self.declare_names(players.iter(), Kind::Player);
        }
        self.declare_deck();
        self.declare_figures();
        if self.are_few(draft.teams.iter().map(|team| team.span), "teams") {
            self.vocabulary.teams =
                self.declare_names(draft.teams.iter().map(|team| &team.value.name), Kind::Team);
        }
        if self.are_few(draft.kinds.iter().map(|kind| kind.span), "kinds") {
            draft.kinds.iter().for_each(|kind| self.declare_kind(kind.value));
        }
        self.declare_calls();
    }

    /// A member with the name of a player, a team, a colour or an earlier member is that value too.
    fn declare_kind(&mut self, tree::OwnKind { name, members }: &'a tree::OwnKind) {
        if self.kind_named(&name.value).is_some()
            || ["call", "team", "set"].contains(&name.value.as_str())
        {
            self.mistakes.declare(
                name.span,
                format!("{} is a type already", quoted(&name.value)),
                "choose another name",
            );
        }
        if !self.within(members.len(), limits::SET_SIZE, "values in one kind", name.span) {
            return;
        }
        let kind = Kind::Own(self.vocabulary.kinds.len() as u8);
        let names: Vec<_> = members.iter().map(|(name, _)| name).collect();
        let codes: Vec<_> =
            members.iter().map(|(name, code)| code.as_ref().unwrap_or(name)).collect();
        _ = self.distinct(&names, "the name")
            && codes.iter().all(|code| self.is_one_word(code))
            && self.distinct(&codes, "the code");
        for (index, name) in (0..).zip(&names) {
            match self.constants.get(name.value.as_str()) {
                Some((known, declared)) if known.ty.kind().is_some_and(Kind::is_named) => {
                    self.index.note(name.span, Meaning::Declared(*declared), Some(known.ty));
                }
                _ => self.declare_constant(name, index, kind),
            }
        }
        let [members, codes] =
            [names, codes].map(|all| all.iter().map(|name| name.value.clone()).collect());
        self.vocabulary.kinds.push(OwnKind { name: name.value.clone(), members, codes });
    }

    /// Whether some declarations are within their limit.
    pub fn are_few(&mut self, mut declared: impl Iterator<Item = Span>, things: &str) -> bool {
        let extra = declared.nth(limits::DECLARED);
        extra.is_none_or(|span| {
            self.within(limits::DECLARED + 1 + declared.count(), limits::DECLARED, things, span)
        })
    }

    pub fn within(&mut self, count: usize, limit: usize, things: &str, span: Span) -> bool {
        if count > limit {
            let message = format!("this game has {count} {things}, and the limit is {limit}");
            self.refuse::<()>(Code::Limit, span, message, format!("use fewer {things}"));
        }
        count <= limit
    }

    /// Logs may write a name in any letter case, so that cannot be all that tells two apart.
    pub fn distinct(&mut self, names: &[&Name], what: &str) -> bool {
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

    pub fn declare_names(
        &mut self,
        names: impl Iterator<Item = &'a Name>,
        kind: Kind,
    ) -> Vec<String> {
        let names: Vec<_> = names.collect();
        self.distinct(&names, "the name");
        for (index, name) in (0..).zip(&names) {
            self.declare_constant(name, index, kind);
        }
        names.iter().map(|name| name.value.clone()).collect()
    }

    pub fn declare_constant(&mut self, name: &'a Name, value: Value, kind: Kind) {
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

    /// Contest input and examples split their moves at spaces and commas.
    pub fn is_one_word(&mut self, code: &Name) -> bool {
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
}
