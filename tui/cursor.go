package tui

import "math"

// farthest is a distance that reaches either end of any list.
const farthest = math.MaxInt32

// motions returns the keys that move through rows. One step of the mouse wheel moves by notch rows.
func motions(move func(rows int), page, notch int) []action {
	by := func(rows int) func() { return func() { move(rows) } }
	return []action{
		bind("j,down", "move down", by(1)),
		bind("k,up", "move up", by(-1)),
		bind("pgdown,ctrl+f", "move one page down", by(max(1, page-1))),
		bind("pgup,ctrl+b", "move one page up", by(-max(1, page-1))),
		bind("g,home", "go to the top", by(-farthest)),
		bind("G,end", "go to the bottom", by(farthest)),
		bind("wheel down", "", by(notch)),
		bind("wheel up", "", by(-notch)),
	}
}

// cursor is the selected row of a list, and the range of rows that keeps it visible.
type cursor struct{ at, top, count, height int }

func (c *cursor) move(rows int) { c.place(c.at + rows) }

func (c *cursor) place(row int) {
	c.at = clamp(row, 0, c.count-1)
	c.top = clamp(clamp(c.top, c.at-c.height+1, c.at), 0, c.count-c.height)
}

func (c *cursor) resize(count, height int) {
	c.count, c.height = count, max(1, height)
	c.place(c.at)
}

func (c *cursor) motions() []action { return motions(c.move, c.height, 1) }

// view draws the visible rows, and highlights the selected one.
func (c *cursor) view(width int, draw func(row int) line) []line {
	var lines []line
	for row := c.top; row < min(c.count, c.top+c.height); row++ {
		lines = append(lines, choice(draw(row), row == c.at, width))
	}
	return lines
}

// clamp bounds n. Where the bounds cross, the lower one wins.
func clamp(n, low, high int) int { return max(low, min(n, high)) }
