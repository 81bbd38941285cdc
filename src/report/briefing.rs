//! What a rule file says of its own game, for a person who has not read it.
//!
//! These are its doc comments. Where a declaration has none, it is quoted as it is written.

use crate::compile::Rules;
use crate::eval::Register;
use crate::host::{Ending, Host, HostedDeal};
use crate::model::{Hands, Hidden};
use crate::source::Span;
use crate::syntax::tree::{Declaration, Dropped, Item};
use crate::table::Progress;
use crate::wording::printable_lines;

pub struct Briefing<'a> {
    pub rules: &'a Rules,
    /// Its givens are named with their values, as the settings are.
    pub deal: &'a HostedDeal,
}

impl Briefing<'_> {
    /// A doc comment, with its value after the first mention of each setting and open given.
    pub fn with_values(&self, doc: &str) -> String {
        let rules = &*self.rules.set;
        let givens = super::seat::open_givens(rules, self.deal.opening());
        let mut words = doc.to_owned();
        for (name, value) in rules.setting_values.iter().chain(&givens) {
            words = words.replacen(&format!("`{name}`"), &format!("`{name}` ({value})"), 1);
        }
        printable_lines(&words)
    }

    /// Who wins a round, what scores, when it ends, and who has then won.
    pub fn how_to_win(&self) -> Vec<String> {
        let rules = &*self.rules.set;
        let ends = Vec::from_iter(rules.stages.iter().flat_map(|(_, stage)| &stage.ends));
        let declarations = (["winner", "score"].into_iter().map(|title| self.part(title)))
            .chain(ends.iter().map(|(_, span)| self.rules.chain.declaration_at(*span)))
            .chain(["match", "won by"].map(|title| self.part(title)));
        let mut sentences = Vec::from_iter(declarations.flatten().map(|own| self.in_words(own)));
        sentences.dedup();
        if rules.tricks().is_some() && rules.hands() == Hands::Unused && ends.is_empty() {
            let no_deal = "No cards are dealt, so a player names any that the rules allow.";
            sentences.push(format!("{no_deal} The game goes on until somebody has no legal move."));
        }
        let goal = match (&rules.score, rules.lowest_score_wins) {
            _ if rules.won_by.is_some() => return sentences,
            (None, _) if rules.well().is_some() => "Last as long as you can.",
            (None, false) => "Whoever wins the most rounds wins the game.",
            (None, true) => "Whoever wins the fewest rounds wins the game.",
            (Some(_), false) => "The highest score wins.",
            (Some(_), true) => "The lowest score wins.",
        };
        sentences.push(goal.to_owned());
        sentences
    }

    /// The phase that is being held, unless that is a secret.
    pub fn phase(&self) -> Option<usize> {
        let rules = &*self.rules.set;
        self.deal.state.phase(rules).filter(|_| !Hidden::of(rules).has(Register::PHASE))
    }

    /// What is to be done in that, if the file says.
    pub fn task(&self) -> Option<String> {
        let phase = self.rules.chain.declaration_at(self.rules.set.phases()[self.phase()?].span)?;
        Some(self.with_values(phase.doc.as_deref()?))
    }

    /// Why the deal is over, and with it perhaps the game. [`super::seat::ending`] tells of one that is stuck.
    pub fn why_it_ended(&self, game: &Host) -> Vec<String> {
        let (rules, state) = (&*self.rules.set, &self.deal.state);
        let of_the_deal = match self.deal.ending {
            Some(Ending::CutShort) => {
                Some("It has gone on for as long as a game here may.".to_owned())
            }
            Some(Ending::Over) => match self.deal.ended_by {
                Progress::Ended(span) => self.at(span),
                _ if state.is_played_out(rules) => Some("All cards have been played.".to_owned()),
                _ if rules.well().is_some() => {
                    Some("The rules let no more figures come.".to_owned())
                }
                _ => None,
            },
            _ => None,
        };
        let is_the_last = game.is_over() && std::ptr::eq(game.deal(), self.deal);
        let of_the_game = ["match", "won by"].into_iter().filter(|_| is_the_last);
        let of_the_game = of_the_game.filter_map(|title| Some(self.in_words(self.part(title)?)));
        of_the_deal.into_iter().chain(of_the_game).collect()
    }

    fn at(&self, span: Span) -> Option<String> {
        self.rules.chain.declaration_at(span).map(|own| self.in_words(own))
    }

    /// The declaration of that title which holds, after all overrides and drops.
    fn part(&self, title: &str) -> Option<&Declaration> {
        let layers = self.rules.chain.layers.iter();
        let last = layers.flat_map(|layer| layer.file.declarations.iter().rev()).find(|own| {
            match &own.item {
                Item::Part(part) => part.title() == title,
                Item::Drop(Dropped::Part, name) => name.value == title,
                _ => false,
            }
        });
        last.filter(|own| matches!(own.item, Item::Part(_)))
    }

    fn in_words(&self, declaration: &Declaration) -> String {
        if let Some(doc) = &declaration.doc {
            return self.with_values(doc);
        }
        let written = self.rules.chain.sources.site(declaration.extent);
        let words = written.text().lines().flat_map(|line| line.split("//").next());
        let words = Vec::from_iter(words.flat_map(str::split_whitespace)).join(" ");
        printable_lines(&format!("The rules say `{}`.", words.trim_start_matches("override ")))
    }
}
