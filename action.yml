name: tfloop
description: Tells what terraform plan will reject or destroy, from the files alone, and reviews pull requests with suggested fixes.
branding:
  icon: repeat
  color: purple

inputs:
  github-token:
    description: "Reads the code and posts the review. It needs `contents: read`, and `pull-requests: write` to comment."
    default: ${{ github.token }}
  paths:
    description: The directories to search for modules, one a line, relative to the top of the repository.
    default: .
  var-files:
    description: >-
      Variable files, one a line, relative to the top of the repository.
      They stack in order on every root that is checked, as Terraform's -var-file does.
  config:
    description: >-
      The configuration file, relative to the top of the repository. By default `.tfloop.yml`, if there is one.
      In a pull request or a merge queue it is read from the base.
  fail-on:
    description: "The least severe finding that fails the job: `error`, `warning` or `never`."
    default: error
  comment:
    description: Whether to comment on pull requests. Annotations, the job summary and the verdict do not depend on it.
    default: "true"
  download:
    description: >-
      Whether to download the remote modules that your code calls, in order to check those calls.
      With `false`, the action asks no server but GitHub's API and your repository.
    default: "true"
  sarif-file:
    description: Where to write the findings as SARIF 2.1.0, for a later `upload-sarif` step.

outputs:
  errors:
    description: The number of errors. On a pull request or in a merge queue, only new ones count.
  warnings:
    description: The number of warnings, counted in the same way.
  report-file:
    description: The path of a JSON report, in the format of `tfloop check --format json`.

runs:
  using: node24
  main: dist/action.js
