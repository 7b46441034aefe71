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
			for i := int(taken.Add(1)) - 1; i < len(items); i = int(taken.Add(1)) - 1 {
				converted[i] = convert(items[i])
			}
		})
	}
	if running.Wait(); failure.Load() != nil {
		panic(*failure.Load())
	}
	return converted
}
