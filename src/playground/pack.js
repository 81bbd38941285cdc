// The last step of `build`: puts the styles, the scripts and the engine into one file.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { licences } from "./licences.js";

const MOST_BYTES = 4_000_000;
const SHARED_STYLES = ["web/base.css", "page/page.css", "page/boards.css"];
// These are the plain scripts of `explain --html`, whose functions the modules call by name.
const SHARED_SCRIPTS = ["elements.js", "steps.js", "tricks.js", "well.js", "account.js"];

/** @param {string} relative To this file. */
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
/** @param {string} relative */
const read = (relative) => readFileSync(path(relative), "utf8");

/** @param {Buffer | string} content */
const packed = (content) => gzipSync(content, { level: 9 }).toString("base64");

/** @type {Set<string>} The folder of each library that has gone into a bundle. */
const libraries = new Set();

/**
 * @param {string} entry
 * @param {"esm" | "iife"} format
 */
function bundle(entry, format) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: path("."),
    alias: { "referee-engine": path("../../target/playground-engine/referee.js") },
    bundle: true,
    format,
    metafile: true,
    minify: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const [folder] = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/) ?? [];
    if (folder) libraries.add(path(folder));
  }
  // esbuild escapes `</script`, and this is the only other text that a script element cannot hold.
  if (outputFiles[0].text.includes("<!--")) throw new Error(`${entry} has an HTML comment`);
  return outputFiles[0].text;
}

/** @type {Record<string, string>} */
const parts = {
  styles: SHARED_STYLES.map((file) => read(`../report/${file}`)).join("") + read("page/playground.css") + read("page/table.css"),
  boards: SHARED_SCRIPTS.map((file) => read(`../report/page/${file}`)).join("\n"),
  engine: packed(readFileSync(path("../../target/playground-engine/referee_bg.wasm"))),
  worker: bundle("page/worker.js", "iife"),
  main: bundle("page/main.js", "esm"),
  licences: packed(licences([...libraries], JSON.parse(read("../../target/playground-engine/crates.json")))),
};
const page = read("page/index.html").replace(/\{\{ (\w+) \}\}/g, (_, name) => parts[name]);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
writeFileSync(path("../../target/playground.html"), page);
console.log(`Wrote target/playground.html (${(bytes / 1e6).toFixed(1)} MB)`);
