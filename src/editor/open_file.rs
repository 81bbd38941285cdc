//! A file that is open in an editor, of either kind.

use super::{LogFile, Remark, RuleFile};
use crate::source::{Site, Span};

pub enum OpenFile {
    Rules(Box<RuleFile>),
    Log(LogFile),
}

impl OpenFile {
    pub fn remarks(&self) -> Vec<Remark> {
        match self {
            Self::Rules(file) => file.remarks(),
            Self::Log(log) => log.remarks(),
        }
    }

    pub fn hover(&self, offset: usize) -> Option<(Span, String)> {
        match self {
            Self::Rules(file) => file.hover(offset),
            Self::Log(log) => log.hover(offset),
        }
    }

    pub fn definition(&self, offset: usize) -> Option<Site> {
        match self {
            Self::Rules(file) => file.definition(offset),
            Self::Log(log) => log.definition(offset),
        }
    }
}
