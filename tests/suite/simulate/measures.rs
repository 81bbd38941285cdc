//! `simulate` with a designer's own questions: `--measure`, `--where`, `--sweep`, wins and CSV.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::Folder;

/// Each gets one of three cards, and the higher card scores `prize`. So all is known by hand.
const DUEL: &str = r#"game duel plays tricks
players Ana, Ben
colours red "R"
numbers 1..3
hands required
deal 1 each
setting prize: 0.. = 1
leader Ana, then round.winner
winner best p in round.plays by p.number
remember laid: number per player after move assign card.number
remember won: number per player after round add 1 for round.winner
rule not-in-hand when card not in hand say "" then stop
score prize * won[player]
"#;

fn duel() -> Folder {
    Folder::with(&[("duel.rules", DUEL)])
}

fn figures(options: &str) -> Vec<Value> {
    duel()
        .run(&format!("simulate --player random duel.rules --count 3000 --format json {options}"))
        .exits(0)
        .objects()
}

#[track_caller]
fn is_about(figure: &Value, truth: f64) {
    let [mean, margin] = ["mean", "margin"].map(|field| figure[field].as_f64().unwrap());
    assert!((mean - truth).abs() <= 2.0 * margin + 1e-9, "{figure} is not about {truth}");
}

#[test]
fn measures_have_the_values_that_are_known_by_hand() {
    let measures = "--measure 'top=laid[Ana] == 3' --measure 'card=laid[player]' \
                    --measure 'winning=if won[Ana] == 1 then laid[Ana] else none'";
    let run = &figures(measures)[0];
    is_about(&run["measures"]["top"], 1.0 / 3.0);
    is_about(&run["players"]["Ben"]["measures"]["card"], 2.0);
    is_about(&run["measures"]["winning"], 8.0 / 3.0);
    assert!((1350..1650).contains(&run["measures"]["winning"]["games"].as_u64().unwrap()));
}

#[test]
fn a_condition_leaves_games_out_of_every_figure() {
    let run = &figures("--where 'laid[Ana] > 1' --measure 'safe=6 / (laid[Ana] - 1)'")[0];
    assert_eq!(run["games"], 3000);
    assert!((1880..2120).contains(&run["counted"].as_u64().unwrap()));
    is_about(&run["players"]["Ana"]["wins"], 0.75);
    is_about(&run["measures"]["safe"], 4.5);
    duel()
        .run("simulate --player random duel.rules --where false")
        .exits(0)
        .says("holds in 0 games");
    assert_eq!(figures("--where false")[0]["moves"]["mean"], Value::Null);
    duel()
        .run("simulate --player random duel.rules --where false --format csv")
        .says("rules,set,value");
}

#[test]
fn a_tie_is_split_and_the_lowest_score_may_win() {
    let wins = &figures("--set prize=0")[0]["players"]["Ana"]["wins"];
    assert_eq!(wins["mean"], 0.5);
    assert!((0.0005..0.001).contains(&wins["margin"].as_f64().unwrap()), "{wins}");

    let folder = duel();
    folder.write("low.rules", "game low extends duel\nlowest score wins\n");
    let run = folder
        .run("simulate --player random low.rules --where 'laid[Ana] == 3' --format json")
        .object();
    assert_eq!(run["players"]["Ben"]["wins"]["mean"], 1.0);
}

#[test]
fn a_measure_sees_the_totals_of_a_whole_match() {
    let folder = duel();
    folder.write(
        "race.rules",
        "game race extends duel\nmatch until any p in players: total[p] == 3\n",
    );
    let run = folder
        .run("simulate --player random race.rules --measure 'most=max(total[Ana], total[Ben])' --format json");
    assert_eq!(run.object()["measures"]["most"]["min"], 3);
}

