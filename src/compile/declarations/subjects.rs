//! What follows `for`: whom a rule is about, and which of a fact's values an update changes.

use crate::compile::checker::Checker;
use crate::compile::expressions::facts::everything;
use crate::compile::scope::Scope;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Field, Fold, Kind, Register, Type, Vocabulary};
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

/// Which of a fact's values an update changes. Each kind that the fact is kept per takes one of the
/// things after `for`. A player or a team that none of them names is the mover's.
pub fn update_subject<'a>(
    checker: &mut Checker<'a, '_>,
    update: &'a tree::Update,
    fact: &Fact,
    moment: Moment,
) -> Option<(Subject, Scope<'a>)> {
    let (mut targets, each, scope) = check_targets(checker, &update.subjects, moment, &fact.per)?;
    let span = update.change.span;
    // With two of a kind, nothing says which is the mover's.
    let is_ambiguous = matches!(fact.per[..], [first, second] if first == second);
    let mut keys = Vec::new();
    for (place, &kind) in fact.per.iter().enumerate() {
        if let Some(chosen) = target_for(fact, place, &targets, &checker.vocabulary) {
            let target = targets.remove(chosen);
            keys.push((target.value, target.span));
        } else if fact.per == [Kind::Player] && has_mover(checker, moment) {
            return Some((Subject { whose: Whose::Mover, each }, scope));
        } else if !is_ambiguous && let Some(own) = movers(checker, kind, moment, span, &scope) {
            keys.push((own, span));
        } else {
            return lacks_target(checker, fact, kind, span);
        }
    }
    if let Some(extra) = targets.iter().find(|target| !target.repeats) {
        return refuse_extra_target(checker, fact, extra);
    }
    let whose =
        if keys.is_empty() { Whose::Nobody } else { Whose::Chosen(checker.place_in(fact, &keys)?) };
    Some((Subject { whose, each }, scope))
}

/// The first target that fits the kind at a place among those that a fact is kept per.
///
/// The variable of an `each` may be there only to repeat the update, as `p` is in
/// `for each p in passed, next(p)`. So it is taken only if the other targets are too few.
fn target_for(
    fact: &Fact,
    place: usize,
    targets: &[Target],
    vocabulary: &Vocabulary,
) -> Option<usize> {
    let kind = fact.per[place];
    let fits = |target: &Target| target.value.fit(Type::Maybe(kind), vocabulary).is_some();
    let needed = fact.per[place..].iter().filter(|&&later| later == kind).count();
    let named = targets.iter().filter(|target| !target.repeats && fits(target)).count();
    let fitting =
        targets.iter().position(|target| fits(target) && (named < needed || !target.repeats));
    if fitting.is_none() && fact.per.len() == 1 {
        // One of the wrong type was still meant for this, and is reported as such.
        return targets.iter().position(|target| !target.repeats);
    }
    fitting
}

fn refuse_extra_target<T>(checker: &mut Checker, fact: &Fact, extra: &Target) -> Option<T> {
    let message = if fact.per.is_empty() {
        format!("{} is not kept per player", quoted(&fact.name))
    } else {
        let kept = checker.kept_per(&fact.name, &fact.per);
        format!("{kept}, and this is {}", checker.describe(extra.value.ty))
    };
    let help = "remove `for …`, or declare the fact with `per`";
    checker.refuse(Code::Declaration, extra.span, message, help)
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
                "name a player, as in `for player`, `for round.winner` or `for each p in round.plays, p.player`, or write `for each p`".to_owned(),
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
        let needs_the_players = !matches!(subject, tree::Subject::Each(_, Some(_)));
        if needs_the_players && kind == Kind::Player && checker.draft.table == Table::Well {
            let help = "go through something else, as in `for each c in well.columns`";
            return checker.refuse(
                Code::Declaration,
                subject.span(),
                "a well has no players",
                help,
            );
        }
        let (name, collection) = match subject {
            tree::Subject::One(written) => {
                let value = checker.whole(written, &scope)?;
                targets.push(Target { value, span: written.span, repeats: false });
                continue;
            }
            tree::Subject::Each(name, Some(set)) => (name, checker.whole(set, &scope)?),
            tree::Subject::Each(name, None) => (name, each_value_once(checker, kind, name.span)?),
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

fn each_value_once(checker: &mut Checker, kind: Kind, span: Span) -> Option<Typed> {
    if kind == Kind::Card {
        return Some(Typed::constant(checker.vocabulary.faces.value(), Type::Set(kind)));
    }
    checker.set_of(kind, span)?;
    Some(everything(checker, kind))
}
