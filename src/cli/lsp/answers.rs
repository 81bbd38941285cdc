//! Each request, in the protocol's terms.

use std::collections::HashMap;

use gen_lsp_types::{self as lsp, Uri};

use super::positions::PositionUnit;
use super::searches::{ExampleSearch, SEARCH_TIME};
use super::workspace::{Document, Workspace};
use crate::cli::system::clock::after;
use crate::editor;
use crate::editor::{Choice, Completions, Edit, Fix, Heading, LogFile, RuleFile, Sort, format};
use crate::source::{Source, Span};

impl Workspace {
    fn at(&self, place: &lsp::TextDocumentPositionParams) -> Option<(&Document, usize)> {
        let document = self.documents.get(&place.text_document.uri)?;
        Some((document, self.encoding.offset(&document.source, place.position)))
    }

    /// A text that is no file, such as an old version, counts only if it is the one that asks.
    fn open_files(&self, asking: &Uri) -> (Vec<&RuleFile>, Vec<&LogFile>) {
        let counts = |(uri, document): &(&Uri, &Document)| {
            *uri == asking || document.source.file().is_some()
        };
        let all = || self.documents.iter().filter(counts).map(|(_, document)| document);
        (all().filter_map(Document::rules).collect(), all().filter_map(Document::log).collect())
    }

    pub fn hover(&self, params: &lsp::HoverParams) -> Option<lsp::Hover> {
        let (document, offset) = self.at(&params.text_document_position_params)?;
        let (span, text) = document.analysis.as_ref()?.hover(offset)?;
        Some(lsp::Hover {
            contents: markdown(text).into(),
            range: Some(self.encoding.range(&document.source, span)),
        })
    }

    pub fn definition(&self, params: &lsp::DefinitionParams) -> Option<lsp::Location> {
        let (document, offset) = self.at(&params.text_document_position_params)?;
        self.location(&document.analysis.as_ref()?.definition(offset)?)
    }

    pub fn references(&self, params: &lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
        let place = &params.text_document_position_params;
        let (document, offset) = self.at(place)?;
        let (rules, logs) = self.open_files(&place.text_document.uri);
        let all = editor::references(document.rules()?, offset, (&rules, &logs), &self.finder());
        let wanted =
            all.iter().filter(|(_, declares)| !declares || params.context.include_declaration);
        Some(wanted.filter_map(|(site, _)| self.location(site)).collect())
    }

