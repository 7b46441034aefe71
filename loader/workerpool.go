package loader

import "sync"

// queuedFiles lets a walk list directories ahead of the reading.
const queuedFiles = 256

// workerPool reads the files of one walk, on as many goroutines as are free in the load.
// The walk reads a file itself when the queue is full, so nested walks never wait for one another.
type workerPool struct {
	queue chan func()
	// slots holds a token for each of the load's goroutines that is running.
	slots   chan struct{}
	running sync.WaitGroup
}

func (p *workerPool) do(job func()) {
	select {
	case p.queue <- job:
	default:
		job()
	}
	select {
	case p.slots <- struct{}{}:
		p.running.Go(func() {
			p.drain()
			<-p.slots
		})
	default:
	}
}

func (p *workerPool) drain() {
	for {
		select {
		case job := <-p.queue:
			job()
		default:
			return
		}
	}
}

// finish returns when every job is done.
func (p *workerPool) finish() {
	p.drain()
	p.running.Wait()
}
