//! Changes to remembered facts, in words.

use hashbrown::HashMap;

use crate::eval::Type;
use crate::model::RuleSet;
use crate::replay::Remembered;

/// A line for each change, such as `seen gains 3, 5`. A set's gains in a row share a line, and so
/// do its losses; a single value shows only where it ends up.
pub fn in_words<'a>(changes: impl Iterator<Item = &'a Remembered>, rules: &RuleSet) -> Vec<String> {
    let (mut lines, mut latest) = (Vec::<String>::new(), HashMap::<_, (_, usize)>::new());
    for &Remembered { fact, register, old, new } in changes {
        let fact = &rules.facts[fact];
        let differences = match fact.ty {
            Type::Set(_) => [("gains", new & !old), ("loses", old & !new)]
                .map(|one| Some(one).filter(|one| one.1 != 0)),
            _ => [Some(("becomes", new)), None],
        };
        for (verb, value) in differences.into_iter().flatten() {
            let value = rules.vocabulary.show(value, fact.ty);
            let whole = || format!("{} {verb} {value}", fact.written(register, &rules.vocabulary));
            match latest.get(&register).filter(|&&(last, _)| last == verb) {
                Some(&(_, line)) if verb == "becomes" => lines[line] = whole(),
                Some(&(_, line)) => lines[line].extend([", ", &value]),
                None => {
                    latest.insert(register, (verb, lines.len()));
                    lines.push(whole());
                }
            }
        }
    }
    lines
}
