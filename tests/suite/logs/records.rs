//! PBN and LIN, and files of several logs.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{BARRED, Folder, LEGAL, project, shipped};

const DEAL: &str = r#"[Dealer "N"][Vulnerable "NS"]
[Deal "N:AKQ2.K32.432.A32 JT9.QJT.AKQ.KQJT 8765.A654.65.654 43.987.JT987.987"]"#;
const LIN_DEAL: &str = "md|3S8765HA654D65C654,S43H987DJT987C987,SAKQ2HK32D432CA32,|sv|n|";

/// A game's first violation, or else its error or North's score; and a `?` for each warning.
fn verdict(game: &Value) -> String {
    let found = [&game["violations"][0]["rule"], &game["errors"][0]["message"]]
        .into_iter()
        .find_map(Value::as_str);
    let warnings = "?".repeat(game["warnings"].as_array().map_or(0, Vec::len));
    found.map_or_else(|| game["outcome"]["scores"]["North"].to_string(), str::to_owned) + &warnings
}

fn verdicts(folder: &Folder, file: &str) -> Vec<String> {
    folder.run(&format!("check '{file}' --format json")).objects().iter().map(verdict).collect()
}

#[track_caller]
fn reads_as(name: &str, text: &str, expected: &[&str]) {
    assert_eq!(verdicts(&Folder::with(&[(name, text)]), name), expected, "{text}");
}

#[test]
fn made_up_games_get_their_verdicts_and_keep_them_when_imported() {
    let folder = Folder::faults();
    let expected = "110 -500 insufficient-bid inadmissible-double inadmissible-redouble revoke not-in-hand \
        wrong-contract wrong-contract impossible-result 110 110";
    assert_eq!(verdicts(&folder, "made-up.pbn").join(" "), expected);
    folder.run("import made-up.pbn --out made-up.ron").exits(0);
    assert_eq!(verdicts(&folder, "made-up.ron").join(" "), expected);
    assert_eq!(verdicts(&Folder::checkout(), "replays/records/online.lin"), ["-50", "0"]);
}

#[test]
fn labels_point_into_the_record() {
    let chat = "nt|hello|".repeat(5000);
    let long = format!("ah|Board 7|{LIN_DEAL}mb|1S|mb|p|mb|p|mb|p|{chat}pc|DA|{chat}pc|S5|mc|7|");
    let folder =
        Folder::with(&[("a.pbn", &shipped("tests/faults/records/club.pbn")), ("b.lin", &long)]);
    assert_snapshot!(
        folder.run("check a.pbn b.lin").exits(1).out
            + &folder.run("check a.pbn --format short").out
    );
}

