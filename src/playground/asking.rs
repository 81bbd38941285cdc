//! The page's two questions: `compare`, and `simulate`.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::desk::Desk;
use super::editing::for_the_board;
use super::reports::{self, UNWRAPPED};
use super::{games, worker};
use crate::analysis::diff::Aspects;
use crate::analysis::lineup::{Lineup, Who};
use crate::analysis::proofs::{self, Question, SearchLimits};
use crate::analysis::simulate::{Evidence, Experiment, PRACTICE_RUNS};
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::files::built_in;
use crate::host::Recipe;
use crate::players::{Amount, Policy};
use crate::report::answer::Account;
use crate::report::simulate::Simulation;
use crate::source::Source;

const ORIGINAL: &str = "the original";

#[derive(Deserialize)]
pub struct Trials {
    count: u64,
    /// As `--player` names one of referee's own.
    players: String,
    /// Whether to play the rules from before the edit too, if there are any.
    has_both_sides: bool,
}

impl Desk {
    /// The first of these that there is: the same game as it was picked or opened, the one that it
    /// extends, the built-in one that it is a changed copy of, and what it was before it was renamed.
    fn before_the_edit(&self, own: &Rules) -> Option<Rules> {
        let compiled = |source: Source| Rules::compile(source, &self.work.others).ok();
        let as_it_was = |text: &str| {
            let earlier = compiled(Source::new(ORIGINAL, text));
            earlier.filter(|earlier| earlier.source().text() != own.source().text())
        };
        let has_the_same_name = |earlier: &Rules| earlier.name() == own.name();
        as_it_was(&self.work.original)
            .filter(has_the_same_name)
            .or_else(|| compiled(own.chain.layers.get(1)?.source.clone()))
            .or_else(|| as_it_was(built_in::source(own.name()).ok()?.text()))
            .or_else(|| as_it_was(&self.work.original))
    }

    /// It has no bound on its work, as the page can stop it.
    pub fn compare(&self) -> Result<Json, Error> {
        let own = self.rules()?;
        let Some(before) = self.before_the_edit(own) else {
            let message = "there is nothing to compare these rules with";
            return Err(Diagnostic::usage(message, "change something in them first").into());
        };
        let sides = [before, own.clone()];
        let question = Question::comparing(sides.each_ref(), Aspects::ALL)?;
        let tell = |moves: usize| worker::tell(&json!({"ruled_out": moves}));
        let proofs::Answered { sides, question, answer } =
            proofs::answer_for_every_count(&question, &sides, &SearchLimits::default(), &tell)?;

        let account = Account {
            titles: titles(&sides),
            names_options: false,
            ..Account::new(&question, &sides, &answer, false)
        };
        let mut comparison =
            json!({"result": account.result(), "verdict": account.verdict(UNWRAPPED)});
        if let Some(witness) = answer.witness() {
            let log = games::text_of(witness.log(), &sides[witness.writer]);
            let side = |(rules, title): (&Rules, &String)| {
                // The reasons say why a side cannot judge the game.
                let verdict = games::judged(&log, rules).ok();
                json!({"title": title, "board": verdict.and_then(|own| for_the_board(&own).ok())})
            };
            comparison["game"] = json!({
                "log": log,
                "reasons": reports::of_all(&account.reasons(Source::new("this game", &log))?),
                "sides": Vec::from_iter(sides.iter().zip(&account.titles).map(side)),
            });
        }
        Ok(comparison)
    }

    /// The page of `simulate --html`. Its news has the same for the games so far.
    pub fn simulate(&self, trials: &Trials) -> Result<Json, Error> {
        let own = self.rules()?;
        let before = if trials.has_both_sides { self.before_the_edit(own) } else { None };
        let sides = Vec::from_iter(before.into_iter().chain([own.clone()]));
        let who = Who::built_in(&trials.players).ok().flatten().unwrap_or(Who::Random);
        let amount = if who == Who::Trained { Amount::Enough } else { Amount::Brief };
        let lineup = |rules: &Rules| {
            Lineup::of_all(&rules.set, &who).after_practice(|_| practise(rules, amount))
        };
        let lineups = sides.iter().map(lineup).collect::<Result<_, _>>()?;
        let experiment = Experiment::new(&sides, lineups, Recipe::legal(0));
        let page = |evidence: &Evidence| -> Result<String, Diagnostic> {
            let run = Simulation::new(&sides, &experiment, evidence, trials.count)?;
            Ok(Simulation { titles: titles(&sides), names_options: false, ..run }.page())
        };

        let mut evidence = experiment.no_evidence();
        let mut parts = experiment.parts(trials.count);
        if matches!(who, Who::Search(_)) {
            // One of its games takes long enough to be news.
            parts = (1..=trials.count).map(|number| number..number + 1).collect();
        }
        for part in parts {
            let played = part.end - 1;
            evidence.merge(&experiment.run(part)?);
            if worker::wants_news() {
                worker::tell(&json!({"played": played, "page": page(&evidence)?}));
            }
        }
        Ok(page(&evidence)?.into())
    }
}

/// Its news has the games so far.
fn practise(rules: &Rules, amount: Amount) -> Result<Policy, Diagnostic> {
    let (rules, recipe) = (&rules.set, Recipe::legal(0));
    let games = amount.games(rules, recipe, PRACTICE_RUNS)?;
    Policy::practise(rules, recipe, games, PRACTICE_RUNS, |played| {
        if worker::wants_news() {
            let practice =
                json!({"rules": rules.name(), "played": played, "of": games * PRACTICE_RUNS});
            worker::tell(&json!({"practice": practice}));
        }
    })
}

fn titles(sides: &[Rules]) -> Vec<String> {
    match sides {
        [before, own] if before.name() == own.name() => vec![ORIGINAL.into(), "your edit".into()],
        _ => sides.iter().map(|rules| rules.name().to_owned()).collect(),
    }
}