#[test]
fn a_sweep_has_a_run_for_each_value_on_the_same_deals() {
    let runs = figures("--sweep prize=1..2,5");
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run["set"]["prize"])), [1, 2, 5]);
    let score = |run: usize| runs[run]["players"]["Ana"]["score"]["mean"].as_f64().unwrap();
    assert!((score(2) - 5.0 * score(0)).abs() < 1e-9);
}

#[test]
fn what_each_format_shows() {
    let folder = duel();
    folder.write(
        "double.rules",
        "game double extends duel\noverride score 2 * prize * won[player]\n",
    );
    let commands = [
        "duel.rules --measure 'top=laid[player] == 3' --where 'laid[Ben] > 1' --player Ana=search:2 --practice 64",
        "duel.rules --sweep prize=1..3",
        "--against double.rules --sweep prize=0,4 --measure 'gap=prize * laid[Ana]'",
        "duel.rules --sweep prize=1,2 --measure 'top=laid[Ana] == 3' --format csv",
    ];
    let printed = commands.map(|options| {
        folder.run(&format!("simulate --player random --count 200 {options}")).exits(0).out
    });
    assert_snapshot!(printed.join("\n"));
}

#[test]
fn the_page_of_a_sweep_has_a_line_with_margins_for_each_figure() {
    let folder = duel();
    folder
        .run("simulate --player random duel.rules --count 100 --sweep prize=1..4 --html page.html")
        .exits(0);
    let page = folder.read("page.html");
    let scores =
        page.split("<section>").find(|section| section.contains("<h2>score</h2>")).unwrap();
    assert_eq!(["<polyline", "class=\"margin\""].map(|tag| scores.matches(tag).count()), [2, 8]);
    assert!(!page.contains("NaN") && !page.contains("inf"));
}

#[test]
fn a_mistake_points_into_its_argument() {
    let mistakes = [
        "--measure 'x=lade[Ana]'",
        "--measure 'x=hands[Ana]'",
        "--measure 'x=1 +'",
        "--measure 'x=1 / won[Ana]'",
        "--measure 'moves == 2'",
        "--where 'won[player] == 1'",
        "--sweep prise=1..2",
        "--sweep prize=-1..1",
        "--sweep prize=3..1",
        "--sweep prize=1..2 --set prize=3",
    ];
    let reports = mistakes.map(|options| {
        duel().run(&format!("simulate --player random duel.rules {options}")).exits(2).err
    });
    assert_snapshot!(reports.concat());
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_prints_what_it_has() {
    use std::process::Stdio;

    let folder = duel();
    let mut command = folder.command(
        "exec referee simulate --player random duel.rules --count 100000000000 --format json",
    );
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    folder.shell(&format!("kill -INT {}", child.id())).exits(0);
    let output = child.wait_with_output().unwrap();
    let figures: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &figures["interrupted"]), (Some(130), &json!(true)));
    assert!(figures["games"].as_u64() > Some(0));
}

#[test]
fn a_measure_that_no_game_has_has_no_difference() {
    let measures = "--measure 'never=if moves < 0 then 1 else none' --measure always=1";
    let run = Folder::new().run(&format!(
        "simulate --player random --against paradoks-no-trump --count 5 {measures} --format json"
    ));
    let differences = run.exits(0).objects()[1]["against"]["differences"].to_string();
    assert!(differences.contains("measures.always") && !differences.contains("measures.never"));
}

#[test]
fn a_measure_reads_the_scores_that_the_table_shows() {
    for game in ["oh-hell", "hearts-match"] {
        let options =
            "--count 5 --measure 'own=score[player]' --measure 'east=score[East]' --format json";
        let run = &Folder::new()
            .run(&format!("simulate --player random {game} {options}"))
            .exits(0)
            .objects()[0];
        let east = &run["players"]["East"];
        assert!(east["score"]["mean"].as_f64() > Some(0.0));
        assert_eq!(east["measures"]["own"]["mean"], east["score"]["mean"]);
        assert_eq!(run["measures"]["east"]["mean"], east["score"]["mean"]);
    }
    let folder = Folder::with(&[("x.rules", "game x extends whist\noverride score score[North]")]);
    folder
        .run("simulate --player random x.rules --measure m=moves")
        .exits(2)
        .says("unknown name `score`");
}

