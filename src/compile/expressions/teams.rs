//! Teams. Who is in one is worked out wherever it is asked, so it may change during a game.

use super::facts::everything;
use crate::compile::checker::Checker;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::eval::{Expr, Fold, Kind, NONE, Op, Type, Value, elements};
use crate::source::Span;
use crate::syntax::tree::Expression;
use crate::syntax::tree::{Comparison, Quantifier, Team};
use crate::wording::listed;

impl<'a> Checker<'a, '_> {
    /// Every player must be in a team, whatever happens in the game.
    pub fn check_teams(&mut self) -> Option<()> {
        let teams: Vec<_> = self.draft.teams.iter().collect();
        let (last, others) = teams.split_last()?;
        if let Some(early) = others.iter().find(|team| team.value.members.is_empty()) {
            self.mistakes.declare(
                early.span,
                "only the last team can have whoever is left",
                "list its players, or put it last",
            );
        }
        let sets = self.team_sets(last.span, &Scope::at(When::Anywhere))?;
        let placed = sets.iter().filter_map(Expr::as_constant).fold(0, |all, set| all | set);
        let left = everything(self, Kind::Player).expr.as_constant()? & !placed;
        if left != 0 {
            let names =
                listed(elements(left).map(|player| &self.vocabulary.players[player]), "and");
            let help = "add a last team with no list, as in `team others`, for whoever is left";
            self.mistakes.declare(last.span, format!("{names} may be in no team"), help);
        }
        Some(())
    }

    pub fn team_sets(&mut self, span: Span, scope: &Scope<'a>) -> Option<Vec<Expr>> {
        let inner = scope.inside(Vec::new(), span);
        let sets = self.draft.teams.iter().map(|team| {
            self.expand(team.name, team.span, span, |this| this.listed_in(team.value, &inner))
        });
        sets.map(|set| Some(set?.expr)).collect::<Vec<_>>().into_iter().collect()
    }

    fn listed_in(&mut self, team: &'a Team, scope: &Scope<'a>) -> Option<Typed> {
        let mut all = everything(self, Kind::Player);
        for (place, member) in team.members.iter().enumerate() {
            let typed = self.expression(member, scope)?;
            let set = self.players(&typed, member.span)?;
            all.expr = if place == 0 { set } else { Expr::new(Op::Union(all.expr, set, None)) };
        }
        Some(all)
    }

    /// A player, none or a set of players, as a set.
    pub fn players(&mut self, typed: &Typed, span: Span) -> Option<Expr> {
        typed
            .as_set(Kind::Player, span, &self.vocabulary)
            .or_else(|| self.misfit(typed.ty, Type::Set(Kind::Player), span))
    }

    /// The set of players that is written as a player, a set of them or a team.
    pub fn players_or_team(&mut self, written: &'a Expression, scope: &Scope<'a>) -> Option<Expr> {
        let mut typed = self.whole(written, scope)?;
        if typed.ty.kind() == Some(Kind::Team) {
            typed = self.members_of(typed, written.span, scope)?;
        }
        self.players(&typed, written.span)
    }

    /// The first team that has a player.
    pub fn team_of(&mut self, player: Typed, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let sets = self.team_sets(span, scope)?;
        let ty = player.ty.with_kind(Kind::Team);
        let chosen = |player: &Expr| {
            sets.iter().enumerate().rfold(Expr::constant(NONE), |later, (team, set)| {
                let is_in = Expr::new(Op::Member(player.clone(), set.clone()));
                Expr::new(Op::If(is_in, Expr::constant(team as Value), later))
            })
        };
        let fixed: Option<_> = self
            .vocabulary
            .seats()
            .map(|seat| chosen(&Expr::constant(seat.value())).as_constant())
            .collect();
        Some(match fixed {
            Some(table) => Typed::of(Op::Lookup(table, player.expr), ty),
            None => Typed::new(chosen(&player.expr), ty),
        })
    }

    pub fn members_of(&mut self, team: Typed, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let (fold, _, inner) =
            self.fold(("", span), everything(self, Kind::Player), span, scope)?;
        let own = self.team_of(
            Typed::new(Expr::read(fold.variable), Type::One(Kind::Player)),
            span,
            scope,
        )?;
        let filter = Some(own.expr.compare(Comparison::Equal, team.expr));
        self.collect(Fold { quantifier: Quantifier::Collect, filter, ..fold }, None, &inner)
    }
}
