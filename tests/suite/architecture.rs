//! Holds `src/` to the invariants in docs/architecture.md that the compiler cannot.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::{files_in, project, shipped};

/// Each file below `src/`, with its code: no comments, no help texts and no unit tests.
fn sources() -> Vec<(PathBuf, String)> {
    let files = files_in("src").into_iter().filter(|file| file.extension() == Some("rs".as_ref()));
    let code = |file: PathBuf| {
        let text = std::fs::read_to_string(&file).unwrap();
        let text = text.split("#[cfg(test)]").next().unwrap();
        let is_code =
            |line: &&str| !line.trim_start().starts_with("//") && !line.contains("  referee ");
        let code = text.lines().filter(is_code).collect::<Vec<_>>().join("\n");
        (file.strip_prefix(project("src")).unwrap().to_owned(), code)
    };
    files.map(code).collect()
}

#[track_caller]
fn only_in(places: &[&str], words: &[&str]) {
    for (file, code) in sources() {
        let found = words.iter().find(|word| code.contains(**word));
        let is_allowed = places.iter().any(|place| file.starts_with(place));
        assert!(is_allowed || found.is_none(), "{found:?} in {}", file.display());
    }
}

#[test]
fn only_files_and_cli_do_io() {
    let words =
        ["std::fs", "std::env", "std::process", "std::thread", "println!", "stdin()", "stdout()"];
    only_in(&["files", "cli", "main.rs"], &words);
    only_in(&["files", "cli"], &[".canonicalize()", ".exists()", ".is_dir()", ".is_file()"]);
}

#[test]
fn rust_knows_no_game() {
    let mut names = Vec::new();
    for file in files_in("rules") {
        for line in std::fs::read_to_string(file).unwrap().lines() {
            let declared = ["game ", "rule ", "promise rule ", "players "]
                .iter()
                .find_map(|word| line.strip_prefix(word));
            names.extend(
                declared
                    .and_then(|rest| rest.split([' ', ',']).next())
                    .map(|name| format!("\"{name}\"")),
            );
        }
    }
    only_in(
        &["files/built_in.rs", "log/bridge/draft.rs"],
        &Vec::from_iter(names.iter().map(String::as_str)),
    );
}

#[test]
fn each_library_has_one_home() {
    only_in(&["syntax"], &["pest"]);
    only_in(&["log"], &["ron::"]);
    only_in(&["report"], &["miette"]);
    only_in(&["files"], &["walkdir"]);
    only_in(&["cli"], &["clap"]);
    only_in(&["circuit/solver.rs"], &["batsat"]);
}

#[test]
fn no_two_files_import_each_other() {
    let mut imports = BTreeSet::new();
    for (file, code) in sources() {
        for path in code.lines().filter_map(|line| line.strip_prefix("use super::")) {
            let listed = path.strip_prefix('{').unwrap_or_else(|| path.split("::").next().unwrap());
            let names = listed
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|name| !name.is_empty());
            imports.extend(
                names.map(|name| (file.clone(), file.with_file_name(format!("{name}.rs")))),
            );
        }
    }
    let mutual: Vec<_> = imports
        .iter()
        .filter(|(a, b)| a < b && imports.contains(&(b.clone(), a.clone())))
        .collect();
    assert!(mutual.is_empty(), "{mutual:?}");
}

#[test]
fn every_limit_is_on_the_limits_page() {
    let page = shipped("docs/limits.md").replace(',', "");
    let numbers: BTreeSet<_> = page.split(|c: char| !c.is_ascii_digit()).collect();
    for line in shipped("src/limits.rs").lines().filter(|line| line.starts_with("pub const")) {
        let value = line.split("= ").nth(1).unwrap().split([' ', ';']).next().unwrap();
        assert!(numbers.contains(&*value.replace('_', "")), "{line}");
    }
}
