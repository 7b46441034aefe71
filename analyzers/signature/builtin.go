package signature

import (
	"embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mgtriage/analyzers/cause"
	"mgtriage/internal/embedded"
)

//go:embed packs/*.yaml
var builtIn embed.FS

// BuiltIn returns the packs that ship with the program, whole and checked.
func BuiltIn() ([]*Pack, error) {
	return read(builtIn, "", func(file string, stream io.Reader) (*Pack, error) { return Parse(file, stream, false) })
}

// outlines holds a line of JSON for each pack, with only the fields that decide whether a signature matches.
// Every run waits for these, and JSON is decoded about three times as fast as YAML.
//
//go:generate go test -run Outlines -update
//go:embed outlines.jsonl
var outlines string

type outline struct {
	// Checksum is that of the pack's file, so that a pack which has been edited since is read from its file.
	Checksum   uint32
	Signatures []Signature
	Rules      cause.Rules
}

// BuiltInToRun returns the same packs with only what an analysis needs. It neither decodes their examples
// nor looks for mistakes, which the tests do. The text of a pack's findings is decoded when one is made.
func BuiltInToRun() ([]*Pack, error) {
	lines := strings.Split(outlines, "\n")
	return read(builtIn, "", func(file string, _ io.Reader) (*Pack, error) {
		text, err := builtIn.ReadFile(filepath.ToSlash(file))
		if err != nil {
			return nil, err
		}
		worded := sync.OnceValues(func() (*Pack, error) { return decode(file, embedded.Without(text, "examples")) })
		start := fmt.Sprintf(`{"Checksum":%d,`, crc32.ChecksumIEEE(text))
		at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) })
		if at < 0 {
			return worded()
		}
		var o outline
		err = json.Unmarshal([]byte(lines[at]), &o)
		for i := range o.Signatures {
			o.Signatures[i].decodeWording = func() *Signature {
				pack, err := worded()
				if err != nil {
					panic(err)
				}
				return &pack.Signatures[i]
			}
		}
		return &Pack{File: file, Signatures: o.Signatures, Rules: o.Rules}, err
	})
}

// worded returns the signature with the fields from which its findings are written.
func (s *Signature) worded() *Signature {
	if s.decodeWording == nil {
		return s
	}
	return s.decodeWording()
}
