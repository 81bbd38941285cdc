//! Self-contained web pages for a game, and for a folder of them.
//!
//! A page holds its games once, as JSON, and its script draws the current step. The script puts
//! users' text only into text nodes.

mod finding;
mod folder;
mod frame;
mod game;
mod remark;
mod score;
mod texts;

use askama::Template;
use serde::Serialize;

use super::explain::Story;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::wording::printable;
pub use folder::FolderPage;
use game::PageGame;
use texts::{TextId, Texts};

#[derive(Template)]
#[template(path = "page/page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    title: &'a str,
    json: &'a str,
}

#[derive(Serialize)]
struct Data<'a> {
    texts: Texts,
    /// The options of the command line that changed the result.
    options: TextId,
    games: Vec<PageGame>,
    folder: Option<folder::Overview<'a>>,
}

pub fn of_game(story: &Story, options: &str) -> Result<String, Diagnostic> {
    let mut texts = Texts::default();
    let game = PageGame::new(story, &mut texts).ok_or_else(|| {
        let message = format!("a page shows at most {} moves, the limit", limits::PAGE_MOVES);
        Diagnostic::new(Code::Limit, message).with_help("pick a part of the game with `--range`")
    })?;
    let data = Data { options: texts.add(options), texts, games: vec![game], folder: None };
    Ok(data.page(&story.verdict.replay.record.name(), options))
}

impl Data<'_> {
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
