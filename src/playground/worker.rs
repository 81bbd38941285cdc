//! What the engine can tell the page before it has an answer. `page/worker.js` has the other side.

use serde_json::Value as Json;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = listener)]
extern "C" {
    fn progress(json: &str);

    fn panicked(message: &str);

    /// What some run of practice has learnt, in this visit or an earlier one.
    pub fn recall(name: &str) -> Option<Vec<u8>>;

    pub fn keep(name: &str, learnt: &[u8]);

    /// Whether the last news is old enough for more to be worth its cost.
    #[wasm_bindgen(js_name = wantsNews)]
    pub fn wants_news() -> bool;
}

pub fn tell(news: &Json) {
    progress(&news.to_string());
}

/// All that JavaScript would otherwise learn of a panic is "unreachable".
pub fn tell_of_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}
