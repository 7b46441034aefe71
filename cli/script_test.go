package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the expected output in scripts")
	testscript.Main(m, map[string]func(){"mgtriage": func() { os.Exit(Main()) }})
}

// TestScripts runs testdata/*.txtar. In a script, $GATHERS is testdata/mustgathers and
// $SHARED holds the real bundles, which the condition [shared] tests for.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	shared := filepath.Join(root, "..", "shared", "bundles")
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: flag.Lookup("update").Value.String() == "true",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GATHERS", filepath.Join(root, "testdata", "mustgathers"))
			env.Setenv("SHARED", shared)
			return nil
		},
		Condition: func(string) (bool, error) {
			_, err := os.Stat(shared)
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a command and asserts its exit code: "exits 2 mgtriage report nothing".
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := script.Exec(args[1], args[2:]...)
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		code = failed.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}
