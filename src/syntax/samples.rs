//! How the declarations that have no `=` are written, for someone who lacks one or takes one for
//! a setting.

const SAMPLES: [(&str, &str); 17] = [
    ("players", "Ana, Ben, Cleo"),
    ("colours", "black \"B\", white \"W\""),
    ("numbers", "1..9"),
    ("cards", "joker \"JK\""),
    ("copies", "2"),
    ("hands", "required"),
    ("deal", "5 each"),
    ("leader", "Ana, then round.winner"),
    ("winner", "best p in round.plays by p.number"),
    ("score", "10"),
    ("chooser", "Ana for Ben"),
    ("ends", "when stuck"),
    ("match", "until deal == 4"),
    ("columns", "4"),
    ("stack", "##."),
    ("preview", "1"),
    ("figure", "1 ##"),
];

/// A whole declaration that starts with a keyword.
pub fn sample_of(keyword: &str) -> Option<String> {
    let (_, sample) = SAMPLES.iter().find(|(known, _)| *known == keyword)?;
    Some(format!("{keyword} {sample}"))
}

/// The help for `override KEYWORD = …`, or for the same with no `override`.
pub fn without_equals(keyword: &str, overrides: bool) -> Option<String> {
    let sample = sample_of(keyword)?;
    let start = if overrides { "override " } else { "" };
    Some(format!("`{keyword}` is no setting, so write it out with no `=`, as in `{start}{sample}`"))
}
