// Command mgtriage diagnoses an OpenShift must-gather offline.
package main

import (
	"os"

	"mgtriage/cli"
)

func main() {
	os.Exit(cli.Main())
}
