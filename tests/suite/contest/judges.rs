//! What CMS, testlib and Kattis pass to `validate` and `checker`, and what they can read.

use crate::support::{Folder, project};

fn folder() -> Folder {
    Folder::copy_of(&project("tests/faults/judges"))
}

#[test]
fn cms_shows_the_contestant_only_a_stock_message() {
    let check =
        |output| folder().run(&format!("checker --rules paradoks --as cms 01.in 01.ans {output}"));
    let wrong = check("wrong.out").exits(0);
    assert_eq!(wrong.out, "0.0\n");
    assert_eq!(
        wrong.err,
        "translate:wrong\nADMIN_MESSAGE: the output misses `2 VIKTOR` (barred-colour at move 9)\n"
    );
    let right = check("01.ans a-fourth-word --and more").exits(0);
    assert_eq!(right.out, "1.0\n");
    assert!(right.err.starts_with("translate:success\nADMIN_MESSAGE: "), "{}", right.err);

    let degree = check("degree.out").exits(0).says(r"`2 VIKTOR\u{b0}`");
    assert!(degree.err.is_ascii());
}

#[test]
fn testlibs_arguments_are_taken() {
    let folder = folder();
    let options = "--testset tests --group '' --testOverviewLogFileName a --testMarkupFileName b \
        --testCase 1 --testCaseFileName c";
    let validate = format!("validate --as testlib {options}");
    folder.feed(&validate, folder.read("01.in")).exits(0);
    folder.feed(&validate, "0\n").exits(3).says("round-count");

    for arguments in [
        "--as testlib 01.in 01.ans 01.ans report -appes",
        "--as testlib --testset tests --group 1 01.in 01.ans 01.ans report -APPES",
        "01.in 01.ans 01.ans report -appes --group 1 --as testlib",
    ] {
        folder.run(&format!("checker {arguments}")).exits(0);
        assert!(folder.read("report").contains(r#"<result outcome = "accepted">the output is"#));
    }
    folder.write("odd.out", "1 2 <&°");
    folder.run("checker --as testlib 01.in odd.out 01.ans report -appes").exits(1);
    let report = folder.read("report");
    assert!(report.contains("\"wrong-answer\">"), "{report}");
    assert!(report.ends_with("`2 &#60;&#38;&#176;`</result>\n"), "{report}");
}

#[test]
fn kattis_may_pass_any_words() {
    let folder = folder();
    let input = folder.read("01.in");
    for words in ["n=2", "case_sensitive", "float_tolerance 1e-6", "--max_n 10 -1"] {
        let validate = format!("validate --as kattis {words}");
        folder.feed(&validate, &input).exits(42).says("changes nothing");
        folder.feed(&validate, "0\n").exits(43);
        let checker = format!("checker --as kattis 01.in 01.ans feedback/ {words}");
        folder.feed(&checker, "1 2 VIKTOR").exits(42);
        folder.feed(&checker, "0").exits(43);
    }
    folder.run("validate 01.in --as kattis --rules paradoks").exits(42);
    folder.run("validate --as kattis missing.in").exits(2).says("cannot read");
}

#[test]
fn an_option_of_referees_is_not_lost_among_a_judges_words() {
    for (arguments, words) in [
        ("validate --as kattis --rule whist", "did you mean `--rules`?"),
        ("validate --as kattis a b --set max_rounds=1", "write it before"),
        ("checker --as kattis 01.in 01.ans . a b c --rules whist", "write it before"),
        ("validate 01.in n=2", "unexpected argument `n=2`"),
        ("validate --typo", "unexpected argument `--typo`"),
    ] {
        folder().run(arguments).exits(2).says(words);
    }
}

#[test]
fn bad_arguments_are_the_jurys_fault_only_in_a_judges_command() {
    for (arguments, code) in [
        ("checker --as testlib --typo", 3),
        ("checker --typo --as=testlib", 3),
        ("checker --rules --as testlib 01.in 01.ans 01.ans", 3),
        ("checker --as testlib 01.in 01.ans 01.ans --typo", 3),
        ("checker --as testlib 01.in 01.ans 01.ans report -typo", 3),
        ("validate --as testlib --set oops", 3),
        ("validate --typo --as testlib", 3),
        ("checker --as kattis --typo testlib", 2),
        ("checker 01.in", 2),
        ("check testlib --typo", 2),
        ("checker --as testlib --help", 0),
    ] {
        assert_eq!(folder().run(arguments).code, Some(code), "{arguments}");
    }
}

#[test]
fn an_input_for_other_rules_than_the_default_ones_says_so() {
    let folder = Folder::with(&[("in", "1\n1\n"), ("out", "0 0\n")]);
    folder.run("validate in").exits(2).says("the rules of paradoks were assumed");
    folder.run("checker --as testlib in out out").exits(3).says("paradoks were assumed");
}
