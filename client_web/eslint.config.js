import js from "@eslint/js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];
// Safari 16 is the oldest browser served. tsconfig.json's `lib` keeps newer parts of the language
// out, but knows nothing of the browser's own interfaces.
const TOO_NEW = [
  { object: "AbortSignal", property: "any" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
  { object: "navigator", property: "userActivation" },
  { object: "document", property: "startViewTransition" },
  { property: "checkVisibility" },
  { property: "showPopover" },
];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      // tsc knows the browser's globals, and reports any other name.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 450],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Text must stay text: use ui/dom.js." })),
        ...TOO_NEW.map((use) => ({ ...use, message: "Safari 16 lacks it." })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[regex.pattern=/\\(\\?<[=!]/]",
          message: "Safari 16 cannot look behind.",
        },
        { selector: "StaticBlock", message: "Safari 16 lacks static blocks." },
      ],
    },
  },
];
