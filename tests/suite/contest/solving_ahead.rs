//! `solve` with previews, a hold and a bag, against a brute force that shares no code with it.

use std::collections::HashMap;

use crate::support::Folder;

/// The brute force counts no further.
const ENOUGH: u64 = 10;
const SHAPES: [&[(i32, i32)]; 6] = [
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (1, 0), (0, 1)],
    &[(0, 0), (1, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (2, 0), (1, 1)],
];

#[derive(Debug)]
struct Well {
    width: i32,
    limit: usize,
    figures: Vec<&'static [(i32, i32)]>,
    previews: usize,
    has_a_hold: bool,
    has_a_bag: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Position {
    lines: Vec<u8>,
    next: Vec<usize>,
    held: Option<usize>,
    has_just_held: bool,
    bag: u8,
    placed: u64,
}

impl Well {
    fn rules(&self) -> String {
        let parent = if self.has_a_hold { "hold" } else { "preview" };
        let mut text = format!(
            "game own extends mini-tetris-{parent}\noverride width = {}\noverride line_limit = {}
override previews = {}\ndrop figure 1\ndrop figure 2\ndrop figure 3\n",
            self.width, self.limit, self.previews
        );
        for (name, blocks) in self.figures.iter().enumerate() {
            text += &format!("figure \"F{name}\"\n");
            let width = blocks.iter().map(|block| block.0).max().unwrap();
            for y in (0..=blocks.iter().map(|block| block.1).max().unwrap()).rev() {
                text += "    ";
                text.extend((0..=width).map(|x| if blocks.contains(&(x, y)) { '#' } else { '.' }));
                text += "\n";
            }
        }
        if self.has_a_bag {
            text += r#"remember bag: set of figure on arrival add figure on arrival clear if bag == figures
promise rule again on arrival when figure in bag say "" then allow"#;
        }
        text
    }

    /// The wells that a figure can leave.
    fn drops(&self, lines: &[u8], figure: usize) -> Vec<Vec<u8>> {
        let (mut blocks, mut wells) = (self.figures[figure].to_vec(), Vec::new());
        for _ in 0..4 {
            let top = blocks.iter().map(|block| block.1).max().unwrap();
            blocks = blocks.iter().map(|&(x, y)| (top - y, x)).collect();
            for left in 0..self.width - top {
                let hits = |bottom: usize| {
                    let line = |y: i32| lines.get(bottom + y as usize).unwrap_or(&0);
                    blocks.iter().any(|&(x, y)| line(y) >> (left + x) & 1 == 1)
                };
                let bottom =
                    (0..lines.len()).rfind(|&bottom| hits(bottom)).map_or(0, |hit| hit + 1);
                let mut after = [lines, &[0; 4]].concat();
                blocks.iter().for_each(|&(x, y)| after[bottom + y as usize] |= 1 << (left + x));
                after.retain(|&line| line != 0);
                if after.len() < self.limit {
                    after.retain(|&line| line != (1 << self.width) - 1);
                    wells.push(after);
                }
            }
        }
        wells
    }

    fn sure_to_place(&self, at: Position, known: &mut HashMap<Position, u64>) -> u64 {
        if let Some(&placed) = known.get(&at).or((at.placed == ENOUGH).then_some(&ENOUGH)) {
            return placed;
        }
        let mut worst = ENOUGH;
        for figure in (0..self.figures.len()).filter(|figure| at.bag >> figure & 1 == 0) {
            let mut turn = at.clone();
            turn.next.push(figure);
            if self.has_a_bag {
                turn.bag = (at.bag | 1 << figure) % ((1 << self.figures.len()) - 1);
            }
            let mut best = at.placed;
            for choice in self.choices(turn) {
                if best < worst {
                    best = best.max(self.sure_to_place(choice, known));
                }
            }
            worst = worst.min(best);
        }
        known.insert(at, worst);
        worst
    }

    fn choices(&self, mut turn: Position) -> Vec<Position> {
        if turn.next.len() <= self.previews {
            return vec![turn];
        }
        let come = turn.next.remove(0);
        let dropped = |figure, held| {
            let after =
                Position { held, has_just_held: false, placed: turn.placed + 1, ..turn.clone() };
            let wells = self.drops(&turn.lines, figure).into_iter();
            wells.map(move |lines| Position { lines, ..after.clone() })
        };
        let mut choices = Vec::from_iter(dropped(come, turn.held));
        match turn.held {
            _ if !self.has_a_hold || turn.has_just_held => {}
            Some(held) => choices.extend(dropped(held, Some(come))),
            None => {
                choices.push(Position { held: Some(come), has_just_held: true, ..turn.clone() });
            }
        }
        choices
    }
}

#[test]
#[ignore = "slow"]
fn it_agrees_with_a_brute_force_on_small_wells() {
    let (mut rng, mut losses) = (fastrand::Rng::with_seed(33), 0);
    for _ in 0..60 {
        let count = rng.usize(2..=3);
        let well = Well {
            width: rng.i32(3..=4),
            limit: rng.usize(3..=4),
            figures: rng.choose_multiple(SHAPES, count),
            previews: rng.usize(0..=2),
            has_a_hold: rng.bool(),
            has_a_bag: rng.bool(),
        };
        let folder = Folder::with(&[("own.rules", &well.rules())]);
        let solved = folder.run("solve own.rules --format json --out loss.ron").exits(0).object();
        let sure = well.sure_to_place(Position::default(), &mut HashMap::new());
        assert_eq!(solved["survives"].as_u64().unwrap_or(ENOUGH).min(ENOUGH), sure, "{well:?}");
        if let Some(survives) = solved["survives"].as_u64() {
            let loss = folder.run("check loss.ron --format json").exits(1).objects();
            assert_eq!(loss[0]["violations"][0]["move"], survives + 1, "{well:?}");
            losses += 1;
        }
    }
    assert!((10..50).contains(&losses), "{losses}");
}

#[test]
fn it_knows_what_previews_and_a_hold_are_worth() {
    let ways = [("preview", 0), ("preview", 1), ("preview", 2), ("hold", 0), ("hold", 1)];
    for (width, limit, sure) in [
        (3, 3, [Some(1), Some(1), Some(1), None, None]),
        (4, 3, [Some(2); 5]),
        (4, 4, [Some(8), None, None, None, None]),
    ] {
        let solve = |(rules, previews)| {
            let command = format!(
                "solve mini-tetris-{rules} --set width={width} --set line_limit={limit} --set previews={previews} --format json"
            );
            Folder::with(&[]).run(&command).exits(0).object()["survives"].as_u64()
        };
        assert_eq!(ways.map(solve), sure, "{width} by {limit}");
    }
}

#[test]
fn previews_are_played_though_no_figure_may_follow_them() {
    let rules = |most| {
        format!(
            r#"game own extends mini-tetris-preview
override width = 4
override line_limit = 3
remember come: number on arrival add 1
promise rule few on arrival when come >= {most} say "" then allow"#
        )
    };
    let solve = |most| {
        let folder = Folder::with(&[("own.rules", &rules(most))]);
        folder.run("solve own.rules --format json").exits(0).object()["survives"].as_u64()
    };
    assert_eq!([2, 3].map(solve), [None, Some(2)]);
}
