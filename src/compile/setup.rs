//! What each table needs to be told: who leads and wins, or how wide the well is.

use super::checker::Checker;
use super::scope::Scope;
use super::scope::When;
use crate::diagnostic::Code;
use crate::eval::{Expr, Fault, Field, Kind, NONE, Problem, Type};
use crate::limits;
use crate::model::{Hands, Moment, Setup, Table, Tricks};
use crate::syntax::tree::{Expression, Part};
use crate::wording::quoted;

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
        let figures = draft.figures.iter().map(|entry| ("figure", entry.span));
        let declared: Vec<_> = draft
            .parts
            .iter()
            .map(|entry| (entry.name, entry.span))
            .chain(figures.take(1))
            .collect();
        for &(keyword, span) in &declared {
            let for_wells = required(Table::Well).iter().any(|(needed, _)| *needed == keyword);
            if for_wells != (draft.table == Table::Well) {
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
            if declared.iter().all(|(declared, _)| declared != keyword)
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
            Table::Tricks => self.tricks().map(Setup::Tricks),
            Table::Well => match self.draft.parts.get("columns")?.value {
                Part::Columns(columns) => self.well(columns),
                _ => None,
            },
        }
    }

    fn well(&mut self, written: &'a Expression) -> Option<Setup> {
        let columns = self.whole_as(written, Type::NUMBER, &Scope::at(When::Setup))?;
        if let Some(width) =
            columns.as_constant().filter(|width| !(1..=limits::SET_SIZE as i64).contains(width))
        {
            let message = format!("{}, not {width}", Problem::BadWidth);
            return self.refuse(Code::Limit, written.span, message, Problem::BadWidth.help());
        }
        Some(Setup::Well { columns, span: written.span })
    }

    fn tricks(&mut self) -> Option<Tricks> {
        let (mut hands, mut leader, mut winner, mut score) =
            (Some(Hands::Unused), None, None, None);
        for entry in self.draft.parts.iter() {
            match entry.value {
                Part::Hands(word) => {
                    hands = self.choose("use of hands", word, &Hands::ALL, Hands::name);
                }
                Part::Leader { first, next } => {
                    let leaders = (
                        self.player(first, Moment::Start.into()),
                        self.player(next, Moment::AfterRound.into()),
                    );
                    if leaders.0.as_ref().and_then(Expr::as_constant) == Some(NONE) {
                        self.foresee(Fault { problem: Problem::NoLeader, span: first.span });
                    }
                    leader = leaders.0.zip(leaders.1).map(|leaders| (leaders, first.span));
                }
                Part::Winner(expression) => winner = self.player(expression, When::Winner),
                Part::Score(expression) => {
                    let (scope, player) =
                        self.bind(&Scope::at(Moment::End), "player", entry.span, Kind::Player);
                    score = self
                        .whole_as(expression, Type::NUMBER, &scope)
                        .map(|score| (player, score));
                }
                _ => {}
            }
        }
        let ((first_leader, next_leader), first_leader_span) = leader?;
        Some(Tricks {
            hands: hands?,
            first_leader,
            first_leader_span,
            next_leader,
            winner: winner?,
            score,
        })
    }

    /// A player or none; a play stands for whoever made it.
    fn player(&mut self, expression: &'a Expression, when: When) -> Option<Expr> {
        let mut typed = self.whole(expression, &Scope::at(when))?;
        if typed.ty.kind() == Some(Kind::Play) {
            typed = typed.field(Field::PLAYER, Kind::Player);
        }
        self.require(&typed, Type::Maybe(Kind::Player), expression.span)
    }
}
