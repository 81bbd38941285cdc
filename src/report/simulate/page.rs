//! Statistics as a self-contained web page with charts.

use askama::Template;

use super::Sheet;
use crate::wording::printable;

#[derive(Template)]
#[template(path = "simulate/page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    sheet: &'a Sheet,
}

impl Sheet {
    pub fn page(&self) -> String {
        Page { sheet: self }.to_string()
    }
}

impl Page<'_> {
    fn title(&self) -> String {
        printable(&self.sheet.titles.join(" against ")).into_owned()
    }
}
