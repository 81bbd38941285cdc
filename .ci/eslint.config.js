// Run from the project's root, which the patterns start from.

import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    files: ["src/report/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      // A page joins the scripts into one. The type checker sees them together, and finds unknown names.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "eqeqeq": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/playground/**/*.js"],
    // The modules call those scripts by name, so here too the type checker finds unknown names.
    rules: { "no-undef": "off", "eqeqeq": "error", "prefer-const": "error" },
  },
  {
    files: ["target/samples/*.mjs"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
];
