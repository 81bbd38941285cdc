//! Every place that names one thing, in the open files and the rule files that they rest on.

use std::path::Path;

use super::Edit;
use super::OtherFiles;
use super::log_file::LogFile;
use super::rule_file::RuleFile;
use super::symbols::{Sort, Symbol, Symbols};
use crate::compile::{Chain, Index};
use crate::source::{Site, Source};
use crate::wording::quoted;

/// What stands for a file, whichever time it was read.
fn identity(source: &Source) -> &Path {
    source.file().unwrap_or(Path::new(source.name()))
}

/// A thing is known by its first declaration.
fn is_declared_at(symbol: &Symbol, chain: &Chain, root: &Site) -> bool {
    let own = chain.sources.site(symbol.declarations[0]);
    own.span == root.span && identity(&own.source) == identity(&root.source)
}

/// Each file is checked as a game of its own, as a variant may have overridden what uses the name.
fn related(
    root: &Site,
    (open, logs): (&[&RuleFile], &[&LogFile]),
    others: &dyn OtherFiles,
) -> Vec<RuleFile> {
    let mut sources = Vec::<&Source>::new();
    let of_logs = logs.iter().flat_map(|log| log.rules()).map(|rules| &rules.chain.layers);
    for layers in open.iter().map(|file| &file.chain.layers).chain(of_logs) {
        let depth =
            layers.iter().position(|layer| identity(&layer.source) == identity(&root.source));
        for source in layers[..depth.map_or(0, |depth| depth + 1)].iter().map(|layer| &layer.source)
        {
            if sources.iter().all(|known| identity(known) != identity(source)) {
                sources.push(source);
            }
        }
    }
    sources.into_iter().map(|source| RuleFile::new(source.clone(), others)).collect()
}

/// Its places in one file, each with whether it is a declaration.
fn places_in(file: &RuleFile, root: &Site) -> Vec<(Site, bool)> {
    let own =
        file.symbols.places().take_while(|(span, _)| span.end() <= file.source().text().len());
    own.filter(|(_, symbol)| is_declared_at(symbol, &file.chain, root))
        .map(|(span, symbol)| (file.source().site(span), symbol.declarations.contains(&span)))
        .collect()
}

fn places_in_logs(logs: &[&LogFile], root: &Site) -> Vec<Site> {
    let mut found = Vec::new();
    for log in logs {
        for (rules, span, sort, name) in log.names() {
            let symbols = Symbols::new(&rules.chain, &Index::default());
            let is_it = symbols
                .named(sort, name)
                .is_some_and(|own| is_declared_at(own, &rules.chain, root));
            found.extend(is_it.then(|| log.source.site(span)));
        }
    }
    found
}

/// Each place comes with whether it is a declaration.
pub fn references(
    file: &RuleFile,
    offset: usize,
    (open, logs): (&[&RuleFile], &[&LogFile]),
    others: &dyn OtherFiles,
) -> Vec<(Site, bool)> {
    let Some((_, symbol)) = file.symbols.at(offset) else { return Vec::new() };
    let root = &file.chain.sources.site(symbol.declarations[0]);
    let in_rules =
        related(root, (open, logs), others).into_iter().flat_map(|file| places_in(&file, root));
    in_rules.chain(places_in_logs(logs, root).into_iter().map(|site| (site, false))).collect()
}

/// The edits are tried first, and refused unless each file then means what it meant.
pub fn rename(
    file: &RuleFile,
    offset: usize,
    name: &str,
    (open, logs): (&[&RuleFile], &[&LogFile]),
    others: &dyn OtherFiles,
) -> Result<Vec<(Source, Edit)>, String> {
    let (_, symbol) =
        file.symbols.at(offset).ok_or("there is nothing here that a rule file declares")?;
    let root = &file.chain.sources.site(symbol.declarations[0]);
    if !matches!(symbol.sort, Sort::Rule | Sort::Definition | Sort::Phase | Sort::Variable) {
        return Err(format!(
            "logs may write {}, so it has to be renamed by hand",
            quoted(&symbol.name)
        ));
    }
    if root.source.file().is_none() && !root.source.is(file.source()) {
        return Err(format!(
            "{} is declared in a built-in game, which cannot be edited",
            quoted(&symbol.name)
        ));
    }
    let files = related(root, (open, logs), others);
    if let Some(faulty) = files.iter().find(|file| file.rules.is_err()) {
        return Err(format!("correct the mistakes in {} first", faulty.source().name()));
    }
    let places: Vec<Vec<_>> = files
        .iter()
        .map(|file| places_in(file, root).into_iter().map(|(site, _)| site).collect())
        .collect();
    let edited: Vec<_> = files
        .iter()
        .zip(&places)
        .map(|(file, places)| renamed(file.source(), places, name))
        .collect();
    let others = others.after_edits(edited.clone());
    let uses = |file: &RuleFile| file.symbols.places().count();
    for ((old, source), places) in files.iter().zip(edited).zip(&places) {
        let new = RuleFile::new(source, &*others);
        let refusal = |reason: &str| format!("cannot rename it to {}: {reason}", quoted(name));
        new.mistakes().first().map_or(Ok(()), |mistake| Err(refusal(mistake.message())))?;
        let symbol = places.first().and_then(|first| new.symbols.at(first.span.start()));
        let root = symbol.map(|(_, symbol)| new.chain.sources.site(symbol.declarations[0]));
        if root.map_or(0, |root| places_in(&new, &root).len()) != places.len()
            || uses(&new) != uses(old)
        {
            return Err(refusal("that name means something else where this one is used"));
        }
    }
    let all = places.into_iter().flatten().chain(places_in_logs(logs, root));
    Ok(all.map(|Site { source, span }| (source, Edit { span, text: name.to_owned() })).collect())
}

fn renamed(source: &Source, places: &[Site], name: &str) -> Source {
    let mut text = source.text().to_owned();
    for Site { span, .. } in places.iter().rev() {
        text.replace_range(span.start()..span.end(), name);
    }
    source.with_text(text)
}
