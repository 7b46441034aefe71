package cli

import (
	"errors"
	"os"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"mgtriage/graph"
	"mgtriage/loader"
	"mgtriage/loader/layout"
)

// look loads what is wanted of the chosen cluster, and hands it to use.
func (o *bundleOptions) look(command *cobra.Command, want wanted, use func(*graph.Graph) error) error {
	bundle, err := o.loadEnough(command, want)
	if err != nil {
		return err
	}
	defer func() { _ = bundle.Close() }()
	chosen, err := o.announce(command, bundle)
	if err != nil {
		return err
	}
	return use(bundle.Clusters[chosen])
}

// loadEnough reads the few files that as a rule hold the answer, and the rest only if they do not.
func (o *bundleOptions) loadEnough(command *cobra.Command, want wanted) (*loader.Bundle, error) {
	if o.readableTwice() {
		bundle, nameless, err := o.load(command, want)
		if err != nil && !errors.Is(err, loader.ErrUnrecognised) {
			return nil, err
		}
		if err == nil {
			if (want.everyObject || !nameless && hasTimestamps(bundle)) && o.holdsAnswer(bundle, want) {
				return bundle, nil
			}
			_ = bundle.Close()
		}
	}
	want.everyObject, want.thorough = true, true
	bundle, _, err := o.load(command, want)
	return bundle, err
}

func (o *bundleOptions) readableTwice() bool {
	return !slices.ContainsFunc(o.paths, func(path string) bool {
		info, err := os.Stat(path)
		return path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular()
	})
}

// hasTimestamps is false where any object may be the one that tells the time.
func hasTimestamps(bundle *loader.Bundle) bool {
	return !slices.ContainsFunc(bundle.Clusters, func(g *graph.Graph) bool { return g.TimeInferred })
}

func (o *bundleOptions) holdsAnswer(bundle *loader.Bundle, want wanted) bool {
	chosen, err := o.choose(bundle)
	return err != nil || want.found == nil || want.found(bundle.Clusters[chosen])
}

// load also reports whether it met a log that only the pods can give a name.
func (o *bundleOptions) load(command *cobra.Command, want wanted) (*loader.Bundle, bool, error) {
	progress, stop := showProgress(command.ErrOrStderr())
	defer stop()
	var nameless atomic.Bool
	selects := want.selector()
	options := loader.Options{
		Stdin: command.InOrStdin(), Progress: progress, Limits: o.limits, Browse: want.logs != nil, KeepChunk: want.keep,
		Enter: func(directory string) bool {
			meanings := layout.Below(directory)
			return meanings == nil || slices.ContainsFunc(meanings, selects)
		},
		Select: func(meaning layout.Meaning) bool {
			if meaning.JoinedName != "" && want.logs != nil {
				nameless.Store(true)
			}
			return selects(meaning)
		},
	}
	if want.thorough && want.logs == nil {
		options.Select = nil
	}
	bundle, err := loader.Load(command.Context(), o.paths, options)
	return bundle, nameless.Load(), err
}
