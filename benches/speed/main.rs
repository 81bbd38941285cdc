//! Times referee beside hard-coded baselines in the same run. `docs/speed.md` has the method.
//!
//! `cargo bench` runs every group; `cargo bench -- judging` runs one.

mod bot;
mod bridge;
mod checker;
mod editor;
mod hearts;
mod inputs;
mod measure;
mod search;

use std::cell::RefCell;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use inputs::Inputs;
use measure::{Run, compare, time};
use referee::{Game, Log, Move, Player, Rules, Search, Trained};

const LOGS: usize = 100_000;
const BRIDGE_GAMES: usize = 20_000;
const HEARTS_GAMES: usize = 100_000;
const FEWER_GAMES: usize = 10_000;
const RECORDS: usize = 200_000;
const MOVES: usize = 1_000_000;

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.first().map(String::as_str) {
        Some(checker::COMMAND) => return checker::main(Path::new(&arguments[1])),
        Some(bot::COMMAND) => return bot::main(),
        Some(measure::COMMAND) => return measure::main(&arguments[1..]),
        _ => {}
    }
    let groups: [(&str, fn()); 13] = [
        ("checking", checking),
        ("records", records),
        ("judging", judging),
        ("scaling", scaling),
        ("solving", solving),
        ("asking", asking),
        ("simulating", simulating),
        ("practising", practising),
        ("searching", searching),
        ("matches", matches),
        ("hosting", hosting),
        ("json", json),
        ("editing", editing),
    ];
    for (name, group) in groups {
        if arguments.is_empty() || arguments.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            group();
        }
    }
}

fn checking() {
    let inputs = Inputs::new();
    let (folder, long) = (inputs.folder(LOGS, false), inputs.long_well(MOVES));
    for (name, path, jobs) in [
        ("folder, --jobs 1", &folder, "1"),
        ("folder, --jobs 2", &folder, "2"),
        ("long well log", &long, "1"),
        ("bridge games, --jobs 1", &inputs.bridge(BRIDGE_GAMES), "1"),
    ] {
        let ours = Run::check(path, &["--jobs", jobs], 0);
        compare(name, || ours.time(), || Run::baseline(path).time());
        println!("{:44} peak memory {:.1} MiB", "", ours.peak_mebibytes());
    }
    println!(
        "{:44} the log has {:.1} MiB",
        "",
        long.metadata().unwrap().len() as f64 / f64::from(1 << 20)
    );
}

fn records() {
    let inputs = Inputs::new();
    let [tenth, all] = [RECORDS / 10, RECORDS].map(|games| inputs.records(games));
    inputs.run(&format!("import {}.pbn --out same.ron", RECORDS / 10), 0).time();
    let check = |path: &Path, jobs| Run::check(path, &["--jobs", jobs], 0);
    compare(
        "PBN against RON",
        || check(&tenth, "1").time(),
        || check(&tenth.with_file_name("same.ron"), "1").time(),
    );
    compare("ten times the games", || check(&all, "1").time(), || check(&tenth, "1").time());
    compare("--jobs 1 against --jobs 2", || check(&all, "1").time(), || check(&all, "2").time());
    let size = all.metadata().unwrap().len() >> 20;
    println!("{:44} peak memory {:.1} MiB for {size} MiB", "", check(&all, "2").peak_mebibytes());
}

