package logtext

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/views/ordered"
)

// Excerpt says which lines of a log to read, and how.
type Excerpt struct {
	Window graph.Window
	// Node, if set, keeps only that node's lines of a journal of several nodes.
	Node string
	// Tail is how many of the last lines to keep. A negative value keeps all lines.
	Tail int
	// Mask, if set, gets whole lines and must not change the number of lines.
	Mask func(string) string
}

// Line is one line of a log.
type Line struct {
	Log    *graph.Log
	Number int
	// Time is that of the line or, if it has none, of the nearest line before it.
	Time time.Time
	// Text ends with the line break, unless it is the very last line and has none.
	Text string
}

type logBlock struct {
	log   *graph.Log
	block int
	// final marks the last block of the last log.
	final bool
}

func blocksOf(logs []*graph.Log) []logBlock {
	var blocks []logBlock
	for _, log := range logs {
		for block := range log.File.Blocks {
			blocks = append(blocks, logBlock{log: log, block: block})
		}
	}
	if len(blocks) > 0 {
		blocks[len(blocks)-1].final = true
	}
	return blocks
}

// Write writes logs that follow each other as one. Each write ends between lines.
func (x Excerpt) Write(ctx context.Context, out io.Writer, g *graph.Graph, logs []*graph.Log) error {
	var text []byte
	return x.each(ctx, g, logs, func(lines []Line) error {
		text = text[:0]
		for _, line := range lines {
			text = append(text, line.Text...)
		}
		_, err := out.Write(text)
		return err
	})
}

// each passes the chosen lines of logs that follow each other to use, some at a time.
func (x Excerpt) each(ctx context.Context, g *graph.Graph, logs []*graph.Log, use func([]Line) error) error {
	blocks := blocksOf(logs)
	if x.Tail < 0 {
		return ordered.Each(ctx, slices.Values(blocks), func(at logBlock) ([]Line, error) { return x.lines(g, at) }, use)
	}
	lines, err := x.tail(g, blocks)
	if err != nil {
		return err
	}
	return use(lines)
}

func (x Excerpt) tail(g *graph.Graph, blocks []logBlock) ([]Line, error) {
	var last [][]Line
	for at, left := len(blocks)-1, x.Tail; at >= 0 && left > 0; at-- {
		some, err := x.lines(g, blocks[at])
		if err != nil {
			return nil, err
		}
		last, left = append(last, some[max(0, len(some)-left):]), left-len(some)
	}
	slices.Reverse(last)
	return slices.Concat(last...), nil
}

// lines returns the chosen lines of one block.
func (x Excerpt) lines(g *graph.Graph, at logBlock) ([]Line, error) {
	file := at.log.File
	passage, err := Read(file, at.block)
	if err == nil {
		passage, err = passage.Widen(file, at.block, MaskMargin)
	}
	if err != nil {
		return nil, err
	}
	kept := x.choose(g, at.log, passage)
	if len(kept) == 0 {
		return nil, nil
	}
	shown := passage.maskedLines(x.Mask)
	for i, line := range kept {
		kept[i].Text = shown[line.Number-passage.FirstLine]
	}
	// A file that was cut short must not run into the next one.
	if last := &kept[len(kept)-1]; !at.final && at.block == len(file.Blocks)-1 && !strings.HasSuffix(last.Text, "\n") {
		last.Text += "\n"
	}
	return kept, nil
}

// choose returns the wanted lines of a passage's own block, without their text. A line without a header belongs to the line before it.
func (x Excerpt) choose(g *graph.Graph, log *graph.Log, passage Passage) []Line {
	shared := x.Node != "" && log.Node == ""
	var kept []Line
	var node string
	var when time.Time
	start, number := 0, passage.FirstLine
	for line := range bytes.Lines(passage.Text[:passage.End]) {
		header := Header(g, line)
		if !header.Time.IsZero() {
			when = header.Time
		}
		if shared && len(header.Host) > 0 {
			node = Node(g, log, header)
		}
		if start >= passage.Start && (!shared || node == x.Node) && x.Window.Contains(when) && (log.Until.IsZero() || when.Before(log.Until)) {
			kept = append(kept, Line{Log: log, Number: number, Time: when})
		}
		start, number = start+len(line), number+1
	}
	return kept
}
