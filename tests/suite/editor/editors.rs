//! Real editors, set up as `docs/guides/editors.md` says.

use insta::assert_snapshot;

use crate::support::{BARRED, Folder, project, shipped};

#[test]
#[ignore = "needs Neovim"]
fn neovim_shows_what_an_unsaved_edit_does_to_a_log() {
    let page = shipped("docs/guides/editors.md");
    let folder = Folder::with(&[
        ("init.lua", page.split("```lua\n").nth(1).unwrap().split("```").next().unwrap()),
        ("drive.lua", &shipped("tests/editors/neovim.lua")),
        ("mine.rules", "game mine extends paradoks\n"),
        ("game.ron", &BARRED.replacen('(', "(rules: \"mine.rules\",", 1)),
    ]);
    let run =
        folder.shell("HOME=$PWD nvim --headless -n -u init.lua -c 'luafile drive.lua' -c 'qall!'");
    assert_eq!(
        run.out,
        "4: barred-colour\n3: no-twos\n4: no-twos\n4: barred-colour\n4: barred-colour\nclean\n",
        "{}",
        run.err
    );
}

#[test]
#[ignore = "needs npm"]
fn the_extension_packages_and_its_grammar_colours_only_keywords() {
    let folder = Folder::new();
    let copy = format!("cp '{}'/*.js* .", project("grammar").display());
    let run = folder
        .shell(&format!("{copy} && npm install --ignore-scripts --no-audit && npm run package"));
    run.exits(0).says("referee.vsix");
    folder.shell("npx vsce ls").says("rules.tmLanguage.json").says("vscode-languageclient/node.js");

    folder.write("scopes.js", shipped("tests/editors/scopes.js"));
    folder.write("sample.rules", shipped("tests/editors/sample.txt"));
    assert_snapshot!(folder.shell("node scopes.js < sample.rules").exits(0).out);
}
