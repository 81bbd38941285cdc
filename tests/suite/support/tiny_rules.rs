//! Random rule sets that use every construct, and are small enough for trying all of their games.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Ways to write each kind of value. A capital in braces stands for another such value, and a
/// word before a colon says where it may be used.
const FORMS: [(char, &[&str]); 7] = [
    (
        'T',
        &[
            "{N} < {N}",
            "{N} == {N}",
            "{N} >= {N}",
            "{N} != {N}",
            "{N} in {N}..{N}",
            "({T}) and ({T})",
            "({T}) or ({T})",
            "not ({T})",
            "{N} in {Z}",
            "flag",
            "end: moves > {M}",
            "end: moves == {N}",
            "tricks end: round.missing == players.size",
            "tricks end: rounds * players.size > moves + {M}",
            "well end: moves > 0 and well.lines == 0",
            "well end: moves > 1 and well.blocks == {M}",
            "if {T} then ({T}) else ({T})",
            "any i in {Z}: i > {N}",
            "all i in 0..{M}: i != {N}",
            "tricks: {C} in {S}",
            "tricks: {C} == {C}",
            "tricks: {P} == {P}",
            "tricks: {S} == {S}",
            "tricks: {C}.colour == {C}.printed",
            "tricks: any c in {S}: c.colour == {C}.colour",
            "tricks: all c in {S}: c.number <= {N}",
            "tricks: top == none",
            "tricks: hands_known",
            "tricks: {P}.team == ours",
            "tricks: mood > calm",
            "tricks: {P} in ours.players",
            "tricks: card_of(black, {N}) == top",
            "card: leading",
            "card: card in hand",
            "card: card in seen",
            "card: card.colour != round.colour",
            "card: round.last == kept",
            "round: round.first.player == {P}",
            "call: call == pass",
            "call: call > best_call",
            "call: call == bid({N})",
            "well: filled({N}, {N})",
            "drop: figure == \"1\"",
            "drop: rotation == {M}",
            "drop: position < {M} - 2",
        ],
    ),
    (
        'N',
        &[
            "{M}",
            "{M}",
            "tally",
            "size",
            "({N} + {N})",
            "({N} - {N})",
            "({N} * {N})",
            "({N} / 2)",
            "({N} % 3)",
            "abs({N})",
            "min({N}, {N})",
            "max({N}, {N}, 1)",
            "(if {T} then {N} else {N})",
            "{Z}.size",
            "(sum i in {Z}: i)",
            "(count i in 0..2 where i < {N})",
            "(highest i in {Z}: (i * {N}) otherwise 0)",
            "(lowest i in {Z}: i otherwise -1)",
            "((first i in {Z} where i > {N}) otherwise 0)",
            "((last i in {Z}) otherwise 3)",
            "(({N} * 1000 + 7) % 5)",
            "faults: ({N} / {N})",
            "faults: ({N} % {N})",
            "faults: ({N} * 4611686018427387904 / 4611686018427387904)",
            "faults: (count i in 0..{N} * 200)",
            "by_number: by_number[{N}]",
            "match: parity",
            "later: told",
            "tricks: {C}.number",
            "tricks: {S}.size",
            "tricks: points[{P}]",
            "tricks: (count c in {S} where c.number == 1)",
            "tricks: (grid[{P}][{C}.printed] otherwise 0)",
            "mover: hand.size",
            "card: round.turn",
            "card: move",
            "round: round.number",
            "round: round.plays.size",
            "round: (sum p in round.plays: p.number)",
            "call: phase.calls",
            "call: (call.n otherwise 0)",
            "end: moves",
            "tricks end: round.missing",
            "well: well.lines",
            "well: well.blocks",
            "well: well.holes",
            "well: height({M})",
            "well: holes({M})",
            "drop: figure.width",
            "drop: figure.height",
            "landed: figure.bottom",
            "cleared: well.cleared",
        ],
    ),
    ('M', &["0", "1", "2"]),
    (
        'Z',
        &[
            "marks",
            "[{M}]",
            "[1, {M}]",
            "({Z} + {Z})",
            "({Z} - {Z})",
            "common({Z}, {Z})",
            "[abs({N}) % 4]",
            "faults: [{N}]",
            "(set of i in {Z} where i != {M})",
            "tricks: (set of c in {S}: c.number)",
            "well: well.columns",
        ],
    ),
    (
        'C',
        &[
            "R1",
            "K1",
            "(top otherwise R2)",
            "(best c in {S} by c.number otherwise K1)",
            "(if {T} then {C} else {C})",
            "(kept.card otherwise R1)",
            "card: card",
            "laid: card",
            "stock: (kitty.top otherwise R1)",
            "stock: (kitty.bottom otherwise K1)",
            "round: (round.first.card otherwise R1)",
        ],
    ),
    (
        'S',
        &[
            "seen",
            "deck",
            "[{C}]",
            "({S} + {C})",
            "({S} - {S})",
            "common({S}, {S})",
            "hands[{P}]",
            "kitty",
            "(set of c in {S} where c.number == {N})",
            "round: (seen + round.plays)",
        ],
    ),
    (
        'P',
        &[
            "A",
            "B",
            "next({P})",
            "(best p in players by points[p])",
            "(next({P}, ours.players) otherwise A)",
            "mover: player",
            "round: round.leader",
            "won: (round.winner otherwise B)",
        ],
    ),
];

