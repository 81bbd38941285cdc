//! What follows `for`: whom a rule is about, and which of a fact's values an update changes.

use crate::compile::checker::Checker;
use crate::compile::expressions::facts::everything;
use crate::compile::scope::Scope;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Field, Fold, Kind, Register, Type};
use crate::limits;
use crate::model::{Fact, Moment, Subject, Table, Whose};
use crate::source::Span;
use crate::syntax::tree;
use crate::wording::quoted;

/// One thing after `for`.
struct Target {
    value: Typed,
    span: Span,
    /// Whether it is the variable of an `each`, which may only repeat the update.
    repeats: bool,
}

pub fn rule_subject<'a>(
    checker: &mut Checker<'a, '_>,
    written: &'a [tree::Subject],
    moment: Moment,
) -> Option<(Subject, Scope<'a>)> {
    if let Some(extra) = written.get(1) {
        let help = "go through the rest with `any`, in its condition";
        return checker.refuse(
            Code::Declaration,
            extra.span(),
            "a rule is tried for one thing",
            help,
        );
    }
    let (targets, each, scope) = check_targets(checker, written, moment, &[Kind::Player])?;
    let whose = match targets.first() {
        Some(Target { value, span, repeats })
            if !repeats || value.ty == Type::One(Kind::Player) =>
        {
            Whose::Chosen(checker.require(value, Type::Maybe(Kind::Player), *span)?)
        }
        _ if has_mover(checker, moment) => Whose::Mover,
        _ => Whose::Nobody,
    };
    Some((Subject { whose, each }, scope))
}

/// Each kind that the fact is kept per takes the first target that fits it. Those that only
/// repeat give way to the others, and a player or a team that nothing names is the mover's.
pub fn update_subject<'a>(
    checker: &mut Checker<'a, '_>,
    update: &'a tree::Update,
    fact: &Fact,
    moment: Moment,
) -> Option<(Subject, Scope<'a>)> {
    let (mut targets, each, scope) = check_targets(checker, &update.subjects, moment, &fact.per)?;
    let mut keys = Vec::new();
    for (place, &kind) in fact.per.iter().enumerate() {
        let fits =
            |target: &Target| target.value.fit(Type::Maybe(kind), &checker.vocabulary).is_some();
        let named = targets.iter().filter(|target| !target.repeats && fits(target)).count();
        let has_room = named < fact.per[place..].iter().filter(|&&later| later == kind).count();
        let chosen =
            targets.iter().position(|target| fits(target) && (has_room || !target.repeats));
        let key = match chosen.or_else(|| {
            targets.iter().position(|target| !target.repeats).filter(|_| fact.per.len() == 1)
        }) {
            Some(chosen) => Some(targets.remove(chosen)).map(|target| (target.value, target.span)),
            None if fact.per == [Kind::Player] && has_mover(checker, moment) => {
                return Some((Subject { whose: Whose::Mover, each }, scope));
            }
            // With two of a kind, nothing says which is the mover's.
            None if fact.per.iter().all(|&other| other == kind) && fact.per.len() > 1 => None,
            None => movers(checker, kind, moment, update.change.span, &scope)
                .map(|own| (own, update.change.span)),
        };
        keys.push(key.or_else(|| lacks_target(checker, fact, kind, update.change.span))?);
    }
    if let Some(extra) = targets.iter().find(|target| !target.repeats) {
        let message = match fact.per.is_empty() {
            true => format!("{} is not kept per player", quoted(&fact.name)),
            false => format!(
                "{}, and this is {}",
                checker.kept_per(&fact.name, &fact.per),
                checker.describe(extra.value.ty)
            ),
        };
        return checker.refuse(
            Code::Declaration,
            extra.span,
            message,
            "remove `for …`, or declare the fact with `per`",
        );
    }
    let whose =
        if keys.is_empty() { Whose::Nobody } else { Whose::Chosen(checker.place_in(fact, &keys)?) };
    Some((Subject { whose, each }, scope))
}

