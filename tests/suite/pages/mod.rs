//! The web pages and the playground, in real browsers.

#[cfg(unix)]
mod chromium;
mod firefox;
mod game;
mod list;
mod playground;
mod playground_hands;
mod playground_page;
mod playground_table;
mod ranking;
