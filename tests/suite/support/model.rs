//! Each game as plainly as it can be written. Nothing here comes from the engine.

use std::collections::HashSet;

#[derive(Debug, Default, PartialEq)]
pub struct Account {
    /// Each broken rule, with its move.
    pub violations: Vec<(String, Option<usize>)>,
    pub winners: Vec<String>,
    pub scores: Vec<i64>,
    pub lines: u64,
}

impl Account {
    fn note(&mut self, rule: &str, number: impl Into<Option<usize>>) {
        self.violations.push((rule.to_owned(), number.into()));
    }
}

/// A colour's code and a number's code.
pub type Card = (char, char);

fn winner(standing: &[(usize, Card)], trump: Option<char>) -> usize {
    let led = standing[0].1.0;
    let strength = |(colour, number): Card| {
        (Some(colour) == trump, colour == led, "123456789TJQKA".find(number))
    };
    standing.iter().max_by_key(|(_, card)| strength(*card)).unwrap().0
}

pub fn paradoks(cards: &[Card], trump: Option<char>, forgiving: bool) -> Account {
    const PLAYERS: [&str; 5] = ["Igor", "Lea", "Marino", "Sonja", "Viktor"];
    let (mut account, mut played, mut leader) = (Account::default(), HashSet::new(), 3);
    let mut bars: Vec<(usize, char, usize)> = Vec::new();
    for (round, plays) in cards.chunks(5).enumerate() {
        let mut standing = Vec::new();
        for (turn, &card) in plays.iter().enumerate() {
            let (player, number) = ((leader + turn) % 5, 5 * round + turn + 1);
            let barred = bars.iter().any(|&(who, colour, since)| {
                (who, colour) == (player, card.0) && (!forgiving || round == since + 1)
            });
            if turn == 0 && (barred || played.contains(&card)) {
                account.note("leader-paradox", number);
                return account;
            } else if played.contains(&card) {
                account.note("repeated-card", number);
            } else if barred {
                account.note("barred-colour", number);
            } else {
                played.insert(card);
                standing.push((player, card));
                bars.extend((card.0 != plays[0].0).then_some((player, plays[0].0, round)));
            }
        }
        if plays.len() == 5 {
            leader = winner(&standing, trump);
            account.winners.push(PLAYERS[leader].to_owned());
        } else {
            account.note("incomplete-round", None);
        }
    }
    if cards.is_empty() || cards.len() > 50 {
        account.note("round-count", None);
    }
    account
}

pub const SEATS: [&str; 4] = ["North", "East", "South", "West"];

/// Whist led by North, or Hearts. Each pick chooses a card of the hand, or now and then any card.
pub fn deal(
    mut hands: Vec<Vec<Card>>,
    picks: &[usize],
    trump: Option<char>,
    hearts: bool,
) -> (Vec<Card>, Account) {
    let points = |card: Card| if card == ('S', 'Q') { 13 } else { i64::from(card.0 == 'H') };
    let deck = hands.concat();
    let mut leader =
        if hearts { hands.iter().position(|hand| hand.contains(&('C', '2'))).unwrap() } else { 0 };
    let (mut cards, mut standing) = (Vec::new(), Vec::<(usize, Card)>::new());
    let mut account = Account { scores: vec![0; 4], ..Account::default() };
    for (index, &pick) in picks.iter().enumerate() {
        let player = (leader + index) % 4;
        let hand = &hands[player];
        let card = if pick % 100 == 0 { deck[pick / 100 % 52] } else { hand[pick % hand.len()] };
        let broken = cards.iter().any(|&card| points(card) > 0);
        cards.push(card);
        if !hand.contains(&card) {
            account.note("not-in-hand", index + 1);
            break;
        }
        let led = standing.first().map_or(card.0, |(_, lead)| lead.0);
        let holds = |wanted: &dyn Fn(Card) -> bool| hand.iter().any(|&held| wanted(held));
        let rules = [
            ("revoke", card.0 != led && holds(&|held| held.0 == led)),
            ("opening-lead", hearts && index == 0 && card != ('C', '2')),
            (
                "points-on-first-round",
                hearts
                    && (1..4).contains(&index)
                    && points(card) > 0
                    && holds(&|held| points(held) == 0),
            ),
            (
                "hearts-not-broken",
                hearts
                    && index > 0
                    && index % 4 == 0
                    && card.0 == 'H'
                    && !broken
                    && holds(&|held| held.0 != 'H'),
            ),
        ];
        rules
            .iter()
            .filter(|(_, applies)| *applies)
            .for_each(|(rule, _)| account.note(rule, index + 1));
        hands[player].retain(|&held| held != card);
        standing.push((player, card));
        if standing.len() == 4 {
            leader = winner(&standing, trump);
            account.winners.push(SEATS[leader].to_owned());
            account.scores[leader] +=
                if hearts { standing.iter().map(|&(_, card)| points(card)).sum() } else { 1 };
            standing.clear();
        }
    }
    if hearts && account.scores.contains(&26) {
        account.scores.iter_mut().for_each(|score| *score = if *score == 26 { 0 } else { 26 });
    }
    (cards, account)
}

