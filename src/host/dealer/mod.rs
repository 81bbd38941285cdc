//! Random openings: the givens, the hands and the piles.

mod attempts;
mod cards;
mod givens;

use std::sync::Arc;

use super::dice::{Dice, Streams};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Given, Reads, RuleSet};
use crate::table::{Opening, State};
use cards::Pack;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    /// The share of moves that are chosen without a look at the rules, apart from the promises.
    pub slips: f64,
    /// The most rounds, or moves in a well.
    pub length: usize,
    /// Whether givens that have a default are chosen too.
    pub vary_givens: bool,
}

impl Recipe {
    pub const USUAL_LENGTH: usize = 100;

    /// Legal games, with each given that has a default left at that.
    pub fn legal(seed: u64) -> Self {
        Self { seed, slips: 0.0, length: Self::USUAL_LENGTH, vary_givens: false }
    }

    /// For a game in which a person has a seat. They play a well until they lose it, or leave.
    pub fn for_a_person(rules: &RuleSet, seed: u64) -> Self {
        let length = if rules.well().is_some() { 1_000_000 } else { Self::USUAL_LENGTH };
        Self { length, ..Self::legal(seed) }
    }

    /// Each given that has no default, or with `vary_givens`, each that `--set` has not fixed.
    pub fn chosen_givens(self, rules: &RuleSet) -> impl Iterator<Item = &Given> {
        let is_chosen =
            move |given: &&Given| !given.has_default || self.vary_givens && !given.pinned;
        rules.givens.iter().filter(is_chosen)
    }
}

/// All that decides the numbered games of a rule set, apart from their players.
#[derive(Clone, Debug)]
pub struct Dealer {
    pub rules: Arc<RuleSet>,
    pub recipe: Recipe,
    /// The givens that get spare dice; see [`Self::in_step_with`].
    unshared: Reads,
    pub(super) is_hasty: bool,
    pub(super) swaps_figures: bool,
}

/// The making of one opening.
struct Dealing<'a> {
    dealer: &'a Dealer,
    rules: &'a RuleSet,
    /// What a match has settled.
    carried: &'a Opening,
    pack: Pack<'a>,
    dice: &'a mut Dice,
    spare_dice: Dice,
    /// The last rule that turned an opening down.
    objection: Option<usize>,
}

impl Dealer {
    pub fn new(rules: &Arc<RuleSet>, recipe: Recipe) -> Self {
        let (rules, unshared) = (rules.clone(), Reads::new());
        Self { rules, recipe, unshared, is_hasty: false, swaps_figures: false }
    }

    /// For a search, to which any game is as good as another. It soon gives up on a rare deal, and
    /// offers only the first legal call or drop that it finds.
    pub fn in_a_hurry(self) -> Self {
        Self { is_hasty: true, ..self }
    }

    /// For long games: a figure that has no legal move gives way to another.
    pub fn swapping_figures(self) -> Self {
        Self { swaps_figures: true, ..self }
    }

    /// Makes a game's number give the deal that it gives under other rules, where it can.
    ///
    /// A given that the other rules do not choose would take dice from the shuffle, so it gets
    /// dice of its own. A card that the `deal` sets aside changes the shuffle in any case.
    pub fn in_step_with(self, other: &RuleSet) -> Self {
        let theirs = Vec::from_iter(self.recipe.chosen_givens(other).map(|given| &given.fact.name));
        let unshared = (self.recipe.chosen_givens(&self.rules))
            .filter(|given| !theirs.contains(&&given.fact.name))
            .map(|given| given.fact.register)
            .collect();
        Self { unshared, ..self }
    }

    /// An opening that breaks no rule at the start, and the game that it opens, which may have failed.
    pub(super) fn deal(
        &self,
        carried: &Opening,
        dice: &mut Dice,
        streams: Streams,
    ) -> Result<(Opening, State), Diagnostic> {
        let (rules, spare_dice) = (&*self.rules, streams.spare());
        let pack = Pack::new(rules, self.recipe);
        Dealing { dealer: self, rules, carried, pack, dice, spare_dice, objection: None }.start()
    }

    /// The error for rules that have turned every try down.
    pub fn no_game(&self, objection: Option<usize>) -> Diagnostic {
        let rules = &self.rules;
        let message = format!("no legal game of `{}` turned up in many random tries", rules.name());
        let mistake = Diagnostic::new(Code::Unsearchable, message)
            .with_help("try another `--length`, or fix givens with `--set`")
            .or_in_the_library("fix some givens with `Rules::with_setting`");
        match objection.map(|rule| rules.sources.site(rules.rules[rule].condition_span)) {
            Some(site) => mistake.label(site, "this rule turned the last one down"),
            None => mistake,
        }
    }
}
