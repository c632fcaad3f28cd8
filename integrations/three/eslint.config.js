import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

const scripts = {
  files: ['**/*.cjs'],
  extends: [js.configs.recommended],
  languageOptions: { globals: { console: 'readonly', process: 'readonly' } },
};

export default defineConfig(globalIgnores(['dist', 'src/generated']), scripts, {
  files: ['{bench,example,src,test,tools}/**/*.ts'],
  extends: [js.configs.recommended, ts.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    'max-lines': ['error', 300],
    'no-restricted-properties': ['error', { property: 'innerHTML' }],
  },
});
