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

impl Question {
    fn sides(self) -> usize {
        if matches!(self.goal, Goal::Differ(_)) { 2 } else { 1 }
    }
}

/// The moves to try in a well, which has endlessly many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drops {
    /// All that the tiny rule sets can tell apart.
    Every,
    /// Only two columns and two rotations, which leaves time for longer games.
    Usual,
}

/// The givens that one side may have without the other.
const ODD_GIVENS: [&str; 2] = ["flag", "extra"];

fn load(text: String) -> Rules {
    Rules::parse("tiny.rules", &text).unwrap_or_else(|error| panic!("{}", error.report()))
}

/// The length of the shortest game for each question, among those of up to `longest` moves.
pub fn shortest_games(
    sides: [&TinyRules; 2],
    questions: &[Question],
    longest: usize,
    drops: Drops,
) -> Vec<Option<usize>> {
    let mut walk = Walk::new(sides, questions, longest, drops);
    for opening in openings(sides) {
        let is_asked_about = |question: &Question| !question.dealt || walk.is_dealt(&opening);
        let open: Vec<_> = questions.iter().map(is_asked_about).collect();
        walk.visit(&opening, &Moves::default(), &open);
    }
    walk.shortest
}

/// The same among the logs of whole matches, for the questions that allow any violation.
pub fn shortest_matches(
    sides: [&TinyRules; 2],
    questions: &[Question],
    longest: usize,
) -> Vec<Option<usize>> {
    let mut walk = Walk::new(sides, questions, longest, Drops::Every);
    walk.visit_match(&[], 0, &Moves::default());
    walk.shortest
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    /// The log's fields before its moves.
    text: String,
    has_one_card_each: bool,
}

