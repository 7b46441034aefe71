package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// version describes the build, from what the Go toolchain stamps into it.
func version() string {
	release, details := "(devel)", []string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		release = cmp.Or(info.Main.Version, release)
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.revision":
				details = append(details, fmt.Sprintf("commit %.12s", setting.Value))
			case "vcs.time":
				details = append(details, setting.Value)
			}
		}
	}
	return release + " (" + strings.Join(append(details, runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH), ", ") + ")"
}