fn judging() {
    let paradoks = Rules::built_in("paradoks").unwrap();
    let games = inputs::paradoks_games(LOGS);
    let texts: Vec<_> = games.iter().map(|game| inputs::paradoks_log(game)).collect();
    let logs: Vec<_> = texts.iter().map(|text| Log::parse("log", text).unwrap()).collect();
    let parsed: Vec<checker::Tricks> =
        texts.iter().map(|text| ron::from_str(text).unwrap()).collect();
    let hard_coded =
        || time(|| parsed.iter().for_each(|log| assert!(black_box(log).judge().0.is_empty())));
    let replay = |log| assert!(paradoks.replay(black_box(log)).unwrap().passed());
    compare("paradoks, Rules::replay", || time(|| logs.iter().for_each(replay)), hard_coded);
    let moves: Vec<Vec<_>> = games
        .iter()
        .map(|game| game.iter().map(|card| Move::Play(paradoks.card(card).unwrap())).collect())
        .collect();
    compare(
        "paradoks, Game::play",
        || time(|| moves.iter().for_each(|moves| play(&paradoks, moves))),
        hard_coded,
    );

    let tetris = Rules::built_in("mini-tetris")
        .unwrap()
        .with_setting("max_figures", &MOVES.to_string())
        .unwrap();
    let drops = inputs::well_game(MOVES);
    let text = inputs::well_log(&drops);
    let (log, parsed) =
        (Log::parse("log", &text).unwrap(), ron::from_str::<checker::Well>(&text).unwrap());
    let hard_coded = || time(|| assert!(black_box(&parsed).judge().is_ok()));
    compare(
        "mini-tetris, Rules::replay",
        || time(|| assert!(tetris.replay(&log).unwrap().passed())),
        hard_coded,
    );
    let drop = |&[figure, position, rotation]: &[i32; 3]| Move::Drop {
        figure: tetris.figure(&figure.to_string()).unwrap(),
        position: position.into(),
        rotation: rotation.into(),
    };
    let moves: Vec<_> = drops.iter().map(drop).collect();
    compare("mini-tetris, Game::play", || time(|| play(&tetris, &moves)), hard_coded);
}

fn play(rules: &Rules, moves: &[Move]) {
    let mut game = Game::new(rules).unwrap();
    for &next in black_box(moves) {
        assert!(game.play(next).unwrap().is_empty());
    }
    assert!(game.finish().unwrap().is_empty());
}

/// Here the baseline is referee itself, on a tenth of the input.
fn scaling() {
    let inputs = Inputs::new();
    let cases: [(_, &dyn Fn(usize) -> _, _, _, _); 5] = [
        ("legal folder", &|count| inputs.folder(count, false), LOGS, "pretty", 0),
        ("folder of violations, short", &|count| inputs.folder(count, true), LOGS, "short", 1),
        ("legal well log", &|count| inputs.long_well(count), MOVES, "pretty", 0),
        ("log of violations, pretty", &|count| inputs.long_paradox(count), MOVES, "pretty", 1),
        ("log of violations, json", &|count| inputs.long_paradox(count), MOVES, "json", 1),
    ];
    for (name, make, size, format, exit) in cases {
        let [large, small] = [size, size / 10]
            .map(|size| Run::check(&make(size), &["--jobs", "1", "--format", format], exit));
        // The best of a few short runs would be luckier than the best of a few long ones.
        compare(name, || large.time(), || (0..10).map(|_| small.time()).sum::<Duration>() / 10);
    }
}

fn solving() {
    for (limit, answer) in [(5, None), (4, Some(28))] {
        let rules = Rules::built_in("mini-tetris").unwrap().with_setting("width", "6").unwrap();
        let rules = rules.with_setting("line_limit", &limit.to_string()).unwrap();
        compare(
            &format!("width 6, limit {limit}"),
            || time(|| assert_eq!(Player::new(&rules).unwrap().sure_to_place(), answer)),
            || time(|| assert_eq!(search::sure_to_place(6, limit), answer)),
        );
    }
}

