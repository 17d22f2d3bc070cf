# .ci/release runs this, and puts everything in dist/.
version: 2
project_name: lectern

before:
  hooks:
    - npm ci --prefix editors/vscode --no-audit --no-fund
    - npm ci --prefix editors/web --no-audit --no-fund
    - node editors/web/scripts/build.mjs {{ .Version }}
    - mkdir -p completions
    - sh -c 'for shell in bash zsh fish powershell; do go run ./cmd/lectern completion $shell > completions/lectern.$shell || exit; done'

builds:
  - main: ./cmd/lectern
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - >-
          node editors/vscode/scripts/package.mjs --os {{ .Os }} --arch {{ .Arch }}
          --binary "{{ .Path }}" --version {{ .Version }} --out dist

archives:
  - name_template: "lectern-{{ .Os }}-{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    files: ["README*", docs, completions]
  - id: playground
    meta: true
    name_template: lectern-playground
    wrap_in_directory: true
    files:
      - src: editors/web/dist/*
        strip_parent: true

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.vsix

release:
  extra_files:
    - glob: dist/*.vsix
