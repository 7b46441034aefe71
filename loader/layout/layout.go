// Package layout says what an entry's path means, with a file for each collector.
// Entries arrive in any order, so each is judged by its own path alone.
package layout

import (
	"slices"
	"strings"

	"mgtriage/graph"
)

// Content is what a file holds.
type Content int

// The contents of files.
const (
	// Unknown leaves it to the file's bytes: a loose file, a nested archive, or nothing of use.
	Unknown Content = iota
	Ignored
	Objects
	Document
	Log
	// Timestamps are the start and end times of a collection.
	Timestamps
	// ImageVersion is a must-gather image's name and version.
	ImageVersion
)

// The collectors.
const (
	MustGather = "must-gather"
	Inspect    = "oc adm inspect"
	LooseFiles = "loose files"
)

// Meaning is what a path says about its file.
type Meaning struct {
	Content Content
	// Collector is empty where the path does not prove that Root is a collector's output.
	Collector string
	// Root is the directory that the collector wrote.
	Root string

	// Kind, where a path tells it, is for objects that leave out their own.
	Kind       graph.Kind
	APIVersion string
	// Group and Resource are the API group and plural that the path names, if Resource is set.
	Group, Resource string
	Namespace       string
	// Exhaustive means that a whole List here holds every object of its kind in Namespace.
	Exhaustive bool

	Role graph.Role
	Log  graph.LogSource
}

// Classify reads a clean, slash-separated path.
func Classify(name string) Meaning {
	parts := strings.Split(name, "/")
	if isLitter(parts) {
		return Meaning{Content: Ignored}
	}
	if meaning, ok := mustGather(parts); ok {
		return meaning
	}
	return Meaning{}
}

func isLitter(parts []string) bool {
	base := parts[len(parts)-1]
	return strings.HasPrefix(base, "._") || base == ".DS_Store" || slices.Contains(parts, "__MACOSX") || slices.Contains(parts, ".git")
}

// stem returns a file name up to the first occurrence of suffix, and whether it has one.
func stem(base, suffix string) (string, bool) {
	before, _, found := strings.Cut(base, suffix)
	return before, found
}