fn has_mover(checker: &Checker, moment: Moment) -> bool {
    moment.has_mover() && checker.draft.table == Table::Tricks
}

fn movers<'a>(
    checker: &mut Checker<'a, '_>,
    kind: Kind,
    moment: Moment,
    span: Span,
    scope: &Scope<'a>,
) -> Option<Typed> {
    let mover =
        Typed::new(Expr::read(Register::PLAY).field(Field::PLAYER), Type::One(Kind::Player));
    match kind {
        Kind::Player if has_mover(checker, moment) => Some(mover),
        Kind::Team if has_mover(checker, moment) => checker.team_of(mover, span, scope),
        _ => None,
    }
}

fn lacks_target<T>(checker: &mut Checker, fact: &Fact, kind: Kind, span: Span) -> Option<T> {
    let (name, kind_name) = (quoted(&fact.name), checker.vocabulary.kind_name(kind));
    let (message, help) = match kind {
            _ if fact.per.len() > 1 => (
                format!("this does not say for which {kind_name} {name} changes"),
                "after `for`, give a value or `each x` for both, with a comma between".to_owned(),
            ),
            Kind::Player => (
                format!("this does not say whose {name} changes"),
                "name a player, as in `for round.winner` or `for each p in round.plays, p.player`, or write `for each p`".to_owned(),
            ),
            _ => (
                format!("this does not say for which {kind_name} {name} changes"),
                format!("add `for each x`, or `for` and {}", checker.describe(Type::One(kind))),
            ),
        };
    checker.refuse(Code::Declaration, span, message, help)
}

/// An `each` with no `in` goes through the kind in its place among `kinds`, or else the players.
fn check_targets<'a>(
    checker: &mut Checker<'a, '_>,
    written: &'a [tree::Subject],
    moment: Moment,
    kinds: &[Kind],
) -> Option<(Vec<Target>, Vec<Fold>, Scope<'a>)> {
    let (mut targets, mut each, mut scope) = (Vec::new(), Vec::new(), checker.scope_at(moment));
    if let Some(extra) = written.get(limits::PARAMETERS) {
        return checker.refuse(
            Code::Limit,
            extra.span(),
            format!("`for` takes at most {} things, the limit", limits::PARAMETERS),
            "split the update",
        );
    }
    // With one `for` for two kinds, the mover supplies the player or the team.
    let unnamed = kinds.iter().filter(|&&kind| {
        written.len() >= kinds.len() || !matches!(kind, Kind::Player | Kind::Team)
    });
    for (subject, kind) in
        written.iter().zip(unnamed.copied().chain(std::iter::repeat(Kind::Player)))
    {
        let (name, collection) = match subject {
            tree::Subject::Each(name, Some(set)) => (name, checker.whole(set, &scope)?),
            _ if kind == Kind::Player && checker.draft.table == Table::Well => {
                let help = "go through something else, as in `for each c in well.columns`";
                return checker.refuse(
                    Code::Declaration,
                    subject.span(),
                    "a well has no players",
                    help,
                );
            }
            tree::Subject::Each(name, None) if kind == Kind::Card => {
                (name, Typed::constant(checker.vocabulary.faces.value(), Type::Set(kind)))
            }
            tree::Subject::Each(name, None) => {
                (name, checker.set_of(kind, name.span).map(|_| everything(checker, kind))?)
            }
            tree::Subject::One(value) => {
                targets.push(Target {
                    value: checker.whole(value, &scope)?,
                    span: value.span,
                    repeats: false,
                });
                continue;
            }
        };
        let (fold, kind, inner) =
            checker.fold((&name.value, name.span), collection, name.span, &scope)?;
        scope = Scope { repeats: scope.repeats.saturating_mul(fold.most.max(1)), ..inner };
        targets.push(Target {
            value: Typed::new(Expr::read(fold.variable), Type::One(kind)),
            span: name.span,
            repeats: true,
        });
        each.push(fold);
    }
    Some((targets, each, scope))
}
