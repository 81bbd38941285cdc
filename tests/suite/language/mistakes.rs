//! Mistakes in rule files.

use insta::assert_snapshot;
use referee::{Diagnostic, Rules};

use crate::support::{Folder, shipped};

/// `»` stands where the only mistake must be reported.
#[track_caller]
fn check(game: &str, sample: &str, words: &str) {
    let text = format!("game test {game}\n{sample}");
    let before = &text[..text.find('»').unwrap()];
    let place =
        (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    let Err(error) = Rules::parse("test.rules", &text.replace('»', "")) else {
        panic!("{sample} loads")
    };
    let [mistake] = error.diagnostics() else { panic!("{}", error.report()) };
    let (at, said) = (
        mistake.location().unwrap(),
        format!("{} {}", mistake.message(), mistake.help().unwrap_or_default()),
    );
    assert!((at.line, at.column) == place && said.contains(words), "{}", error.report());
}

#[track_caller]
fn tricks(sample: &str, words: &str) {
    check("extends paradoks", sample, words);
}

#[track_caller]
fn well(sample: &str, words: &str) {
    check("extends mini-tetris", sample, words);
}

#[test]
fn all_mistakes_are_found_in_one_run() {
    let rules = r#"game bad extends paradoks
override trump = purple
let a = (1 + 2
rul b when true
rule c at end
    when round_colour == 3 or a
    say "{plyer}"
    then ignore
rule d when card == red say "" then stop
"#;
    assert_snapshot!(Folder::with(&[("bad.rules", rules)]).run("test").exits(2).out);
}

#[test]
fn syntax() {
    tricks("»leta = 1", "did you mean `let`?");
    tricks("let a = 1 »+", "expected a value, but the text ends after `+`");
    tricks("let a = 1 »&& 2", "write `and`");
    tricks("let a»-b = 1", "use `_`");
    tricks("let »when = 1", "cannot be a name");
    tricks("let a = all c in deck »c == C1", "expected `:` or `where`");
    tricks("let a = count c in deck»: true", "after `where`");
    tricks("let a(c») = 1", "has a type");
    tricks("given a: 0» .. 3", "no spaces");
    tricks("remember a: truth after move assign true »when leading", "starts with `if`");
    tricks("rule a when true say \"»open\nthen stop", "a closing `\"`");
    tricks("rule a say \"\" »when true then stop", "in the order");
    tricks("let a = »99999999999999999999", "too large");
    well("figure 4\n #\n»##", "does not start under the first");
}

#[test]
fn names() {
    tricks("let a = »plyer", "did you mean `player`?");
    tricks("let a = round.»frist", "did you mean `first`?");
    tricks("let a = »round", "not a value by itself");
    tricks("let a = »mni(1, 2)", "did you mean `min`?");
    tricks("let a = breaks »repeated", "unknown rule");
    tricks("let a = sum p in players: 1 + barred[»p].size", "only inside its quantifier");
    tricks("override players Sonja, »None", "could not tell");
    well("let a = »holes > 1", "as in `holes(…)`");
    tricks("let »red = 1", "declared twice");
    tricks("let a = 1 + »a", "in terms of itself");
    tricks("rule a when breaks »a say \"\" then stop", "in terms of itself");
    well("let a = figure == »\"4\"", "unknown figure");
}

#[test]
fn types() {
    tricks("let a = »card == red", "cannot compare a card with a colour");
    tricks("let a = »barred", "as in `barred[player]`");
    tricks("let a = »barred(player)", "as in `barred[player]`");
    tricks("let a = »played[player]", "not kept per player");
    tricks("let a = »(highest c in played: c.number) > 3", "otherwise");
    tricks("let a = if leading then »1 else red", "either a number or a colour");
    tricks("let a = »min(1)", "takes 2 arguments, not 1");
    tricks("let a = count n in »3", "cannot go through a number");
    tricks("rule a when »1 say \"\" then stop", "expected a truth value");
    tricks("setting a = »none", "give the type");
    tricks("remember »a: colour", "needs a value to start with");
    tricks("remember a: truth after move »add true", "use `assign`");
    well("let a = »figure == 1", "goes in quotes");
}

#[test]
fn moments() {
    tricks("rule a at end when »leading say \"\" then allow", "does not exist `at end`");
    tricks("rule a after round when true say \"\" then »ignore", "use `allow` or `stop`");
    tricks("rule a »on landing when true say \"\" then stop", "cannot be tried `on landing`");
    tricks("remember a: number per player after round »add 1", "whose `a` changes");
    tricks("setting a = »played", "fixed before the game");
    well(
        "rule a when »well.cleared > 0 say \"\" then stop",
        "it exists `after clearing` and `after move`",
    );
    well("remember a: number per »player", "a well has no players");
}

#[test]
fn declarations() {
    tricks("override »trmp = blue", "did you mean `trump`?");
    tricks("override rule »repeated-crad then stop", "no rule `repeated-crad` to override");
    tricks("drop rule »nothing", "to drop");
    tricks("drop »played", "as in `drop rule NAME`");
    tricks("»trump = blue", "`override trump = …`");
    tricks("override rule »mine when leading", "leave `override` out");
    tricks("setting a = »round.number", "write `let a = …`");
    tricks("remember a: number = »played.size", "`at start assign …`");
    tricks("setting »trump = blue", "write `override`");
    tricks("override »played = []", "is not a setting");
    tricks("rule »a when true", "has no `say` or `then`");
    tricks("override colours red \"C\", blue »\"c\"", "the colour code `c` is declared twice");
    tricks("override »numbers 1..40", "160 cards");
    tricks("»columns 3", "has no `columns`");
    well("override width = »0", "from 1 to 64, not 0");
    well("figure »4 ..", "has no blocks");
    well("figure »4 #.#", "a gap");
    check("plays »cards", "", "there is no table `cards`");
}

#[test]
fn a_declaration_that_is_taken_for_a_setting_is_shown_written_out() {
    tricks("override players = Igor», Lea", "as in `override players Ana, Ben, Cleo`");
    tricks("override »players = 6", "as in `override players Ana, Ben, Cleo`");
    tricks("override colours = red »\"R\"", "as in `override colours black");
    tricks("override »numbers = 1..7", "as in `override numbers 1..9`");
    tricks("deal »= 5 each", "as in `deal 5 each`");
    well("override »columns = 4", "as in `override columns 4`");
}

#[test]
fn a_deck_past_the_limit_is_the_only_mistake() {
    let text = shipped("tests/faults/judges/tarot.rules") + "\ncopies 2\n";
    let error = Rules::parse("tarot.rules", &text).unwrap_err();
    let messages = Vec::from_iter(error.diagnostics().iter().map(Diagnostic::message));
    assert_eq!(messages, ["this game has 156 cards, and the limit is 128"]);
}

#[test]
fn the_stand_in_for_none_has_the_type_that_is_wanted() {
    for (parameter, value, stand_in) in [
        ("player", "round.winner", "Igor"),
        ("colour", "(first c in colours where c in barred[Lea])", "red"),
        ("card", "(first c in played)", "C1"),
        ("number", "(highest c in played: c.number)", "0"),
    ] {
        let rule = |argument: &str| {
            format!(
                "let f(x: {parameter}) = x == x
                rule a after round when f({argument}) say \"\" then allow"
            )
        };
        tricks(&rule(&format!("»{value}")), &format!("`(value otherwise {stand_in})`"));
        let mended = rule(&format!("{value} otherwise {stand_in}"));
        Rules::parse("x", &format!("game x extends paradoks\n{mended}")).unwrap();
    }
}

#[test]
fn a_chain_has_up_to_200_operators() {
    for (operand, operator) in [("move", " + "), ("card.number", " - "), ("leading", " or ")] {
        let chain = |operators: usize| {
            let chain = vec![operand; operators + 1].join(operator);
            Rules::parse("x", &format!("game x extends paradoks let _a = {chain}"))
        };
        chain(200).unwrap();
        assert!(chain(201).unwrap_err().report().contains("more than 200 operators"));
    }
}
