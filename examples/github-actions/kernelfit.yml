# Copy this to .github/workflows/, and commit a baseline first:
#
#   kernelfit analyze kernels -t gfx942,gfx1100 -o report.json
#   kernelfit accept report.json --baseline kernelfit-baseline.json
#
# Set the repository variable KERNELFIT_PACKAGE to what pip should install, such as git+https://HOST/kernelfit@COMMIT.
# To use a shared service, also set the variable KERNELFIT_SERVER and the secret KERNELFIT_TOKEN.
name: GPU kernel resources
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write
  security-events: write

jobs:
  kernelfit:
    runs-on: ubuntu-latest
    env:
      BASELINE: kernelfit-baseline.json
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install kernelfit
        run: pip install "$PACKAGE"
        env:
          PACKAGE: ${{ vars.KERNELFIT_PACKAGE }}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/kernelfit
          key: kernelfit-${{ github.sha }}
          restore-keys: kernelfit-

      # Build your kernels here. `kernels` may hold IR, binaries or logs; OpenCL C needs clang (see docs/inputs.md).

      # Status 1 means that an input failed. The gate decides whether that is new.
      - name: Analyse
        run: kernelfit analyze kernels -t gfx942,gfx1100 --sweep --prefix-map "$PWD=." -o report.json || test $? = 1
        env:
          KERNELFIT_SERVER: ${{ vars.KERNELFIT_SERVER }}
          KERNELFIT_TOKEN: ${{ secrets.KERNELFIT_TOKEN }}
      - name: Write the reports
        run: |
          kernelfit check report.json --baseline "$BASELINE" -o comment.md || test $? = 1
          kernelfit check report.json --baseline "$BASELINE" -o kernelfit.sarif || test $? = 1
          kernelfit show report.json -o report.html
          cat comment.md >> "$GITHUB_STEP_SUMMARY"
      - name: Gate
        run: kernelfit check report.json --baseline "$BASELINE"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: kernelfit
          path: report.*
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('kernelfit.sarif') != '' }}
        with:
          sarif_file: kernelfit.sarif
          category: kernelfit
      # The token of a pull request from a fork cannot comment; the job's summary has the same text.
      - name: Comment on the pull request
        if: ${{ !cancelled() && hashFiles('comment.md') != '' && github.event.pull_request.head.repo.full_name == github.repository }}
        run: gh pr comment "$NUMBER" --repo "$GITHUB_REPOSITORY" --body-file comment.md --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