fn openings(sides: [&TinyRules; 2]) -> Vec<Opening> {
    let tiny = sides[0];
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
    }
    for name in ODD_GIVENS.iter().filter(|name| sides.iter().any(|side| side.has_given(name))) {
        let with =
            |value| givens.iter().map(move |others| format!(r#"{others} "{name}": {value},"#));
        givens = givens.iter().cloned().chain([false, true].into_iter().flat_map(with)).collect();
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
    if tiny.takes_any_stack() {
        let stacks: [&[&str]; 4] = [&[], &[".#"], &["#.", "#."], &["#.", ".#", "#."]];
        deals.extend(stacks.map(|rows| without_hands(format!("stack: {rows:?},"))));
    }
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
    players: &'static [&'static str],
    wants_least: bool,
    /// Each rule's name, with all that tells its violations apart.
    violations: Vec<(String, String)>,
}

impl Judgement {
    fn of(rules: &Rules, players: &'static [&'static str], log: &Log) -> Self {
        let replay = &rules.replay(log);
        let mut violations = Vec::new();
        for own in replay.iter().flat_map(Verdict::violations) {
            let place = (own.deal, own.move_number, own.call_number, own.player);
            violations.push((own.rule, format!("{place:?} {} {:?}", own.message, own.consequence)));
        }
        violations.sort();
        let outcome = replay.as_ref().ok().map(Verdict::outcome);
        Self {
            is_fault: is_fault(replay),
            outcome,
            players,
            wants_least: rules.lowest_score_wins(),
            violations,
        }
    }

    fn differs_from(&self, other: &Self, aspects: &str) -> bool {
        let (Some(a), Some(b)) = (&self.outcome, &other.outcome) else {
            return self.outcome.is_some() != other.outcome.is_some();
        };
        let scores = |outcome: &Outcome| {
            let by_name: BTreeSet<_> = outcome.scores.iter().flatten().cloned().collect();
            (by_name, outcome.score, outcome.lines)
        };
        let deals = |outcome: &Outcome| outcome.deals.clone().unwrap_or(vec![outcome.clone()]);
        let [own, theirs] = [a, b].map(deals);
        let decide_differently =
            self.wants_least != other.wants_least || a.won_by.is_some() || b.won_by.is_some();
        let has_other_winners =
            own.iter().map(|a| &a.winners).ne(theirs.iter().map(|b| &b.winners))
                || decide_differently && self.won_by(a) != other.won_by(b);
        aspects.contains("violations") && self.violations != other.violations
            || aspects.contains("winners") && has_other_winners
            || aspects.contains("scores") && own.iter().map(scores).ne(theirs.iter().map(scores))
    }

    /// The players whom the rules name, or else whom nobody beats.
    fn won_by(&self, outcome: &Outcome) -> BTreeSet<String> {
        if let Some(named) = &outcome.won_by {
            return named.iter().cloned().collect();
        }
        let rounds = outcome.winners.iter().flatten().flatten();
        let won = |player: &str| rounds.clone().filter(|&winner| winner == player).count() as i64;
        let counts = || self.players.iter().map(|&own| (own.to_owned(), won(own))).collect();
        let results: Vec<_> = outcome.scores.clone().unwrap_or_else(counts);
        let beats = |a: i64, b: i64| if self.wants_least { a < b } else { a > b };
        let unbeaten =
            results.iter().filter(|own| !results.iter().any(|other| beats(other.1, own.1)));
        unbeaten.map(|(player, _)| player.clone()).collect()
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
    /// Those that only the second side has, and that the first passes over.
    new_givens: Vec<&'static str>,
    questions: &'a [Question],
    longest: usize,
    drops: Drops,
    shortest: Vec<Option<usize>>,
}

impl<'a> Walk<'a> {
    fn new(
        sides: [&'a TinyRules; 2],
        questions: &'a [Question],
        longest: usize,
        drops: Drops,
    ) -> Self {
        let is_new = |name: &&str| sides.map(|side| side.has_given(name)) == [false, true];
        Self {
            tiny: sides[0],
            whole: sides.map(|side| load(side.text(true))),
            endless: sides.map(|side| load(side.text(false))),
            new_givens: ODD_GIVENS.into_iter().filter(is_new).collect(),
            questions,
            longest,
            drops,
            shortest: vec![None; questions.len()],
        }
    }

    /// As each side is to read it.
    fn logs(&self, opening: &Opening, moves: &Moves) -> [Log; 2] {
        let mut without_new = opening.text.clone();
        for (name, value) in self.new_givens.iter().flat_map(|name| [(name, false), (name, true)]) {
            without_new = without_new.replace(&format!(r#""{name}": {value},"#), "");
        }
        [&without_new, &opening.text].map(|opening| self.log(opening, moves))
    }

    fn judge(&self, logs: &[Log; 2]) -> [Judgement; 2] {
        [0, 1].map(|side| Judgement::of(&self.whole[side], self.tiny.players, &logs[side]))
    }

    /// The matches that have some deals of a length in all, and then one that begins with some moves.
    fn visit_match(&mut self, earlier: &[String], before: usize, moves: &Moves) {
        let length = before + moves.length.max(earlier.len().min(1));
        if length > self.longest {
            return;
        }
        let Moves { calls, lines, .. } = moves;
        let humour = if self.tiny.has_spellings { r#""humour": "calm","# } else { "" };
        let mut is_read = false;
        for size in ["", r#""size": 0"#, r#""size": 1"#] {
            let deal = format!("(given: {{{humour} {size}}}, calls: {calls:?}, rounds: {lines:?})");
            let deals = [earlier, &[deal]].concat();
            let log = Log::parse("log", &format!("Match(deals: [{}])", deals.join(","))).unwrap();
            let is_made = |rules: &Rules| rules.replay(&log).is_ok_and(|own| own.unplayed() == 0);
            let is_made = self.whole.iter().any(is_made);
            let [a, b] = self.judge(&[log.clone(), log]);
            for (question, shortest) in self.questions.iter().zip(&mut self.shortest) {
                let is_met = match question.goal {
                    Goal::Breaks(rule) => a.violations.iter().any(|own| own.0 == rule),
                    Goal::Fails => a.is_fault,
                    Goal::Stuck => false,
                    Goal::Differ(aspects) => is_made && a.differs_from(&b, aspects),
                };
                if is_met && !question.legal && shortest.is_none_or(|known| length < known) {
                    *shortest = Some(length);
                }
            }
            if is_made {
                is_read = true;
                self.visit_match(&deals, length, &Moves::default());
            }
        }
        for longer in self.successors(moves).iter().filter(|_| is_read) {
            self.visit_match(earlier, before, longer);
        }
    }

    fn log(&self, opening: &str, Moves { calls, lines, .. }: &Moves) -> Log {
        let text = if self.tiny.is_well {
            format!("Well({opening} moves: [{}])", lines.join(","))
        } else {
            format!("Tricks({opening} calls: {calls:?}, rounds: {lines:?})")
        };
        Log::parse("log", &text).unwrap()
    }

    /// For the first side, if that is a well, or deals one card each and has no calls.
    fn is_dealt(&self, opening: &Opening) -> bool {
        let start = self.endless[0].replay(&self.logs(opening, &Moves::default())[0]);
        let is_proper = if self.tiny.is_well {
            !opening.text.contains("stack")
        } else {
            opening.has_one_card_each
        };
        is_proper && start.is_ok_and(|start| start.violations().next().is_none())
    }

    /// `open` says for each question whether it is about games that begin so.
    fn visit(&mut self, opening: &Opening, moves: &Moves, open: &[bool]) {
        let logs = self.logs(opening, moves);
        let so_far = [0, 1].map(|side| self.endless[side].replay(&logs[side]));
        // A move after a stop is no move of the game, but a first call also decides `calls_known`.
        let spare = usize::from(moves.length == 1 && moves.calls.len() == 1);
        let is_made = so_far.each_ref().map(|replay| {
            is_fault(replay) || replay.as_ref().is_ok_and(|verdict| verdict.unplayed() <= spare)
        });
        if is_made == [false; 2] {
            return;
        }
        let [a, b] = self.judge(&logs);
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
                Goal::Stuck => {
                    is_made[0] && Self::allows(question, &so_far) && self.is_stuck(&logs[0])
                }
                Goal::Differ(aspects) => a.differs_from(&b, aspects),
            };
            // A first call can make the start break a rule, and that is before the last move.
            let is_met =
                is_met && !(question.legal && Self::starts_badly(question, moves, &so_far));
            if is_met {
                self.shortest[place] = Some(moves.length);
            }
            stays_open[place] =
                !is_met && moves.length + 1 < to_beat && Self::allows(question, &so_far);
        }
        if stays_open.contains(&true) {
            for longer in self.successors(moves) {
                self.visit(opening, &longer, &stays_open);
            }
        }
    }

    /// Whether the start has a violation, and a move has been made after it.
    fn starts_badly(
        question: &Question,
        moves: &Moves,
        so_far: &[Result<Verdict, Error>; 2],
    ) -> bool {
        let verdicts = || so_far[..question.sides()].iter().flatten();
        let mut violations = verdicts().flat_map(Verdict::violations);
        verdicts().any(|verdict| verdict.unplayed() < moves.length)
            && violations.any(|own| own.move_number.or(own.call_number).is_none())
    }

    /// Whether a question is about longer games that begin with one which has gone so.
    fn allows(question: &Question, so_far: &[Result<Verdict, Error>; 2]) -> bool {
        let verdicts = || so_far[..question.sides()].iter().flatten();
        verdicts().next().is_some()
            && !(question.legal && verdicts().flat_map(Verdict::violations).next().is_some())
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
        // An empty round counts as a move, and ends the log.
        if moves.lines.last().is_some_and(String::is_empty) {
            return Vec::new();
        }
        let mut all = vec![moves.with_line(String::new())];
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
