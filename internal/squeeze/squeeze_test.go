package squeeze

import (
	"bytes"
	"testing"

	"github.com/minio/minlz"
)

func TestTextComesBack(t *testing.T) {
	var scratch []byte
	for _, size := range []int{0, 1, 5000, 2*minlz.MaxBlockSize + 1, 3} {
		text := bytes.Repeat([]byte("a line\n"), size/7+1)[:size]
		if got, err := Expand(nil, Compress(text, &scratch)); err != nil || !bytes.Equal(got, text) {
			t.Errorf("%d bytes come back as %d: %v", size, len(got), err)
		}
	}
}