const TRICKS: &[(&str, &str)] = &[
    ("at start", ""),
    ("before move", "mover card round"),
    ("before move", "mover card round"),
    ("before move", "mover card round"),
    ("after round", "round won"),
    ("at end", "end"),
];
const CALLS: &[(&str, &str)] =
    &[("before call", "mover call"), ("before talk", ""), ("after talk", "")];
const WELL: &[(&str, &str)] = &[
    ("before move", "drop"),
    ("on landing", "drop landed"),
    ("after clearing", "drop landed cleared"),
    ("at end", "end"),
];

/// A declaration whose blanks can be filled in anew, for a variant.
#[derive(Clone)]
struct Line {
    pattern: String,
    place: &'static str,
    text: String,
}

#[derive(Clone)]
pub struct TinyRules {
    random: ChaCha8Rng,
    lines: Vec<Line>,
    pub is_well: bool,
    pub can_fail: bool,
    pub players: &'static [&'static str],
    /// With each copy.
    pub deck: &'static [&'static str],
    pub has_hands: bool,
    pub has_pile: bool,
    /// Whether that pile is in order, and is drawn from.
    pub has_stock: bool,
    pub has_calls: bool,
    /// Whether the call `tell` is made during the play.
    pub has_later_calls: bool,
    /// Whether it is a deal of a match, which reads `deal` and may keep `flag`.
    pub is_match: bool,
    /// Whether a log can give `humour` by a text, which a variant may read as another value.
    pub has_spellings: bool,
    /// Whether there is a fact `per number`. Its 64 values make a circuit slow to build.
    has_large_fact: bool,
}

