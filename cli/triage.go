package cli

import "github.com/spf13/cobra"

func newTriageCommand() *cobra.Command {
	var options reportOptions
	command := &cobra.Command{
		Use:   "mgtriage PATH...",
		Short: "Diagnose an OpenShift must-gather offline",
		Args:  cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, paths []string) error {
			return options.run(command, paths)
		},
	}
	options.addFlags(command)
	return command
}
