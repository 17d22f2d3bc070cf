version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - intrange
    - misspell
    - nolintlint
    - unconvert
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions: ["(*bufio.Writer).WriteString", "(*bufio.Writer).WriteByte"]
    forbidigo:
      analyze-types: true
      forbid:
        - { pattern: '^engine\.(Engine\.Machine|Value\.Raw)$', msg: hosts use the methods of interp/engine and not its machine }
    # The layers of docs/architecture.md. Tests may reach across them.
    depguard:
      rules:
        analysis:
          files: ["${base-path}/analysis/**", "!$test"]
          list-mode: lax
          allow: [lectern/analysis]
          deny:
            - { pkg: lectern/, desc: analysis imports no other layer and never runs a program }
            - { pkg: os, desc: analysis does no I/O }
            - { pkg: net, desc: analysis does no I/O }
            - { pkg: log, desc: analysis does no I/O }
            - { pkg: syscall, desc: analysis does no I/O }
        interp:
          files: ["${base-path}/interp/**", "!$test"]
          list-mode: lax
          allow: [lectern/interp, lectern/analysis, lectern/internal]
          deny:
            - { pkg: lectern/, desc: interp imports only analysis and internal }
        server:
          files: ["${base-path}/server/**", "!$test"]
          list-mode: lax
          allow: [lectern/server, lectern/interp, lectern/analysis, lectern/internal]
          deny:
            - { pkg: lectern/, desc: "server imports only interp, analysis and internal" }
        course:
          files: ["${base-path}/course/**", "!$test"]
          list-mode: lax
          allow: [lectern/course, lectern/interp, lectern/analysis, lectern/internal]
          deny:
            - { pkg: lectern/, desc: "course imports only interp, analysis and internal" }
        plumbing:
          files: ["${base-path}/internal/**", "!${base-path}/internal/test/**", "!$test"]
          list-mode: lax
          allow: [lectern/internal, lectern/analysis/source, lectern/analysis/diag]
          deny:
            - { pkg: lectern/, desc: internal is plumbing and imports only analysis/source and analysis/diag }
        test-helpers:
          files: ["$all", "!${base-path}/internal/test/**", "!$test"]
          deny:
            - { pkg: lectern/internal/test, desc: only tests import these helpers }
        protocols:
          files: ["$all", "!${base-path}/server/**", "!${base-path}/bench/**", "!${base-path}/internal/test/**", "!$test"]
          deny:
            - { pkg: go.lsp.dev, desc: only server/ knows the editor protocols }
            - { pkg: github.com/google/go-dap, desc: only server/ knows the editor protocols }
        machine:
          files: ["$all", "!${base-path}/interp/**", "!${base-path}/bench/**"]
          deny:
            - { pkg: lectern/interp/vm, desc: hosts run programs through interp/engine }
        unsafe:
          files: ["$all", "!${base-path}/interp/vm/**", "!${base-path}/interp/native/cpu/pages*.go", "!**/*_windows.go"]
          deny:
            - { pkg: unsafe, desc: "unsafe stays in the accessors of interp/vm, and the pages of machine code" }
  exclusions:
    presets:
      - std-error-handling
    rules:
      # The engine, the Go API and the run time's own tests reach the machine.
      - { linters: [forbidigo], path: '^interp/(engine/)?[^/]+$|^interp/.*_test\.go$' }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
