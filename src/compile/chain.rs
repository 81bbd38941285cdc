//! A rule file and the files that it extends, parsed.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{Source, SourceMap, Span};
use crate::syntax;
use crate::syntax::tree::{self, Basis, Item, Name, NewValue, Spanned};
use crate::wording::quoted;

/// Finds the file that another extends. This is the compiler's only way to the outside.
pub trait Parents {
    fn parent(&self, reference: &str, child: &Source) -> Result<Source, Diagnostic>;
}

#[derive(Debug)]
pub struct Layer {
    pub source: Source,
    pub file: tree::File,
}

impl Layer {
    /// The `game` line, which comes first.
    pub fn heading(&self) -> Option<(&Name, &Basis)> {
        match &self.file.declarations.first()?.item {
            Item::Game { name, basis } => Some((name, basis)),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Asked {
    /// That of a measure. Without one, it is a condition for a game to be counted.
    pub name: Option<String>,
    pub value: tree::Expression,
}

#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// The file itself, then its parent, and so on. There is at least one.
    pub layers: Vec<Arc<Layer>>,
    /// Settings changed from outside the files, as by `--set`.
    pub changes: Vec<Arc<NewValue>>,
    /// What is asked about each game from outside the files, as by `--measure`.
    pub asked: Vec<Arc<Asked>>,
    pub sources: SourceMap,
    pub mistakes: Vec<Diagnostic>,
}

impl Chain {
    pub fn load(source: Source, parents: &dyn Parents) -> Self {
        let mut chain = Self::default();
        let mut next = Some(source);
        while let Some(source) = next {
            let layer = chain.parse(source.with_plain_line_ends());
            next = chain.parent_of(&layer, parents).unwrap_or_else(|mistake| {
                chain.mistakes.push(mistake);
                None
            });
        }
        chain
    }

    /// The same files with one more setting changed. Reports say that it comes from `origin`.
    pub fn with_setting(&self, origin: &str, name: &str, value: &str) -> Self {
        let mut chain = self.clone();
        let source = Source::new(origin, format!("{name}={value}"));
        let base = chain.sources.add(source.clone());
        let name = Spanned { value: name.to_owned(), span: Span::new(base, base + name.len()) };
        match syntax::parse_value(&source, base, name.value.len() + 1) {
            Ok(value) => chain.changes.push(Arc::new(NewValue { name, value })),
            Err(mistake) => chain.mistakes.push(mistake),
        }
        chain
    }

    /// The same files with one more measure, or without a name, one more condition.
    pub fn asking(&self, origin: &str, name: Option<&str>, expression: &str) -> Self {
        let mut chain = self.clone();
        let heading = name.map(|name| format!("{name}=")).unwrap_or_default();
        let source = Source::new(origin, format!("{heading}{expression}"));
        let base = chain.sources.add(source.clone());
        match syntax::parse_value(&source, base, heading.len()) {
            Ok(value) => chain.asked.push(Arc::new(Asked { name: name.map(str::to_owned), value })),
            Err(mistake) => chain.mistakes.push(mistake),
        }
        chain
    }

    pub fn declaration_at(&self, span: Span) -> Option<&tree::Declaration> {
        let declarations = &self.layers.get(self.sources.text_of(span))?.file.declarations;
        let after = declarations.partition_point(|own| own.extent.start() <= span.start());
        declarations[..after].last().filter(|own| own.extent.holds(span))
    }

    fn parse(&mut self, source: Source) -> Arc<Layer> {
        let (file, mistakes) = if source.text().len() as u64 > limits::RULE_FILE_BYTES {
            (
                tree::File::default(),
                vec![limits::too_large(source.name(), "a rule file", limits::RULE_FILE_BYTES)],
            )
        } else {
            syntax::parse(&source, self.sources.add(source.clone()))
        };
        let layer = Arc::new(Layer { source, file });
        if layer.heading().is_none() && mistakes.is_empty() {
            let mistake = Diagnostic::new(Code::Declaration, "a rule file starts with a `game` line")
                .in_file(layer.source.name())
                .with_help("write `game NAME plays tricks`, `game NAME plays well` or `game NAME extends OTHER`");
            self.mistakes.push(match layer.file.declarations.first() {
                Some(first) => mistake.at(self.sources.site(first.span)),
                None => mistake,
            });
        }
        self.mistakes.extend(mistakes);
        self.layers.push(layer.clone());
        layer
    }

    fn parent_of(
        &self,
        layer: &Layer,
        parents: &dyn Parents,
    ) -> Result<Option<Source>, Diagnostic> {
        let Some((_, Basis::Extends(reference))) = layer.heading() else {
            return Ok(None);
        };
        let site = self.sources.site(reference.span);
        let parent = parents
            .parent(&reference.value, &layer.source)
            .map_err(|mistake| mistake.at(site.clone()))?;
        let is_parent = |layer: &Arc<Layer>| {
            (layer.source.file(), layer.source.name()) == (parent.file(), parent.name())
        };
        if let Some(start) = self.layers.iter().position(is_parent) {
            let names =
                self.layers[start..].iter().map(|layer| layer.source.name()).chain([parent.name()]);
            let cycle = names.map(quoted).collect::<Vec<_>>().join(" extends ");
            return Err(Diagnostic::new(
                Code::Declaration,
                format!("`extends` goes round in a cycle: {cycle}"),
            )
            .at(site)
            .with_help("one of these files must say `plays tricks` or `plays well`"));
        }
        if self.layers.len() == limits::EXTENDS_CHAIN {
            let message = format!(
                "an `extends` chain has more than {} files, the limit",
                limits::EXTENDS_CHAIN
            );
            return Err(Diagnostic::new(Code::Limit, message)
                .at(site)
                .with_help("merge some of the variants"));
        }
        Ok(Some(parent))
    }
}
