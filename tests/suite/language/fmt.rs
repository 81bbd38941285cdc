//! `fmt`.

use insta::assert_snapshot;
use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::tiny_rules::TinyRules;
use crate::support::{Folder, files_in, project, seeded};

const UNTIDY: &str = r#"

  game   x extends paradoks // heading
setting  top : 1..9=8 let low( c :card )=c . number<=- top
   /// Kept above its rule.
   rule  high when leading
// between
and( card.number>top or
low(card) ) say if top not  in[ 1 ,2 ] then"a  {top}"
else "b" then allow
remember n:number per player after move add 1 for player


	// Before an example.
example "marks"   Y9   Y1 Y1  Y1 Y4
                  ^ high  ^^ repeated-card
                              ^^^^^^ repeated-card // the second
   expect  winners :Sonja
      // at its end
override figure 1 ##
                  #. // a picture
// last"#;

#[test]
fn an_untidy_file_gets_the_style_and_keeps_its_comments() {
    assert_snapshot!(Folder::new().feed("fmt -", UNTIDY).exits(0).out);
}

#[test]
fn the_shipped_files_have_the_style() {
    for folder in ["rules", "tests/fixtures"] {
        Folder::new().run(&format!("fmt --check '{}'", project(folder).display())).exits(0);
    }
}

#[test]
fn only_sound_files_are_rewritten_and_never_under_check() {
    let (untidy, broken) = ("game  a extends whist\r\n", "game b extends whist\nlet  = 1");
    let folder = Folder::with(&[("a.rules", untidy), ("b.rules", broken)]);
    folder.write("c.rules", b"game  c extends whist // caf\xe9");
    folder.run("fmt a.rules --check").exits(1).says("+game a extends whist");
    assert_eq!(folder.read("a.rules"), untidy);
    folder.run("fmt").exits(2).says("b.rules:2:").says("save the file as UTF-8").says("1 changed");
    assert_eq!(
        [folder.read("a.rules"), folder.read("b.rules")],
        ["game a extends whist\r\n", broken]
    );
    assert!(std::fs::read(folder.path("c.rules")).unwrap().ends_with(b"\xe9"));
    folder.run("fmt a.rules --check").exits(0);
}

#[test]
fn a_lone_carriage_return_ends_a_line_before_and_after() {
    let folder = Folder::copy_of(&project("tests/faults/judges"));
    folder.run("test bare-cr.rules").exits(0).says("1 example passed");
    folder.run("fmt bare-cr.rules").exits(0).says("1 changed");
    folder.run("test bare-cr.rules").exits(0).says("1 example passed");
    assert!(folder.read("bare-cr.rules").ends_with("example \"a\"\n    Y9\n    ^^ nine\n"));

    let doubled = "game x extends whist\r\r\n/// Help.\r\r\nlet _a = 1\r\r\n";
    assert_eq!(folder.feed("fmt -", doubled).exits(0).out, doubled.replace("\r\r", "\r"));
}

#[test]
fn a_comment_between_not_and_in_is_kept() {
    let text = "game x extends paradoks\nlet _a = move not    // the first two\n    in 1..2\n";
    let folder = Folder::with(&[("x.rules", text)]);
    folder.run("test x.rules").exits(0);
    assert_eq!(folder.feed("fmt -", text).exits(0).out, text);
}

/// A cost that grew with the square of these sizes would take minutes.
#[test]
fn large_files_are_formatted() {
    let rules = (0..15_000).map(|n| format!("rule r{n} when move=={n} say \"\" then stop\n"));
    let calls = vec!["pass"; 30_000].join(", ");
    let folder = Folder::with(&[
        ("rules.rules", &format!("game x extends paradoks\n{}", String::from_iter(rules))),
        ("calls.rules", &format!("game x extends bridge\n\nexample \"a\"\n    calls: {calls}\n")),
    ]);
    folder.run("fmt --check rules.rules").exits(1).says("+rule r14999 + when move == 14999");
    folder.run("fmt --check calls.rules").exits(0);
}

#[test]
fn a_file_is_not_formatted_past_the_size_that_can_be_read() {
    let marks = format!("example \"a\"\n  {}\n  {}", "Y1   ".repeat(1000), "^^ a ".repeat(1000));
    let lets = format!("let {0}={0} ", "a".repeat(1000)).repeat(522);
    for body in [marks, lets + &"let a=1 ".repeat(130)] {
        let text = format!("game x extends paradoks\n{body}");
        let folder = Folder::with(&[("x.rules", &text)]);
        folder.run("fmt").exits(2).says("once it is formatted");
        assert!(folder.read("x.rules") == text);
    }
}

/// Other white space and comments between the tokens. An example is moved to the right.
fn roughened(text: &str, random: &mut ChaCha8Rng) -> String {
    let (mut rough, mut is_example, mut is_quoted) = (String::new(), false, false);
    for line in text.lines() {
        is_example =
            line.starts_with("example") || is_example && !line.starts_with(char::is_alphabetic);
        let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        rough += if is_example && line.starts_with(' ') { "\t" } else { "" };
        for character in code.chars() {
            is_quoted ^= character == '"';
            let gaps = [" ", " ", " ", "   ", "\t", "\n", "\n\n   ", " // rough\n"];
            match character {
                ' ' if !is_quoted && !is_example && !code.contains('#') => {
                    rough += gaps[random.next_u32() as usize % gaps.len()];
                }
                _ => rough.push(character),
            }
        }
        rough.extend([comment, "\n"]);
    }
    rough
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(&line[line.find("//")?..])).collect()
}

fn formats_once_and_for_all(folder: &Folder, rough: &str) -> String {
    let once = folder.feed("fmt -", rough).exits(0).out;
    assert_eq!(folder.feed("fmt -", &once).exits(0).out, once, "{rough}");
    assert_eq!(comments(&once), comments(rough));
    once
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn a_formatted_file_judges_games_as_before(seed in any::<u64>(), is_well in any::<bool>()) {
        let rough = roughened(&TinyRules::new(seed, is_well).text(true), &mut ChaCha8Rng::seed_from_u64(seed));
        let folder = Folder::with(&[("x.rules", &rough)]);
        folder.run("generate --rules x.rules --slips 0.3 --length 4 --out logs");
        let verdicts = || {
            let all = folder.run("check logs --format json").objects();
            let rules = |log: &serde_json::Value| Vec::from_iter(log["violations"].as_array().unwrap().iter().map(|own| [&own["rule"], &own["move"], &own["message"]].map(Clone::clone)));
            Vec::from_iter(all.iter().map(|log| (log["status"].clone(), log["outcome"].clone(), rules(log))))
        };
        let before = verdicts();
        folder.write("x.rules", formats_once_and_for_all(&folder, &rough));
        prop_assert_eq!(verdicts(), before);
    }

    #[test]
    fn a_formatted_file_passes_its_examples(seed in any::<u64>(), pick in any::<prop::sample::Index>()) {
        let text = std::fs::read_to_string(pick.get(&files_in("rules"))).unwrap();
        let (folder, rough) = (Folder::new(), roughened(&text, &mut ChaCha8Rng::seed_from_u64(seed)));
        folder.write("x.rules", formats_once_and_for_all(&folder, &rough));
        folder.run("test x.rules").exits(0).says("passed");
    }
}
