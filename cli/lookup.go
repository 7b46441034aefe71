package cli

import "github.com/spf13/cobra"

func lookupCommands() []*cobra.Command { return nil }
