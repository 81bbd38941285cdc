// The licences of all that the page bundles: the npm packages, and the crates in the engine.

import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const RUST = "The Rust standard library: MIT OR Apache-2.0, by The Rust Project Developers. Both texts are below.";

/**
 * What is used here of `cargo metadata`.
 * @typedef {object} Metadata
 * @property {{id: string, name: string, version: string, license: string, authors: string[], manifest_path: string, targets: {kind: string[]}[]}[]} packages
 * @property {{root: string, nodes: {id: string, deps: {pkg: string, dep_kinds: {kind: string | null}[]}[]}[]}} resolve
 */

/** @typedef {{title: string, folder: string}} Library */

/**
 * A macro, and what only that needs, leaves no code of its own in the engine.
 * @type {(metadata: Metadata) => Library[]}
 */
function crates({ packages, resolve: { root, nodes } }) {
  const linked = new Map(packages.filter(({ targets }) => !targets.some(({ kind }) => kind.includes("proc-macro"))).map((own) => [own.id, own]));
  const used = new Set([root]);
  for (const id of used) {
    for (const { pkg, dep_kinds: kinds } of nodes.find((node) => node.id === id)?.deps ?? []) {
      if (linked.has(pkg) && kinds.some(({ kind }) => kind === null)) used.add(pkg);
    }
  }
  return packages.filter(({ id }) => id !== root && used.has(id)).map(({ name, version, license, authors, manifest_path: manifest }) =>
    ({ title: `${name} ${version}: ${license}${authors.length > 0 ? `, by ${authors.join(", ")}` : ""}`, folder: dirname(manifest) }));
}

/** @type {(folder: string) => Library} */
function npmPackage(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return { title: `${name} ${version}: ${license}`, folder };
}

/**
 * A list of the libraries, and then each text once, under those that come with it.
 * @type {(npmFolders: string[], metadata: Metadata) => string}
 */
export function licences(npmFolders, metadata) {
  const libraries = [...npmFolders.sort().map(npmPackage), ...crates(metadata)];
  /** @type {Map<string, string[]>} */
  const byText = new Map();
  for (const { title, folder } of libraries) {
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !/^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), "utf8").trim();
      byText.set(text, [...byText.get(text) ?? [], title.split(":")[0]]);
    }
  }
  const texts = [...byText].map(([text, names]) => `──── ${names.join(", ")} ────\n\n${text}`);
  return [[RUST, ...libraries.map(({ title }) => title)].join("\n"), ...texts].join("\n\n");
}