impl TinyRules {
    pub fn new(seed: u64, is_well: bool) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let [can_fail, has_hands, has_pile, has_calls] =
            [3, 3, 2, 3].map(|one_in| random.next_u32() % one_in == 0);
        let (has_hands, has_calls) = (has_hands && !is_well, has_calls && !is_well);
        let has_pile = has_pile && has_hands;
        let has_spellings = !is_well && random.next_u32() % 6 == 0;
        let has_large_fact = can_fail && random.next_u32() % 16 == 0;
        let has_stock = has_pile && random.next_u32() % 3 != 0;
        let has_later_calls = !is_well && random.next_u32() % 3 == 0;
        let is_match = !is_well && !has_hands && random.next_u32() % 8 == 0;
        let mut rules = Self {
            random,
            lines: Vec::new(),
            is_well,
            can_fail,
            players: &[],
            deck: &[],
            has_hands,
            has_pile,
            has_stock,
            has_calls,
            has_later_calls,
            is_match,
            has_spellings,
            has_large_fact,
        };
        if is_well {
            rules.well();
        } else {
            rules.tricks();
        }
        rules
    }

    fn tricks(&mut self) {
        self.players = if self.has_hands || self.pick(&[true, false]) {
            &["A", "B"]
        } else {
            &["A", "B", "C"]
        };
        let (extra, deck): (_, &[_]) = self.pick(&[
            ("", &["R1", "R2", "K1"][..]),
            ("copies 2 of R1", &["R1", "R1", "R2", "K1"]),
            ("cards fool \"F\" 2", &["R1", "R2", "K1", "F"]),
        ]);
        self.deck = deck;
        let mut grey = "";
        if !self.has_hands && extra.is_empty() && self.pick(&[true, false]) {
            // These put the other cards past the 64th. As any of them stops the game, one stands for all.
            (grey, self.deck) = (r#"grey "G" (0..63),"#, &["R1", "R2", "K1", "G0"]);
        }
        let players = self.players.join(", ");
        self.add("", &format!("game tiny plays tricks players {players} colours {grey} red \"R\", black \"K\" (1..1) numbers 1..2 {extra}"));
        if !grey.is_empty() {
            self.add("", "rule grey when card.printed == grey say \"\" then stop");
        }
        self.add("", "team ours: A team others");
        self.maybe(4, "", "chooser {P} for {P}");
        self.maybe(3, "end", "won by if {T} then [{P}] else {players|[]|ours.players}");
        if self.has_spellings {
            self.add("", r#"kind mood: {calm "C", cross "X"|calm "X", cross "C"|calm, cross "C"}"#);
            self.add("", "given humour: mood remember mood: mood = calm after round assign humour");
        } else {
            self.add(
                "",
                "kind mood: calm, cross remember mood: mood = calm after round assign cross",
            );
        }
        self.add(
            "mover card round",
            "remember seen: set of card after move add card if {T} on ignored move remove {C}",
        );
        self.add("mover card round", "remember top: card? after move assign {C} if {T}");
        self.add("", "remember kept: play? after move assign round.first if round.turn == 2");
        self.add(
            "round won",
            "remember points: number per player after round add {N} for round.winner",
        );
        self.add(
            "mover card round",
            "remember grid: number per player per colour after move add {N} for {P}, card.printed",
        );
        self.add(
            "round",
            "winner best p in round.plays where p.number > {M} - 1 by p.number * {N}",
        );
        self.add("round won", "leader A, then if {T} then round.winner else {P}");
        let hands = if self.has_stock {
            "hands required after move draw from kitty for {P} if {T}"
        } else if self.has_hands {
            self.pick(&[
                "hands optional",
                "hands required",
                "hands optional after move add {C} for {P} if {T}",
            ])
        } else {
            ""
        };
        self.add("mover card round", hands);
        self.add(
            "",
            if self.has_stock {
                "deal 1 each, 2 to kitty
                 pile kitty in order after round add {C} {|underneath} after move remove {C} if {T}
                 remember turned: card? after round draw from kitty if {T}"
            } else if self.has_pile {
                "pile kitty given up: card = K1 deal 1 each, 1 to kitty"
            } else {
                "pile kitty after round add {C}"
            },
        );
        self.maybe(4, "", "colour of card = if card.number == tally then black else card.printed");
        self.maybe(4, "", "sitting out if {T} then {P} else none");
        self.maybe(4, "round won", "ends after round when {T}");
        self.maybe(8, "", "ends when stuck");
        if self.has_calls {
            self.add("", "call pass call bid(n: 1..1)");
            self.add(
                "mover call",
                "remember best_call: call? after call assign call if {T} on ignored bid clear",
            );
            let when = self.pick(&["", "when calls_known", "when size == 1"]);
            self.add("mover call", &format!("phase talk {when} takes pass, bid turn B, then {{P}} until phase.calls > 1 or ({{T}})"));
            self.maybe(3, "", "phase again when {T} takes bid turn {P}");
        }
        let mut moments = [TRICKS, if self.has_calls { CALLS } else { &[] }].concat();
        if self.has_later_calls {
            self.later_calls();
            moments.push(("before tell", "mover round"));
        }
        if self.is_match {
            self.add("", "remember parity: number at start assign deal % 2");
            self.add(
                "",
                "match {keep flag|keep flag|} each {|later} deal size = {0|1|deal % 2}
                 until {flag|deal == 2|deal > 1|total[A] > 0|1 / (2 - deal) == 0}",
            );
        }
        self.common("mover card round", &moments);
    }

    fn later_calls(&mut self) {
        self.add(
            "mover",
            "call tell remember told: number after tell add {N} on ignored tell clear",
        );
        let (place, phase) = self.pick(&[
            ("round", "before each round when {T} takes tell turn round.leader"),
            ("mover round laid", "after each move when {T} takes tell turn player"),
            ("round won", "after each round when {T} takes tell turn (round.winner otherwise A)"),
        ]);
        let (is_offered, has_phase) = self.pick(&[(true, false), (false, true), (true, true)]);
        if is_offered {
            self.add("mover round", "offer tell when {T}");
        }
        if has_phase {
            let end = self.pick(&["", ", then next(player) until phase.calls > 1"]);
            self.add(place, &format!("phase chat {phase}{end}"));
        }
        self.maybe(6, "", "ends after tell when {T}");
    }

    fn well(&mut self) {
        let stack = self.pick(&["", "", "stack #.", "stack optional #."]);
        self.add("", &format!("game tiny plays well columns 2 figure 1 # figure 2 ## {stack}"));
        self.add("", "rule turned when rotation not in 0..3 say \"\" then {stop|stop|ignore}");
        self.add(
            "",
            "rule outside when position not in 0..2 - figure.width say \"\" then {stop|ignore}",
        );
        self.maybe(4, "drop landed cleared", "ends after move when {T}");
        self.common("drop landed cleared", WELL);
    }

    fn common(&mut self, after_move: &'static str, moments: &[(&str, &'static str)]) {
        self.add("", "given size: 0..1");
        self.add(after_move, "remember tally: number after move {add|remove|assign} {N}");
        self.add(after_move, "remember flag: truth after move assign {T}");
        self.add(after_move, "remember marks: set of number after move {add|remove|assign} {Z}");
        if self.has_large_fact {
            self.add(
                after_move,
                "remember by_number: number per number after move assign i for each i in {Z}",
            );
        }
        for name in ["one", "two", "three"] {
            let (moment, place) = self.pick(moments);
            let (each, says) = self.pick(
                &[("", ""), ("", ""), ("for each x in {Z}", "{{x}}"), ("for each x", "{{x}}")]
                    [..4 - usize::from(self.is_well)],
            );
            let then = match moment {
                "at end" => "allow",
                "before move" | "before call" | "on landing" => "{allow|ignore|stop}",
                _ => "{allow|stop}",
            };
            let promise = if name == "one" && self.pick(&[true, false]) { "promise" } else { "" };
            self.add(place, &format!("{promise} rule {name} {moment} {each} when ({{T}}) and ({{T}}) say \"{says}\" then {then}"));
        }
        self.maybe(3, "end", "rule last at end when {T} say \"\" then allow");
        if self.is_match {
            // A match needs a score, also where the ending is left out.
            return self.add("", "score points[player]");
        }
        self.maybe(2, "end", "score {N}");
        if !self.text(true).contains("\nscore ") {
            self.maybe(2, "end", "score moves");
        }
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.next_u32() as usize % options.len()]
    }

    fn maybe(&mut self, one_in: u32, place: &'static str, pattern: &str) {
        if self.random.next_u32().is_multiple_of(one_in) {
            self.add(place, pattern);
        }
    }

    fn add(&mut self, place: &'static str, pattern: &str) {
        let text = self.fill(pattern, place, 0);
        self.lines.push(Line { pattern: pattern.to_owned(), place, text });
    }

    fn fill(&mut self, pattern: &str, place: &str, depth: usize) -> String {
        let Some((before, (blank, after))) = pattern
            .split_once('{')
            .and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return pattern.to_owned();
        };
        let (filled, after) = match FORMS.iter().find(|(kind, _)| blank == kind.to_string()) {
            _ if blank.starts_with('{') => (format!("{blank}}}"), &after[1..]),
            None => (self.pick(&Vec::from_iter(blank.split('|'))).to_owned(), after),
            Some((_, forms)) => {
                let table = if self.is_well { "well" } else { "tricks" };
                let is_here = |word: &str| {
                    word == table
                        || word == "faults" && self.can_fail
                        || word == "by_number" && self.has_large_fact
                        || word == "stock" && self.has_stock
                        || word == "later" && self.has_later_calls
                        || word == "match" && self.is_match
                        || place.split(' ').any(|own| own == word)
                };
                let usable =
                    |form: &&'static str| match form.split_once(": ").filter(|(needs, _)| {
                        needs.chars().all(|c| c.is_lowercase() || " _".contains(c))
                    }) {
                        Some((needs, form)) => needs.split(' ').all(is_here).then_some(form),
                        None => Some(*form),
                    };
                let forms: Vec<_> = forms
                    .iter()
                    .filter_map(usable)
                    .filter(|form| depth < 2 || !form.replace("{M}", "").contains('{'))
                    .collect();
                let form = self.pick(&forms);
                (self.fill(form, place, depth + 1), after)
            }
        };
        format!("{before}{filled}{}", self.fill(after, place, depth))
    }

    /// The same rules with one change.
    pub fn variant(&self) -> Self {
        let mut variant = self.clone();
        if self.is_match && variant.pick(&[true, true, false]) {
            variant.write_anew(|line| line.starts_with("match"));
            return variant;
        }
        match variant.random.next_u32() % 9 {
            0 => variant.add("", "rule halt when {T} say \"\" then stop"),
            1 if self.has_pile => variant.replace("1 to kitty", "1 to kitty, 1 to up"),
            2 if self.has_spellings => variant.write_anew(|line| line.starts_with("kind mood")),
            3 if self.players.len() == 2 => variant.replace("players A, B", "players B, A"),
            4 if self.is_well || self.text(true).contains("won by") || variant.pick(&[true, false]) => {
                variant.add("", "lowest score wins");
            }
            4 if self.text(true).contains("\nscore ") => {
                variant.add("end", "won by set of p in players where score[p] {>|>=} score[{P}]");
            }
            5 => variant.add(
                "",
                "given extra: truth {= false|= false|} rule odd when extra and ({T}) say \"\" then allow",
            ),
            6 => variant.add("end", "rule late at end when {T} say \"\" then allow"),
            _ => variant.write_anew(|line| line.contains('{')),
        }
        variant
    }

    /// The same rules for two players in place of three, or the other way round.
    pub fn for_the_other_count(&self) -> Self {
        let mut other = self.clone();
        other.players = if self.players.len() == 2 { &["A", "B", "C"] } else { &["A", "B"] };
        other.replace(&self.declared_players(), &other.declared_players());
        other
    }

    /// Its text, if that can allow either number of players.
    pub fn text_with_a_range(&self) -> Option<String> {
        let range = format!("players 2..3 of A, B, C usually {} colours", self.players.len());
        let (text, own) = (self.text(true), self.declared_players());
        text.contains(&own).then(|| text.replace(&own, &range))
    }

    fn declared_players(&self) -> String {
        format!("players {} colours", self.players.join(", "))
    }

    fn replace(&mut self, old: &str, new: &str) {
        for line in &mut self.lines {
            line.text = line.text.replace(old, new);
        }
    }

    /// Fills in the blanks of one of the chosen declarations again.
    fn write_anew(&mut self, is_chosen: fn(&str) -> bool) {
        let chosen = (0..self.lines.len()).filter(|&line| is_chosen(&self.lines[line].pattern));
        let line = self.pick(&Vec::from_iter(chosen));
        let Line { pattern, place, .. } = self.lines[line].clone();
        self.lines[line].text = self.fill(&pattern, place, 0);
    }

    /// Whether a log may state one of the givens that only some tiny rule sets have.
    pub fn has_given(&self, name: &str) -> bool {
        let text = self.text(true);
        text.contains(&format!("given {name}:")) || text.contains(&format!("keep {name} "))
    }

    pub fn takes_any_stack(&self) -> bool {
        self.text(true).contains("stack optional")
    }

    /// Without `ending`, there is no score and no rule `at end`.
    pub fn text(&self, ending: bool) -> String {
        let lines = self.lines.iter().filter(|line| ending || line.place != "end");
        lines.map(|line| format!("{}\n", line.text)).collect()
    }
}
