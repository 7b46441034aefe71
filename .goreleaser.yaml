version: 2
project_name: mgtriage
before:
  hooks:
    - sh -c 'mkdir -p completions && for shell in bash zsh fish; do go run . completion $shell > completions/mgtriage.$shell; done'
builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, CHANGELOG.md, completions/*, docs/*.md, docs/**/*]
checksum:
  name_template: checksums.txt
changelog:
  disable: true
