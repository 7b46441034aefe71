package cli

import (
	"io"
	"os"
	"testing"
)

// BenchmarkReport is for profiles: MGTRIAGE_BUNDLE=PATH go test ./cli -run none -bench Report -cpuprofile cpu.pprof
func BenchmarkReport(b *testing.B) {
	path := os.Getenv("MGTRIAGE_BUNDLE")
	if path == "" {
		b.Skip("MGTRIAGE_BUNDLE names no bundle")
	}
	b.ReportAllocs()
	for b.Loop() {
		root := newRootCommand()
		root.SetArgs([]string{"report", path})
		root.SetOut(io.Discard)
		if err := root.Execute(); err != nil {
			b.Fatal(err)
		}
	}
}
