// The rules that tools/lint applies to JavaScript. It runs ESLint from the root of the repository.
import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    {rules: {'eqeqeq': 'error', 'no-var': 'error', 'prefer-const': 'error'}},
    {files: ['web/**'], languageOptions: {globals: globals.browser}},
    {files: ['relay/**'], languageOptions: {globals: globals.node}},
    {files: ['tests/**'], languageOptions: {globals: {...globals.browser, ...globals.node}}}, // tests also run in pages
];
