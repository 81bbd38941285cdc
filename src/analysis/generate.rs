//! Random games as logs that pass.

use std::sync::Arc;

use super::contest::Problem;
use crate::analysis::lineup::Lineup;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Probe, Seat};
use crate::model::{Hands, Rule, RuleSet, Table};
use crate::players::{
    Dice, Ending, Follower, LastLegalEnd, PromisedRounds, RandomGames, Recipe, Start,
};
use crate::table::{FirstBreach, Move, Observer, Standing, State, Transcript};
use crate::wording::{counted, quoted};

/// A game may have no point at which the end rules let it end, so it is played this many times.
const ATTEMPTS: usize = 1000;
const ATTEMPTS_BEFORE_SEARCH: usize = 50;
/// It is not played again once this many moves have come to nothing.
const WASTED_MOVES: usize = 100_000;

pub struct Generated {
    /// If it is a match: the deals before `game`, which is its last.
    pub earlier_deals: Option<Vec<Transcript>>,
    pub game: Transcript,
    pub ending: Ending,
}

pub fn generate(
    rules: &RuleSet,
    games: &mut RandomGames,
    number: u64,
) -> Result<Generated, Diagnostic> {
    whole(rules, games, number, None, ATTEMPTS)
}

/// A game of the recipe's full length. With no hands to run out, that may take a contest's search.
pub fn generate_exactly(
    rules: &Arc<RuleSet>,
    recipe: Recipe,
    lineup: &Lineup,
    number: u64,
) -> Result<Generated, Diagnostic> {
    let play = |attempts| {
        let mut games = RandomGames::new(rules, recipe).played_by(lineup.agents());
        whole(rules, &mut games, number, Some(recipe.length), attempts)
    };
    let is_like_a_contest = rules.table() == Table::Tricks && rules.hands() == Hands::Unused;
    if !is_like_a_contest || recipe.vary_givens || !lineup.is_all_random() {
        return play(ATTEMPTS);
    }
    // Each slip of the search breaks a rule, so the usual player has the first try at a share of them.
    if recipe.slips > 0.0
        && let Ok(made) = play(ATTEMPTS_BEFORE_SEARCH)
    {
        return Ok(made);
    }
    match search(rules, recipe, number) {
        Some(game) => Ok(Generated { earlier_deals: None, game, ending: Ending::Over }),
        None => play(ATTEMPTS),
    }
}

/// Adds as many slips as the length takes.
fn search(rules: &Arc<RuleSet>, recipe: Recipe, number: u64) -> Option<Transcript> {
    let problem = Problem::new(rules).ok()?;
    let mut dice = Dice::new(recipe.seed, number);
    let rounds = PromisedRounds::new(&problem.rules, &problem.start).ok()?.exactly(
        recipe.length,
        recipe.slips,
        &mut dice,
    )?;
    Some(Transcript::of_rounds(rounds))
}

/// The only deal of a game, or each deal of a match.
fn whole(
    rules: &RuleSet,
    games: &mut RandomGames,
    number: u64,
    exact_length: Option<usize>,
    attempts: usize,
) -> Result<Generated, Diagnostic> {
    games.choose_game(number);

    let mut standing =
        Standing::before_the_first_deal(rules).map_err(|fault| rules.explain_fault(fault, None))?;
    let mut earlier = Vec::new();
    loop {
        games.choose_deal(&standing)?;
        let Generated { game, ending, .. } = attempt(rules, games, exact_length, attempts)?;
        let closed = game.state(rules).and_then(|mut state| {
            standing.close_deal(rules, &mut state, &mut FirstBreach::default())
        });
        if closed.is_err() || standing.is_over {
            if closed.is_ok() {
                games.end_game(&standing);
            }
            let ending = closed.map_or_else(Ending::Fault, |()| ending);
            let earlier_deals = rules.as_match().map(|_| earlier);
            return Ok(Generated { earlier_deals, game, ending });
        }
        earlier.push(game);
    }
}

fn attempt(
    rules: &RuleSet,
    games: &mut RandomGames,
    exact_length: Option<usize>,
    attempts: usize,
) -> Result<Generated, Diagnostic> {
    let (mut empty, mut wasted, mut has_lasted) = (None, 0, false);
    for _ in 0..attempts {
        let Start { opening, state } = games.start()?;
        let game = Transcript::new(opening);
        let mut state = match state {
            Ok(state) => state,
            Err(fault) => {
                return Ok(Generated { earlier_deals: None, game, ending: Ending::Fault(fault) });
            }
        };
        let mut scribe = Scribe { rules, game, end: LastLegalEnd::default() };
        scribe.moved(&state);
        let ending = games.play(&mut state, &mut scribe)?;
        // No rule is to blame for a game that fell short of the length.
        let has_whole_rounds = ending != Ending::Stuck || state.between_rounds();
        if exact_length
            .is_none_or(|length| has_whole_rounds && rounds_or_drops(&scribe.game, rules) >= length)
        {
            has_lasted = true;
            games.objection = scribe.end.objection.or(games.objection);
        }
        wasted += scribe.game.length();
        let has_its_length = |made: &Generated| {
            exact_length.is_none_or(|length| rounds_or_drops(&made.game, rules) == length)
                || matches!(made.ending, Ending::Fault(_))
        };
        match scribe.finish(ending).filter(has_its_length) {
            Some(made) if made.game.length() > 0 || matches!(made.ending, Ending::Fault(_)) => {
                return Ok(made);
            }
            made => empty = empty.or(made),
        }
        if wasted > WASTED_MOVES {
            break;
        }
    }
    empty.ok_or_else(|| match exact_length {
        Some(length) if !has_lasted => too_short(rules, length),
        Some(length) => {
            games.no_game().and_help(&format!("`--exact` asks for a length of {length}"))
        }
        None => games.no_game(),
    })
}

fn too_short(rules: &RuleSet, length: usize) -> Diagnostic {
    let length = counted(length, if rules.table() == Table::Well { "move" } else { "round" });
    let message = format!("no game of {} lasted {length}, in many tries", quoted(rules.name()));
    Diagnostic::new(Code::Unsearchable, message)
        .with_help("lower `--length`, or leave out `--exact`")
}

fn rounds_or_drops(game: &Transcript, rules: &RuleSet) -> usize {
    if rules.table() == Table::Well { game.length() } else { game.rounds().len() }
}

/// Writes a game down, and notes the last point at which it may end.
struct Scribe<'a> {
    rules: &'a RuleSet,
    game: Transcript,
    end: LastLegalEnd,
}

impl Scribe<'_> {
    fn finish(self, ending: Ending) -> Option<Generated> {
        if let Ending::Fault(_) = ending {
            return Some(Generated { earlier_deals: None, game: self.game, ending });
        }
        let (length, fault) = self.end.found?;
        Some(Generated {
            earlier_deals: None,
            game: self.game.cut_to(length),
            ending: fault.map_or(ending, Ending::Fault),
        })
    }
}

impl Observer for Scribe<'_> {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}
}

impl Follower for Scribe<'_> {
    const SWAPS_FIGURES: bool = true;

    fn moving(&mut self, next: Move, before: &State, rules: &RuleSet) {
        self.game.push(next, before, rules);
    }

    fn moved(&mut self, after: &State) {
        self.end.note(after, self.rules);
    }
}
