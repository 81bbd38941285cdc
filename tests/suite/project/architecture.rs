//! Holds `src/` to the invariants in docs/architecture.md that the compiler cannot.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::{Folder, files_in, project, shipped};

/// Each file below `src/`, with its code: no comments, no help texts and no unit tests.
fn sources() -> Vec<(PathBuf, String)> {
    // `.bindgen` is a step of the playground's build, and no part of the crate.
    let is_in_the_crate = |file: &PathBuf| {
        file.extension() == Some("rs".as_ref()) && !file.ends_with(".bindgen/main.rs")
    };
    let files = files_in("src").into_iter().filter(is_in_the_crate);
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
    only_in(&["files", "cli", "python", "main.rs"], &words);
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

/// The first column of the table on the page, in order.
fn layers() -> Vec<String> {
    let page = shipped("docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.map(|name| name.trim_end_matches('/').to_owned()).collect()
}

fn top_folder(file: &Path) -> String {
    file.iter().next().unwrap().to_string_lossy().trim_end_matches(".rs").to_owned()
}

#[test]
fn a_folder_imports_only_those_above_it() {
    let layers = layers();
    let shared = ["diagnostic", "limits", "wording"];
    for (file, code) in sources() {
        let own = top_folder(&file);
        if ["lib", "main"].contains(&&*own) || shared.contains(&&*own) {
            continue;
        }
        let place = layers.iter().position(|layer| *layer == own);
        let allowed = &layers[..=place.unwrap_or_else(|| panic!("`{own}/` is not on the page"))];
        for path in code.split("crate::").skip(1) {
            let used: String =
                path.chars().take_while(|&c| c.is_alphabetic() || c == '_').collect();
            // Only the two last layers may go through the crate's public names.
            let is_allowed = allowed.contains(&used)
                || shared.contains(&&*used)
                || ["api", "cli"].contains(&&*own) && !layers.contains(&used);
            assert!(is_allowed, "{} imports `crate::{used}`", file.display());
        }
    }
}

#[test]
fn each_library_for_one_job_has_one_home() {
    let general = ["hashbrown", "libm", "serde", "serde_json", "unicode_width"];
    let manifest = shipped("Cargo.toml");
    let listed = manifest.lines().skip_while(|line| *line != "[dependencies]");
    let listed = listed.take_while(|line| *line != "[dev-dependencies]");
    let sources = sources();
    for library in listed.filter_map(|line| Some(line.split_once(" = ")?.0.replace('-', "_"))) {
        let users = sources.iter().filter(|(_, code)| code.contains(&format!("{library}::")));
        let homes: BTreeSet<_> = users.map(|(file, _)| top_folder(file)).collect();
        assert!(homes.len() == 1 || general.contains(&&*library), "{library} is used in {homes:?}");
    }
    only_in(&["circuit/solver.rs"], &["batsat"]);
}

#[test]
fn only_the_front_ends_have_a_clock_or_a_feature() {
    only_in(&["cli", "python"], &["std::time"]);
    only_in(&["lib.rs"], &["feature = "]);
    only_in(&[], &["dead_code"]);
}

#[test]
fn only_the_table_and_the_evaluator_hold_a_game_that_can_be_changed() {
    let (_, observer) =
        sources().into_iter().find(|(file, _)| file.ends_with("observer.rs")).unwrap();
    assert!(!observer.contains("&mut Machine"));
    only_in(&["eval", "table"], &["&mut self.machine", "&mut state.machine"]);
}

#[test]
fn one_name_means_one_type() {
    let mut homes = BTreeMap::new();
    // A syntax tree and the API's handles mirror the checked forms on purpose.
    let mirrors = |file: &Path| {
        file.ends_with("syntax/tree.rs") || ["api", "python"].contains(&&*top_folder(file))
    };
    for (file, code) in sources().into_iter().filter(|(file, _)| !mirrors(file)) {
        for line in code.lines().map(|line| line.trim_start_matches("pub(crate) ")) {
            let mut words = line.trim_start_matches("pub ").split([' ', '<', '(', ';', ':']);
            if let (Some("struct" | "enum" | "trait" | "type"), Some(name)) =
                (words.next(), words.next())
                && let Some(other) = homes.insert(name.to_owned(), file.clone())
            {
                panic!("`{name}` is in {} and in {}", other.display(), file.display());
            }
        }
    }
}

#[test]
fn every_refusal_for_a_limit_takes_it_from_the_one_list() {
    for (file, code) in sources() {
        let has_its_bound = ["limits::", "limit: usize"].iter().any(|word| code.contains(word));
        let refuses = code.contains(", the limit") && !file.ends_with("limits.rs");
        assert!(has_its_bound || !refuses, "{}", file.display());
    }
}

#[test]
fn every_command_is_in_the_help_and_in_the_manual() {
    let help = Folder::new().run("--help").out;
    let manual: String =
        files_in("docs").iter().filter_map(|page| std::fs::read_to_string(page).ok()).collect();
    for file in files_in("src/cli/commands").iter().filter(|file| !file.ends_with("mod.rs")) {
        let command = file.file_stem().unwrap().to_str().unwrap().trim_end_matches('_');
        assert!(help.contains(&format!("\n  {command} ")), "`--help` lacks `{command}`");
        assert!(manual.contains(&format!("referee {command}")), "the docs lack `{command}`");
    }
}

#[test]
fn every_fact_and_function_is_in_the_manual() {
    let manual: String =
        files_in("docs").iter().filter_map(|page| std::fs::read_to_string(page).ok()).collect();
    for file in ["facts", "functions"] {
        let code = shipped(&format!("src/compile/expressions/{file}.rs"));
        let rows = code.lines().filter_map(|line| line.strip_prefix("    (\"")?.split('"').next());
        for name in rows {
            let is_there = ['`', '('].iter().any(|end| manual.contains(&format!("`{name}{end}")));
            assert!(is_there, "the docs lack `{name}`");
        }
    }
}

#[test]
fn every_limit_is_on_the_limits_page() {
    let page = shipped("docs/reference/limits.md").replace(',', "");
    let numbers: BTreeSet<_> = page.split(|c: char| !c.is_ascii_digit()).collect();
    for line in shipped("src/limits.rs").lines().filter(|line| line.starts_with("pub const")) {
        let value = line.split("= ").nth(1).unwrap().split([' ', ';']).next().unwrap();
        assert!(numbers.contains(&*value.replace('_', "")), "{line}");
    }
}
