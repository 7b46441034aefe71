package node

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mgtriage/analyzers/checktest"
	"mgtriage/finding"
)

func TestARowOfATableHasNoMessageToPointAt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "nodes.txt")
	table := "NAME       STATUS     ROLES    AGE   VERSION\nworker-0   NotReady   worker   40d   v1.29.5\n"
	if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	advice := checktest.RunPaths(t, []string{path}, Checks()...).Fires("node/not-ready", finding.Critical).Remedy.Advice
	if !strings.HasPrefix(advice, "Describe the node") {
		t.Errorf("got the advice %q", advice)
	}
}
