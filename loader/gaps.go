package loader

import (
	"slices"

	"mgtriage/graph"
)

// gapsOf finds the signs that a cluster's roots are not a whole collection.
func gapsOf(roots []*root, all []*file) []graph.Gap {
	var gaps []graph.Gap
	for _, f := range all {
		if f.container && f.err != nil && slices.ContainsFunc(roots, func(r *root) bool { return r.input == f.input }) {
			gaps = append(gaps, gapAt(f, "The archive is damaged or was cut short", f.err.Error()))
		}
	}
	for _, r := range roots {
		for _, f := range r.files {
			if f.Truncated {
				gaps = append(gaps, gapAt(f, "A file stops short", f.Problems[len(f.Problems)-1]))
			}
		}
	}
	return gaps
}

func gapAt(f *file, message, detail string) graph.Gap {
	return graph.Gap{Message: message, Evidence: graph.Evidence{File: f.Path, Line: 1, Note: detail}}
}
