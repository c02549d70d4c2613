name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  release:
    needs: checks
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm run setup

      - name: Open or update the version pull request
        id: changesets
        uses: changesets/action@v1
        with:
          version: npm run release:version
          title: Release a new version
          commit: Release a new version
        env:
          GITHUB_TOKEN: ${{ github.token }}

      - name: Release the merged version with its tarballs
        if: steps.changesets.outputs.hasChangesets == 'false'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag="v$(jq -r .version package.json)"
          if gh release view "$tag" >/dev/null 2>&1; then exit 0; fi
          npm run pack
          awk '/^## /{entry++; next} entry==1' CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          gh release create "$tag" tarballs/*.tgz --target "$GITHUB_SHA" --notes-file "$RUNNER_TEMP/notes.md"
