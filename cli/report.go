package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"
)

type reportOptions struct {
	analysis analysisOptions
	format   string
}

func newReportCommand() *cobra.Command {
	var options reportOptions
	command := &cobra.Command{
		Use:   "report PATH...",
		Short: "Print the diagnosis of a bundle",
		Args:  cobra.MinimumNArgs(1),
		RunE:  options.run,
	}
	options.addFlags(command)
	return command
}

func (o *reportOptions) addFlags(command *cobra.Command) {
	o.analysis.addFlags(command)
	command.Flags().StringVarP(&o.format, "output", "o", "json", "format: json")
}

func (o *reportOptions) run(command *cobra.Command, paths []string) error {
	analysed, err := o.analysis.analyseWithProgress(command, paths)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(analysed.Result)
}
