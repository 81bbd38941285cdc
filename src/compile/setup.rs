//! What a table needs to be told: who leads and wins, how a game is scored, and when it ends.

use super::checker::Checker;
use super::index::Meaning;
use super::scope::{Scope, When};
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Fault, FaultKind, Field, Kind, NONE, Op, Register, Type};
use crate::limits;
use crate::model::{Bounds, Deal, Hands, Moment, Pile, Score, Setup, Stages, Table, Tricks};
use crate::source::Span;
use crate::syntax::tree::{Definition, Expression, Name, Part};
use crate::wording::quoted;

/// The table that a declaration belongs to, unless both have it.
fn table_of(part: &Part) -> Option<Table> {
    match part {
        Part::Score(_) | Part::Ends { .. } => None,
        Part::Columns(_) | Part::Stack { .. } => Some(Table::Well),
        _ => Some(Table::Tricks),
    }
}

/// The declarations that a table requires, each with a sample.
fn required(table: Table) -> &'static [(&'static str, &'static str)] {
    match table {
        Table::Tricks => &[
            ("players", "players Ana, Ben"),
            ("colours", "colours black \"B\", white \"W\""),
            ("numbers", "numbers 1..9"),
            ("leader", "leader Ana, then round.winner"),
            ("winner", "winner best p in round.plays by p.number"),
        ],
        Table::Well => &[("columns", "columns 4"), ("figure", "figure 1 ##")],
    }
}

