//! Statistics as a self-contained web page with charts.

use askama::Template;

use super::Simulation;
use super::digits::Digits;
use crate::analysis::simulate::Estimate;
use crate::wording::printable;

#[derive(Template)]
#[template(path = "simulate/page.html", config = "src/report/askama.toml")]
struct SimulationPage<'a> {
    simulation: &'a Simulation<'a>,
}

impl Simulation<'_> {
    pub fn page(&self) -> String {
        SimulationPage { simulation: self }.to_string()
    }
}

impl SimulationPage<'_> {
    fn title(&self) -> String {
        let title = self.simulation.with_options(self.simulation.titles.join(" against "));
        printable(&title).into_owned()
    }
}

/// The share of one bin, which is not to read as 0 if any game is in it.
fn percentage(share: &f64) -> String {
    Digits::of_share(Estimate { mean: *share, margin: 0.0 }).mean
}
