//! A game's values as JSON.

use serde_json::{Map, Value as Json};

use crate::eval::{Kind, NONE, Type, Value, Vocabulary, elements, narrow};
use crate::table::Showcase;

pub fn in_json(value: Value, ty: Type, vocabulary: &Vocabulary) -> Json {
    match ty {
        Type::Set(kind) => elements(value)
            .map(|bit| in_json(vocabulary.element(kind, bit), Type::One(kind), vocabulary))
            .collect(),
        _ if value == NONE => Json::Null,
        _ if ty.kind() == Some(Kind::Number) => narrow(value).into(),
        _ if ty.kind() == Some(Kind::Truth) => (value != 0).into(),
        _ => vocabulary.show(value, ty).into(),
    }
}

/// A value, or for a fact that is kept per something, an object for each kind.
pub fn entries_in_json(
    entries: &[(Vec<String>, Value)],
    ty: Type,
    vocabulary: &Vocabulary,
) -> Json {
    let mut all = Json::Null;
    for (keys, value) in entries {
        *keys.iter().fold(&mut all, |object, key| &mut object[key]) =
            in_json(*value, ty, vocabulary);
    }
    all
}

/// By their labels, with the open hands under `hands`.
pub fn showcase_in_json(showcase: &Showcase, vocabulary: &Vocabulary) -> Map<String, Json> {
    let mut all = Map::new();
    for shown in &showcase.shown {
        all.insert(shown.label.clone(), entries_in_json(&shown.values, shown.ty, vocabulary));
    }
    if !showcase.open_hands.is_empty() {
        let hands = showcase.open_hands.iter().map(|&(seat, hand)| {
            (vocabulary.player(seat), in_json(hand.value(), Type::Set(Kind::Card), vocabulary))
        });
        all.insert("hands".to_owned(), hands.collect());
    }
    all
}