#[test]
fn pbn_as_programs_write_it() {
    let contract = r#"[Declarer "n"][Contract "2sx"]"#;
    for (rest, expected) in [
        ("", "0"),
        (r#"[Event "The "Big" one \"][Result "?"][Play ""]"#, "0"),
        (&format!("{contract}[Result \"EW 5\"]"), "670"),
        (&format!("{contract}[Result \"EW 4 NS 9\"][Play \"W\"]\nD7 D2 DA D5 *"), "870?"),
        (&format!("{contract}[Result \"0\"][Play \"E\"]\nDA D5 D7 D2\n+"), "0"),
        (&format!("{contract}[Play \"E\"]\nDA S5"), "revoke?"),
        (&format!("{contract}[Play \"E\"]\nDA - D7 D2\nDK D6 D8 D3"), "0?"),
        (&format!("{contract}[Result \"8\"][Auction \"N\"] 1S *[Play \"E\"]\nDA *"), "670?"),
        ("[Result \"9\"][Auction \"W\"]\n- 3N!? $12 {\n\n} ap ; [x", "600"),
        ("[Contract \"Pass\"][Declarer \"N\"][Auction \"N\"] AP", "0"),
        ("[Auction \"N\"] 1S ^I 1H AP", "insufficient-bid"),
        ("[Auction \"N\"] 1S ^S 2S AP", "irregularity?"),
        ("[Auction \"N\"] 1S 8C", "`8C` is no call"),
        ("[Auction \"E\"] 1S", "East calls first, but the dealer is North"),
        ("[Auction \"N\"] 1S AP 2S", "this call comes after the end of the auction"),
        ("[Auction \"N\"] 1S P P P P", "`pass` comes after the calls have ended"),
        (&format!("{contract}[Play \"E\"]\nDA D1"), "`D1` is no card"),
        ("[Result \"+1\"]", "`+1` is no result"),
        ("[Contract 3NT]", "this tag cannot be read"),
        ("\n1S Pass", "0?"),
        ("\n\n1S Pass", "0?"),
        ("[Contract \"4S\"][Auction \"N\"] 1S P P", "0?"),
        ("[Contract \"4S\"][Auction \"N\"] 1S P P +", "0"),
        ("[Contract \"4S\"][Result \"19\"]", "0?"),
        ("[Contract \"2S\"][Result \"EW 5\"][Play \"E\"] DA *", "110"),
        (&format!("{contract}\n\n[Auction \"N\"] 1S AP"), "wrong-contract"),
        (&format!("{contract}\n\n[Play \"E\"] DA [note \"1:x\"] S5 *\u{1a}"), "revoke"),
        (&format!("{contract}[Play \"E\"] DA * [Annotator \"x\"] S5"), "0?"),
        ("{ oops\n[Contract \"Pass\"][Auction \"N\"] 1S AP { fine }", "wrong-contract?"),
        ("{ never closed", "this comment is never closed"),
    ] {
        reads_as("x.pbn", &format!("{DEAL}{rest}\r\n\r\n[Board \"2\"]\r\n"), &[expected, "0"]);
    }
}

#[test]
fn a_pbn_game_takes_from_the_one_before() {
    let game = r#"[Declarer "N"][Contract "2S"][Play "E"] DA S5 *"#;
    reads_as("x.pbn", &format!("{DEAL}\n\n{game}\n\n[Board \"2\"]{game}"), &["0", "revoke", "0?"]);
    reads_as("x.pbn", &format!("{DEAL}\n{DEAL}{game}"), &["0", "revoke"]);
    reads_as("x.pbn", &format!("{DEAL}{game}\n\n\u{feff}[Event \"totals\"]"), &["revoke", "0?"]);
    reads_as(
        "x.pbn",
        &format!("{game}{DEAL}\n{}", game.replace("[Play", &format!("{DEAL}[Play"))),
        &["revoke"; 2],
    );
    let kept = "[Vulnerable \"##All\"][Declarer \"##N\"][Contract \"3N\"][Result \"9\"]\n\n[Board \"2\"][Contract \"#\"][Result \"8\"]";
    reads_as("x.pbn", kept, &["600", "-100"]);
    let hidden = "[Deal \"N:- JT9.QJT.AKQ.KQJT - -\"][Vulnerable \"-\"][Declarer \"N\"][Contract \"2S\"][Play \"E\"]";
    reads_as("x.pbn", &format!("{hidden} DA S5 *\n\n{hidden} DA DA *"), &["0?", "not-in-hand?"]);
}

#[test]
fn lin_as_programs_write_it() {
    for (rest, expected) in [
        ("", "0"),
        ("mb|1Sp2Sppp|pc|dA|pc|d5|mc|8|", "110"),
        ("MB|1N!|an|a|b c|mb|D|mb|R|mb|P|\r\nmb|P|mb|P|mc|7|", "760?"),
        ("mb|1S|mb|p|pn|a,b,c,d|mb|p|mb|p|pc|DA|pc|S5|", "revoke?"),
        ("mb|1S|mb|p|", "0?"),
        ("mb|1S|mb|ap|pc|DA|pc|S5|mc|8|", "revoke"),
        ("mb|1S|mb|ap|mb|2S|", "this call comes after the end of the auction"),
        ("mb|pppp|mc|7|", "0?"),
        ("mb|1Sppp|mc|8", "110?"),
        ("mb|-1Sppp|mc|8|", "110"),
        ("mb|1S|mb|-|", "`-` is no call"),
        ("mb|1S|mc|19|", "0?"),
        ("mb|9S|", "`9S` is no call"),
        ("mb|1Sppp|pc|D|", "`D` is no card"),
        ("mb|1Sppp|pc|DA|up|1|", "this takes moves back, which a record of one game cannot"),
    ] {
        reads_as(
            "x.lin",
            &format!("pn|a,b,c,d|{LIN_DEAL}{rest}\npn|a,b,c,d|{LIN_DEAL}"),
            &[expected, "0"],
        );
    }
    reads_as("x.lin", &format!("{LIN_DEAL}mb|1"), &["`1` is no call"]);
    reads_as(
        "x.lin",
        &format!("{LIN_DEAL}mb"),
        &["expected a key of two letters and its value here"],
    );
    let deal = LIN_DEAL.replace("sv|n|", "");
    reads_as("x.lin", &format!("sv|o|{deal}\u{feff}sv|b|{deal}mb|3Nppp|mc|9|"), &["0", "600"]);
    let listed = format!("vg|a,b,I,3,3|rs|,2SNx=|qx|o3|{LIN_DEAL}qx|c3|{LIN_DEAL}pc|DA|mc|8|");
    reads_as("x.lin", &listed, &["0", "670"]);
}

#[test]
fn a_match_lists_each_contract_and_result() {
    for (entry, rest, expected) in [
        ("2SN=", "mb|2Sppp|mc|8|", "110"),
        ("2SN+1", "mb|2Sppp|", "140"),
        ("2SNxx-1", "", "-400"),
        ("2SN+1", "mb|2Sppp|mc|8|", "110?"),
        ("2SS=", "mb|2Sppp|mc|8|", "wrong-contract"),
        ("PASS", "mb|2Sppp|mc|8|", "wrong-contract"),
        ("PASS", "mb|pppp|", "0"),
        ("2SN+5", "mb|2Sppp|pc|DA|pc|D5|pc|D7|pc|D2|", "impossible-result?"),
        ("2SN-9", "mb|2Sppp|", "0?"),
        ("2S", "mb|2Sppp|", "0?"),
    ] {
        let game = format!("qx|o3|{LIN_DEAL}");
        let text = format!("vg|a,b,I,3,3|rs|{entry},|{game}{rest}\nvg|c,d,I,3,3|{game}");
        reads_as("x.lin", &text, &[expected, "0"]);
    }
}

#[test]
fn what_pbn_leaves_open_is_settled_or_warned_of() {
    let contract = r#"[Declarer "N"][Contract "2S"]"#;
    let round = "[Play \"E\"] DA D5 D7 D2";
    for (rest, expected) in [
        (format!("{contract}[Result \"0\"]{round}"), "0?"),
        (format!("{contract}[Result \"EW 1\"]{round}"), "0?"),
        (format!("{contract}[Result \"NS 0 EW 1\"]{round}"), "0?"),
        (format!("{contract}[Result \"0\"]{round} *"), "-800"),
        (format!("{contract}[Result \"8\"]{round}"), "110?"),
        (format!("{contract}[Result \"NS 8 NS 5\"]"), "`NS 8 NS 5` is no result"),
        (format!("{contract}[Result \"8\"][Result \"9\"]"), "110?"),
        (format!("{contract}[Board \"1\"][Result \"8\"][Board \"1\"]"), "110"),
        (format!("{contract}[Reslut \"8\"]"), "0?"),
        (format!("{contract}[ScoreTable \"\"]\nResult \"8\"]"), "this tag cannot be read"),
        (format!("[Event \"cut{contract}"), "this tag cannot be read"),
        (format!("[Event \"A [Big \"]{contract}[Result \"8\"]"), "110"),
        (r#"[Declarer "N"][Contract "2SD"][Result "8"][Auction "N"] 2S* D AP"#.to_owned(), "670"),
        (r#"[Auction "N"] 1S Pass"#.to_owned(), "0?"),
        (r#"[Result "7"][Auction "N"] AP"#.to_owned(), "0?"),
        (r#"[Result "0"][Contract "Pass"]"#.to_owned(), "0"),
        (r#"[Result "7"]"#.to_owned(), "0?"),
    ] {
        reads_as("x.pbn", &format!("{DEAL}{rest}\n\n[Board \"2\"]\n"), &[expected, "0"]);
    }
    reads_as("x.pbn", "Made no deal\n", &["this text belongs to no game"]);
}

#[test]
fn a_stated_score_is_checked_where_the_deal_is_scored_as_duplicate() {
    let made = r#"[Declarer "E"][Contract "2S"][Result "8"]"#;
    for (rest, expected) in [
        (format!("{made}[Score \"110\"]"), "-110"),
        (format!("{made}[Score \"NS -110\"][Scoring \"IMP;Cross\"]"), "-110"),
        (format!("{made}[Score \"ns 0 ew +110\"]"), "-110"),
        (format!("{made}[Score \"NS 110\"]"), "wrong-score"),
        (format!("{made}[Score \"-110\"][Scoring \"MP\"]"), "wrong-score"),
        (format!("{made}[Score \"NS -110 EW 140\"]"), "wrong-score"),
        (format!("{made}[Score \"60\"][Scoring \"Rubber\"]"), "-110"),
        (format!("{made}[Score \"60%\"]"), "-110?"),
        (r#"[Contract "Pass"][Score "0"]"#.to_owned(), "0"),
        (r#"[Contract "Pass"][Score "NS 50"]"#.to_owned(), "wrong-score"),
        (r#"[Declarer "E"][Contract "2S"][Score "110"]"#.to_owned(), "0?"),
        (r#"[Declarer "E"][Contract "2S"][Score "NS 0"]"#.to_owned(), "0"),
        (format!("{made}[Score \"110\"][Auction \"N\"] P 2S"), "0??"),
    ] {
        reads_as("x.pbn", &format!("{DEAL}{rest}"), &[expected]);
    }
}

#[test]
fn a_wrong_score_is_a_violation_under_any_variant() {
    let folder = Folder::copy_of(&project("tests/faults/records"));
    assert_snapshot!(folder.run("check wrong-score.pbn").exits(1).out);
    folder.run("check wrong-score.pbn --untrusted").exits(1);
    folder.run("explain wrong-score.pbn").exits(1).says("wrong-score: the record states 420");
    folder.run("import wrong-score.pbn --out a.ron").exits(0);
    folder.run("check a.ron").exits(1).says("expected North to score 420");
    folder.write(
        "own.rules",
        "game own extends bridge\ngiven stated_score: number = 420\noverride score stated_score",
    );
    folder.run("check wrong-score.pbn --rules own.rules").exits(0);
    folder.run("diff wrong-score.pbn --rules own.rules").exits(1).says("- wrong-score");
}

#[test]
fn a_tag_with_no_value_gives_way_to_the_real_one() {
    let game = r#"[Declarer "N"][Contract "2S"][Result "8"][Auction "N"] 2S AP [Play "E"] DA *"#;
    for empty in ["Auction", "Play", "Contract", "Deal"].map(|tag| format!("[{tag} \"\"]")) {
        reads_as("x.pbn", &format!("{empty}{DEAL}{game}"), &["110"]);
        reads_as("x.pbn", &format!("{DEAL}{game}{empty}"), &["110"]);
    }
    let bare = format!("{DEAL}[Auction \"\"]");
    reads_as("x.pbn", &format!("{bare}{DEAL}{game}"), &["0", "110"]);
}

/// Each game's verdict, and some words of the report.
#[test]
fn records_that_were_once_misread() {
    let folder = Folder::copy_of(&project("tests/faults/records"));
    let without_hands = "left-out: not all hands are given";
    let unchecked_text = "left-out: this text belongs to no";
    for (file, expected, words) in [
        ("lost-comma.lin", "this hand has the cards of two", "put a comma"),
        ("bad-tag.pbn", "this tag cannot be read", "bad-tag.pbn:4:1"),
        ("cut.lin", "0?", "may be cut off"),
        ("hidden-hand.pbn", "0?", without_hands),
        ("hidden-misdeal.pbn", "0?", without_hands),
        ("listed-contract.lin", "wrong-contract?", "the auction gives 3NT undoubled by South"),
        ("no-vulnerability.lin", "520?", "as if neither side were vulnerable"),
        ("swapped-declarer.pbn", "irregularity?, wrong-contract?", "2H undoubled by East"),
        ("wrong-leader.pbn", "0?", "has East lead, but it is West's lead"),
        ("result-sum.pbn", "400?, 0?", "add up to 11 and not 13"),
        ("partial-result.pbn", "0?", "no result yet"),
        ("empty-auction.pbn", "110", "1 log: 1 passed"),
        ("pas.pbn", "0", "1 passed"),
        ("redoubled.pbn", "1600", "1 passed"),
        ("star-alert.pbn", "0", "1 passed"),
        ("all-pass.lin", "520", "1 passed"),
        ("link.lin", "0", "1 passed"),
        ("no-declarer.pbn", "0", "1 passed"),
        ("repeated-tag.pbn", "0", "1 passed"),
        ("trailing-text.pbn", "0?", unchecked_text),
        ("text-after-tag.pbn", "0?", unchecked_text),
        ("cascade.pbn", "`Q` is no seat, `Q` is no seat", "inherited from an earlier game"),
    ] {
        assert_eq!(verdicts(&folder, file).join(", "), expected, "{file}");
        folder.run(&format!("check {file} --format short")).says(words);
    }
    assert_eq!(folder.run("check percent-board.lin --format json").object()["board"], "9");
    folder.run("check pas.pbn --complete").exits(0);
    folder.run("import no-declarer.pbn").says(r#""stated_declarer": "North""#);
    folder.run("import link.lin").says(r#"["pass", "pass", "3NT", "pass", "pass", "pass"]"#);
    folder.run("import star-alert.pbn").says(r#""2C", "pass", "2D""#);
    assert!(!folder.run("import partial-result.pbn").out.contains("\"result\""));
}

#[test]
fn a_ron_file_holds_several_logs_and_a_bad_one_spoils_no_other() {
    let passes = "null";
    reads_as("x.ron", &format!("{LEGAL}\n{BARRED}"), &[passes, "barred-colour"]);
    reads_as("x.ron", &format!("[{BARRED}, {LEGAL},]"), &["barred-colour", passes]);
    reads_as(
        "x.ron",
        &format!("#![enable(implicit_some)]\n{LEGAL}\n").repeat(2),
        &[passes, passes],
    );
    let cut = "this file ends too early; it may be truncated";
    reads_as("x.ron", &format!("[{LEGAL}, {LEGAL}"), &[passes, passes, cut]);
    for length in [20, 28] {
        reads_as(
            "x.ron",
            &format!("{LEGAL}\n{}\n{BARRED}", &LEGAL[..length]),
            &[passes, cut, "barred-colour"],
        );
    }
    let folder = Folder::with(&[("x.ron", &format!("{LEGAL}\n{BARRED}"))]);
    let second = folder.run("check x.ron --format json").objects().remove(1);
    assert_eq!((&second["game"], &second["violations"][0]["at"]["line"]), (&json!(2), &json!(5)));
    folder.run("explain x.ron").exits(2).says("has 2 games");
    folder.run("explain x.ron --game 2").exits(1).says("x.ron, game 2, as paradoks");
    folder.run("diff x.ron --set trump=none").exits(1).says("(game 2)");
    assert_eq!(verdicts(&Folder::faults(), "two-games.ron"), [passes, "outside-well"]);
}

#[test]
fn a_large_file_gives_the_same_on_any_number_of_threads() {
    let folder =
        Folder::with(&[("x.pbn", &(shipped("tests/faults/records/club.pbn") + "\n").repeat(3000))]);
    let [one, three] =
        [1, 3].map(|jobs| folder.run(&format!("check x.pbn --format short --jobs {jobs}")));
    assert!(one.out == three.out && one.out.ends_with("(game 9000, board 3)\n"));
    three.says("9000 logs: 3000 passed, 6000 failed");
}

#[test]
fn records_in_a_folder_are_checked() {
    let folder = Folder::with(&[("a.ron", LEGAL), ("b/c.PBN", DEAL), ("d.lin", LIN_DEAL)]);
    folder.run("check").exits(0).says("3 logs: 3 passed; 2 unfinished");
    folder.run("check b").exits(0).says("1 log:");
    folder.run("check --exclude '*.lin'").exits(0).says("2 logs:");
    folder.run("diff --set vulnerable=both").exits(0).says("0 of 3 logs changed");
    folder.shell("referee rules bridge | sed 's/^game bridge/game mine/' > mine.rules").exits(0);
    folder.run("check --exclude a.ron --rules mine.rules").exits(0).says("2 passed");
    folder.run("check d.lin --untrusted").exits(0).says("bridge.rules");
    folder.feed("check -", LIN_DEAL).exits(0);
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let folder = Folder::with(&[
        ("a.txt", DEAL),
        ("b.pbn", LIN_DEAL),
        ("c.lin", LEGAL),
        ("d.rules", "game d extends whist"),
    ]);
    folder.write("e.pbn", "% nothing\n");
    for (command, words) in [
        ("check a.txt", "looks like a bridge record in PBN, and not a game log"),
        ("check b.pbn", "in LIN, and not a bridge record in PBN"),
        ("check c.lin", "looks like a game log"),
        ("check d.rules", "looks like a rule file"),
        ("check e.pbn", "has no game"),
        ("test a.txt", "in PBN, and not a rule file"),
        ("judge < b.pbn", "in LIN, and not a contest's input"),
    ] {
        folder.run(command).exits(2).says(words);
    }
}

#[test]
#[ignore = "needs ../shared/records"]
fn shared_records_get_the_verdicts_of_a_separate_model() {
    let folder = Folder::copy_of(&project("../shared/records"));
    let table = folder.read("expected.tsv");
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    for games in rows.chunk_by(|a, b| a[0] == b[0]) {
        folder.run(&format!("import {} --out imported.ron --force", games[0][0])).exits(0);
        for file in [games[0][0], "imported.ron"] {
            let found = verdicts(&folder, file);
            assert_eq!(found.len(), games.len(), "{file}");
            for (row, found) in games.iter().zip(found).filter(|(row, _)| row[2] != "?") {
                assert_eq!(
                    found.trim_end_matches('?'),
                    if row[2] == "-" { row[3] } else { row[2] },
                    "{row:?}"
                );
            }
        }
    }
    let conformance = folder.run("check conformance --format json").exits(1).objects();
    assert!(conformance.iter().all(|game| game["status"] != "error"));
    assert_eq!(verdict(&conformance[2]).trim_end_matches('?'), "irregularity");
}

#[test]
fn a_ten_under_a_mistyped_key_is_warned_of_in_both_spellings() {
    for ten in ["ST", "S10"] {
        let record = format!(
            "md|1SAKQJT98765432,HAKQJT98765432,DAKQJT98765432,|sv|o|mb|1H|mb|p|mb|p|mb|p|px|{ten}|\n"
        );
        Folder::with(&[("a.lin", &record)]).run("check a.lin").says("one letter from `pc`");
    }
}
