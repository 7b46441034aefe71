package signature

import (
	"embed"
	"io"
	"sync"

	"mgtriage/internal/embedded"
)

//go:embed packs/*.yaml
var builtIn embed.FS

// BuiltIn returns the packs that ship with the program, whole and checked.
func BuiltIn() ([]*Pack, error) {
	return read(builtIn, "", func(file string, stream io.Reader) (*Pack, error) { return Parse(file, stream, false) })
}

// BuiltInToRun returns the same packs with only what an analysis needs. Every run waits for them, so it neither decodes
// their examples nor looks for mistakes, which the tests do. The text of a pack's findings is decoded when one is made.
func BuiltInToRun() ([]*Pack, error) {
	return read(builtIn, "", func(file string, stream io.Reader) (*Pack, error) {
		text, err := io.ReadAll(stream)
		if err != nil {
			return nil, err
		}
		pack, err := decode(file, embedded.Without(text,
			"examples", "title", "pastTitle", "explanation", "remedy", "commands", "actions", "caution", "confirm", "references", "subjects", "blames", "affects"))
		if err != nil {
			return nil, err
		}
		worded := sync.OnceValue(func() *Pack {
			pack, err := decode(file, embedded.Without(text, "examples"))
			if err != nil {
				panic(err)
			}
			return pack
		})
		for i := range pack.Signatures {
			pack.Signatures[i].decodeWording = func() *Signature { return &worded().Signatures[i] }
		}
		return pack, nil
	})
}

// worded returns the signature with the fields from which its findings are written.
func (s *Signature) worded() *Signature {
	if s.decodeWording == nil {
		return s
	}
	return s.decodeWording()
}

