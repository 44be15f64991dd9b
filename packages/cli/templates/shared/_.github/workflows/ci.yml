name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: '>=26.15'
      - run: npm install
      - name: Show the pre-flight's problems on the lines that they concern
        run: npx --no -- dev3d test . --strict --annotations
      - run: npm test
      - run: npm run bundle
