//! Runs the samples in the README and the docs. `UPDATE_DOCS=1` rewrites their output.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, files_in, project, shipped};

fn pages() -> impl Iterator<Item = PathBuf> {
    let all = files_in("docs").into_iter().chain([project("README.md")]);
    all.filter(|file| file.extension() == Some("md".as_ref()))
}

/// These need Python and Node.js, or practise and grade for many seconds.
fn is_slow(page: &Path) -> bool {
    let slow = ["bots.md", "balancing.md", "contests.md", "kattis.md", "simulate.md"];
    slow.iter().any(|slow| page.ends_with(slow))
}

#[test]
fn samples_run_and_print_what_the_pages_show() {
    // `tests/python` follows that guide.
    run_pages(pages().filter(|page| !is_slow(page) && !page.ends_with("python.md")));
}

#[test]
#[ignore = "slow, and needs Python and Node.js"]
fn the_slow_samples_do_too() {
    run_pages(pages().filter(|page| is_slow(page)));
}

fn run_pages(pages: impl Iterator<Item = PathBuf>) {
    for page in pages {
        let written = fs::read_to_string(&page).unwrap();
        let actual = run_page(&written);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&page, &actual).unwrap();
        } else {
            let differing =
                actual.lines().zip(written.lines()).find(|(actual, written)| actual != written);
            assert!(actual == written, "{} is out of date: {differing:#?}", page.display());
        }
    }
}

/// The page, with what its commands really print.
fn run_page(page: &str) -> String {
    // Most readers have only the binary.
    let folder = if names_the_checkout(page) { Folder::checkout() } else { Folder::new() };
    let run = |(index, part): (usize, &str)| match part.split_once('\n') {
        Some((info, body)) if index % 2 == 1 => {
            format!("{info}\n{}", run_block(&folder, info, body))
        }
        _ => part.to_owned(),
    };
    page.split("```").enumerate().map(run).collect::<Vec<_>>().join("```")
}

fn names_the_checkout(page: &str) -> bool {
    page.lines().any(|line| line.starts_with("$ ") && line.contains(" replays"))
}

fn run_block(folder: &Folder, info: &str, body: &str) -> String {
    let (language, option) = info.split_once(' ').unwrap_or((info, ""));
    let (name, text) = match option.split_once('=') {
        Some(("file", name)) => (name, body.to_owned()),
        Some(("append", name)) => (name, folder.read(name) + "\n" + body),
        Some(("extends", game)) => ("sample.rules", format!("game sample extends {game}\n{body}")),
        _ => ("sample.rules", body.to_owned()),
    };
    folder.write(name, text);
    match language {
        "rules" => drop(folder.run(&format!("test {name}")).exits(0)),
        "console" => {
            let commands = body.lines().filter_map(|line| line.strip_prefix("$ "));
            return commands.map(|line| run_command(folder, line)).collect();
        }
        _ => {}
    }
    body.to_owned()
}

/// An exit code other than 0 is shown after the output.
fn run_command(folder: &Folder, line: &str) -> String {
    let run = folder.shell(&format!("exec 2>&1; {line}"));
    let exit = run.code.filter(|&code| code != 0).map(|code| format!("[exit {code}]\n"));
    format!("$ {line}\n{}{}", run.out, exit.unwrap_or_default())
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(file.exists(), "{target} in {}", page.display());
            if !anchor.is_empty() {
                let heading = format!("# {}\n", anchor.replace('-', " "));
                assert!(
                    fs::read_to_string(file)
                        .unwrap()
                        .to_lowercase()
                        .replace('?', "")
                        .contains(&heading),
                    "{target}"
                );
            }
        }
    }
}

#[test]
fn the_editor_grammar_knows_every_keyword() {
    let editor = shipped("grammar/rules.tmLanguage.json");
    serde_json::from_str::<serde_json::Value>(&editor).unwrap();
    let patterns: Vec<_> = editor.split(|c: char| !c.is_alphabetic()).collect();
    for line in shipped("grammar/rules.pest").lines().filter(|line| line.starts_with("kw_")) {
        let keyword = line.split('"').nth(1).unwrap();
        assert!(patterns.contains(&keyword), "{keyword}");
    }
}