    pub fn rename(&self, params: &lsp::RenameParams) -> Result<lsp::WorkspaceEdit, String> {
        let place = self.at(&params.text_document_position_params);
        let (file, offset) = place
            .and_then(|(document, offset)| Some((document.rules()?, offset)))
            .ok_or("rename it in its rule file")?;
        let (rules, logs) =
            self.open_files(&params.text_document_position_params.text_document.uri);
        let mut changes = HashMap::<_, Vec<_>>::new();
        for (source, edit) in
            editor::rename(file, offset, &params.new_name, (&rules, &logs), &self.finder())?
        {
            if self.is_a_copy(&source) {
                return Err("it is declared in a built-in game, which cannot be edited".to_owned());
            }
            let uri = self.uri(&source).ok_or("a file that names it cannot be edited")?;
            changes.entry(uri).or_default().push(text_edit(edit, &source, self.encoding));
        }
        Ok(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
    }

    pub fn outline(&self, params: &lsp::DocumentSymbolParams) -> Option<Vec<lsp::DocumentSymbol>> {
        let file = self.documents.get(&params.text_document.uri)?.rules()?;
        let symbol = |Heading { title, keyword, sort, name, extent }| {
            let [range, selection] =
                [extent, name].map(|span| self.encoding.range(file.source(), span));
            lsp::DocumentSymbol::new(
                title,
                Some(keyword),
                kinds(sort).0,
                None,
                None,
                range,
                selection,
                None,
            )
        };
        Some(file.outline().into_iter().map(symbol).collect())
    }

    pub fn completion(&self, params: &lsp::CompletionParams) -> Option<Vec<lsp::CompletionItem>> {
        let (document, offset) = self.at(&params.text_document_position_params)?;
        let Completions { word, choices } = document.rules()?.completion(offset, &self.finder());
        let item = |Choice { label, sort, detail, doc }| lsp::CompletionItem {
            text_edit: Some(
                text_edit(
                    Edit { span: word, text: label.clone() },
                    &document.source,
                    self.encoding,
                )
                .into(),
            ),
            kind: Some(kinds(sort).1),
            documentation: doc.map(|doc| markdown(doc).into()),
            label,
            detail,
            ..Default::default()
        };
        Some(choices.into_iter().map(item).collect())
    }

    /// A file with a syntax error is left as it is.
    pub fn formatting(&self, params: &lsp::DocumentFormattingParams) -> Option<Vec<lsp::TextEdit>> {
        let source = self.documents.get(&params.text_document.uri)?.rules()?.source();
        let whole = Edit { span: Span::new(0, source.text().len()), text: format(source).ok()? };
        Some(Vec::from_iter(
            (whole.text != source.text()).then(|| text_edit(whole, source, self.encoding)),
        ))
    }

    /// The fixes that are ready, and one that has to be searched for.
    pub fn actions(
        &self,
        params: &lsp::CodeActionParams,
    ) -> Option<(Vec<lsp::CodeAction>, Option<ExampleSearch>)> {
        // Every action is a quick fix. The empty kind stands for all kinds.
        let takes_them =
            |kind| matches!(kind, &lsp::CodeActionKind::QuickFix | &lsp::CodeActionKind::Empty);
        if params.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(takes_them)) {
            return None;
        }
        let (uri, encoding) = (params.text_document.uri.clone(), self.encoding);
        let document = self.documents.get(&uri)?;
        let (source, range) =
            (document.source.clone(), encoding.span(&document.source, params.range));
        let mut fixes = editor::slip_fixes(&document.remarks, range);
        fixes.extend(document.rules().into_iter().flat_map(|file| file.override_fixes(range)));
        let ready = fixes.into_iter().map(|fix| action(fix, &uri, &source, encoding)).collect();
        let search = document.rules().and_then(|file| file.example_fix(range));
        Some((
            ready,
            search.map(|search| {
                Box::new(move || Some(action(search(after(SEARCH_TIME))?, &uri, &source, encoding)))
                    as ExampleSearch
            }),
        ))
    }
}

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

fn text_edit(edit: Edit, source: &Source, encoding: PositionUnit) -> lsp::TextEdit {
    lsp::TextEdit { range: encoding.range(source, edit.span), new_text: edit.text }
}

fn action(
    Fix { title, edit }: Fix,
    uri: &Uri,
    source: &Source,
    encoding: PositionUnit,
) -> lsp::CodeAction {
    let changes = HashMap::from([(uri.clone(), vec![text_edit(edit, source, encoding)])]);
    let edit = lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() };
    lsp::CodeAction {
        title,
        kind: Some(lsp::CodeActionKind::QuickFix),
        edit: Some(edit),
        ..Default::default()
    }
}

/// The icons for a sort of thing, in an outline and in a list of completions.
fn kinds(sort: Option<Sort>) -> (lsp::SymbolKind, lsp::CompletionItemKind) {
    use lsp::{CompletionItemKind as Item, SymbolKind as Symbol};
    match sort {
        Some(Sort::Rule) => (Symbol::Function, Item::Function),
        Some(Sort::Definition | Sort::Variable) => (Symbol::Variable, Item::Variable),
        Some(Sort::Value | Sort::Figure) => (Symbol::Constant, Item::Constant),
        Some(Sort::Kind) => (Symbol::Enum, Item::Enum),
        Some(Sort::Call | Sort::Phase) => (Symbol::Event, Item::Event),
        None => (Symbol::Key, Item::Keyword),
    }
}
