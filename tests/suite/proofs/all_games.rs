//! Answers questions about two tiny rule sets the slow way: it writes every log, and replays it.

use std::collections::BTreeSet;

use referee::{Error, Game, Log, Outcome, Rules, Verdict};

use crate::support::tiny_rules::TinyRules;

#[derive(Clone, Copy)]
pub enum Goal {
    Breaks(&'static str),
    Fails,
    Stuck,
    /// In any of these, as `--only` names them.
    Differ(&'static str),
}

#[derive(Clone, Copy)]
pub struct Question {
    pub goal: Goal,
    pub legal: bool,
    pub dealt: bool,
}

/// The moves to try in a well, which has endlessly many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drops {
    /// All that the tiny rule sets can tell apart.
    Every,
    /// Only two columns and two rotations, which leaves time for longer games.
    Usual,
}

/// The length of the shortest game for each question, among those of up to `longest` moves.
pub fn shortest_games(
    sides: [&TinyRules; 2],
    questions: &[Question],
    longest: usize,
    drops: Drops,
) -> Vec<Option<usize>> {
    let load = |text: String| {
        Rules::parse("tiny.rules", &text).unwrap_or_else(|error| panic!("{}", error.report()))
    };
    let mut walk = Walk {
        tiny: sides[0],
        whole: sides.map(|side| load(side.text(true))),
        endless: sides.map(|side| load(side.text(false))),
        has_promise: sides[0].text(false).contains("promise"),
        questions,
        longest,
        drops,
        shortest: vec![None; questions.len()],
    };
    for opening in openings(sides[0]) {
        let is_asked_about = |question: &Question| !question.dealt || walk.is_dealt(&opening);
        let open: Vec<_> = questions.iter().map(is_asked_about).collect();
        walk.visit(&opening, &Moves::default(), &open);
    }
    walk.shortest
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    /// The log's fields before its moves.
    text: String,
    has_one_card_each: bool,
}

fn openings(tiny: &TinyRules) -> Vec<Opening> {
    let mut givens = vec![r#""size": 0,"#.to_owned(), r#""size": 1,"#.to_owned()];
    let mut vary = |name: &str, values: &[&str]| {
        let with_each =
            |others| values.iter().map(move |value| format!(r#"{others} "{name}": {value},"#));
        givens = givens.iter().flat_map(with_each).collect();
    };
    if tiny.has_spellings {
        vary("humour", &[r#""calm""#, r#""cross""#, r#""C""#, r#""X""#]);
    }
    if tiny.is_match {
        vary("deal", &["1", "2"]);
        vary("flag", &["false", "true"]);
    }
    let mut openings = Vec::new();
    for deal in deals(tiny) {
        for given in &givens {
            openings.push(Opening { text: format!("given: {{{given}}}, {}", deal.text), ..deal });
        }
    }
    openings
}

/// Every way to give each card to a player, to the kitty, or to nobody.
fn deals(tiny: &TinyRules) -> BTreeSet<Opening> {
    let without_hands = |text| Opening { text, has_one_card_each: false };
    let mut deals = BTreeSet::from([without_hands(String::new())]);
    if !tiny.has_hands {
        return deals;
    }
    let holders = 3 + usize::from(tiny.has_pile);
    for deal in 0..holders.pow(tiny.deck.len() as u32) {
        let mut held = vec![Vec::new(); holders];
        for (place, card) in (0..).zip(tiny.deck) {
            held[deal / holders.pow(place) % holders].push(*card);
        }
        let has_one_card_each = held[0].len() == 1 && held[1].len() == 1;
        let hands = format!(r#"hands: {{"A": {:?}, "B": {:?}}},"#, held[0], held[1]);
        let mut kitties = held[3..].to_vec();
        if tiny.has_stock {
            kitties.push(held[3].iter().rev().copied().collect());
        }
        for kitty in kitties {
            let pile = format!(r#"piles: {{"kitty": {kitty:?}}},"#);
            deals.insert(Opening { text: format!("{hands} {pile}"), has_one_card_each });
            deals.insert(without_hands(pile));
        }
        deals.insert(Opening { text: hands, has_one_card_each });
    }
    deals
}

#[derive(Clone, Default)]
struct Moves {
    calls: Vec<&'static str>,
    /// The rounds, or the drops.
    lines: Vec<String>,
    length: usize,
}

impl Moves {
    fn longer(&self) -> Self {
        Self { length: self.length + 1, ..self.clone() }
    }

    fn with_line(&self, line: String) -> Self {
        let mut longer = self.longer();
        longer.lines.push(line);
        longer
    }
}

/// What a whole rule set makes of a log.
struct Judgement {
    is_fault: bool,
    outcome: Option<Outcome>,
    /// Each rule's name, with all that tells its violations apart.
    violations: Vec<(String, String)>,
}

impl Judgement {
    fn of(replay: &Result<Verdict, Error>) -> Self {
        let mut violations = Vec::new();
        for own in replay.iter().flat_map(Verdict::violations) {
            let place = (own.move_number, own.call_number, own.player);
            violations.push((own.rule, format!("{place:?} {} {:?}", own.message, own.consequence)));
        }
        violations.sort();
        let outcome = replay.as_ref().ok().map(Verdict::outcome);
        Self { is_fault: is_fault(replay), outcome, violations }
    }

    fn differs_from(&self, other: &Self, aspects: &str) -> bool {
        let (Some(a), Some(b)) = (&self.outcome, &other.outcome) else {
            return self.outcome.is_some() != other.outcome.is_some();
        };
        let scores = |outcome: &Outcome| {
            let by_name: BTreeSet<_> = outcome.scores.iter().flatten().cloned().collect();
            (by_name, outcome.score, outcome.lines)
        };
        aspects.contains("violations") && self.violations != other.violations
            || aspects.contains("winners") && a.winners != b.winners
            || aspects.contains("scores") && scores(a) != scores(b)
    }
}

fn is_fault(replay: &Result<Verdict, Error>) -> bool {
    replay.as_ref().is_err_and(|error| error.diagnostics()[0].code() == "evaluation")
}

struct Walk<'a> {
    tiny: &'a TinyRules,
    whole: [Rules; 2],
    /// Both sides without their endings, which tell how a game has gone so far.
    endless: [Rules; 2],
    /// Whether the rule `one` is a promise.
    has_promise: bool,
    questions: &'a [Question],
    longest: usize,
    drops: Drops,
    shortest: Vec<Option<usize>>,
}

impl Walk<'_> {
    fn log(&self, opening: &Opening, moves: &Moves) -> Log {
        let (opening, Moves { calls, lines, .. }) = (&opening.text, moves);
        let text = if self.tiny.is_well {
            format!("Well({opening} moves: [{}])", lines.join(","))
        } else {
            format!("Tricks({opening} calls: {calls:?}, rounds: {lines:?})")
        };
        Log::parse("log", &text).unwrap()
    }

    /// For the first side, if that deals one card each and has no calls.
    fn is_dealt(&self, opening: &Opening) -> bool {
        let start = self.endless[0].replay(&self.log(opening, &Moves::default()));
        opening.has_one_card_each && start.is_ok_and(|start| start.violations().next().is_none())
    }

    /// `open` says for each question whether it is about games that begin so.
    fn visit(&mut self, opening: &Opening, moves: &Moves, open: &[bool]) {
        let log = self.log(opening, moves);
        let so_far = self.endless.each_ref().map(|rules| rules.replay(&log));
        // A move after a stop is no move of the game, but a first call also decides `calls_known`.
        let spare = usize::from(moves.length == 1 && moves.calls.len() == 1);
        let is_made = so_far.each_ref().map(|replay| {
            is_fault(replay) || replay.as_ref().is_ok_and(|verdict| verdict.unplayed() <= spare)
        });
        if is_made == [false; 2] {
            return;
        }
        let [a, b] = self.whole.each_ref().map(|rules| Judgement::of(&rules.replay(&log)));
        let mut stays_open = open.to_vec();
        for (place, question) in self.questions.iter().enumerate() {
            let to_beat = self.shortest[place].unwrap_or(self.longest + 1);
            if !open[place] || moves.length >= to_beat {
                stays_open[place] = false;
                continue;
            }
            let is_met = match question.goal {
                Goal::Breaks(rule) => is_made[0] && a.violations.iter().any(|own| own.0 == rule),
                Goal::Fails => a.is_fault,
                Goal::Stuck => is_made[0] && self.is_stuck(&log),
                Goal::Differ(aspects) => a.differs_from(&b, aspects),
            };
            if is_met {
                self.shortest[place] = Some(moves.length);
            }
            stays_open[place] =
                !is_met && moves.length + 1 < to_beat && self.allows(question, &so_far);
        }
        if stays_open.contains(&true) {
            for longer in self.successors(moves) {
                self.visit(opening, &longer, &stays_open);
            }
        }
    }

    /// Whether a question is about longer games that begin with one which has gone so.
    fn allows(&self, question: &Question, so_far: &[Result<Verdict, Error>; 2]) -> bool {
        let sides = if matches!(question.goal, Goal::Differ(_)) { 2 } else { 1 };
        let verdicts = || so_far[..sides].iter().flatten();
        let is_forbidden = |rule: &str| question.legal || self.has_promise && rule == "one";
        verdicts().next().is_some()
            && !verdicts().flat_map(Verdict::violations).any(|own| is_forbidden(&own.rule))
    }

    fn is_stuck(&self, log: &Log) -> bool {
        let rules = &self.endless[0];
        let Ok(game) = Game::from_log(rules, log) else { return false };
        let has_ended = match rules.parse_move("1 0 0") {
            Some(drop) => {
                game.clone().play(drop).is_err_and(|error| error.to_string().contains("is over"))
            }
            None => game.next_player().is_none(),
        };
        if has_ended || game.is_played_out() {
            return false;
        }
        let legal: Vec<_> =
            game.legal_moves().into_iter().map(|made| rules.move_text(made).unwrap()).collect();
        let has_no_move = |figure| !legal.iter().any(|made| made.starts_with(figure));
        if self.tiny.is_well { has_no_move('1') || has_no_move('2') } else { legal.is_empty() }
    }

    /// Each way to go on, whether or not it makes a log.
    fn successors(&self, moves: &Moves) -> Vec<Moves> {
        if self.tiny.is_well { self.with_each_drop(moves) } else { self.with_each_card(moves) }
    }

    fn with_each_drop(&self, moves: &Moves) -> Vec<Moves> {
        let (positions, rotations) = match self.drops {
            Drops::Every => (-3..3, -1..5),
            Drops::Usual => (0..2, 0..2),
        };
        let mut all = Vec::new();
        for position in positions {
            for rotation in rotations.clone() {
                let drop = |figure| moves.with_line(format!("({figure}, {position}, {rotation})"));
                all.extend([1, 2].map(drop));
            }
        }
        all
    }

    fn with_each_card(&self, moves: &Moves) -> Vec<Moves> {
        let mut all = Vec::new();
        if self.tiny.has_calls && moves.lines.is_empty() {
            for call in ["pass", "bid 1"] {
                all.push_mut(moves.longer()).calls.push(call);
            }
        }
        let cards = self.tiny.deck.chunk_by(PartialEq::eq).map(|copies| copies[0]);
        for entry in cards.chain(self.tiny.has_later_calls.then_some("tell")) {
            all.push(moves.with_line(entry.to_owned()));
            let has_room = |round: &String| {
                let cards = round.split(", ").filter(|&entry| entry != "tell");
                entry == "tell" || cards.count() < self.tiny.players.len()
            };
            if moves.lines.last().is_some_and(has_room) {
                let round = all.push_mut(moves.longer()).lines.last_mut().unwrap();
                *round += &format!(", {entry}");
            }
        }
        all
    }
}
