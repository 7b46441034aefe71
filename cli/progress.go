package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"mgtriage/loader"
)

const (
	// progressDelay keeps a quick load from flickering.
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// showProgress draws the progress of a long load on a terminal, until stop erases it.
func showProgress(terminal io.Writer) (progress *loader.Progress, stop func()) {
	progress = &loader.Progress{}
	if !isTerminal(terminal) {
		return progress, func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-stopped:
				if wait != progressDelay {
					_, _ = io.WriteString(terminal, clearLine)
				}
				return
			case <-time.After(wait):
				_, _ = io.WriteString(terminal, clearLine+describeProgress(progress))
			}
		}
	})
	return progress, func() {
		close(stopped)
		drawing.Wait()
	}
}

func describeProgress(progress *loader.Progress) string {
	text := fmt.Sprintf("Reading: %d files", progress.Files.Load())
	if total := progress.Total.Load(); total > 0 {
		text += fmt.Sprintf(", %d%%", min(100, 100*progress.Done.Load()/total))
	}
	return text
}
