version: "2"

run:
  allow-parallel-runners: true

linters:
  default: none
  enable:
    - errcheck
    - ineffassign
    - staticcheck
    - unused
  exclusions:
    presets:
      # Close, Flush, os.Remove and printing: failures nobody can act on.
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
