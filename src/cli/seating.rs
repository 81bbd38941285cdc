//! `--player`: who plays in each seat.

use crate::analysis::lineup::{Lineup, Who};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::eval::{Kind, Type};
use crate::limits;
use crate::players::Searcher;
use crate::wording::quoted;

#[derive(clap::Args)]
pub struct Seating {
    /// Who plays in a seat, or in all others: `random`, `search`, or `search:PLAYOUTS` (repeatable)
    #[arg(long, value_name = "[SEAT=]WHO", value_parser = player)]
    pub player: Vec<NamedPlayer>,
}

#[derive(Clone)]
pub struct NamedPlayer {
    pub name: Option<String>,
    pub who: Who,
}

fn player(text: &str) -> Result<NamedPlayer, String> {
    let is_a_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    match text.split_once('=').filter(|(name, _)| is_a_name(name.trim())) {
        Some((name, text)) => {
            Ok(NamedPlayer { name: Some(name.trim().to_owned()), who: who(text.trim())? })
        }
        None => Ok(NamedPlayer { name: None, who: who(text.trim())? }),
    }
}

fn who(text: &str) -> Result<Who, String> {
    if let Some(playouts) = text.strip_prefix("search:") {
        return match playouts.trim().parse() {
            Ok(playouts @ 1..=limits::PLAYOUTS) => Ok(Who::Search(playouts)),
            _ => Err(format!("write from 1 to {} playouts, as in `search:1000`", limits::PLAYOUTS)),
        };
    }
    match text {
        "random" => Ok(Who::Random),
        "search" => Ok(Who::Search(Searcher::USUAL_PLAYOUTS)),
        _ => Err("write `random`, `search`, or `search:PLAYOUTS`".to_owned()),
    }
}

impl Seating {
    /// `usual` plays wherever the options name nobody.
    pub fn lineup(&self, rules: &Rules, usual: &Who) -> Result<Lineup, Diagnostic> {
        let mut named = vec![None; rules.players().len().max(1)];
        let mut others = None;
        for NamedPlayer { name, who } in &self.player {
            let (place, whom) = match name {
                Some(name) => (&mut named[seat_called(name, rules)?], quoted(name)),
                None => (&mut others, "the other seats".to_owned()),
            };
            if place.replace(who).is_some() {
                let message = format!("`--player` says twice who plays {whom}");
                return Err(Diagnostic::usage(
                    message,
                    "give each seat one, as `--player SEAT=WHO`",
                ));
            }
        }
        let seats = named.into_iter().map(|own| own.or(others).unwrap_or(usual).clone());
        Ok(Lineup::new(&rules.set, seats.collect()))
    }
}

pub fn seat_called(name: &str, rules: &Rules) -> Result<usize, Diagnostic> {
    let vocabulary = &rules.set.vocabulary;
    vocabulary.find(Kind::Player, name).ok_or_else(|| {
        if vocabulary.players.is_empty() {
            let message = format!("{} has one player, and no seats", quoted(rules.name()));
            return Diagnostic::usage(message, format!("leave {} out", quoted(name)));
        }
        let (message, help) = vocabulary.unknown(Type::One(Kind::Player), name);
        Diagnostic::usage(message, help)
    })
}
