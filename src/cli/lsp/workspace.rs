//! The files that an editor has open, and their diagnostics.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gen_lsp_types::{self as lsp, Uri};
use tempfile::TempDir;

use super::positions::PositionUnit;
use super::stamps::Stamps;
use crate::checking::{Selection, Unjudged};
use crate::cli::system::links::destination;
use crate::cli::system::signals;
use crate::editor::{LogFile, OpenFile, Remark, RuleFile, Weight};
use crate::files::{Finder, has_extension};
use crate::source::{Site, Source};
use crate::wording::printable;

pub struct Workspace {
    pub encoding: PositionUnit,
    pub documents: BTreeMap<Uri, Document>,
    closed: Vec<Uri>,
    stamps: Stamps,
    /// Holds the built-in files that the editor has been sent to.
    copies: OnceCell<Option<TempDir>>,
}

pub struct Document {
    pub source: Source,
    version: i32,
    is_rules: bool,
    /// Nothing, since its last edit.
    pub analysis: Option<OpenFile>,
    is_stale: bool,
    pub remarks: Vec<Remark>,
}

impl Document {
    pub fn rules(&self) -> Option<&RuleFile> {
        if let Some(OpenFile::Rules(file)) = &self.analysis { Some(file) } else { None }
    }

    pub fn log(&self) -> Option<&LogFile> {
        if let Some(OpenFile::Log(file)) = &self.analysis { Some(file) } else { None }
    }

    fn analyse(&mut self, finder: &Finder, selection: &Selection) {
        self.analysis = Some(match self.analysis.take() {
            _ if self.is_rules => {
                OpenFile::Rules(RuleFile::new(self.source.clone(), finder).into())
            }
            Some(OpenFile::Log(log)) => OpenFile::Log(log),
            _ => OpenFile::Log(LogFile::new(self.source.clone())),
        });
        if let Some(OpenFile::Log(log)) = &mut self.analysis {
            log.judge(|record| {
                Ok(selection
                    .rules_for(record)
                    .map_err(Unjudged::into_error)?
                    .expect("no `--rules` is given"))
            });
        }
        self.remarks = self.analysis.iter().flat_map(OpenFile::remarks).collect();
    }
}

impl Workspace {
    pub fn new(encoding: PositionUnit) -> Self {
        Self {
            encoding,
            documents: BTreeMap::new(),
            closed: Vec::new(),
            stamps: Stamps::default(),
            copies: OnceCell::new(),
        }
    }

