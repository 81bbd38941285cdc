//! `--rules` and `--set`, which every command that uses rules takes.

#[derive(Clone, Default, clap::Args)]
pub struct RuleOptions {
    /// The rules to use: a name, or a `.rules` file
    #[arg(long, value_name = "FILE-OR-NAME")]
    pub rules: Option<String>,

    /// Change a setting; `GAME.NAME=VALUE` changes it in one game only (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<Assignment>,
}

#[derive(Clone)]
pub struct Assignment {
    pub game: Option<String>,
    pub name: String,
    pub value: String,
}

fn assignment(text: &str) -> Result<Assignment, &'static str> {
    let (target, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let (game, name) = target
        .split_once('.')
        .map_or((None, target), |(game, name)| (Some(game.trim().to_owned()), name));
    Ok(Assignment { game, name: name.trim().to_owned(), value: value.trim().to_owned() })
}
