import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", ".venv", ".tools", "dist", "runs"] },
  js.configs.recommended,
  { files: ["crates/table/page/**/*.js", "crates/wasm/*/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["crates/wasm/*.js", "{benchmarks,examples,tests}/**/*.js"], languageOptions: { globals: globals.node } },
];
