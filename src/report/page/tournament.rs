//! The page of `tournament --html`: the ranking, an example of each fault, and games to open.

use serde::Serialize;

use super::Data;
use super::held_games::HeldGames;
use super::texts::{TextId, Texts};
use crate::analysis::tournament::{Award, Incident, Mishap, Standings, StepNumber, TournamentGame};
use crate::limits;
use crate::replay::{DealVerdict, Verdict};
use crate::report::Styling;
use crate::report::explain::Story;
use crate::report::fouls::{FoulReport, at_the_move};
use crate::report::ranking::Ranking;

#[derive(Default)]
pub struct TournamentPage {
    /// The first games, and those of the examples.
    games: Vec<KeptGame>,
}

struct KeptGame {
    game: TournamentGame,
    awards: Vec<Award>,
    has_an_example: bool,
}

#[derive(Serialize)]
pub struct PageTournament {
    title: TextId,
    /// With its heading first.
    ranking: Vec<Vec<String>>,
    notes: Vec<TextId>,
    /// In the order of the ranking.
    examples: Vec<PageExample>,
    seats: Vec<TextId>,
    rows: Vec<GameRow>,
    /// All that were played.
    games: u64,
}

#[derive(Serialize)]
struct PageExample {
    entrant: TextId,
    message: TextId,
    /// Each title, and the text below it.
    parts: Vec<[TextId; 2]>,
    /// Where it is to be seen, if the page holds that.
    game: Option<usize>,
    step: StepNumber,
}

#[derive(Serialize)]
struct GameRow {
    /// Its place among the page's games.
    game: usize,
    seats: Vec<SeatCell>,
}

#[derive(Serialize)]
struct SeatCell {
    entrant: TextId,
    result: TextId,
    wins: bool,
    /// What the game counts as, if it is forfeited.
    forfeit: Option<TextId>,
}

/// A move that a bot did not simply choose.
#[derive(Serialize)]
pub struct PageMishap {
    step: StepNumber,
    words: TextId,
    is_a_foul: bool,
}

impl TournamentPage {
    /// The standings have counted the game.
    pub fn add(&mut self, game: TournamentGame, awards: Vec<Award>, standings: &Standings) {
        let has_an_example = standings.examples().any(|example| example.game == game.number);
        if has_an_example || self.games.len() < limits::TOURNAMENT_PAGE_GAMES {
            self.games.push(KeptGame { game, awards, has_an_example });
        }
    }

    pub fn finish(self, ranking: &Ranking, options: &str) -> String {
        let (rules, mut held) = (ranking.tournament.rules(), HeldGames::default());
        // If there is not room for all, the examples have it.
        let mut places = vec![None; self.games.len()];
        for wanted in [true, false] {
            for (kept, place) in self.games.iter().zip(&mut places) {
                if kept.has_an_example == wanted && !held.is_full() {
                    *place = hold(&kept.game, ranking, &mut held);
                }
            }
        }

        let HeldGames { mut texts, games, matches, .. } = held;
        let mut examples = Vec::new();
        for (_, entrant) in ranking.standings.ranking() {
            for incident in &ranking.standings.by_entrant[entrant].examples {
                let title = texts.add(&format!("Game {}", incident.game));
                let game = games.iter().position(|game| game.is(title, incident.mishap.deal));
                examples.push(PageExample::new(incident, ranking.name(entrant), game, &mut texts));
            }
        }
        let rows = self.games.iter().zip(places);
        let rows =
            rows.filter_map(|(kept, place)| Some(kept.row(place?, ranking, &mut texts))).collect();
        let title = format!("A tournament of {}", rules.name());
        let seats = rules.vocabulary.players.iter().map(String::as_str).chain(["Player"]);
        let tournament = PageTournament {
            title: texts.add(&title),
            ranking: ranking.table(),
            notes: ranking.notes().iter().map(|note| texts.add(note)).collect(),
            examples,
            seats: seats.take(rules.seat_count()).map(|seat| texts.add(seat)).collect(),
            rows,
            games: ranking.standings.games,
        };
        let (spelt, tournament) = (texts.add(options), Some(tournament));
        Data { options: spelt, texts, games, matches, folder: None, tournament }
            .page(&title, options)
    }
}

/// Of a match with fouls, it takes the deals that have one.
fn hold(game: &TournamentGame, ranking: &Ranking, held: &mut HeldGames) -> Option<usize> {
    let rules = &ranking.tournament.lineup.rules;
    let verdict = Verdict::of_new(&game.log, &format!("Game {}", game.number), rules).ok()?;
    if let Some(whole) = verdict.as_match() {
        whole.link_causes();
    }
    let mishaps = &game.conduct.mishaps;
    let of_deal =
        |deal: Option<usize>| mishaps.iter().filter(move |own| own.deal == deal.unwrap_or(1));
    let is_shown = |deal: &&DealVerdict| {
        mishaps.is_empty() || of_deal(deal.replay.deal).any(|own| own.offence.is_some())
    };
    let centre = |story: &Story| match of_deal(story.deal.replay.deal).next() {
        Some(&Mishap { step: StepNumber::Move(number), .. }) if rules.well().is_some() => number,
        _ => story.length(),
    };
    let first = held.add(&verdict, verdict.deals().iter().filter(is_shown), centre)?;

    let texts = &mut held.texts;
    let result = |seat: usize| {
        let (name, result) = (ranking.name(game.seating[seat]), game.results[seat]);
        texts.add(&format!(
            "{name}: {result}{}",
            if game.is_forfeit(seat) { ", forfeited" } else { "" }
        ))
    };
    let ending = Vec::from_iter((0..game.results.len()).map(result));
    for deal in &mut held.games[first..] {
        deal.ending.clone_from(&ending);
        deal.entrants = game.seating.iter().map(|&own| texts.add(ranking.name(own))).collect();
        let mark = |own: &Mishap| PageMishap {
            step: own.step,
            words: texts.add(&at_the_move(own, ranking.name(own.entrant), rules)),
            is_a_foul: own.offence.is_some(),
        };
        deal.mishaps = of_deal(deal.deal).map(mark).collect();
    }
    Some(first)
}

impl KeptGame {
    fn row(&self, place: usize, ranking: &Ranking, texts: &mut Texts) -> GameRow {
        let game = &self.game;
        let cell = |(seat, award): (usize, &Award)| SeatCell {
            entrant: texts.add(ranking.name(game.seating[seat])),
            result: texts.add(&game.results[seat].to_string()),
            wins: award.share_of_the_win > 0.0,
            forfeit: game.is_forfeit(seat).then(|| texts.add(&award.result.to_string())),
        };
        GameRow { game: place, seats: self.awards.iter().enumerate().map(cell).collect() }
    }
}

impl PageExample {
    fn new(incident: &Incident, name: &str, game: Option<usize>, texts: &mut Texts) -> Self {
        let own = FoulReport::new(incident, name, Styling::PLAIN);
        let parts = [
            ("The report", &own.report),
            ("It printed", &own.answer),
            ("Its standard error ends", &own.errors),
            ("It was sent", &own.sent),
        ];
        let parts = parts.into_iter().filter(|(_, text)| !text.is_empty());
        Self {
            entrant: texts.add(name),
            message: texts.add(&own.message),
            parts: parts.map(|(title, text)| [texts.add(title), texts.add_lines(text)]).collect(),
            game,
            step: incident.mishap.step,
        }
    }
}
