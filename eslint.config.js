import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", ".venv", "runs"] },
  js.configs.recommended,
  { files: ["crates/table/page/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/javascript/*.js"], languageOptions: { globals: globals.node } },
];
