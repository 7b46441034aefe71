version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gochecknoinits
    - misspell
    - unconvert
formatters:
  enable:
    - gofmt
