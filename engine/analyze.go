package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/analyzers/catalogue"
	"mgtriage/analyzers/cause"
	"mgtriage/analyzers/readiness"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/loader"
	"mgtriage/views/kinds"
	"mgtriage/views/status"
)

// Options adjust an analysis.
type Options struct {
	Catalogue catalogue.Catalogue
	// Only and Ignore select checks from the catalogue by ID, area or pattern.
	Only, Ignore []string
	// Focus lists objects, as KIND/NAME, whose findings are ranked first.
	Focus []string
	// Window moves the period in which events and log lines count.
	Window Window
	// UpgradeTo, if set, is the version for which update readiness is assessed.
	UpgradeTo string
	// Browse keeps the logs readable until the bundle is closed. Without it, there is nothing to close.
	Browse bool
	// Timeline makes the pass over the logs find the bursts of errors, which only a timeline shows. Browse implies it.
	Timeline bool
}

// Analysis is a loaded input and its diagnosis. Result.Clusters[i] describes Bundle.Clusters[i].
type Analysis struct {
	Bundle *loader.Bundle
	Result finding.Result
	// Paths are those of the input.
	Paths []string
}

// Analyze loads an input and diagnoses every cluster in it.
func Analyze(ctx context.Context, input Input, options Options) (*Analysis, error) {
	checks, err := catalogue.Select(options.Catalogue.Checks, options.Only, options.Ignore)
	if err = errors.Join(err, options.validate()); err != nil {
		return nil, err
	}
	bundle, err := loader.Load(ctx, input.Paths, loader.Options{
		Stdin: input.Stdin, Limits: input.Limits, Progress: input.Progress, Browse: options.Browse, Texts: options.Browse,
		// The status views count their log lines even if the checks that read them are not run.
		Patterns: list.Distinct(append(analyzers.Patterns(checks), status.Patterns()...)),
		Bursts:   options.Timeline || options.Browse,
	})
	if err != nil {
		return nil, err
	}
	result := finding.Result{SchemaVersion: finding.SchemaVersion, Problems: []finding.Problem{}}
	for _, problem := range bundle.Problems {
		result.Problems = append(result.Problems, finding.Problem(problem))
	}
	for _, g := range bundle.Clusters {
		if err := options.diagnose(g, checks, &result); err != nil {
			return nil, errors.Join(err, bundle.Close())
		}
	}
	if len(bundle.Clusters) == 1 && bundle.Clusters[0].OnlyProse && len(result.Clusters[0].Findings) == 0 {
		return nil, errors.Join(loader.Unrecognised(input.Paths), bundle.Close())
	}
	return &Analysis{Bundle: bundle, Result: result, Paths: input.Paths}, nil
}

// validate finds the mistakes that do not depend on the input, before any time is spent on reading it.
func (o Options) validate() error {
	for _, focus := range o.Focus {
		if kind, name, _ := strings.Cut(focus, "/"); kind == "" || name == "" {
			return fmt.Errorf("cannot focus on %q: expected ns/NAME or KIND/NAME", focus)
		}
	}
	if o.UpgradeTo != "" {
		return readiness.ValidateTarget(o.UpgradeTo)
	}
	return nil
}

// diagnose adds one cluster, and the problems that its checks met, to the result.
func (o Options) diagnose(g *graph.Graph, checks []analyzers.Analyzer, result *finding.Result) error {
	linking := cause.Options{Rules: o.Catalogue.Rules}
	for _, focus := range o.Focus {
		kindName, name, _ := strings.Cut(focus, "/")
		kind, err := kinds.Resolve(g, kindName)
		if err != nil {
			return fmt.Errorf("cannot focus on %q: %w", focus, err)
		}
		linking.Focus = append(linking.Focus, cause.Focus{Kind: kind, Name: name})
	}
	window, windowErr := o.Window.At(g)
	if errors.Is(windowErr, ErrEmptyWindow) {
		return windowErr
	}
	go cause.Prepare(g)
	ran := analyzers.Run(g, checks, analyzers.Options{Window: window})
	result.Problems = append(result.Problems, ran.Problems...)

	inventory := make(chan *finding.Inventory, 1)
	go func() { inventory <- takeInventory(g) }()
	cluster := cause.Explain(g, ran, linking)
	cluster.Only, cluster.Ignored, cluster.Inventory = o.Only, o.Ignore, <-inventory
	cluster.Directory = evidenceDirectory(g, cluster.Findings)
	if windowErr != nil {
		cluster.Notes = append(cluster.Notes, "The input does not show when it was collected, so a duration cannot set the time window. Give a date and time.")
	}
	var err error
	if o.UpgradeTo != "" {
		cluster.Readiness, err = readiness.Assess(g, o.UpgradeTo, checks, cluster, result.Problems)
	}
	cluster.Inventory.Users = namedUsers(g, cluster)
	result.Clusters = append(result.Clusters, cluster)
	return err
}

// evidenceDirectory returns the directory that holds the cluster's files, or "" if no evidence is in it.
func evidenceDirectory(g *graph.Graph, findings []finding.Finding) string {
	directory := Directory(g) + "/"
	for _, f := range findings {
		if slices.ContainsFunc(f.Evidence, func(e finding.Evidence) bool { return strings.HasPrefix(e.File, directory) }) {
			return directory
		}
	}
	return ""
}
