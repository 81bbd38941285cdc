//! The page's two questions: `compare`, and `simulate`.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::desk::Desk;
use super::editing::for_the_board;
use super::practising::Contestants;
use super::reports::{self, UNWRAPPED};
use super::{games, worker};
use crate::analysis::diff::Aspects;
use crate::analysis::proofs::{self, Question, SearchLimits};
use crate::analysis::simulate::{Evidence, Experiment, PRACTICE_RUNS};
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::files::built_in;
use crate::host::Recipe;
use crate::report::answer::Account;
use crate::report::simulate::Simulation;
use crate::source::Source;
use crate::wording::printable;

const ORIGINAL: &str = "the original";
/// One game of `search` takes long enough to be news by itself.
const GAMES_BETWEEN_NEWS: u64 = 100;

#[derive(Deserialize)]
pub struct Trials {
    count: u64,
    seed: u64,
    #[serde(flatten)]
    contestants: Contestants,
}

impl Desk {
    /// The rules from before the edit, if there are any, and then those in the editor.
    pub fn sides(&self) -> Result<Vec<Rules>, Error> {
        let own = self.rules()?;
        let sides = self.before_the_edit(own).into_iter().chain([own.clone()]);
        sides.map(|rules| self.seated(&rules)).collect()
    }

    /// The first of these that there is: the same game as it was picked or opened, the one that it
    /// extends, the built-in one that it is a changed copy of, and what it was before it was renamed.
    fn before_the_edit(&self, own: &Rules) -> Option<Rules> {
        let compiled = |source: Source| Rules::compile(source, &self.work.others).ok();
        let as_it_was = |text: &str| {
            let earlier = compiled(Source::new(ORIGINAL, text));
            earlier.filter(|earlier| earlier.source().text() != own.source().text())
        };
        let has_the_same_name = |earlier: &Rules| earlier.name() == own.name();
        let (picked, built_in) = (&self.work.original, built_in::source(own.name()).ok());
        let is_related = |earlier: &Rules| is_an_edit_of(earlier, own);
        as_it_was(picked)
            .filter(|earlier| has_the_same_name(earlier) && is_related(earlier))
            .or_else(|| compiled(own.chain.layers.get(1)?.source.clone()))
            .or_else(|| as_it_was(built_in?.text()).filter(is_related))
            .or_else(|| as_it_was(picked).filter(is_related))
    }

    /// It has no bound on its work, as the page can stop it.
    pub fn compare(&self) -> Result<Json, Error> {
        let Ok(sides) = <[Rules; 2]>::try_from(self.sides()?) else {
            let message = "there is nothing to compare these rules with";
            return Err(Diagnostic::usage(message, "change something in them first").into());
        };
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

    /// Whom the rules favour, what the edit has changed, and the page of `simulate --html`. Its news has
    /// the same for the games so far.
    pub fn simulate(&self, Trials { count, seed, contestants }: &Trials) -> Result<Json, Error> {
        let sides = self.sides()?;
        let lineups = sides.iter().map(|rules| contestants.lineup(rules, PRACTICE_RUNS));
        let lineups = lineups.collect::<Result<Vec<_>, _>>()?;
        // The edited rules alone, and then beside the original: as with the command, and with `--against`.
        let runs = Vec::from_iter((0..sides.len()).rev().map(|first| {
            let (sides, lineups) = (&sides[first..], lineups[first..].to_vec());
            (sides, Experiment::new(sides, lineups, Recipe::legal(*seed)))
        }));
        let figures = |evidence: &[Evidence]| -> Result<Json, Diagnostic> {
            let (mut answers, mut page) = (Vec::new(), String::new());
            for ((sides, experiment), evidence) in runs.iter().zip(evidence) {
                let run = Simulation::new(sides, experiment, evidence, *count)?;
                let run = Simulation { titles: titles(sides), names_options: false, ..run };
                answers.push(printable(&run.answer()).into_owned());
                page = run.page();
            }
            Ok(json!({"favours": answers[0], "change": answers.get(1), "page": page}))
        };

        let mut evidence = Vec::from_iter(runs.iter().map(|(_, own)| own.no_evidence()));
        let step = if contestants.player.starts_with("search") { 1 } else { GAMES_BETWEEN_NEWS };
        for first in (1..=*count).step_by(step as usize) {
            let part = first..(first + step).min(count + 1);
            for ((_, experiment), evidence) in runs.iter().zip(&mut evidence) {
                evidence.merge(&experiment.run(part.clone())?);
            }
            if worker::wants_news() {
                worker::tell(&json!({"played": part.end - 1, "figures": figures(&evidence)?}));
            }
        }
        Ok(figures(&evidence)?)
    }
}

/// Whether most declarations of the shorter one are in the other too. A game that was pasted over another has few.
fn is_an_edit_of(earlier: &Rules, own: &Rules) -> bool {
    let [earlier, own] = [earlier, own].map(|rules| rules.meaning().concat());
    let kept = earlier.iter().filter(|declaration| own.contains(declaration)).count();
    2 * kept > earlier.len().min(own.len())
}

fn titles(sides: &[Rules]) -> Vec<String> {
    match sides {
        [before, own] if before.name() == own.name() => vec![ORIGINAL.into(), "your edit".into()],
        _ => sides.iter().map(|rules| rules.name().to_owned()).collect(),
    }
}
