//! The features of a card table as columns of small numbers, for learners other than `trained`.
//!
//! A feature of the turn has a column that counts it. The features of a move would need too many, so
//! each number that they are made of has one, which holds that number plus 1, and 0 if it has none.

use super::features::{FamilyOutline, FeatureScope, Features, Observation, Workings};
use crate::host::View;
use crate::model::RuleSet;
use crate::players::encoding::{ColumnNames, LEGAL};
use crate::table::Move;

/// A column of a move, and what a feature puts there.
type Mark = (u16, u8);
/// No family has more axes. One with fewer marks the move as legal again, which saves a branch.
const MARKS: usize = 4;

pub struct CardColumns {
    features: Features,
    /// For each feature: its column if it is of the turn, and its marks if it is of a move.
    of_the_turn: Vec<u32>,
    marks: Vec<[Mark; MARKS]>,
}

/// Memory that one turn leaves to the next.
#[derive(Clone, Default)]
pub struct CardWorkings(Workings, Observation);

impl CardColumns {
    pub fn of(rules: &RuleSet) -> (Self, ColumnNames) {
        let features = Features::of(rules);
        let (mut of_the_turn, mut marks) =
            (vec![0; features.count()], vec![[(0, 1); MARKS]; features.count()]);
        let mut names = ColumnNames::new();
        let has_calls = !rules.vocabulary.calls.texts.is_empty();
        for family in features.outlines() {
            for (feature, numbers) in family.features() {
                match family.scope {
                    FeatureScope::Identity => {}
                    FeatureScope::Auction | FeatureScope::Call if !has_calls => {}
                    FeatureScope::Turn | FeatureScope::Auction => {
                        of_the_turn[feature] = names.of_the_turn.len() as u32;
                        names.of_the_turn.push(name_of(family, &numbers));
                    }
                    FeatureScope::Card | FeatureScope::Call => {
                        marks[feature] = marks_of(family, &numbers, &mut names.of_a_move);
                    }
                }
            }
            // The families of cards come first, so a card needs none of the later columns.
            if family.scope == FeatureScope::Card {
                names.of_a_card = names.of_a_move.len();
            }
        }
        (Self { features, of_the_turn, marks }, names)
    }

    /// `start_of` says where the columns of a move begin.
    #[inline]
    pub fn write(
        &self,
        view: &View,
        CardWorkings(workings, observation): &mut CardWorkings,
        start_of: impl Fn(Move) -> usize,
        row: &mut [u8],
    ) {
        self.features.observe(view, workings, observation);
        for &feature in &observation.shared {
            let count = &mut row[self.of_the_turn[feature as usize] as usize];
            *count = count.saturating_add(1);
        }
        for candidate in &observation.moves {
            let columns = &mut row[start_of(candidate.made)..];
            for &feature in observation.features_of(candidate) {
                for (column, value) in self.marks[feature as usize] {
                    columns[usize::from(column)] = value;
                }
            }
        }
    }
}

/// `points(seat=+1, value=13)`.
fn name_of(family: &FamilyOutline, numbers: &[usize]) -> String {
    let labels = family.axes.iter().zip(numbers).map(|(axis, &at)| (axis.name, &axis.labels[at]));
    let labels = labels.filter(|(_, label)| !label.is_empty());
    let parts = Vec::from_iter(labels.map(|(name, label)| format!("{name}={label}")));
    format!("{}({})", family.name, parts.join(", "))
}

/// Adds the columns that it needs. Families that have an axis in common share its column.
fn marks_of(family: &FamilyOutline, numbers: &[usize], columns: &mut Vec<String>) -> [Mark; MARKS] {
    debug_assert_eq!(columns[0], LEGAL);
    let (mut marks, mut which) = ([(0, 1); MARKS], String::new());
    for (place, (axis, &number)) in family.axes.iter().zip(numbers).enumerate() {
        if axis.is_repeated {
            which = format!("({}={})", axis.name, axis.labels[number]);
            continue;
        }
        let name = format!("{}{which}", axis.name);
        let column = columns.iter().position(|own| *own == name).unwrap_or(columns.len());
        if column == columns.len() {
            columns.push(name);
        }
        marks[place] = (column as u16, number as u8 + 1);
    }
    marks
}
