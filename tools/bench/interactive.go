//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"
)

const (
	// findingsMarker is text that the TUI first draws together with the findings.
	findingsMarker = "FINDINGS"
	// workingMarker is what a screen shows until its content is ready.
	workingMarker = "Working…"
	// quiet is how long the TUI has to draw nothing before a screen counts as complete.
	quiet = 100 * time.Millisecond
)

func (b *bench) interactive() ([][]string, error) {
	rows := [][]string{{"Input, as `.tar.gz`", "`report`", "Until the TUI shows findings", "TUI's peak memory", "`report`'s", "`--version`"}}
	for _, s := range []scale{unscaled, moreNamespaces, longerLogs} {
		in, err := b.input(b.gathers[0], s)
		if err != nil {
			return nil, err
		}
		costs, err := b.interleave(b.report(in.archive).run, b.untilFindings(in.archive), command{b.program, "--version"}.run)
		if err != nil {
			return nil, err
		}
		rows = append(rows, []string{in.name, costs[0].seconds(), costs[1].over(costs[0]), costs[1].memory(), costs[0].memory(), costs[2].seconds()})
	}
	return rows, nil
}

func (b *bench) untilFindings(path string) measurement {
	return func() (cost, error) {
		start := time.Now()
		ui, err := b.startTUI(path)
		if err != nil {
			return cost{}, err
		}
		wall := time.Since(start)
		if err := ui.quit(); err != nil {
			return cost{}, err
		}
		return costOf(ui.process.ProcessState, wall), nil
	}
}

// tui is the program on a terminal.
type tui struct {
	process  *exec.Cmd
	terminal *os.File
	drawn    chan []byte
}

// startTUI returns when the findings are on the screen.
func (b *bench) startTUI(paths ...string) (*tui, error) {
	process := exec.Command(b.program, paths...)
	process.Env = append(os.Environ(), "TERM=xterm-256color")
	terminal, err := pty.StartWithSize(process, &pty.Winsize{Rows: 40, Cols: 160})
	if err != nil {
		return nil, err
	}
	ui := &tui{process, terminal, make(chan []byte)}
	go ui.read()
	var screen []byte
	for chunk := range ui.drawn {
		if screen = append(screen, chunk...); bytes.Contains(screen, []byte(findingsMarker)) {
			return ui, nil
		}
	}
	return nil, errors.Join(errors.New("the TUI ended before it showed findings"), ui.quit())
}

func (ui *tui) read() {
	defer close(ui.drawn)
	for chunk := make([]byte, 1<<16); ; {
		n, err := ui.terminal.Read(chunk)
		if err != nil {
			return
		}
		ui.drawn <- bytes.Clone(chunk[:n])
	}
}

// press returns the time from some keys to the last frame that they cause.
func (ui *tui) press(keys string) (cost, error) {
	start := time.Now()
	if _, err := ui.terminal.WriteString(keys); err != nil {
		return cost{}, err
	}
	var took cost
	var frame []byte
	for patience := time.Minute; ; {
		select {
		case chunk, running := <-ui.drawn:
			if !running {
				return cost{}, errors.New("the TUI ended after the keys " + keys)
			}
			// A frame can arrive in several chunks, but frames are further apart than those.
			if time.Since(start)-took.wall > 5*time.Millisecond {
				frame = nil
			}
			frame, took.wall, patience = append(frame, chunk...), time.Since(start), quiet
			if bytes.Contains(frame, []byte(workingMarker)) {
				patience = time.Minute
			}
		case <-time.After(patience):
			return took, nil
		}
	}
}

func (ui *tui) quit() error {
	const controlC = "\x03"
	_, _ = ui.terminal.WriteString(controlC)
	for range ui.drawn {
	}
	return errors.Join(ui.process.Wait(), ui.terminal.Close())
}
