//! The deals of a match, each of which is a record of its own.

use std::sync::{Arc, OnceLock};

use super::accepts::Forms;
use super::plain::Plain;
use super::{Content, Record, Writing, places, scan};
use crate::model::Table;
use crate::source::{Source, Span};

/// Where a match stands in its source. Its deals are looked for only when a report needs one.
#[derive(Debug)]
pub struct MatchText {
    extent: Span,
    pub forms: Forms,
    deals: OnceLock<Vec<Span>>,
}

impl MatchText {
    pub fn extent_of(&self, deal: usize, source: &Source) -> Span {
        let deals = self.deals.get_or_init(|| {
            let plain = Plain::as_read(self.extent.text(source.text()), self.forms);
            let list = places::fields(&plain.text).find(|field| field.name() == "deals");
            let deals = list.into_iter().flat_map(|list| scan::entries(list.value));
            let in_the_source =
                |part| plain.span(Span::of(part, &plain.text)).shifted(self.extent.start());
            deals.map(|deal| in_the_source(deal.value)).collect()
        });
        deals.get(deal).copied().unwrap_or(self.extent)
    }
}

pub fn records(
    deals: Vec<Content>,
    source: &Source,
    extent: Span,
    forms: Forms,
) -> Vec<Arc<Record>> {
    if deals.is_empty() {
        return Vec::new();
    }
    let text = Arc::new(MatchText { extent, forms, deals: OnceLock::new() });
    let record = |(index, content)| {
        Record::new(source.clone(), Table::Tricks, content, Writing::Deal(text.clone(), index))
    };
    deals.into_iter().enumerate().map(record).map(Arc::new).collect()
}
