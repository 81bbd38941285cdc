//! The names that a program's own types put around a value, as in `Card("Y5")`.
//!
//! A newtype is the same around every value of one kind, and says nothing. Wrappers that differ,
//! as `Play(Y5)` and `Undo(Z3)` do, are an enum's variants, and say something that no rule knows.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::Site;
use crate::wording::quoted;

/// The wrappers of the first value of a kind, and its place.
pub struct FirstOfKind<P>(Option<(String, P)>);

impl<P> Default for FirstOfKind<P> {
    fn default() -> Self {
        Self(None)
    }
}

impl<P: Copy> FirstOfKind<P> {
    /// Refuses a value of that kind with other wrappers. They are written as `Drop(Placement(`.
    #[inline]
    pub fn compare(
        &mut self,
        wrappers: &str,
        place: P,
        site: impl Fn(P) -> Site,
    ) -> Result<(), Diagnostic> {
        let (first, first_place) = self.0.get_or_insert_with(|| (wrappers.to_owned(), place));
        if first.is_empty() && wrappers.is_empty() || first == wrappers {
            return Ok(());
        }
        Err(difference((wrappers, site(place)), (first, site(*first_place))))
    }
}

#[cold]
fn difference((own, site): (&str, Site), (first, first_site): (&str, Site)) -> Diagnostic {
    let [own, first] = [own, first].map(|wrappers| match wrappers {
        "" => "no wrapper".to_owned(),
        _ => quoted(format!("{wrappers}…{}", ")".repeat(wrappers.matches('(').count()))),
    });
    let message =
        format!("this has {own} and an earlier one has {first}, which may mean something");
    Diagnostic::new(Code::BadLog, message)
        .at(site)
        .label(first_site, "the earlier one")
        .with_help("write them all alike, and put what is no part of the game in `meta`")
}

/// The wrappers that a text begins with, as they are compared.
pub fn wrappers_in(text: &str) -> String {
    let names = text.split_inclusive('(').filter_map(|part| part.strip_suffix('(')).map(str::trim);
    names.filter(|name| !matches!(*name, "" | "Some")).flat_map(|name| [name, "("]).collect()
}
