//! The sentences that lead: who gains, by how much, and whether that is beyond chance.

use super::Simulation;
use super::digits::Digits;
use super::sections::{digits, label, title};
use crate::analysis::simulate::{Contrasted, Estimate, Quantity, Topic};
use crate::wording::{counted, listed, quoted};

impl Simulation<'_> {
    /// What a game is played for. The first that both sides have decides who gains. Where the deal
    /// rotates, that is a seat, as the players do alike.
    pub(super) fn results(&self) -> impl Iterator<Item = Topic> {
        let is_stated = self.experiment.sides.iter().any(|rules| rules.won_by.is_some());
        let usual = [Topic::BySeat, Topic::Score, Topic::Rounds, Topic::Lines, Topic::Moves];
        is_stated.then_some(Topic::Wins).into_iter().chain(usual)
    }

    pub fn answer(&self) -> String {
        let mut sentences = Vec::new();
        for (title, statistics) in self.titles.iter().zip(&self.evidence.statistics) {
            if statistics.errors > 0 {
                let games = counted(statistics.games as usize, "game");
                sentences.push(format!(
                    "An expression of {title} failed in {} of {games}, which the figures leave out.",
                    statistics.errors
                ));
            }
        }
        if self.evidence.contrast.games == 0 {
            sentences.push("No game is left to give an answer.".to_owned());
        } else if !self.experiment.sides[0].measures.all.is_empty() {
            sentences.extend(self.what_was_measured());
        } else if self.is_comparison() {
            sentences.push(self.who_gains());
        } else {
            sentences.extend(self.which_seat_leads());
            sentences.push(self.who_leads().unwrap_or_else(|| self.length()));
        }
        if self.experiment.sides.iter().all(|rules| rules.ranks_the_lowest_first()) {
            let has_score = self.experiment.sides[0].score.is_some();
            sentences.push(
                if has_score { "The lowest score wins." } else { "The fewest rounds win." }
                    .to_owned(),
            );
        }
        sentences.join(" ")
    }

    /// Whoever has a question of their own wants its answer first.
    fn what_was_measured(&self) -> Vec<String> {
        let (measures, statistics) =
            (Quantity::measures(self.experiment.sides[0]), &self.evidence.statistics[0]);
        let of_one_side = |quantity: Quantity| match statistics.games_with(quantity) {
            0 => "none in every game".to_owned(),
            _ => digits(quantity, statistics.estimate(quantity)).to_string(),
        };
        let of_two_sides = |quantity: Quantity| {
            let mut pairs = self.comparisons.all.iter();
            match pairs.find(|pair| pair.quantities[0].name() == quantity.name()) {
                None => "nothing that is known".to_owned(),
                Some(pair) => {
                    let chance = match pair.is_beyond_chance {
                        true => "beyond chance",
                        false if width(pair) > pair.difference.margin => {
                            "likely, but not sure enough for a *"
                        }
                        false => "not beyond chance",
                    };
                    format!("{} ({chance})", digits(quantity, pair.difference).signed())
                }
            }
        };
        let sentence = |same: &[Quantity]| {
            let values = same.iter().map(|&quantity| {
                let value = if self.is_comparison() {
                    of_two_sides(quantity)
                } else {
                    of_one_side(quantity)
                };
                quantity.owner.map_or(value.clone(), |owner| format!("{value} for {owner}"))
            });
            let (name, values) = (quoted(title(same[0])), listed(values, "and"));
            match &self.titles[..] {
                [first, second] if same[0].place == 0 => {
                    format!("Going from {first} to {second}, {name} changes by {values}.")
                }
                [_, _] => format!("{name} changes by {values}."),
                _ => format!("{name} is {values}."),
            }
        };
        measures.chunk_by(|a, b| a.topic == b.topic).map(sentence).collect()
    }

    /// Between the players of one rule set.
    fn who_leads(&self) -> Option<String> {
        let all = self.comparisons.all.iter().filter(|pair| pair.quantities[0].dealer.is_none());
        let certain = all.clone().filter(|pair| pair.is_beyond_chance);
        let pair = widest(certain).or_else(|| widest(all.clone()))?;
        let is_joint = self.experiment.sides[0].won_by.as_ref().is_some_and(|own| own.is_joint);
        if pair.quantities[0].topic == Topic::Wins
            && is_joint
            && all.clone().all(|own| own.is_zero_in_every_game)
        {
            let wins = self.evidence.statistics[0].estimate(pair.quantities[0]);
            if wins.mean == 0.0 {
                return Some("Nobody has won any of these games.".to_owned());
            }
            let wins = Digits::of_share(wins);
            return Some(format!("The players win together, in {wins} of the games."));
        }
        if pair.difference.mean == 0.0 {
            let result = match pair.quantities[0].topic {
                Topic::Score => "score as many points",
                Topic::Wins => "win as often",
                _ => "win as many rounds",
            };
            return Some(
                self.doubt(&format!("All players {result} as each other in these games.")),
            );
        }
        let [behind, ahead] = lower_first(pair);
        let size = size(pair).to_string();
        let deed = deed(&[ahead], &size, true);
        let lead = format!("{deed} than {}", behind.owner?);
        Some(if pair.is_beyond_chance {
            format!("{lead}. That is beyond chance, and the widest such gap between two players.")
        } else {
            format!("{} The widest gap: {lead}.", self.doubt("No player is ahead beyond chance."))
        })
    }

    /// Where the deal rotates, the players do alike however unfair a seat is.
    fn which_seat_leads(&self) -> Option<String> {
        let by_seat =
            self.comparisons.all.iter().filter(|pair| pair.quantities[0].dealer.is_some());
        let pair = widest(by_seat.filter(|pair| pair.is_beyond_chance))?;
        let [behind, ahead] = lower_first(pair);
        let lead = deed(&[ahead], &size(pair).to_string(), true);
        Some(format!("By seat, {lead} than {}, which is beyond chance.", quoted(label(behind))))
    }

    /// For a game that has no two players.
    fn length(&self) -> String {
        let statistics = &self.evidence.statistics[0];
        let moves = Digits::of_mean(statistics.estimate(Quantity::at(Topic::Moves, 0)));
        format!("A game lasts {moves} moves.")
    }

    /// Between two rule sets.
    fn who_gains(&self) -> String {
        let [first, second] = [&self.titles[0], &self.titles[1]];
        let all = &self.comparisons.all;
        if all.iter().all(|pair| pair.is_zero_in_every_game) {
            return self.doubt(&format!(
                "It makes no difference: each figure that {first} and {second} both have is the same in every game."
            ));
        }
        let of_topic = |topic| all.iter().filter(move |pair| pair.quantities[0].topic == topic);
        let topic = self.results().find(|&topic| of_topic(topic).next().is_some());
        let results: Vec<_> = of_topic(topic.unwrap_or(Topic::Moves)).collect();

        let (gains, losses): (Vec<_>, Vec<_>) = (results.iter().copied())
            .filter(|pair| pair.is_beyond_chance)
            .partition(|pair| pair.difference.mean > 0.0);
        let changes: Vec<_> = [&gains, &losses].iter().filter_map(|some| change(some)).collect();
        if !changes.is_empty() {
            let changes = changes.join(", and ");
            let answer =
                format!("Going from {first} to {second}, {changes}. That is beyond chance.");
            // A change that hits all alike may be beyond chance for only one of them.
            let go_one_way = results.iter().all(|pair| pair.difference.mean > 0.0)
                || results.iter().all(|pair| pair.difference.mean < 0.0);
            if go_one_way && results.iter().any(|pair| !pair.is_beyond_chance) {
                return answer + " The others' figures move the same way, but that may be luck.";
            }
            // What one loses, others gain, but it may be spread too thinly to be sure of.
            let goes_the_other_way = |pair: &&Contrasted| {
                let is_a_gain = pair.difference.mean > 0.0;
                pair.difference.mean != 0.0 && if is_a_gain { &gains } else { &losses }.is_empty()
            };
            let others = widest(results.iter().copied().filter(goes_the_other_way));
            return match others.and_then(|pair| change(&[pair])) {
                Some(change) => format!("{answer} In turn {change}, but that may be luck."),
                None => answer,
            };
        }

        let mut answer =
            self.doubt(&format!("Nobody gains beyond chance by going from {first} to {second}."));
        let widest = widest(results.into_iter()).filter(|pair| pair.difference.mean != 0.0);
        if let Some(change) = widest.and_then(|pair| change(&[pair])) {
            answer += &format!(" The widest difference: {change}.");
        }
        let marked = all.iter().filter(|pair| pair.is_beyond_chance).count();
        if marked > 0 {
            answer += &format!(" A * marks {} beyond chance.", counted(marked, "other difference"));
        }
        answer
    }

    /// What to say where a result is not beyond chance.
    fn doubt(&self, with_enough_games: &str) -> String {
        if self.comparisons.are_too_few_games {
            "There are too few games to tell a difference from chance.".to_owned()
        } else {
            with_enough_games.to_owned()
        }
    }
}

