//! Numbers and names the features. Each is a plain yes, such as "two unseen cards would beat this one".

use crate::eval::{NONE, Value};

/// The place of a feature among all that a rule set has.
pub type Feature = u32;

pub struct Numbering {
    pub count: usize,
    pub outlines: Vec<FamilyOutline>,
}

/// What the features of a family are called, and what they are about.
pub struct FamilyOutline {
    pub name: String,
    pub scope: FeatureScope,
    pub first: usize,
    pub axes: Vec<FeatureAxis>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FeatureScope {
    Turn,
    /// A turn at which only calls are legal.
    Auction,
    /// A card that is laid, or that a call names.
    Card,
    Call,
    /// Only which move it is.
    Identity,
}

/// One of the small numbers that make a feature, with a word for each of its values.
pub struct FeatureAxis {
    pub name: &'static str,
    pub labels: Vec<String>,
    /// Whether one move may have a feature of the family for each of its values.
    pub is_repeated: bool,
}

impl FeatureAxis {
    pub fn among(name: &'static str, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut labels = Vec::from_iter(labels.into_iter().map(|label| label.to_string()));
        if labels.is_empty() {
            labels.push("none".to_owned());
        }
        Self { name, labels, is_repeated: false }
    }

    /// From 0. The last stands for all larger ones too.
    pub fn count(name: &'static str, size: usize) -> Self {
        let label =
            |count| if count + 1 == size { format!("{count}+") } else { format!("{count}") };
        Self::among(name, (0..size).map(label))
    }

    pub fn flag(name: &'static str) -> Self {
        Self::among(name, ["no", "yes"])
    }

    /// How many seats after the mover's somebody sits.
    pub fn seat(players: usize) -> Self {
        Self::among("seat", (0..players).map(|distance| format!("+{distance}")))
    }

    /// A number, by its [`bucket`].
    pub fn amount(name: &'static str) -> Self {
        Self::among(name, (0..BUCKETS).map(numbers_in))
    }

    pub fn or(mut self, more: impl IntoIterator<Item = impl ToString>) -> Self {
        self.labels.extend(more.into_iter().map(|label| label.to_string()));
        self
    }

    pub fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }
}

/// A feature for each combination of `N` small numbers.
#[derive(Clone, Copy)]
pub struct Family<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl Numbering {
    pub fn family<const N: usize>(
        &mut self,
        scope: FeatureScope,
        name: &str,
        axes: [FeatureAxis; N],
    ) -> Family<N> {
        let (first, sizes) = (self.count, axes.each_ref().map(|axis| axis.labels.len()));
        self.count += sizes.iter().product::<usize>();
        self.outlines.push(FamilyOutline {
            name: name.to_owned(),
            scope,
            first,
            axes: axes.into(),
        });
        Family { first, sizes }
    }
}

impl FamilyOutline {
    /// Each of its features, with the numbers that make it.
    pub fn features(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        let count: usize = self.axes.iter().map(|axis| axis.labels.len()).product();
        (0..count).map(move |place| {
            let mut stride = count;
            let number = |axis: &FeatureAxis| {
                stride /= axis.labels.len();
                place / stride % axis.labels.len()
            };
            (self.first + place, self.axes.iter().map(number).collect())
        })
    }
}

impl<const N: usize> Family<N> {
    /// A number that is too large counts as the largest, as in "five or more".
    #[inline(always)]
    pub fn at(&self, numbers: [usize; N]) -> Feature {
        let mut place = 0;
        for (size, number) in self.sizes.into_iter().zip(numbers) {
            place = place * size + number.min(size - 1);
        }
        (self.first + place) as Feature
    }
}

/// How many values [`bucket`] has.
const BUCKETS: usize = 2 * MAGNITUDES;
const MAGNITUDES: usize = 48;

/// Tells the numbers up to 16 apart, and larger ones to about a fifth of their size.
#[inline]
pub fn bucket(number: Value) -> usize {
    if number == NONE {
        return MAGNITUDES;
    }
    let size = number.unsigned_abs();
    let magnitude = match size.checked_ilog2() {
        Some(power @ 4..) => 4 * power as usize + (size >> (power - 2) & 3) as usize,
        _ => size as usize,
    };
    magnitude.min(MAGNITUDES - 1) + if number < 0 { MAGNITUDES } else { 0 }
}

/// The numbers that have a [`bucket`], in words.
fn numbers_in(bucket: usize) -> String {
    let (sign, magnitude) = (if bucket < MAGNITUDES { "" } else { "-" }, bucket % MAGNITUDES);
    let least = |magnitude: usize| (4 + magnitude % 4) << (magnitude / 4 - 2);
    match magnitude {
        0 if bucket > 0 => "none".to_owned(),
        0..16 => format!("{sign}{magnitude}"),
        _ if magnitude + 1 == MAGNITUDES => format!("{sign}{} and beyond", least(magnitude)),
        _ => format!("{sign}{}..{sign}{}", least(magnitude), least(magnitude + 1) - 1),
    }
}
