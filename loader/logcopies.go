package loader

import (
	"cmp"
	"hash/maphash"
	"slices"

	"mgtriage/graph"
)

// mergeLogs returns the logs of the files. Where several roots hold a copy of one log, no line counts twice.
func mergeLogs(files []*file) []*graph.Log {
	type identity struct {
		path string
		// source is a hash, because a map is slow with large keys.
		source uint64
	}
	seed := maphash.MakeSeed()
	var logs [][]*graph.Log
	positions := make(map[identity]int, len(files))
	for _, f := range files {
		for _, scan := range f.scans {
			// A collector that runs on each node writes the journals of different nodes under the same path.
			if alone := f.named || f.pasted != nil || f.info.Collector.PerNode && scan.Log.Kind == graph.Journal; !alone {
				id := identity{f.inRoot, maphash.Comparable(seed, scan.Log.LogSource)}
				if at, known := positions[id]; known {
					logs[at] = append(logs[at], scan.Log)
					continue
				}
				positions[id] = len(logs)
			}
			logs = append(logs, []*graph.Log{scan.Log})
		}
	}
	var newest, older []*graph.Log
	for _, copies := range logs {
		slices.SortStableFunc(copies, func(a, b *graph.Log) int {
			return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(min(b.Size, 1), min(a.Size, 1)),
				b.File.Clock.Now.Compare(a.File.Clock.Now), cmp.Compare(b.Size, a.Size))
		})
		newest, older = append(newest, copies[0]), append(older, earlierParts(copies[0], copies[1:])...)
	}
	return append(newest, older...)
}

// earlierParts returns the older copies of a log that hold lines which the newer ones lack.
func earlierParts(newest *graph.Log, older []*graph.Log) []*graph.Log {
	var parts []*graph.Log
	until := newest.First
	for _, log := range older {
		switch {
		case log.Size == 0:
		case log.First.IsZero():
			// Without times, only a log from another collection with another size is known to differ.
			if log.Size != newest.Size && log.File.Clock.Now.Sub(newest.File.Clock.Now).Abs() > sameRunSlack {
				parts = append(parts, log)
			}
		case log.First.Before(until):
			log.ContinueIn(newest, until)
			parts, until = append(parts, log), log.First
		}
	}
	return parts
}
