import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

import { UNCHECKED } from "./.ci/unchecked.js";

// From Django's JavaScript catalogue. Their types are in .ci/globals.d.ts.
const catalogue = { gettext: "readonly", ngettext: "readonly", pgettext: "readonly", interpolate: "readonly" };

export default defineConfig(
  globalIgnores([".venv", ".tools", ...UNCHECKED]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**"], languageOptions: { globals: { ...globals.browser, ...catalogue, htmx: "readonly" } } },
  { files: ["*.js", ".ci/**", "tests/**"], languageOptions: { globals: globals.node } },
);