/// Some differences of one topic, which all go the same way.
fn change(pairs: &[&Contrasted]) -> Option<String> {
    let widest = widest(pairs.iter().copied())?;
    let narrowest = pairs.iter().min_by(|a, b| width(a).total_cmp(&width(b)))?;
    let [low, high] = [narrowest, &widest].map(|pair| size(pair));
    let size = if low.mean == high.mean {
        high.to_string()
    } else {
        format!("{} to {}", low.mean, high.mean)
    };
    let quantities = Vec::from_iter(pairs.iter().map(|pair| pair.quantities[0]));
    Some(deed(&quantities, &size, widest.difference.mean > 0.0))
}

/// "Ana and Ben win 0.50 ± 0.04 more rounds a game". It does not say whether more is better.
fn deed(quantities: &[Quantity], size: &str, is_more: bool) -> String {
    let name = |&own: &Quantity| match own.dealer {
        Some(_) => quoted(label(own)),
        None => own.owner.unwrap_or("the player").to_owned(),
    };
    let who = listed(quantities.iter().map(name), "and");
    let s = if quantities.len() > 1 { "" } else { "s" };
    let more = if is_more { "more" } else { "fewer" };
    match quantities[0].topic {
        Topic::BySeat if !quantities[0].is_in_rounds => {
            format!("{who} score{s} {size} {more} points a deal")
        }
        Topic::BySeat => format!("{who} win{s} {size} {more} rounds a deal"),
        Topic::Score => format!("{who} score{s} {size} {more} points a game"),
        Topic::Rounds => format!("{who} win{s} {size} {more} rounds a game"),
        Topic::Wins => format!("{who} win{s} {size} {more} of the games"),
        Topic::Lines => format!("{who} clear{s} {size} {more} lines a game"),
        _ => format!("a game has {size} {more} moves"),
    }
}

fn lower_first<'a>(pair: &Contrasted<'a>) -> [Quantity<'a>; 2] {
    let [first, second] = pair.quantities;
    if pair.difference.mean < 0.0 { [second, first] } else { [first, second] }
}

fn size(pair: &Contrasted) -> Digits {
    digits(pair.quantities[0], Estimate { mean: width(pair), ..pair.difference })
}

fn width(pair: &Contrasted) -> f64 {
    pair.difference.mean.abs()
}

fn widest<'c, 'a>(pairs: impl Iterator<Item = &'c Contrasted<'a>>) -> Option<&'c Contrasted<'a>> {
    pairs.max_by(|a, b| width(a).total_cmp(&width(b)))
}
