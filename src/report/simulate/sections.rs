//! The figures in rows, as both the terminal and the page show them.

use hashbrown::HashMap;

use super::digits::Digits;
use crate::analysis::simulate::{
    Comparisons, Estimate, Evidence, Experiment, Quantity, Statistics, Topic,
};
use crate::wording::quoted;

/// The most bars in a distribution.
const BINS: u64 = 14;

pub struct Section {
    pub title: String,
    /// That of its first row.
    pub topic: Topic,
    /// Nothing, for shares and rates.
    pub scale: Option<BinScale>,
    pub rows: Vec<Row>,
}

/// All distributions of a section have the same bins, so that they can be compared by eye.
pub struct BinScale {
    /// The lowest and the highest value that came up.
    pub low: i64,
    pub high: i64,
    /// The values in one bin.
    width: u64,
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// One for each rule set, if it has such a thing.
    pub cells: Vec<Option<TableCell>>,
    /// The second less the first.
    pub difference: Option<Digits>,
    pub is_beyond_chance: bool,
}

pub struct TableCell {
    pub estimate: Estimate,
    pub digits: Digits,
    pub is_a_share: bool,
    /// The share of the games in each bin. A share and a rate have none.
    pub distribution: Vec<f64>,
    pub broken: u64,
}

/// One quantity, as each side has it.
struct Counterparts<'a> {
    any: Quantity<'a>,
    sides: Vec<Option<Quantity<'a>>>,
}

pub fn of(experiment: &Experiment, evidence: &Evidence, comparisons: &Comparisons) -> Vec<Section> {
    let mut differences = HashMap::new();
    if experiment.sides.len() == 2 {
        differences.extend(comparisons.all.iter().map(|pair| (pair.quantities[0].name(), pair)));
    }
    let section = |group: &[Counterparts]| {
        let scale = BinScale::of(group, &evidence.statistics);
        let row = |Counterparts { any, sides }: &Counterparts| {
            let cells = sides.iter().zip(&evidence.statistics);
            let pair = differences.get(&any.name());
            Row {
                label: label(*any),
                cells: cells
                    .map(|(own, all)| Some(TableCell::new((*own)?, all, scale.as_ref())))
                    .collect(),
                difference: pair.map(|pair| digits(*any, pair.difference).signed()),
                is_beyond_chance: pair.is_some_and(|pair| pair.is_beyond_chance),
            }
        };
        let rows = group.iter().map(row).collect();
        Section { topic: group[0].any.topic, title: title(group[0].any).to_owned(), scale, rows }
    };
    let heading = |quantity| (title(quantity), quantity.measure.is_some());
    let all = counterparts(experiment, evidence);
    all.chunk_by(|a, b| heading(a.any) == heading(b.any)).map(section).collect()
}

/// In the order of the topics. A side whose games have all failed has no figures.
fn counterparts<'a>(experiment: &Experiment<'a>, evidence: &Evidence) -> Vec<Counterparts<'a>> {
    let mut all = Vec::new();
    let mut places = HashMap::new();
    for (side, rules) in experiment.sides.iter().enumerate() {
        if evidence.statistics[side].counted_games() == 0 {
            continue;
        }
        for quantity in Quantity::all(rules) {
            if evidence.statistics[side].games_with(quantity) == 0 {
                continue;
            }
            let place = *places.entry(quantity.name()).or_insert(all.len());
            if place == all.len() {
                all.push(Counterparts { any: quantity, sides: vec![None; experiment.sides.len()] });
            }
            all[place].sides[side] = Some(quantity);
        }
    }
    all.sort_by_key(|counterparts| counterparts.any.topic);
    all
}