/// The baseline is `generate` and `diff` on 5,000 logs, which answer such a question only by luck.
fn asking() {
    let inputs = Inputs::new();
    let ones = |game| {
        format!("game ones extends {game} rule ones when card.number == 1 say \"\" then allow")
    };
    inputs.file("asked.rules", include_str!("asked.rules"));
    inputs.file("tidy.rules", include_str!("tidy.rules"));
    inputs.file("nines.rules", include_str!("nines.rules"));
    inputs.file("hearts-ones.rules", &ones("hearts"));
    inputs.file("bridge-ones.rules", &ones("bridge"));
    let by_luck = || {
        inputs.run("generate --rules paradoks --count 5000 --out logs --force", 0).time()
            + inputs.run("diff logs --rules nines.rules", 0).time()
    };
    let baseline = (0..3).map(|_| by_luck()).min().unwrap();
    for (question, exit) in [
        ("compare paradoks-no-trump", 1),
        ("compare paradoks-forgiving", 1),
        ("compare nines.rules", 1),
        ("compare mini-tetris-clear-first", 1),
        ("compare tidy.rules", 0),
        ("find seven-rounds --rules asked.rules", 1),
        ("find barred-from-all --rules asked.rules", 0),
        ("find --stuck --legal", 1),
        ("find ones --rules hearts-ones.rules", 0),
        ("find ones --rules bridge-ones.rules", 0),
    ] {
        compare(question, || inputs.run(question, exit).time(), || baseline);
    }
}

fn simulating() {
    let inputs = Inputs::new();
    let run = |games, jobs| {
        inputs.run(&format!("simulate hearts --player random --count {games} --jobs {jobs}"), 0)
    };
    let hard_coded = || time(|| assert!((6.5..6.8).contains(&hearts::mean_score(HEARTS_GAMES))));
    let [one, two] = [1, 2].map(|jobs| run(HEARTS_GAMES, jobs));
    compare("hearts, --jobs 1", || one.time(), hard_coded);
    compare("--jobs 1 against --jobs 2", || one.time(), || two.time());
    let paradoks = |game| {
        let options = format!("--player random --count {HEARTS_GAMES} --length 5 --jobs 1");
        inputs.run(&format!("simulate {game} {options}"), 0).time()
    };
    compare("72 cards against 36", || paradoks("paradoks-double"), || paradoks("paradoks"));
    for games in [HEARTS_GAMES, 10 * HEARTS_GAMES] {
        println!(
            "{:44} peak memory {:.1} MiB for {games} games",
            "",
            run(games, 2).peak_mebibytes()
        );
    }
}

/// `YARDSTICK` may name a learner that has Hearts hard-coded, and takes `learn hearts 13 GAMES FILE`.
fn practising() {
    let rules = Rules::built_in("hearts").unwrap();
    let practise = || time(|| drop(Trained::with_practice(&rules, FEWER_GAMES as u64).unwrap()));
    let at_random = || time(|| assert!((6.2..7.1).contains(&hearts::mean_score(FEWER_GAMES))));
    compare("practice in hearts, against random games", practise, at_random);
    if let Some(learner) = std::env::var_os("YARDSTICK") {
        let weights = tempfile::NamedTempFile::new().unwrap();
        let learn = || {
            let mut command = std::process::Command::new(&learner);
            command.args(["learn", "hearts", "13", &FEWER_GAMES.to_string()]).arg(weights.path());
            time(|| assert!(command.status().unwrap().success()))
        };
        compare("the same, against a hard-coded learner", practise, learn);
    }

    let inputs = Inputs::new();
    let run = |player| {
        inputs.run(
            &format!(
                "simulate hearts --player {player} --practice 64 --count {FEWER_GAMES} --jobs 1"
            ),
            0,
        )
    };
    // `simulate` plays each of the first 10,000 games twice, to tell whether more practice would matter.
    compare(
        "games of trained, against random ones",
        || run("trained").time(),
        || run("random").time(),
    );
}

