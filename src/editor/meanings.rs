//! What the tables' facts and the built-in functions mean.

pub fn meaning(name: &str) -> Option<&'static str> {
    Some(match name {
        "players" | "teams" | "colours" | "numbers" | "figures" => "All of them.",
        "deck" => "Every card.",
        "hands" => "`hands[p]` is what a player still holds. It is empty if the log has no hands.",
        "hands_known" => "Whether the log has hands.",
        "hand" => "What this player holds. The card has left it `after move`.",
        "card" => "The card that is laid.",
        "player" => "Whoever makes this move or call.",
        "leading" => "Whether no earlier play of this round stands.",
        "move" => "The number of this move, from 1, with ignored ones counted.",
        "moves" => "How many moves were replayed.",
        "rounds" => "How many rounds were replayed. An incomplete one counts.",
        "round.number" => "The number of this round, from 1.",
        "round.leader" => "Whoever laid this round's first card.",
        "round.turn" => "This play's place in its round, from 1, with ignored ones counted.",
        "round.plays" => "The plays of this round that stand, in order.",
        "round.first" => "The first play of this round that stands.",
        "round.last" => {
            "The latest play of this round that stands, apart from the card being judged."
        }
        "round.colour" => "The colour of `round.first`, or what `colour of round` declares.",
        "round.winner" => "What `winner` gave.",
        "round.missing" => "How many cards the last round lacks.",
        "call" => "The call that is made.",
        "calls" => "How many calls there have been.",
        "calls_known" => "Whether the log has any calls.",
        "phase.calls" => "How many calls this phase, or this turn's offer, has had, with this one.",
        "deal" => "The number of this deal in the match, from 1.",
        "total" => "`total[p]` is the sum of a player's scores in the deals that are over.",
        "well.columns" => "The numbers from 0 up to the last column.",
        "well.lines" => "How many lines are not empty.",
        "well.blocks" => "How many blocks lie in the well.",
        "well.holes" => "How many empty cells have a block somewhere above them.",
        "well.full" => "How many lines are about to vanish.",
        "well.cleared" => "How many lines have just vanished.",
        "figure" => "The figure that falls.",
        "position" => "The column of the turned figure's leftmost block, as the log has it.",
        "rotation" => "The counter-clockwise quarter turns, as the log has them.",
        "figure.width" => "The figure's width, as turned.",
        "figure.height" => "The figure's height, as turned.",
        "figure.bottom" => "The lowest line that the figure landed on, from 1.",
        "abs" => "`abs(n)` is a number without its sign.",
        "min" => "`min(a, b, …)` is the least of some numbers.",
        "max" => "`max(a, b, …)` is the greatest of some numbers.",
        "common" => "`common(a, b)` is what two sets both have.",
        "next" => "`next(p)` is the player after `p`.",
        "card_of" => "`card_of(colour, number)` is that card, or none if the deck lacks it.",
        "height" => "`height(c)` is a column's highest filled line, and 0 outside the well.",
        "holes" => "`holes(c)` counts a column's empty cells that have a block above them.",
        "filled" => "`filled(c, line)` is whether a cell has a block. Lines count from 1.",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_fact_and_function_has_a_hover_and_is_in_the_reference() {
        let reference = [
            include_str!("../../docs/reference/language.md"),
            include_str!("../../docs/reference/whole-games.md"),
            include_str!("../../docs/reference/matches.md"),
        ]
        .concat();
        for name in crate::compile::built_in_names() {
            assert!(super::meaning(name).is_some(), "`{name}` has no hover");
            let forms = [format!("`{name}`"), format!("`{name}(")];
            assert!(forms.iter().any(|form| reference.contains(form)), "`{name}` is not described");
        }
    }
}
