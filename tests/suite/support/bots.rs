//! Bots that need nothing but a shell.

/// A bot that runs a command at each turn, with the first legal move in `$move`.
pub fn bot(on_a_turn: &str) -> String {
    format!(
        r#"answer() {{ printf '{{"move": "%s"}}\n' "$1"; }}
while IFS= read -r line; do
    case $line in *'"type":"turn"'*)
        move=${{line#*'"legal":["'}}
        move=${{move%%'"'*}}
        {on_a_turn}
    esac
done
"#
    )
}

pub const SOUND: &str = r#"answer "$move""#;
