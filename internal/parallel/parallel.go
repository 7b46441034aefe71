// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns the result of a function for each item, in the order of the items.
// A panic in the function is raised again in the caller, which may recover from it.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	// Neighboring objects share a block of text, so each goroutine takes a run of items where there are many.
	run := min(1+len(items)/(32*runtime.GOMAXPROCS(0)), 64)
	var taken atomic.Int64
	var failure atomic.Pointer[any]
	var running sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&cause)
				}
			}()
			for end := int(taken.Add(int64(run))); end-run < len(items); end = int(taken.Add(int64(run))) {
				for i := end - run; i < min(end, len(items)); i++ {
					converted[i] = convert(items[i])
				}
			}
		})
	}
	if running.Wait(); failure.Load() != nil {
		panic(*failure.Load())
	}
	return converted
}
