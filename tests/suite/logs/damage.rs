//! A file that is cut off or has lost a separator: the damage shows, and stays in its own game.

use referee::{Error, Log, Rules};

use crate::support::shipped;

/// Three games of a file. The middle one has a violation, and is the one to be damaged.
struct Sample {
    name: &'static str,
    rules: Rules,
    before: String,
    victim: String,
    after: String,
}

#[derive(Debug, PartialEq)]
struct Judged {
    violations: Vec<String>,
    outcome: referee::Outcome,
}

/// What came of one game: a verdict unless it is an error, and whether the user hears of it.
#[derive(Debug)]
struct Heard {
    judged: Option<Judged>,
    is_silent: bool,
}

impl Sample {
    fn pbn() -> Self {
        let club = shipped("tests/faults/records/club.pbn");
        let [before, victim, after] = Vec::from_iter(club.split("\n\n")).try_into().unwrap();
        Self {
            name: "x.pbn",
            rules: Rules::built_in("bridge").unwrap(),
            before: format!("{before}\n\n"),
            victim: format!("{victim}\n\n"),
            after: after.to_owned(),
        }
    }

    /// With a line for each game.
    fn lin() -> Self {
        let online = shipped("replays/records/online.lin");
        let [played, passed_out] = Vec::from_iter(online.lines()).try_into().unwrap();
        Self {
            name: "x.lin",
            rules: Rules::built_in("bridge").unwrap(),
            before: format!("{passed_out}\n"),
            victim: played.replace("pc|S3|", "nt|oh dear|pc|D4|") + "\n",
            after: format!("{played}\n"),
        }
    }

    /// With a line for each trick, as a broadcast of a match has.
    fn lin_of_a_match() -> Self {
        let lin = Self::lin();
        let broadcast = |game: &str| {
            game.replace("pn|South,West,North,East|", "qx|o1|").replace("pg||p", "pg||\np")
        };
        Self {
            before: broadcast(&lin.before),
            victim: broadcast(&lin.victim),
            after: broadcast(&lin.after),
            ..lin
        }
    }