/// A decision's time counts whole, with the deals that it imagines. The baseline deals too.
fn searching() {
    const DECISIONS: usize = 50;
    let rules = Rules::built_in("hearts").unwrap();
    let after_the_lead = |seed| {
        let mut game = Game::deal(&rules, seed).unwrap();
        game.play(game.legal_moves()[0]).unwrap();
        game
    };
    let has_a_choice = |game: &Game| game.legal_moves().len() > 1;
    let games = Vec::from_iter((0..).map(after_the_lead).filter(has_a_choice).take(DECISIONS));
    let search = Search::new(&rules).playouts((FEWER_GAMES / DECISIONS) as u32);
    // It practises before its first move.
    search.choose(&games[0]).unwrap();
    compare(
        "a playout of hearts",
        || time(|| games.iter().for_each(|game| assert!(search.choose(game).unwrap().is_some()))),
        || time(|| assert!((6.2..7.1).contains(&hearts::mean_score(FEWER_GAMES)))),
    );

    let inputs = Inputs::new();
    let run = |games, jobs| {
        let players = "--player search --practice 64";
        inputs.run(&format!("simulate oh-hell {players} --count {games} --jobs {jobs}"), 0)
    };
    compare("--jobs 1 against --jobs 2", || run(20, 1).time(), || run(20, 2).time());
    for games in [20, 200] {
        println!(
            "{:44} peak memory {:.1} MiB for {games} games",
            "",
            run(games, 2).peak_mebibytes()
        );
    }
}

/// The baseline is as many deals, each a log of its own, in one file.
fn matches() {
    let inputs = Inputs::new();
    let rules =
        inputs.file("long.rules", "game long extends hearts-passing\nmatch until deal == 1000\n");
    inputs.run("generate long.rules --count 1 --out match", 0).time();
    inputs.run("generate hearts-passing --count 1000 --out deals", 0).time();
    let deals = rules.with_file_name("deals").read_dir().unwrap();
    let deals: String =
        deals.map(|log| std::fs::read_to_string(log.unwrap().path()).unwrap()).collect();
    inputs.file("deals.ron", &deals);
    compare(
        "a match of 1,000 deals",
        || inputs.run("check match --jobs 1", 0).time(),
        || inputs.run("check deals.ron --jobs 1", 0).time(),
    );
}

/// The baseline is as many bare round trips to the same bot.
fn hosting() {
    const DEALS: usize = 400;
    const MOVES_OF_A_DEAL: usize = 52;
    let moves = DEALS * MOVES_OF_A_DEAL;
    let inputs = Inputs::new();
    let command = format!("'{}' {}", std::env::current_exe().unwrap().display(), bot::COMMAND);
    let run = inputs
        .run(&format!("tournament hearts --count {DEALS} --jobs 1"), 0)
        .with(&["--player", &command]);
    compare(&format!("{moves} moves of a bot"), || run.time(), || bot::round_trips(moves));
}

/// The same games of Paradoks, one on each line.
fn json() {
    let inputs = Inputs::new();
    let (mut json, mut ron) = (String::new(), String::new());
    for game in inputs::paradoks_games(LOGS) {
        let rounds = Vec::from_iter(game.chunks(5));
        json += &format!("{{\"rules\": null, \"rounds\": {rounds:?}}}\n");
        ron += &format!("Tricks(rounds: {rounds:?})\n");
    }
    let [json, ron] = [("games.jsonl", json), ("games.ron", ron)]
        .map(|(name, text)| Run::check(&inputs.file(name, &text), &["--jobs", "1"], 0));
    compare("JSON against RON", || json.time(), || ron.time());
}

/// The baseline is what a user would run after each save instead.
fn editing() {
    let inputs = Inputs::new();
    let rules = inputs.file("bridge.rules", include_str!("../../rules/games/bridge.rules"));
    inputs.run("generate --rules bridge.rules --count 10 --slips 0.03 --out logs", 0).time();
    let logs = rules.with_file_name("logs").read_dir().unwrap().map(|log| log.unwrap().path());
    let editor =
        RefCell::new(editor::Editor::open(&Vec::from_iter([rules].into_iter().chain(logs))));
    compare(
        "bridge.rules and ten logs",
        || time(|| editor.borrow_mut().edit()),
        || inputs.run("test bridge.rules", 0).time() + inputs.run("check logs", 1).time(),
    );
}