pub fn title(quantity: Quantity<'_>) -> &str {
    match quantity.topic {
        Topic::Measure(_) => quantity.measure.map_or("", |measure| &measure.name),
        Topic::Wins => "games won",
        Topic::Deals => "length of a match",
        Topic::Moves => "length",
        Topic::Stuck | Topic::EndedWhenStuck => "games with no legal move left",
        Topic::Rounds => "rounds won",
        Topic::Lines => "lines cleared",
        Topic::Score => "score",
        Topic::PerDeal if quantity.is_in_rounds => "rounds won in a deal",
        Topic::PerDeal => "score of a deal",
        Topic::BySeat if quantity.is_in_rounds => "rounds won in a deal, by seat",
        Topic::BySeat => "score of a deal, by seat",
        Topic::Restricts => "turns at which a rule narrows the choice",
    }
}

/// "North", or "dealer + 1".
pub fn label(quantity: Quantity) -> String {
    match (quantity.dealer, quantity.place) {
        (Some(dealer), 0) => return dealer.to_owned(),
        (Some(dealer), distance) => return format!("{dealer} + {distance}"),
        (None, _) => {}
    }
    let label = quantity.owner.unwrap_or(match quantity.topic {
        Topic::Deals => "deals",
        Topic::Moves => "moves",
        Topic::Stuck => "stuck",
        Topic::EndedWhenStuck => "ends when stuck",
        Topic::Lines => "lines",
        _ => title(quantity),
    });
    label.to_owned()
}

/// "`tricks` of North".
pub fn full_name(quantity: Quantity) -> String {
    let name = quoted(title(quantity));
    quantity.owner.map_or(name.clone(), |_| format!("{name} of {}", label(quantity)))
}

pub fn digits(quantity: Quantity, estimate: Estimate) -> Digits {
    if quantity.is_a_share() { Digits::of_share(estimate) } else { Digits::of_mean(estimate) }
}

impl Section {
    pub fn lacks_a_margin(&self) -> bool {
        let cells = self.rows.iter().flat_map(|row| &row.cells).flatten().map(|cell| &cell.digits);
        let differences = self.rows.iter().filter_map(|row| row.difference.as_ref());
        cells.chain(differences).any(|digits| digits.margin.is_none())
    }

    /// The share that the tallest bar stands for.
    pub fn peak(&self) -> f64 {
        let cells = self.rows.iter().flat_map(|row| &row.cells).flatten();
        cells
            .flat_map(|cell| &cell.distribution)
            .fold(f64::MIN_POSITIVE, |peak, &share| peak.max(share))
    }
}

impl BinScale {
    fn of(group: &[Counterparts], statistics: &[Statistics]) -> Option<Self> {
        let (low, high) = (group.iter())
            .flat_map(|counterparts| counterparts.sides.iter().zip(statistics))
            .filter_map(|(quantity, statistics)| statistics.sample((*quantity)?)?.extremes)
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { low, high, width: high.abs_diff(low) / BINS + 1 })
    }

    pub fn bins(&self) -> usize {
        (self.high.abs_diff(self.low) / self.width) as usize + 1
    }

    /// The values that each bin stands for.
    pub fn labels(&self) -> Vec<String> {
        let label = |bin: u64| {
            let first = self.low.saturating_add_unsigned(bin * self.width);
            let last = first.saturating_add_unsigned(self.width - 1).min(self.high);
            if first == last { first.to_string() } else { format!("{first} to {last}") }
        };
        (0..self.bins() as u64).map(label).collect()
    }
}

impl TableCell {
    fn new(quantity: Quantity, statistics: &Statistics, scale: Option<&BinScale>) -> Self {
        let estimate = statistics.estimate(quantity);
        Self {
            estimate,
            digits: digits(quantity, estimate),
            is_a_share: quantity.is_a_share(),
            distribution: match statistics.sample(quantity).zip(scale) {
                Some((sample, scale)) => sample.histogram(scale.low, scale.width, scale.bins()),
                None => Vec::new(),
            },
            broken: match quantity.topic {
                Topic::Restricts => statistics.by_rule[quantity.place].broken,
                _ => 0,
            },
        }
    }
}