impl<'a> Checker<'a, '_> {
    /// Reports what the table lacks, and what belongs to the other table.
    pub fn check_parts(&mut self) {
        let draft = self.draft;
        let piles = draft
            .definitions
            .iter()
            .filter(|entry| matches!(entry.value.definition, Definition::Pile(_)));
        let named = [
            ("figure", draft.figures.iter().next().map(|entry| entry.span), Table::Well),
            ("team", draft.teams.iter().next().map(|entry| entry.span), Table::Tricks),
            ("call", draft.calls.iter().next().map(|entry| entry.span), Table::Tricks),
            ("phase", draft.phases.iter().next().map(|entry| entry.span), Table::Tricks),
            ("pile", piles.map(|entry| entry.span).next(), Table::Tricks),
        ];
        let named = named
            .into_iter()
            .filter_map(|(keyword, span, table)| Some((keyword, span?, Some(table))));
        let declared: Vec<_> = draft
            .parts
            .iter()
            .map(|entry| (entry.name, entry.span, table_of(entry.value)))
            .chain(named)
            .collect();
        for &(keyword, span, table) in &declared {
            if table.is_some_and(|table| table != draft.table) {
                let message =
                    format!("a game that plays {} has no {}", draft.table.name(), quoted(keyword));
                self.mistakes.declare(
                    span,
                    message,
                    "remove it, or change the table on the `game` line",
                );
            }
        }
        for (keyword, sample) in required(draft.table) {
            if declared.iter().all(|(declared, ..)| declared != keyword)
                && !draft.doubtful.contains(keyword)
            {
                let message = format!("this game has no {} declaration", quoted(keyword));
                self.mistakes.declare(
                    draft.lineage[0].span,
                    message,
                    format!("add one, such as `{sample}`"),
                );
            }
        }
    }

    pub fn setup(&mut self) -> Option<Setup> {
        match self.draft.table {
            Table::Tricks => self.tricks().map(|tricks| Setup::Tricks(tricks.into())),
            Table::Well => self.well().map(Setup::Well),
        }
    }

    pub fn score(&mut self) -> Option<Score> {
        let entry = self.draft.parts.get("score")?;
        let Part::Score(written) = entry.value else { return None };
        let name = if self.draft.table == Table::Tricks { "player" } else { "" };
        let (scope, player) = self.bind(&Scope::at(Moment::End), name, entry.span, Kind::Player);
        Some(Score {
            player,
            value: self.whole_as(written, Type::NUMBER, &scope.shared())?,
            span: written.span,
        })
    }

    pub fn ends(&mut self, stages: &mut Stages) {
        for entry in self.draft.parts.iter() {
            let Part::Ends { moment, when, .. } = entry.value else { continue };
            let suits = |moment: Moment| moment.has_updates() && moment != Moment::End;
            let Some(moment) = self.moment(moment, suits, "a game cannot end") else { continue };
            if let Some(condition) = self.whole_as(when, Type::TRUTH, &self.scope_at(moment)) {
                stages.of(moment).for_each(|stage| stage.ends.push((condition.clone(), when.span)));
            }
        }
    }

    /// To know that there is no legal move, every move is tried after each.
    pub fn count_looking_ahead(&mut self) -> Option<()> {
        let span = self.draft.parts.get("ends when stuck")?.span;
        let moves = self.vocabulary.deck.len().max(self.vocabulary.calls.texts.len());
        self.add_steps(self.steps.saturating_mul(moves as u64), span)
    }

    fn tricks(&mut self) -> Option<Tricks> {
        let (mut hands, mut leader, mut winner) = (Some(Hands::Unused), None, None);
        let (mut deal, mut sitting_out, mut ends_when_stuck) = (None, None, None);
        self.check_teams();
        let (phases, card_colour) = (self.phases(), self.card_colour());
        for entry in self.draft.parts.iter() {
            match entry.value {
                Part::Hands(word, _) => {
                    hands = self.choose("use of hands", word, &Hands::ALL, Hands::name);
                }
                Part::Deal { each, shares } => deal = self.deal(each, shares, entry.span),
                Part::SittingOut(written) => {
                    sitting_out = self
                        .whole(written, &Scope::at(When::Between))
                        .and_then(|typed| self.players(&typed, written.span))
                        .zip(Some(written.span));
                }
                Part::Leader { first, next } => {
                    let leaders = (
                        self.player(first, &Scope::at(Moment::Start)),
                        self.player(next, &Scope::at(Moment::AfterRound)),
                    );
                    if leaders.0.as_ref().and_then(Expr::as_constant) == Some(NONE) {
                        self.foresee(Fault { problem: FaultKind::NoLeader, span: first.span });
                    }
                    leader = leaders.0.zip(leaders.1).map(|leaders| (leaders, first.span));
                }
                Part::Winner(expression) => {
                    winner = self
                        .player(expression, &Scope::at(When::Winner))
                        .zip(Some(expression.span));
                }
                Part::EndsWhenStuck => ends_when_stuck = Some(entry.span),
                _ => {}
            }
        }
        if hands == Some(Hands::Unused) {
            self.refuse_use_of_hands();
        }
        let ((first_leader, next_leader), first_leader_span) = leader?;
        let (winner, winner_span) = winner?;
        Some(Tricks {
            hands: hands?,
            deal,
            phases: phases?,
            sitting_out,
            first_leader,
            first_leader_span,
            next_leader,
            winner,
            winner_span,
            ends_when_stuck,
            card_colour: card_colour?,
            round_colour: self.shown_round_colour(),
        })
    }

    fn refuse_use_of_hands(&mut self) {
        for entry in self.draft.parts.iter() {
            if matches!(entry.value, Part::Deal { .. })
                || matches!(entry.value, Part::Hands(_, updates) if !updates.is_empty())
            {
                self.mistakes.declare(
                    entry.span,
                    "this needs hands, and the game does not use any",
                    "write `hands required` or `hands optional`",
                );
            }
        }
    }

    fn card_colour(&mut self) -> Option<Expr> {
        let span = self
            .draft
            .parts
            .get("colour of card")
            .map_or(self.draft.lineage[0].span, |entry| entry.span);
        let card = Typed::new(Expr::read(Register::PLAY), Type::One(Kind::Play));
        let scope = Scope::at(Moment::BeforeMove);
        let colour = self.colour_of(card, span, &scope)?.expr;
        if self.draft.parts.get("colour of card").is_some() {
            self.count(&colour, &scope, span)?;
        }
        Some(colour)
    }

    /// A variant may have made its parent's declaration senseless without ever reading it.
    /// Reports then show no round colour.
    fn shown_round_colour(&mut self) -> Option<Expr> {
        let declared = self.draft.parts.get("colour of round");
        let (reported, parts) = (self.mistakes.found.len(), self.parts);
        let span = declared.map_or(self.draft.lineage[0].span, |entry| entry.span);
        let colour = self.round_colour(span, &Scope::at(When::Winner));
        if declared.is_some_and(|entry| entry.layer > 0) {
            self.mistakes.found.truncate(reported);
            self.parts = parts;
        }
        colour.map(|colour| colour.expr).filter(|colour| colour.cost() <= limits::EVALUATION_STEPS)
    }

    fn deal(
        &mut self,
        each: &'a Expression,
        shares: &'a [(Expression, Name)],
        span: Span,
    ) -> Option<Deal> {
        let size = self.whole(each, &Scope::at(When::Setup("`deal`")))?;
        let each = match size.expr.op() {
            Op::Range(low, high, _) => [low.clone(), high.clone()],
            _ => self.require(&size, Type::NUMBER, each.span).map(|size| [size.clone(), size])?,
        };
        let mut deal = Deal { span, each, piles: Vec::new(), aside: Vec::new() };
        let draft = self.draft;
        for (count, name) in shares {
            let Some(entry) = draft.definitions.get(&name.value) else {
                return self.unknown("pile", name, &Vec::from_iter(draft.definitions.names()));
            };
            self.index.note(name.span, Meaning::Declared(entry.span), None);
            // An empty deck has a mistake of its own, and says nothing of how many cards there are.
            let cards = self.vocabulary.deck.len() as i64;
            let bounds = Bounds { low: 0, high: (cards > 0).then_some(cards), span };
            let size = self.constant(&name.value, count, Type::NUMBER, Some(bounds))? as usize;
            let is_new = |register| {
                !deal.aside.contains(&register)
                    && deal.piles.iter().all(|pile| pile.register != register)
            };
            match (
                entry.value.definition,
                self.stored
                    .get(entry.name)
                    .and_then(Option::as_ref)
                    .filter(|fact| is_new(fact.register)),
            ) {
                (Definition::Pile(_), Some(fact)) => {
                    deal.piles.push(Pile {
                        name: fact.name.clone(),
                        register: fact.register,
                        size,
                    });
                }
                (Definition::Given(_), Some(fact))
                    if size == 1 && fact.per.is_empty() && fact.ty.kind() == Some(Kind::Card) =>
                {
                    deal.aside.push(fact.register);
                }
                _ => {
                    let message = format!("these cards cannot be dealt to {}", quoted(&name.value));
                    return self.refuse(
                        Code::Declaration,
                        name.span,
                        message,
                        "deal to each `pile` once, or 1 to a given card",
                    );
                }
            }
        }
        Some(deal)
    }

    /// A player or none; a play stands for whoever made it.
    pub fn player(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Expr> {
        let mut typed = self.whole(expression, scope)?;
        if typed.ty.kind() == Some(Kind::Play) {
            typed = typed.field(Field::PLAYER, Kind::Player);
        }
        self.require(&typed, Type::Maybe(Kind::Player), expression.span)
    }
}
