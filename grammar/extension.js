// Starts `referee lsp` for rule files and logs.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = vscode.workspace.getConfiguration("referee").get("path");
  client = new LanguageClient("referee", { command, args: ["lsp"] }, {
    documentSelector: [{ language: "referee" }, { scheme: "file", pattern: "**/*.ron" }],
    synchronize: { fileEvents: vscode.workspace.createFileSystemWatcher("**/*.rules") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
