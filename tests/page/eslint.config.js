// Run from the top of the checkout, as scripts/lint does.
import js from '@eslint/js';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'srcdoc', 'write'];

export default [
  js.configs.recommended,
  {
    rules: {
      'eqeqeq': 'error',
      'max-len': ['error', 120],
      'no-eval': 'error',
      'no-shadow': 'error',
      // tsc knows the browser's names.
      'no-undef': 'off',
      'no-var': 'error',
      'prefer-const': 'error',
      'semi': 'error',
    },
  },
  {
    files: ['layer/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...markup.map((property) => ({property, message: 'Text from a game or a mod must stay text.'})),
      ],
    },
  },
];
