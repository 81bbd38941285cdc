//! Many short names in one allocation.

#[derive(Clone, Debug, Default)]
pub struct Words {
    text: String,
    ends: Vec<u32>,
}

impl Words {
    pub fn with_capacity(words: usize) -> Self {
        Self { text: String::with_capacity(2 * words), ends: Vec::with_capacity(words) }
    }

    #[inline]
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len() as u32);
    }

    #[inline]
    pub fn push_number(&mut self, number: i64) {
        match u8::try_from(number) {
            // Formatting is slow beside the rest of reading a move.
            Ok(digit @ 0..10) => self.push(char::from(b'0' + digit).encode_utf8(&mut [0; 4])),
            _ => self.push(&number.to_string()),
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

impl<S: AsRef<str>> FromIterator<S> for Words {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let mut all = Self::default();
        words.into_iter().for_each(|word| all.push(word.as_ref()));
        all
    }
}

/// The cards of a round that is written as one string.
pub fn split_round(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|card| !card.is_empty())
}

/// The calls that are written as one string.
pub fn split_calls(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '\n']).map(str::trim).filter(|call| !call.is_empty())
}

/// Whether one letter is missing, extra or wrong, or two are swapped.
///
/// It is asked of every unknown tag or field, for which an edit distance would be slow.
pub fn is_slip_for(written: &str, name: &str) -> bool {
    if written.len().abs_diff(name.len()) > 1 {
        return false;
    }
    let alike = written.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
    match (&written.as_bytes()[alike..], &name.as_bytes()[alike..]) {
        ([a, b, rest @ ..], [c, d, other @ ..]) if a == d && b == c && rest == other => true,
        ([_, rest @ ..], [_, other @ ..]) if rest == other => true,
        (rest, other) => rest.get(1..) == Some(other) || other.get(1..) == Some(rest),
    }
}
