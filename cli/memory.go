package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// minHeap is the size that the heap reaches before the first garbage collection, so a small input needs hardly any.
	minHeap = 64 << 20
	// smallHeapPercent lets a heap grow quickly, by up to smallHeapStep at a time, while that costs little memory.
	smallHeapPercent = 60
	smallHeapStep    = 48 << 20
	// largeHeapPercent replaces Go's 100. A large heap is mostly compressed text, which costs nothing to trace.
	largeHeapPercent = 20
	// tracedPercent applies to the part of the heap that holds pointers, weighted by the square of its share of the heap. A collection costs
	// as much as that part is large, so a cluster with very many objects would otherwise spend half of its time collecting.
	tracedPercent = 250
)

// paceGarbageCollector sets the next collection's target after each one, unless the user has set GOGC or GOMEMLIMIT.
// The target never falls: the checks run in the memory that the load has already taken, with fewer collections.
// It is set as a memory limit, because a percentage would apply to the wrong heap size until this function has run again.
func paceGarbageCollector(target uint64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	live := readMetric("/gc/heap/live:bytes")
	traced := min(readMetric("/gc/scan/heap:bytes"), live)
	share := 100 * traced / max(live, 1)
	// That metric includes what was allocated since the collection, which can be a large part of a small heap.
	traced -= min(traced, minHeap/2)
	room := max(min(smallHeapPercent*live/100, smallHeapStep), largeHeapPercent*live/100, tracedPercent*share/100*share/100*traced/100)
	// What was allocated during a collection counts as live, so the target rises only once half of the room is gone.
	if live+room/2 > target {
		target = live + room
	}
	debug.SetMemoryLimit(int64(target + runtimeOverhead()))
	debug.SetGCPercent(-1)
	runtime.AddCleanup(new(*int), paceGarbageCollector, target)
}

// runtimeOverhead returns the memory that counts towards the limit and cannot hold objects.
func runtimeOverhead() uint64 {
	classes := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(classes)
	overhead := classes[0].Value.Uint64()
	for _, class := range classes[1:] {
		overhead -= class.Value.Uint64()
	}
	return overhead
}

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
