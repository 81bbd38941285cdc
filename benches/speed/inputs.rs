//! Seeded games to measure on.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use referee::{Game, Log, Move, Player, Rules};
use tempfile::TempDir;

use crate::bridge;
use crate::measure::Run;

const CARDS: usize = 30;

pub struct Inputs(TempDir);

impl Inputs {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Six-round games. With `violations`, each round repeats its lead four times.
    pub fn folder(&self, count: usize, violations: bool) -> PathBuf {
        let folder = self.0.path().join(format!("folder-{count}-{violations}"));
        fs::create_dir(&folder).unwrap();
        for (number, mut game) in paradoks_games(count).into_iter().enumerate() {
            if violations {
                game = (0..CARDS).map(|card| format!("Y{}", 1 + card / 5)).collect();
            }
            fs::write(folder.join(format!("{number:06}.ron")), paradoks_log(&game)).unwrap();
        }
        folder
    }

    /// Whole random games. The baseline must agree on their scores.
    pub fn bridge(&self, count: usize) -> PathBuf {
        let folder = self.0.path().join("bridge");
        let mut generate = Command::new(env!("CARGO_BIN_EXE_referee"));
        generate.args(["generate", "--rules", "bridge", "--count", &count.to_string(), "--out"]);
        assert!(generate.arg(&folder).output().unwrap().status.success());
        let rules = Rules::built_in("bridge").unwrap();
        for file in folder.read_dir().unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            let outcome = rules.replay(&Log::parse("log", &text).unwrap()).unwrap().outcome();
            let hard_coded = ron::from_str::<bridge::Tricks>(&text).unwrap().judge();
            assert_eq!(outcome.scores.unwrap()[0].1, i64::from(hard_coded));
        }
        folder
    }

    /// Copies of a record with the tags that a tournament's program adds.
    pub fn records(&self, games: usize) -> PathBuf {
        self.file(&format!("{games}.pbn"), &include_str!("game.pbn").repeat(games))
    }

    pub fn long_well(&self, moves: usize) -> PathBuf {
        self.file("long.rules", "game long extends mini-tetris\noverride max_figures = 1000000\n");
        self.file(
            &format!("well-{moves}.ron"),
            &well_log(&well_game(moves)).replacen('\n', "\n    rules: \"long.rules\",\n", 1),
        )
    }

    /// One card, played again and again.
    pub fn long_paradox(&self, moves: usize) -> PathBuf {
        self.file("endless.rules", "game endless extends paradoks\ndrop rule leader-paradox\n");
        let log = paradoks_log(&vec!["Y1".to_owned(); moves]);
        self.file(
            &format!("paradox-{moves}.ron"),
            &log.replacen('\n', "\n    rules: \"endless.rules\",\n", 1),
        )
    }

    /// A command whose words name files of this folder.
    pub fn run(&self, words: &str, exit: i32) -> Run {
        Run::referee(words, self.0.path(), exit)
    }

    pub fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }
}

/// Legal games in which a player follows the round colour three times out of four, if they can.
pub fn paradoks_games(count: usize) -> Vec<Vec<String>> {
    let (rules, mut random) = (Rules::built_in("paradoks").unwrap(), ChaCha8Rng::seed_from_u64(1));
    let name = |next: &Move| match next {
        Move::Play(card) => rules.card_name(*card).unwrap(),
        _ => unreachable!(),
    };
    let attempt = || {
        let (mut game, mut cards) = (Game::new(&rules).unwrap(), Vec::<String>::new());
        while cards.len() < CARDS {
            let mut moves = game.legal_moves();
            let lead = cards.get(cards.len() / 5 * 5).map_or("", |lead| &lead[..1]);
            if random.next_u32() % 4 > 0 && moves.iter().any(|next| name(next).starts_with(lead)) {
                moves.retain(|next| name(next).starts_with(lead));
            }
            let next = moves[(random.next_u32() as usize).checked_rem(moves.len())?];
            game.play(next).unwrap();
            cards.push(name(&next).to_owned());
        }
        Some(cards)
    };
    std::iter::repeat_with(attempt).flatten().take(count).collect()
}

pub fn paradoks_log(cards: &[String]) -> String {
    let rounds: String = cards.chunks(5).map(|round| format!("        {round:?},\n")).collect();
    format!("Tricks(\n    rounds: [\n{rounds}    ],\n)\n")
}

/// Perfect play against random figures.
pub fn well_game(moves: usize) -> Vec<[i32; 3]> {
    let mut player = Player::new(&Rules::built_in("mini-tetris").unwrap()).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let next = || {
        let figure = 1 + (random.next_u32() % 3) as i32;
        player.new_figure(figure).unwrap();
        [figure, player.get_position(), player.get_rotation()]
    };
    std::iter::repeat_with(next).take(moves).collect()
}

pub fn well_log(moves: &[[i32; 3]]) -> String {
    let line = |[figure, position, rotation]: &[i32; 3]| {
        format!("        (figure: {figure}, position: {position}, rotation: {rotation}),\n")
    };
    format!("Well(\n    moves: [\n{}    ],\n)\n", moves.iter().map(line).collect::<String>())
}
