//! Where a tag, a line or a stretch of a section ends.

/// `[Name "value"]`.
pub struct WrittenTag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// With its brackets.
    pub length: usize,
}

pub fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// The tag that a text starts with.
///
/// The value ends at a quote before a `]`, since programs leave other quotes unescaped.
pub fn tag(text: &str) -> Option<WrittenTag<'_>> {
    let (name, inside) = opening(text)?;
    let mut has_quotes = false;
    for (at, byte) in inside.bytes().enumerate() {
        match byte {
            b'\n' => break,
            // This tag has lost its end, and the next one begins.
            b'[' if begins_a_tag(&inside[at..]) => {
                let closes_this_one = inside[at..].split('"').nth(1)?.trim_start().starts_with(']');
                if !closes_this_one {
                    break;
                }
            }
            b'"' => {
                let Some(after) = inside[at + 1..].trim_ascii_start().strip_prefix(']') else {
                    has_quotes = true;
                    continue;
                };
                // In `[Dea"l "…"]` the first quote is a slip, and begins no value.
                if has_quotes && text[1..].trim_ascii_start()[name.len()..].starts_with('"') {
                    break;
                }
                let length = text.len() - after.len();
                return Some(WrittenTag { name, value: &inside[..at], length });
            }
            _ => {}
        }
    }
    None
}

/// The name in a `[Name "` that a text starts with, and what follows the quote.
fn opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_ascii_start();
    let length = inside.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
    if length == 0 {
        return None;
    }
    let (name, rest) = inside.split_at(length);
    Some((name, rest.trim_ascii_start().strip_prefix('"')?))
}

/// Inside other text, only a name with a capital counts as a tag's.
fn begins_a_tag(text: &str) -> bool {
    opening(text)
        .is_some_and(|(name, _)| name.starts_with(|first: char| first.is_ascii_uppercase()))
}

/// What is left of a tag that cannot be read: its line, up to any other tag.
pub fn broken_tag(text: &str) -> &str {
    let mut later = text.bytes().enumerate().skip(1);
    let end = later.find(|&(at, byte)| byte == b'\n' || byte == b'[' && begins_a_tag(&text[at..]));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// The text of a line up to a tag or a comment that is not in quotes.
pub fn data(text: &str) -> &str {
    let mut is_quoted = false;
    let end = text.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'\n' || !is_quoted && matches!(byte, b'[' | b'{' | b';')
    });
    &text[..end.unwrap_or(text.len())]
}
