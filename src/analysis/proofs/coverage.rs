//! Which method sees to each part of a rule set.
//!
//! Every field is named here, so a new one does not compile until it has been given its place: in
//! `circuit/`, among what changes no verdict, or in [`Beyond`], which keeps an answer from `none`
//! until a proof covers it.

use crate::model::{
    Deal, Given, Offer, Phase, Pile, Rule, RuleSet, Score, Setup, Stage, Tricks, Update, Well,
    WonBy,
};

/// What can tell logs apart, though a search through the moves of one deal would not see it.
#[derive(Clone, Copy, Default)]
pub struct Beyond {
    /// See `matches.rs`.
    pub is_a_match: bool,
    /// The circuit makes only drops. The search of a well makes holds too, through the table.
    pub has_a_hold: bool,
    /// Induction covers every stack, and the search of a well only some.
    pub takes_any_stack: bool,
}

impl Beyond {
    pub fn of(rules: &RuleSet) -> Self {
        let RuleSet {
            setup,
            // A question is asked of each in turn; see `player_counts.rs`.
            player_counts: _,
            // These are in the circuit.
            vocabulary: _,
            givens: _,
            facts: _,
            ordered_piles: _,
            rules: _,
            stages: _,
            score: _,
            lowest_score_wins: _,
            won_by: _,
            registers: _,
            // These change no verdict.
            lineage: _,
            doc: _,
            sources: _,
            settings: _,
            setting_values: _,
            dropped_rules: _,
            sight: _,
            measures: _,
            parts: _,
            warnings: _,
        } = rules;
        match setup {
            Setup::Tricks(tricks) => {
                let Tricks {
                    as_match,
                    // These are in the circuit.
                    hands: _,
                    deal: _,
                    phases: _,
                    offers: _,
                    sitting_out: _,
                    first_leader: _,
                    next_leader: _,
                    winner: _,
                    ends_when_stuck: _,
                    // These are only shown.
                    first_leader_span: _,
                    winner_span: _,
                    card_colour: _,
                    round_colour: _,
                } = &**tricks;
                Self { is_a_match: as_match.is_some(), ..Self::default() }
            }
            // Previews change no verdict.
            Setup::Well(Well {
                stack_optional,
                hold,
                previews: _,
                columns: _,
                stack: _,
                span: _,
            }) => Self {
                takes_any_stack: *stack_optional,
                has_a_hold: hold.is_some(),
                ..Self::default()
            },
        }
    }
}

/// The parts of those that are in the circuit. `circuit/matches.rs` names those of a match.
const _: () = {
    let _ = |Given { fact: _, range: _, has_default: _, pinned: _ }| ();
    let _ = |Score { player: _, value: _, span: _ }| ();
    let _ = |WonBy { players: _, scores: _, is_joint: _, span: _ }| ();
    let _ = |Deal { each: _, piles: _, aside: _, span: _ }| ();
    let _ = |Pile { name: _, register: _, size: _, order: _ }| ();
    let _ = |Offer { form: _, when: _, span: _ }| ();
    let _ = |Stage { rules: _, updates: _, ends: _ }| ();
    let _ = |phase| {
        let Phase {
            timing: _,
            when: _,
            takes: _,
            first: _,
            next: _,
            until: _,
            span: _,
            first_span: _,
        } = phase;
    };
    let _ = |update| {
        let Update {
            fact: _,
            register: _,
            subject: _,
            guard: _,
            change: _,
            value: _,
            copies: _,
            pile_work: _,
            // These are only shown.
            because: _,
            span: _,
        } = update;
    };
    let _ = |rule| {
        let Rule {
            index: _,
            name: _,
            moment: _,
            subject: _,
            condition: _,
            consequence: _,
            // These change no verdict.
            promise: _,
            name_span: _,
            doc: _,
            condition_span: _,
            message: _,
            settings: _,
            steps: _,
            sieves: _,
        } = rule;
    };
};
