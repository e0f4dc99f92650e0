// @ts-check
// Starts `playspec lsp`, which does all the work.

import { languages, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;

/**
 * A game's included files have no line that marks them, but they lie beside its game.yaml.
 * @param {import("vscode").TextDocument} document
 */
async function claim(document) {
  if (document.languageId !== "yaml") return;
  const game = document.uri.with({ path: document.uri.path.replace(/[^/]*$/, "game.yaml") });
  const isBesideAGame = await workspace.fs.stat(game).then(Boolean, () => false);
  if (isBesideAGame || /^playspec:/m.test(document.getText())) {
    await languages.setTextDocumentLanguage(document, "playspec");
  }
}

/** @param {import("vscode").ExtensionContext} context */
export async function activate(context) {
  const settings = workspace.getConfiguration("playspec");
  const command = settings.get("command", "playspec");
  const plugins = settings.get("plugins", /** @type {string[]} */ ([]));
  context.subscriptions.push(workspace.onDidOpenTextDocument(claim));
  await Promise.all(workspace.textDocuments.map(claim));
  client = new LanguageClient(
    "playspec",
    "Playspec",
    { command, args: ["lsp", ...plugins.flatMap((file) => ["--plugin", file])] },
    {
      documentSelector: [{ language: "playspec" }, { scheme: "file", pattern: "**/*.{csv,tsv}" }],
    },
  );
  await client.start().catch(() => {
    window.showErrorMessage(`Cannot start "${command} lsp". Run it in a terminal to see why.`);
  });
}

export function deactivate() {
  return client?.stop();
}
