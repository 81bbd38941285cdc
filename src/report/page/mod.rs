//! Self-contained web pages for a game, a folder of them, and a tournament.
//!
//! A page holds its games once, as JSON, and its script draws the current step. The script puts
//! users' text only into text nodes.

mod finding;
mod folder;
mod frame;
mod game;
mod held_games;
mod matches;
mod remark;
mod score;
mod texts;
mod tournament;

use askama::Template;
use matches::PageMatch;
use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::report::explain::Chronicle;
use crate::wording::printable;
pub use folder::FolderPage;
use game::PageGame;
use texts::{TextId, Texts};
pub use tournament::TournamentPage;

#[derive(Template)]
#[template(path = "page/page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    title: &'a str,
    json: &'a str,
}

#[derive(Serialize)]
struct Data {
    texts: Texts,
    /// The options of the command line that changed the result.
    options: TextId,
    games: Vec<PageGame>,
    matches: Vec<PageMatch>,
    folder: Option<folder::Overview>,
    tournament: Option<tournament::PageTournament>,
}

pub fn of_game(chronicle: &Chronicle, options: &str) -> Result<String, Diagnostic> {
    Ok(data_of(chronicle, options)?.page(&chronicle.verdict.record().name(), options))
}

/// What that page holds, for another that draws the game with the same scripts.
pub fn json_of_game(chronicle: &Chronicle) -> Result<serde_json::Value, Diagnostic> {
    Ok(serde_json::json!(data_of(chronicle, "")?))
}

fn data_of(chronicle: &Chronicle, options: &str) -> Result<Data, Diagnostic> {
    let mut texts = Texts::default();
    let as_match = chronicle.verdict.as_match();
    let too_long = || {
        let message = format!("a page shows at most {} moves, the limit", limits::PAGE_MOVES);
        let help = match as_match {
            Some(_) => "pick some deals of the match with `--deal`",
            None => "pick a part of the game with `--range`",
        };
        Diagnostic::new(Code::Limit, message).with_help(help)
    };
    let (mut games, mut frames) = (Vec::new(), 0);
    for story in chronicle.stories() {
        if frames > limits::PAGE_MOVES {
            return Err(too_long());
        }
        let mut game = PageGame::new(&story, &mut texts).ok_or_else(too_long)?;
        game.in_match = as_match.map(|_| 0);
        frames += game.frames.len();
        games.push(game);
    }
    let matches = Vec::from_iter(as_match.map(|whole| PageMatch::new(whole, &mut texts)));
    Ok(Data { options: texts.add(options), texts, games, matches, folder: None, tournament: None })
}

impl Data {
    fn page(&self, subject: &str, options: &str) -> String {
        let title = if options.is_empty() {
            subject.to_owned()
        } else {
            format!("{subject} with {options}")
        };
        let json = serde_json::to_string(self).expect("every key is a string or a number");
        // Only a `<` can end the element that holds it, and that stands only in strings.
        Page { title: &printable(&title), json: &json.replace('<', "\\u003c") }.to_string()
    }
}
