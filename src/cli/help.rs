//! The first page of `--help`, with the commands grouped by job. Clap can only list them in one block.

use std::fmt::Write;

use clap::Command;

const JOBS: [(&str, &[&str]); 5] = [
    ("Check logs", &["check", "explain", "import"]),
    (
        "Try variants",
        &["rules", "test", "compare", "diff", "find", "simulate", "solve", "generate"],
    ),
    ("Play", &["try", "tournament"]),
    ("Set contest problems", &["judge", "play", "validate", "checker", "grade"]),
    ("Other", &["fmt", "lsp", "completions", "help"]),
];

pub fn grouped(command: Command) -> Command {
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (job, names) in JOBS {
        let _ = writeln!(template, "\n{heading}{job}:{heading:#}");
        for name in names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or("Print the help of a command".to_owned(), ToString::to_string);
            let _ = writeln!(template, "  {literal}{name:12}{literal:#} {about}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}
