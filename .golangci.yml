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
          deny:
            - { pkg: lectern/interp, desc: analysis never runs a program }
            - { pkg: lectern/server, desc: "imports point one way: cmd, server, interp, analysis" }
            - { pkg: lectern/cmd, desc: "imports point one way: cmd, server, interp, analysis" }
            - { pkg: os, desc: analysis does no I/O }
            - { pkg: net, desc: analysis does no I/O }
            - { pkg: log, desc: analysis does no I/O }
            - { pkg: syscall, desc: analysis does no I/O }
        interp:
          files: ["${base-path}/interp/**", "!$test"]
          deny:
            - { pkg: lectern/server, desc: "imports point one way: cmd, server, interp, analysis" }
            - { pkg: lectern/cmd, desc: "imports point one way: cmd, server, interp, analysis" }
        server:
          files: ["${base-path}/server/**", "!$test"]
          deny:
            - { pkg: lectern/cmd, desc: "imports point one way: cmd, server, interp, analysis" }
        protocols:
          files: ["${base-path}/analysis/**", "${base-path}/interp/**", "!$test"]
          deny:
            - { pkg: go.lsp.dev, desc: only server/ knows the editor protocols }
            - { pkg: github.com/google/go-dap, desc: only server/ knows the editor protocols }
        machine:
          files: ["$all", "!${base-path}/interp/**", "!${base-path}/bench/**"]
          deny:
            - { pkg: lectern/interp/vm, desc: hosts run programs through interp/engine }
        unsafe:
          files: ["$all", "!${base-path}/interp/vm/**"]
          deny:
            - { pkg: unsafe, desc: unsafe stays in the accessors of interp/vm }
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