    pub fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let lsp::TextDocumentItem { uri, version, text, language_id } = params.text_document;
        // Another scheme may have the same path for another text, as `git:` has for an old version.
        let file = match uri.scheme() {
            "file" => uri.to_file_path().ok().map(|path| destination(&path)),
            _ => None,
        };
        let name =
            file.as_ref().map_or(uri.path().into(), |file| file.to_string_lossy()).into_owned();
        let is_rules =
            has_extension(Path::new(uri.path()), "rules") || language_id.as_str() == "referee";
        // A byte-order mark would be dropped, and the editor counts it.
        let text = match text.strip_prefix('\u{feff}') {
            Some(rest) => " ".repeat(self.encoding.width('\u{feff}')) + rest,
            None => text,
        };
        let source = Source::decode(name, file, text.into_bytes()).with_plain_line_ends();
        self.documents.insert(
            uri,
            Document {
                source,
                version,
                is_rules,
                analysis: None,
                is_stale: true,
                remarks: Vec::new(),
            },
        );
        if is_rules {
            self.doubt_everything();
        }
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        use lsp::TextDocumentContentChangeEvent::*;
        let Some(document) =
            self.documents.get_mut(&params.text_document.text_document_identifier.uri)
        else {
            return;
        };
        for change in params.content_changes {
            let old = &document.source;
            document.source = old
                .with_text(match change {
                    TextDocumentContentChangeWholeDocument(whole) => whole.text,
                    TextDocumentContentChangePartial(part) => {
                        let span = self.encoding.span(old, part.range);
                        [&old.text()[..span.start()], &part.text, &old.text()[span.end()..]]
                            .concat()
                    }
                })
                .with_plain_line_ends();
        }
        (document.version, document.analysis, document.is_stale) =
            (params.text_document.version, None, true);
        if document.is_rules {
            self.doubt_everything();
        }
    }

    pub fn close(&mut self, params: lsp::DidCloseTextDocumentParams) {
        self.documents.remove(&params.text_document.uri);
        self.closed.push(params.text_document.uri);
        self.doubt_everything();
    }

    /// Any rule file may be one that another file rests on.
    pub fn doubt_everything(&mut self) {
        self.documents.values_mut().for_each(|document| document.is_stale = true);
        self.stamps = Stamps::default();
    }

    pub fn look_at_the_disk(&mut self) {
        if self.stamps.is_outdated() {
            self.doubt_everything();
        }
    }

    pub fn finder(&self) -> Finder {
        let rules = self.documents.values().filter(|document| document.is_rules);
        Finder::with_unsaved(rules.map(|document| document.source.clone()).collect())
    }

    /// Judges again what may have changed, and gives its diagnostics.
    pub fn refresh(&mut self) -> Vec<lsp::PublishDiagnosticsParams> {
        let (finder, mut stale) = (self.finder(), Vec::new());
        let selection = Selection::new(None, &[], &finder).expect("no option is given");
        for (uri, document) in &mut self.documents {
            if std::mem::take(&mut document.is_stale) {
                document.analyse(&finder, &selection);
                stale.push(uri.clone());
            }
        }
        self.stamps.note(finder.touched());
        let published = |uri: Uri| {
            let document = self.documents.get(&uri);
            let own = document.iter().flat_map(|own| {
                own.remarks.iter().map(|remark| self.diagnostic(remark, &own.source))
            });
            lsp::PublishDiagnosticsParams {
                diagnostics: own.collect(),
                version: document.map(|own| own.version),
                uri,
            }
        };
        let all = self.closed.iter().cloned().chain(stale).map(published).collect();
        self.closed.clear();
        all
    }

    fn diagnostic(&self, remark: &Remark, source: &Source) -> lsp::Diagnostic {
        let related = remark.related.iter().filter_map(|(site, message)| {
            Some(lsp::DiagnosticRelatedInformation {
                location: self.location(site)?,
                message: printable(message).into_owned(),
            })
        });
        lsp::Diagnostic {
            range: self.encoding.range(source, remark.span),
            severity: Some(match remark.weight {
                Weight::Error => lsp::DiagnosticSeverity::Error,
                Weight::Warning => lsp::DiagnosticSeverity::Warning,
                Weight::Information => lsp::DiagnosticSeverity::Information,
                Weight::Hint => lsp::DiagnosticSeverity::Hint,
            }),
            code: Some(lsp::Code::String(remark.code.clone())),
            source: Some("referee".to_owned()),
            message: lsp::Message::String(remark.text()),
            related_information: Some(related.collect()),
            ..Default::default()
        }
    }

    pub fn location(&self, site: &Site) -> Option<lsp::Location> {
        Some(lsp::Location {
            uri: self.uri(&site.source)?,
            range: self.encoding.range(&site.source, site.span),
        })
    }

    pub fn uri(&self, source: &Source) -> Option<Uri> {
        if let Some((uri, _)) =
            self.documents.iter().find(|(_, document)| document.source.is(source))
        {
            return Some(uri.clone());
        }
        Uri::from_file_path(source.file().map(Path::to_owned).or_else(|| self.copy_of(source))?)
            .ok()
    }

    pub fn is_a_copy(&self, source: &Source) -> bool {
        let folder =
            self.copies.get().and_then(Option::as_ref).map(|folder| destination(folder.path()));
        source.file().zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
    }

    /// Every editor can open a file, and few can open anything else.
    fn copy_of(&self, built_in: &Source) -> Option<PathBuf> {
        let _whole = signals::postpone();
        let folder = self.copies.get_or_init(temporary_folder);
        let file = folder.as_ref()?.path().join(Path::new(built_in.name()).file_name()?);
        if !file.exists() {
            std::fs::write(&file, built_in.text()).ok()?;
            let mut permissions = file.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&file, permissions).ok()?;
        }
        Some(file)
    }
}

/// It is removed when the server ends, by a signal too.
fn temporary_folder() -> Option<TempDir> {
    let folder = TempDir::with_prefix("referee-built-in-").ok()?;
    let path = folder.path().to_owned();
    let remove = move || {
        let _ = std::fs::remove_dir_all(&path);
        None
    };
    signals::listen(remove).ok()?;
    Some(folder)
}
