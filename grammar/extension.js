// Starts `referee lsp` for rule files and logs.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = vscode.workspace.getConfiguration("referee").get("path");
  client = new LanguageClient("referee", { command, args: ["lsp"] }, {
    documentSelector: [
      { scheme: "file", language: "referee" },
      { scheme: "untitled", language: "referee" },
      { scheme: "file", pattern: "**/*.ron" },
    ],
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
