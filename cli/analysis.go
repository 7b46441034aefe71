package cli

import (
	"context"

	"github.com/spf13/cobra"

	"mgtriage/analyzers"
	"mgtriage/analyzers/catalogue"
	"mgtriage/analyzers/finding"
	"mgtriage/loader"
)

// analysisOptions are the flags of every command that diagnoses a bundle.
type analysisOptions struct {
	analyzers.Options
	packs        packOptions
	only, ignore []string
}

// analysis is a loaded bundle and its diagnosis. Result.Clusters[i] is about Bundle.Clusters[i].
// Nothing in it is masked yet.
type analysis struct {
	Bundle *loader.Bundle
	Checks []analyzers.Analyzer
	Result finding.Result
}

func (o *analysisOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Var(&o.Since, "since", "start of the incident: a time, or a duration before the gather such as 6h")
	flags.Var(&o.Until, "until", "end of the incident, in the same form")
	flags.StringSliceVar(&o.only, "only", nil, "run only these checks: `IDs` or areas, separated by commas")
	flags.StringSliceVar(&o.ignore, "ignore", nil, "leave out these checks: `IDs` or areas")
	o.packs.addFlag(command)
	_ = command.RegisterFlagCompletionFunc("only", o.packs.completeIDs)
	_ = command.RegisterFlagCompletionFunc("ignore", o.packs.completeIDs)
}

// analyse loads paths and diagnoses every cluster in them.
func (o *analysisOptions) analyse(ctx context.Context, paths []string, load loader.Options) (*analysis, error) {
	checks, err := o.packs.load()
	if err != nil {
		return nil, err
	}
	if checks, err = catalogue.Select(checks, o.only, o.ignore); err != nil {
		return nil, err
	}
	load.Patterns = analyzers.Patterns(checks)
	bundle, err := loader.Load(ctx, paths, load)
	if err != nil {
		return nil, err
	}
	result := finding.Result{SchemaVersion: finding.SchemaVersion, Problems: []finding.Problem{}}
	for _, problem := range bundle.Problems {
		result.Problems = append(result.Problems, finding.Problem(problem))
	}
	for _, g := range bundle.Clusters {
		cluster, problems := analyzers.Run(g, checks, o.Options)
		result.Clusters = append(result.Clusters, cluster)
		result.Problems = append(result.Problems, problems...)
	}
	return &analysis{Bundle: bundle, Checks: checks, Result: result}, nil
}

// analyseWithProgress is analyse for a command that prints. It keeps nothing that needs closing.
func (o *analysisOptions) analyseWithProgress(command *cobra.Command, paths []string) (*analysis, error) {
	progress, stop := showProgress(command.ErrOrStderr())
	defer stop()
	return o.analyse(command.Context(), paths, loader.Options{Stdin: command.InOrStdin(), Progress: progress})
}
