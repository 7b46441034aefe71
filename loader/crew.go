package loader

import "sync"

const (
	// queuedFiles lets a walk list directories ahead of the reading.
	queuedFiles = 256
	// queuedCopies bounds the streamed entries that wait in memory.
	queuedCopies = 4
)

// crew reads the files of one walk, on as many goroutines as the load has to spare.
// The walk itself reads whatever they cannot take, so nested walks never wait for one another.
type crew struct {
	queue chan func()
	// spare holds a token for each of the load's goroutines that is at work.
	spare   chan struct{}
	running sync.WaitGroup
}

func (c *crew) do(job func()) {
	select {
	case c.queue <- job:
	default:
		job()
	}
	select {
	case c.spare <- struct{}{}:
		c.running.Go(func() {
			c.drain()
			<-c.spare
		})
	default:
	}
}

func (c *crew) drain() {
	for {
		select {
		case job := <-c.queue:
			job()
		default:
			return
		}
	}
}

// finish returns when every job is done.
func (c *crew) finish() {
	c.drain()
	c.running.Wait()
}
