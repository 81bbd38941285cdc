//! A game is often passed on as a link to a viewer, which has the pairs in its `lin` parameter.

use percent_encoding::percent_decode_str;

use crate::source::Source;

/// The same file with each link replaced by its pairs. Lines keep their numbers.
pub fn with_links_decoded(source: Source) -> Source {
    let text = source.text();
    if !text.lines().any(|line| encoded_pairs(line).is_some()) {
        return source;
    }
    let mut decoded = String::with_capacity(text.len());
    for line in text.lines() {
        match encoded_pairs(line) {
            Some(pairs) => {
                decoded += &percent_decode_str(pairs).decode_utf8_lossy().replace('\n', " ");
            }
            None => decoded += line,
        }
        decoded.push('\n');
    }
    source.with_text(decoded)
}

/// The parameter of a line that is a link, or a line that is such a parameter by itself.
fn encoded_pairs(line: &str) -> Option<&str> {
    let line = line.trim();
    if matches!(line.get(2..5), Some("%7C" | "%7c")) {
        return Some(line);
    }
    if !line.starts_with("http") && !line.starts_with("www.") {
        return None;
    }
    let (_, query) = line.split_once('?')?;
    query.split('&').find_map(|parameter| parameter.strip_prefix("lin="))
}
