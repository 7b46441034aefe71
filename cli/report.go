package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"mgtriage/engine"
	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/report"
)

type reportOptions struct {
	analysis analysisOptions
	output   outputOptions
	caseFile caseFlag
}

func newReportCommand() *cobra.Command {
	var options reportOptions
	command := &cobra.Command{
		Use:   "report PATH...",
		Short: "Print the diagnosis of a must-gather, ready for a ticket",
		Long: `Print the diagnosis of a must-gather or another input, ready for a ticket. Credentials are masked.

A PATH is a directory, an archive, a single file, or - for standard input. Several paths are merged.`,
		Example: `  mgtriage report must-gather.tar.gz
  mgtriage report must-gather.tar.gz -o jira --max-bytes 4000
  mgtriage report must-gather.tar.gz -o html --output-file report.html
  mgtriage report must-gather.tar.gz --for customer --case case.yaml
  mgtriage report must-gather.tar.gz -o json --fail-on critical`,
		Args: cobra.MinimumNArgs(1),
		RunE: options.run,
	}
	options.addFlags(command)
	return command
}

func (o *reportOptions) addFlags(command *cobra.Command) {
	o.analysis.addFlags(command)
	o.output.addFlags(command, "a finding")
	o.caseFile.addTo(command)
	command.Flags().Var(&o.output.For, "for", "write the version for one reader: customer, engineering or handover")
	readers := list.Map(report.Readers(), func(reader report.Reader) string { return string(reader) })
	_ = command.RegisterFlagCompletionFunc("for", cobra.FixedCompletions(readers, cobra.ShellCompDirectiveNoFileComp))
}

// analyze returns the analysis with the case in it, and gives the output the views that it needs.
func (o *reportOptions) analyze(command *cobra.Command, paths []string) (*engine.Analysis, error) {
	if err := o.caseFile.read(command); err != nil {
		return nil, err
	}
	o.analysis.Browse, o.analysis.Timeline = o.output.For == report.Engineering, o.output.Format == report.HTML && o.output.For == report.Anyone
	analysis, err := o.analysis.analyze(command, paths)
	if err != nil {
		return nil, err
	}
	defer func() { _ = analysis.Bundle.Close() }()
	if err := o.caseFile.apply(analysis); err != nil {
		return nil, err
	}
	if o.analysis.Timeline {
		o.output.Views = htmlViews(analysis, o.analysis.Window)
	} else if o.output.For == report.Engineering {
		for i := range analysis.Result.Clusters {
			o.output.Dossiers = append(o.output.Dossiers, analysis.Dossier(i))
		}
	}
	return analysis, nil
}

func (o *reportOptions) run(command *cobra.Command, paths []string) error {
	if err := o.output.complete(command, paths); err != nil {
		return err
	}
	analysis, err := o.analyze(command, paths)
	if err != nil {
		return err
	}
	text, err := report.Render(analysis.Result, o.output.Options)
	if err != nil {
		return err
	}
	if err := o.output.deliver(command, text, analysis.Result.Findings()); err != nil {
		return err
	}
	// A NO-GO counts as a warning, even if no finding does.
	noGo := func(cluster finding.Cluster) bool {
		return cluster.Readiness != nil && cluster.Readiness.Verdict == finding.NoGo
	}
	if (o.output.failOn == finding.Warning || o.output.failOn == finding.Info) && slices.ContainsFunc(analysis.Result.Clusters, noGo) {
		return errNegative
	}
	return nil
}
