name: dbt CI

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: dbt-ci-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  modified:
    runs-on: ubuntu-latest
    env:
      DBT_TARGET: migration
      DBT_SCHEMA: ci_pr_${{ github.event.pull_request.number }}
      @variables@
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .base
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
@driver@      - run: pip install dbt-@adapter@
      - run: dbt deps
      - name: Parse the base branch, which state:modified compares with
        working-directory: .base
        run: dbt deps && dbt parse --profiles-dir ..
      - name: Build the changed nodes and what they read, since the schema starts empty
        run: dbt build --select @state:modified --exclude resource_type:test resource_type:unit_test@fixed@ --state .base/target
      - run: dbt compile --select state:modified+ --state .base/target
      # This is an incremental model's second run. Each run enforces contracts, and state:modified fails on a change that breaks one.
      - run: dbt run --select state:modified+ --state .base/target
      - run: dbt test --select state:modified+ --state .base/target
