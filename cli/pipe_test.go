package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAClosedPipeEndsALookUpQuietly(t *testing.T) {
	for _, args := range []string{"get co", "get pods -o yaml", "describe co", "logs cloud-credential-operator-6c9d7b5f48-q2x8n", "grep .", "timeline"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_ = reader.Close()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), "mgtriage", append(strings.Fields(args), "-b", "../testdata/mustgathers/healthy")...)
		command.Stdout, command.Stderr = writer, &stderr
		if err := command.Run(); err != nil || stderr.Len() > 0 {
			t.Errorf("%s: %v, %s", args, err, &stderr)
		}
		_ = writer.Close()
	}
}