    /// In `form`, `$` stands for the rounds.
    fn ron(form: &str) -> Self {
        let log = |round: &str| form.replace('$', &format!("[{round}]")) + "\n";
        Self {
            name: "x.ron",
            rules: Rules::built_in("paradoks").unwrap(),
            before: log(r#""Y1 Y2 Y3 Y4 Y5""#),
            victim: log(r#"["Y5", "Y6", "C2", "Y1", "Y5"]"#),
            after: log(r#"["P1", "P9", "P2", "P3", "P4"]"#),
        }
    }

    fn hear(&self, game: Result<Log, Error>) -> Heard {
        let Ok(verdict) = game.and_then(|log| self.rules.replay(&log)) else {
            return Heard { judged: None, is_silent: false };
        };
        let violations = verdict.violations().map(|violation| violation.rule).collect();
        Heard {
            judged: Some(Judged { violations, outcome: verdict.outcome() }),
            is_silent: verdict.passed() && verdict.warnings().is_empty(),
        }
    }

    fn read(&self, text: &str) -> Vec<Heard> {
        Log::parse_all(self.name, text).map(|game| self.hear(game)).collect()
    }

    /// Requires that the victim's neighbours are judged as ever, with `damaged` in its place, and
    /// says whether the damage goes unremarked.
    #[track_caller]
    fn is_silent_with(&self, damaged: &str, after: &str) -> bool {
        let text = format!("{}{damaged}{after}", self.before);
        let games = self.read(&text);
        let alone = |game: &str| self.read(game).remove(0).judged;
        assert_eq!(games[0].judged, alone(&self.before), "the game before, in:\n{text}");
        let mut heard = &games[..];
        if !after.is_empty() {
            let (last, others) = games.split_last().unwrap();
            assert_eq!(last.judged, alone(after), "the game after, in:\n{text}");
            if !last.judged.as_ref().unwrap().violations.is_empty() {
                heard = others;
            }
        }
        heard.iter().all(|game| game.is_silent)
    }

    /// The last letters of each cut of the victim that goes unremarked.
    fn silent_cuts(&self) -> Vec<String> {
        assert!(!self.read(&self.victim)[0].judged.as_ref().unwrap().violations.is_empty());
        let mut silent = Vec::new();
        for length in 1..self.victim.len() {
            let cut = &self.victim[..length];
            // A program that is started again appends where it stopped, with no line end between.
            // That leaves nothing to go by if logs have no name.
            if !self.after.starts_with('(') {
                self.is_silent_with(cut, &self.after);
            }
            let at_the_end = self.is_silent_with(cut, "");
            if self.is_silent_with(&format!("{cut}\n"), &self.after) || at_the_end {
                silent.push(cut.trim_end());
            }
        }
        silent.dedup();
        silent.iter().map(|cut| cut[cut.len().saturating_sub(4)..].to_owned()).collect()
    }

    fn loses_each_separator(&self) {
        for (at, _) in self.victim.match_indices(|letter: char| !letter.is_alphanumeric()) {
            let mut damaged = self.victim.clone();
            damaged.remove(at);
            assert!(!self.is_silent_with(&damaged, &self.after), "{damaged}");
            assert!(!self.is_silent_with(&damaged, ""), "{damaged}");
        }
    }
}

/// What is left is then a whole record: a deal with some of its tags, or with its auction.
#[test]
fn a_pbn_cut_is_silent_only_where_a_game_may_end() {
    let cuts = Sample::pbn().silent_cuts();
    assert_eq!(cuts, ["\"2\"]", "\"E\"]", "NS\"]", "63\"]", "\"E\"]", "NT\"]", "\"9\"]", "T AP"]);
}

/// What is left is then no game yet, a deal, or a deal with its auction.
#[test]
fn a_lin_cut_is_silent_only_where_a_game_may_end() {
    let after_the_first = ["st||", "93,|", "rh||", "d 1|", "v|o|", "b|p|", "pg||"];
    for (sample, first) in [(Sample::lin(), "ast|"), (Sample::lin_of_a_match(), "|o1|")] {
        assert_eq!(sample.silent_cuts(), [&[first][..], &after_the_first].concat());
    }
}

const RON_FORMS: [&str; 6] = [
    "Tricks(rounds: $)",
    "(rounds:$)",
    "#![enable(implicit_some)]\nTricks(\n    rounds: $,\n)",
    r##"Tricks(meta: r#"a "bot""#, rounds: $)"##,
    r##"Tricks(rounds: $, meta: (r#"raw"#, 'c', "text"))"##,
    "Tricks(rounds: /* one */ $)",
];

#[test]
fn a_cut_inside_a_ron_log_is_never_silent() {
    for form in RON_FORMS {
        // A whole header is then one more for the next log, and nothing of the game is there.
        let headers: &[&str] = if form.starts_with('#') { &["me)]"] } else { &[] };
        assert_eq!(Sample::ron(form).silent_cuts(), headers, "{form}");
    }
}

#[test]
fn a_lost_separator_hides_no_violation() {
    let records = [Sample::pbn(), Sample::lin(), Sample::lin_of_a_match()];
    for sample in records.into_iter().chain(RON_FORMS.map(Sample::ron)) {
        sample.loses_each_separator();
    }
}

#[test]
fn a_bar_in_chat_loses_no_card() {
    let sample = Sample::lin();
    let whole = sample.read(&sample.victim).remove(0).judged;
    for more in ["ok", "b c", "at", "an", "up", "md", "pc", "no|ok", "1"] {
        for then in ["", "pg||", "nt|so|"] {
            let text = sample.victim.replace("oh dear|", &format!("oh|{more}|{then}"));
            let log = Log::parse(sample.name, &text).unwrap();
            assert_eq!(sample.rules.replay(&log).unwrap().warnings().len(), 1, "{text}");
            assert_eq!(sample.hear(Ok(log)).judged, whole, "{text}");
        }
    }
}

#[test]
fn a_slip_that_hides_a_card_or_a_result_gets_a_warning() {
    let lin = "md|3SQ862HA73DKJ4CQ65,ST93HQJT6DA85CT72,SAKJ5HK84DQ72CK93,|sv|o|\
        mb|1N|mb|p|mb|p|mb|p|pc|H2|";
    let pbn = "[Dealer \"E\"]\n[Vulnerable \"NS\"]\n\
        [Deal \"E:AQ4.KJ3.AT96.K72 T875.Q92.K4.QT85 K62.A85.QJ73.J94 J93.T764.852.A63\"]\n\
        [Auction \"E\"]\n3NT AP\n[Play \"S\"]\nC5 C4 CA C2 {ace wins\nD4 C9 C6 CK {king wins}\n*\n";
    for (name, text, warning) in [
        ("a.pbn", pbn.to_owned(), "seems to lack its `}`"),
        ("a.lin", format!("{lin}px|D4|mc|9|"), "one letter from `pc`"),
        ("a.lin", format!("{lin}cp|D4|mc|9|"), "one letter from `pc`"),
        ("a.lin", format!("{lin}mc|9|mc|3|"), "a later one differs"),
        ("a.lin", format!("rs|4HWx-3,|qx|o1|{lin}mc|9|"), "`rs` are not checked"),
    ] {
        crate::support::Folder::with(&[(name, &text)])
            .run(&format!("check {name}"))
            .exits(0)
            .says(warning);
    }
}
