//! Byte offsets to lines and columns, in time that does not grow with the text.

use super::Span;

/// A log on one line may have millions of columns, so characters are counted in blocks.
const BLOCK: usize = 256;

pub struct LineIndex {
    line_starts: Vec<u32>,
    characters_before_block: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let totals = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += characters(block) as u32;
            Some(*total)
        });
        Self {
            line_starts: [0].into_iter().chain(after_breaks).collect(),
            characters_before_block: [0].into_iter().chain(totals).collect(),
        }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start as usize <= offset) - 1
    }

    pub fn column_of(&self, text: &str, offset: usize) -> usize {
        let start = self.line_starts[self.line_of(offset)] as usize;
        self.characters_before(text, offset) - self.characters_before(text, start)
    }

    pub fn line(&self, text: &str, line: usize) -> Span {
        let start = self.line_starts[line] as usize;
        let end = self.line_starts.get(line + 1).map_or(text.len(), |&next| next as usize);
        Span::of(text[start..end].trim_end_matches(['\n', '\r']), text)
    }

    fn characters_before(&self, text: &str, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.characters_before_block[block] as usize
            + characters(&text.as_bytes()[block * BLOCK..offset])
    }
}

fn characters(bytes: &[u8]) -> usize {
    let continues_a_character = |byte: u8| byte & 0xc0 == 0x80;
    bytes.iter().filter(|&&byte| !continues_a_character(byte)).count()
}