#[test]
fn what_could_mislead_a_designer_is_pointed_out() {
    let folder = Folder::with(&[("x.rules", "game x extends oh-hell\ndrop rule hook")]);
    folder
        .run("simulate --player random x.rules --count 5")
        .exits(0)
        .says("`dealer` changes from deal to deal");
    let fixed = folder
        .run("simulate --player random --against x.rules --count 5 --set dealer=North")
        .exits(0);
    assert!(fixed.err.contains("add `--rules oh-hell`"), "{}", fixed.err);
    let fixed = folder.run("simulate --player random x.rules --count 5 --set dealer=North");
    assert!(!fixed.out.contains("from deal to deal"), "{}", fixed.out);
    folder
        .run("simulate --player random x.rules --count 5 --measure m=moves")
        .says("length counts its calls");
    folder.run("simulate --player random euchre --count 5").says("add up their games won");
    let sweep =
        folder.run("simulate --player random euchre --count 5 --sweep hand_size=2..3").exits(0);
    assert!(!sweep.out.contains("games won"), "{}", sweep.out);

    folder.write("y.rules", "game y extends hearts\noverride points(c: card) = 1");
    folder.run("test y.rules").exits(2).says("`override let name(…) = …`");
}

/// Whoever sits after the dealer scores 3, and the next player 1.
const UNFAIR: &str = "game unfair extends oh-hell
override deal 1 each, 1 to upcard
override score if player == next(dealer) then 3 else if player == next(next(dealer)) then 1 else 0
";

#[test]
fn results_are_also_given_by_seat_from_the_dealer_and_for_each_deal() {
    let three_deals = "game three extends unfair
        match each later deal dealer = next(dealer) until deal == 3";
    let folder = Folder::with(&[("unfair.rules", UNFAIR), ("three.rules", three_deals)]);
    for rules in ["unfair.rules", "three.rules"] {
        let command = format!("simulate {rules} --player random --count 100");
        let figures = folder.run(&format!("{command} --format json")).exits(0).object();
        let by_seat = figures["by_seat"]["results"].as_array().unwrap();
        let means = Vec::from_iter(by_seat.iter().map(|own| own["mean"].as_f64().unwrap()));
        assert_eq!(
            (&figures["by_seat"]["from"], means),
            (&"dealer".into(), vec![0.0, 3.0, 1.0, 0.0])
        );
        folder
            .run(&command)
            .says("By seat, `dealer + 1` scores 3.00 more points a deal than `dealer");
    }
    let figures =
        folder.run("simulate three.rules --player random --count 100 --format json").object();
    let [total, per_deal] = ["score", "per_deal"]
        .map(|name| figures["players"]["East"][name]["mean"].as_f64().unwrap());
    assert!((total - 3.0 * per_deal).abs() < 1e-9, "{figures}");
}

#[test]
fn a_comparison_and_a_sweep_lead_with_the_seats() {
    let fair = "game fair extends unfair
        setting bonus: 0..9 = 3
        override score if player == dealer then bonus else 0";
    let folder = Folder::with(&[("unfair.rules", UNFAIR), ("fair.rules", fair)]);
    let run = |options| folder.run(&format!("simulate {options} --player random --count 100"));
    run("--against fair.rules").says("`dealer` scores 3.00 more points a deal");
    run("fair.rules --sweep bonus=1,7").says("dealer + 3").says("7.00");
    // Rounds are not taken from points, nor one given's seats from another's.
    let others = run("whist --against unfair.rules --format json").objects();
    let differences = others[1]["against"]["differences"].as_array().unwrap();
    assert!(differences.iter().all(|own| own["figure"] != "by_seat"), "{differences:?}");
}
