//! Several texts laid end to end, so that a span alone says which file it is in.

use super::{Site, Source, Span};

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    sources: Vec<(usize, Source)>,
}

impl SourceMap {
    /// Adds a text and returns the offset at which its spans begin.
    pub fn add(&mut self, source: Source) -> usize {
        // The gap keeps the end of one text apart from the start of the next.
        let base = self.sources.last().map_or(0, |(base, last)| base + last.text().len() + 1);
        self.sources.push((base, source));
        base
    }

    /// Which text a span is in, counting from 0 in the order added.
    pub fn text_of(&self, span: Span) -> usize {
        self.sources.partition_point(|(base, _)| *base <= span.start()) - 1
    }

    pub fn site(&self, span: Span) -> Site {
        let (base, source) = &self.sources[self.text_of(span)];
        source.site(Span::new(span.start() - base, span.end() - base))
    }
}