pub const MINI: [&str; 3] = ["###", "##", "#./##"];
pub const TETROMINOES: [&str; 7] =
    ["####", "##/##", ".#./###", ".##/##.", "##./.##", "#../###", "..#/###"];

/// Blocks as column and line, from the bottom left corner.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Well {
    blocks: Vec<(i64, i64)>,
    width: i64,
    limit: i64,
    clear_first: bool,
}

impl Well {
    pub fn new(width: i64, limit: i64, clear_first: bool) -> Self {
        Self { blocks: Vec::new(), width, limit, clear_first }
    }

    /// The cleared lines, and the rule that the move breaks.
    pub fn drop(
        &mut self,
        picture: &str,
        position: i64,
        rotation: i64,
    ) -> (u64, Option<&'static str>) {
        if !(0..4).contains(&rotation) {
            return (0, Some("bad-rotation"));
        }
        let rows = picture.rsplit('/').zip(0..);
        let mut figure: Vec<(i64, i64)> = rows
            .flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i64, y)))
            .collect();
        for _ in 0..rotation {
            figure = figure.iter().map(|&(x, y)| (-y, x)).collect();
        }
        let left = figure.iter().map(|block| block.0).min().unwrap();
        figure =
            figure.iter().map(|&(x, y)| (x - left + position, y + self.height() + 10)).collect();
        if figure.iter().any(|block| !(0..self.width).contains(&block.0)) {
            return (0, Some("outside-well"));
        }
        while figure.iter().all(|&(x, y)| y > 0 && !self.blocks.contains(&(x, y - 1))) {
            figure.iter_mut().for_each(|block| block.1 -= 1);
        }
        self.blocks.extend(figure);
        if !self.clear_first && self.height() >= self.limit {
            return (0, Some("line-limit"));
        }
        let is_full = |line: &i64| {
            self.blocks.iter().filter(|block| block.1 == *line).count() as i64 == self.width
        };
        let full: Vec<i64> = (0..self.height()).filter(is_full).collect();
        self.blocks.retain(|block| !full.contains(&block.1));
        self.blocks.iter_mut().for_each(|block| {
            block.1 -= full.iter().filter(|&&line| line < block.1).count() as i64;
        });
        self.blocks.sort_unstable();
        (full.len() as u64, (self.height() >= self.limit).then_some("line-limit"))
    }

    fn height(&self) -> i64 {
        self.blocks.iter().map(|block| block.1 + 1).max().unwrap_or(0)
    }

    pub fn replay(mut self, pictures: &[&str], moves: &[(usize, i64, i64)]) -> Account {
        let mut account = Account::default();
        for (index, &(figure, position, rotation)) in moves.iter().enumerate() {
            let (lines, broken) = self.drop(pictures[figure], position, rotation);
            account.lines += lines;
            if let Some(rule) = broken {
                account.note(rule, index + 1);
                break;
            }
        }
        account
    }
}
