//! The engine of the playground, which answers the page's requests in a web worker.
//!
//! Requests and answers are JSON, which `page/types.js` describes. Each request brings the texts that
//! it is about, so a worker can be stopped at any time, and nothing is lost with it.

mod asking;
mod desk;
mod editing;
mod games;
mod places;
mod practising;
mod reports;
mod saved_game;
mod table;
mod worker;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::diagnostic::Error;
use asking::Trials;
use desk::{Desk, Work};
use editing::Cursor;
use practising::Contestants;
use saved_game::{ChosenMove, SavedGame};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum PageRequest {
    Games,
    Open {
        name: String,
    },
    Check {
        work: Work,
    },
    Wanted {
        work: Work,
    },
    Save {
        work: Work,
    },
    Replay {
        work: Work,
        game: usize,
    },
    Hover {
        work: Work,
        cursor: Cursor,
    },
    Complete {
        work: Work,
        cursor: Cursor,
    },
    Sides {
        work: Work,
    },
    /// Without a side, it is the rules in the editor.
    Practise {
        work: Work,
        side: Option<usize>,
        contestants: Contestants,
        run: u64,
    },
    Compare {
        work: Work,
    },
    Simulate {
        work: Work,
        trials: Trials,
    },
    Table {
        work: Work,
        game: SavedGame,
        deal: usize,
    },
    Choose {
        work: Work,
        game: SavedGame,
        opponents: Contestants,
    },
    Attempt {
        work: Work,
        game: SavedGame,
        tried: ChosenMove,
    },
}

#[wasm_bindgen]
pub struct Engine {
    /// That of the last request, as the next is likely to bring the same texts.
    desk: Option<Desk>,
}

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Self {
        worker::tell_of_panics();
        Self { desk: None }
    }

    /// Gives `{"value": …}`, or `{"mistakes": […]}` if the texts allow no answer.
    pub fn answer(&mut self, request: &str) -> Result<String, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let answer = match self.value_of(request) {
            Ok(value) => json!({"value": value}),
            Err(error) => json!({"mistakes": reports::of_all(error.diagnostics())}),
        };
        Ok(answer.to_string())
    }
}

impl Engine {
    fn value_of(&mut self, request: PageRequest) -> Result<Json, Error> {
        match request {
            PageRequest::Games => Ok(games::list()),
            PageRequest::Open { name } => games::open(&name),
            PageRequest::Check { work } => Ok(self.desk(work).check()),
            PageRequest::Wanted { work } => Ok(json!(self.desk(work).other_rules_of_the_log())),
            PageRequest::Save { work } => Ok(json!(self.desk(work).log_to_save())),
            PageRequest::Replay { work, game } => self.desk(work).replay(game),
            PageRequest::Hover { work, cursor } => Ok(json!(self.desk(work).hover(&cursor))),
            PageRequest::Complete { work, cursor } => Ok(self.desk(work).complete(&cursor)),
            PageRequest::Sides { work } => Ok(self.desk(work).sides()?.len().into()),
            PageRequest::Practise { work, side, contestants, run } => {
                let desk = self.desk(work);
                let rules = match side {
                    Some(side) => desk.sides()?.swap_remove(side),
                    None => desk.rules_to_play()?,
                };
                Ok(contestants.practise(&rules, run).map(|()| Json::Null)?)
            }
            PageRequest::Compare { work } => self.desk(work).compare(),
            PageRequest::Simulate { work, trials } => self.desk(work).simulate(&trials),
            PageRequest::Table { work, game, deal } => {
                table::seen_in(&game.resume(&self.desk(work).rules_to_play()?)?, deal)
            }
            PageRequest::Choose { work, game, opponents } => {
                let desk = self.desk(work);
                game.resume(&desk.rules_to_play()?)?.next_move(desk.lineup(&opponents)?)
            }
            PageRequest::Attempt { work, game, tried } => {
                game.resume(&self.desk(work).rules_to_play()?)?.objections_to(tried)
            }
        }
    }

    fn desk(&mut self, work: Work) -> &mut Desk {
        self.desk.take_if(|desk| desk.work != work);
        self.desk.get_or_insert_with(|| Desk::new(work))
    }
}
