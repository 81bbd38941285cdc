//! Statistics as a self-contained web page with charts.

use askama::Template;

use super::Simulation;
use super::digits::Digits;
use super::sections::Section;
use crate::analysis::simulate::{Estimate, Topic};
use crate::wording::printable;

#[derive(Template)]
#[template(path = "simulate/page.html", config = "src/report/askama.toml")]
struct SimulationPage<'a> {
    simulation: &'a Simulation<'a>,
    sections: Vec<Section>,
}

impl Simulation<'_> {
    pub fn page(&self) -> String {
        SimulationPage { simulation: self, sections: self.sections() }.to_string()
    }
}

impl SimulationPage<'_> {
    fn title(&self) -> String {
        let title = self.simulation.with_options(self.simulation.titles.join(" against "));
        printable(&title).into_owned()
    }

    /// What the answer is about, which stands right below it: the measures, or else how each seat does.
    fn leading(&self) -> Vec<&Section> {
        let is_a_measure = |own: &&Section| matches!(own.topic, Topic::Measure(_));
        let of_topic = |topic| self.sections.iter().find(|own| own.topic == topic);
        match Vec::from_iter(self.sections.iter().filter(is_a_measure)) {
            measures if measures.is_empty() => {
                Vec::from_iter(self.simulation.results().find_map(of_topic))
            }
            measures => measures,
        }
    }
}

/// The share of one bin, which is not to read as 0 if any game is in it.
fn percentage(share: &f64) -> String {
    Digits::of_share(Estimate { mean: *share, margin: 0.0 }).mean
}

/// A narrow cell may break before the `±`, and not after it.
fn unbroken(digits: &Digits) -> String {
    digits.to_string().replace("± ", "±\u{a0}")
}
