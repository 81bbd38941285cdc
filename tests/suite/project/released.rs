//! What a release read, wrote and offered, every later one does too.

#[path = "../../released/1/api.rs"]
mod api_1;
#[path = "../../released/2/api.rs"]
mod api_2;
#[path = "../../released/3/api.rs"]
mod api_3;
#[path = "../../released/4/api.rs"]
mod api_4;

use serde_json::Value;

use crate::support::{Folder, files_in, project};

#[test]
#[ignore = "slow"]
fn a_program_written_against_a_release_still_works() {
    api_1::run(&project("tests/released/1")).unwrap();
    api_2::run(&project("tests/released/2")).unwrap();
    api_3::run(&project("tests/released/3")).unwrap();
    api_4::run(&project("tests/released/4")).unwrap();
}

/// `commands.txt` has each command and its exit code, with the verdicts and the JSON that it printed.
#[test]
fn each_command_still_runs_and_gives_its_verdicts() {
    for release in std::fs::read_dir(project("tests/released")).unwrap() {
        let folder = Folder::copy_of(&release.unwrap().path());
        for part in format!("\n{}", folder.read("commands.txt")).split("\n$ ").skip(1) {
            let (command, rest) = part.split_once('\n').unwrap();
            let (printed, code) = rest.trim_end().rsplit_once("exit ").unwrap();
            // The default practice would only make this slow.
            let quick = command.replace("referee simulate", "referee simulate --practice 64");
            let run = folder.shell(&quick).exits(code.parse().unwrap());
            if printed.is_empty() {
                continue;
            }
            // A seed need not give the games that it gave in another release.
            let is_by_chance = command.contains("--seed") || command.contains("heard.jsonl");
            let is_kept = if is_by_chance { keeps_fields } else { keeps };
            assert_eq!(run.out.lines().count(), printed.lines().count(), "{command}");
            for (now, then) in run.out.lines().zip(printed.lines()) {
                match (serde_json::from_str(now), serde_json::from_str(then)) {
                    (Ok(now), Ok(then)) => {
                        assert!(is_kept(&now, &then), "{command}\n{now}\n{then}");
                    }
                    _ => assert_eq!(now, then, "{command}"),
                }
            }
        }
    }
}

/// JSON may gain fields, advice and margins may improve, and a shipped rule may move within its file.
fn keeps(now: &Value, then: &Value) -> bool {
    let is_shipped = then["path"].as_str().is_some_and(|path| path.starts_with("<built-in>"));
    match (now, then) {
        _ if is_shipped => now["path"] == then["path"],
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(field, then)| {
            now.get(field)
                .is_some_and(|now| ["help", "margin"].contains(&&**field) || keeps(now, then))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

/// The same, whatever their values.
fn keeps_fields(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(then)) => then
            .iter()
            .all(|(field, then)| now.get(field).is_some_and(|now| keeps_fields(now, then))),
        (Value::Array(now), Value::Array(then)) => {
            now.iter().zip(then).all(|(now, then)| keeps_fields(now, then))
        }
        _ => true,
    }
}

/// Users' files extend the built-in games, so those neither gain nor lose a name or a rule.
#[test]
fn released_games_keep_their_names_and_rules() {
    let names = |text: &str| -> Vec<String> {
        let openers = ["setting ", "given ", "let ", "remember ", "rule ", "promise rule "];
        let declared = text.lines().filter_map(|line| {
            openers
                .iter()
                .find_map(|opener| line.strip_prefix(opener))?
                .split([' ', ':', '('])
                .next()
        });
        declared.map(str::to_owned).collect()
    };
    for file in ["1", "2", "3", "4"]
        .map(|release| files_in(format!("tests/released/{release}/shipped/rules")))
        .concat()
    {
        let game = file.file_stem().unwrap().to_str().unwrap();
        let built_in = Folder::new().run(&format!("rules {game}")).exits(0).out;
        assert_eq!(names(&built_in), names(&std::fs::read_to_string(&file).unwrap()), "{game}");
    }
}
