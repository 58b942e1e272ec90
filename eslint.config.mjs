import js from "@eslint/js";
import globals from "globals";

// The scripts of a page are joined into one, so each names what it shares in its first comments.
export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: globals.browser } },
];
