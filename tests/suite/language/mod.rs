//! What rule files mean, and what is said of their mistakes.

mod agreement;
mod during_play;
mod examples;
mod fmt;
mod legal_cards;
mod matches;
mod meaning;
mod mistakes;
mod nesting;
mod player_counts;
mod previews_and_hold;
mod variants;
mod who_has_won;
mod whole_games;
mod wide_decks;
