//! `check --watch`.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::{BARRED, Folder, LEGAL};

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(&format!("exec referee check {arguments} --watch 2>&1"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), output) = (channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// Waits for a check that prints some words, and then for it to end.
    #[track_caller]
    fn sees(&self, words: &str) {
        for wanted in [words, "watching for changes"] {
            while !self.1.recv_timeout(Duration::from_secs(30)).expect(wanted).contains(wanted) {}
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn it_follows_saves_survives_mistakes_and_stops_on_ctrl_c() {
    let folder = Folder::with(&[
        ("logs/game.ron", LEGAL),
        ("mine.rules", "game mine extends \"base/base.rules\""),
        ("base/base.rules", "game base extends paradoks"),
    ]);
    let mut watching = Watching::start(&folder, "logs --rules mine.rules");
    let save_by_renaming = |name: &str, text: &str| {
        folder.write("draft.tmp", text);
        std::fs::rename(folder.path("draft.tmp"), folder.path(name)).unwrap();
    };

    watching.sees("1 log: 1 passed");
    folder.write("logs/game.ron", BARRED);
    watching.sees("1 log: 1 failed");
    save_by_renaming("base/base.rules", "game base extends paradoks drop rule");
    watching.sees("expected a name");
    save_by_renaming("base/base.rules", "game base extends paradoks drop rule barred-colour");
    watching.sees("1 log: 1 passed");
    folder.write("logs/new/other.ron", LEGAL);
    watching.sees("2 logs: 2 passed");
    folder.write("outside/target.ron", LEGAL);
    folder.shell("ln -s ../outside/target.ron logs/link.ron").exits(0);
    watching.sees("3 logs: 3 passed");
    folder.write("outside/target.ron", "Tricks(");
    watching.sees("1 error");
    folder.shell("referee rules paradoks --copy new/paradoks.rules; mv new rules").exits(0);
    watching.sees("rules/paradoks.rules");

    folder.write("run.1/game.ron", LEGAL);
    folder.shell("rm logs/link.ron").exits(0);
    watching.sees("2 logs: 2 passed");
    folder.shell("mv run.1 logs/").exits(0);
    watching.sees("3 logs: 3 passed");
    folder.shell("mv logs/run.1 .").exits(0);
    watching.sees("2 logs: 2 passed");
    folder.shell("ln -s ../run.1 logs/linked").exits(0);
    watching.sees("3 logs: 3 passed");
    folder.write("run.1/other.ron", LEGAL);
    watching.sees("4 logs: 4 passed");
    save_by_renaming("base/paradoks.rules", &folder.read("rules/paradoks.rules"));
    watching.sees("base/paradoks.rules");

    folder.shell("ln -s ../middle logs/far.ron; ln -s run.1/game.ron middle").exits(0);
    watching.sees("4 logs: 4 passed");
    folder.shell("ln -sf outside/target.ron middle").exits(0);
    watching.sees("5 logs: 4 passed, 1 error");

    folder.shell(&format!("kill -INT {}", watching.0.id())).exits(0);
    assert_eq!(watching.0.wait().unwrap().code(), Some(0));
}

#[test]
fn it_follows_every_format_and_the_files_that_include_takes() {
    for (file, pattern) in
        [("logs/game.log", "*.log"), ("logs/game.log", "logs/*.log"), ("logs/game.json", "none")]
    {
        let folder = Folder::with(&[(file, LEGAL)]);
        let watching = Watching::start(&folder, &format!("logs --include '{pattern}'"));
        watching.sees("1 log: 1 passed");
        folder.write(file, BARRED);
        watching.sees("1 log: 1 failed");
    }
}
