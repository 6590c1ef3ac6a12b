// Usage: node build-site.js WASM FOLDER
// Writes the table with no server. Its scripts are bundled, since a page that is opened from a file may load no module.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const HERE = dirname(fileURLToPath(import.meta.url));
const PAGE = resolve(HERE, "../table/page");
const SITE = resolve(HERE, "site");

/** @type {import("esbuild").Plugin} */
const swapTransport = {
  name: "swap-transport",
  setup: (build) => build.onResolve({ filter: /\/transport\.js$/ }, () => ({ path: join(SITE, "transport.js") })),
};

/**
 * @param {string} entry
 * @returns {Promise<string>} One plain script.
 */
async function bundle(entry) {
  const options = { entryPoints: [join(SITE, entry)], absWorkingDir: HERE, plugins: [swapTransport] };
  const { outputFiles } = await build({ ...options, bundle: true, format: "iife", write: false });
  return `"use strict";\n${outputFiles[0].text}`;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {string} A line of script that sets a global.
 */
function setting(name, value) {
  return `globalThis.${name} = ${JSON.stringify(value)};\n`;
}

const [wasmPath, folder] = process.argv.slice(2);
cpSync(PAGE, folder, { recursive: true, filter: (path) => /(page|styles|\.css|\.svg|check\.js)$/.test(path) });
cpSync(resolve(HERE, "../../LICENSE"), join(folder, "LICENSE.txt"));
const index = readFileSync(join(PAGE, "index.html"), "utf8");
writeFileSync(join(folder, "index.html"), index.replace('<script type="module"', "<script defer"));
writeFileSync(join(folder, "main.js"), await bundle("main.js"));
const worker = setting("zugzwangModule", readFileSync(wasmPath, "base64")) + (await bundle("worker.js"));
writeFileSync(join(folder, "engine.js"), setting("zugzwangWorker", worker));

const files = [];
const digest = createHash("sha256");
for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
  if (!statSync(join(folder, path)).isFile()) continue;
  files.push(path.replaceAll(sep, "/"));
  digest.update(readFileSync(join(folder, path)));
}
const site = { version: digest.digest("hex"), files };
writeFileSync(join(folder, "offline.js"), setting("zugzwangSite", site) + (await bundle("offline.js")));
