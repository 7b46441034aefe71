package tui

import (
	"fmt"
	"slices"
)

// wheelRows is how far a notch of the wheel scrolls text.
const wheelRows = 3

// sheet is scrolling text, of which some rows can be chosen.
type sheet struct {
	rows  []line
	stops []stop
	area  size
	top   int
	// at is the chosen stop.
	at int
}

// stop is a run of rows that can be chosen, and the keys that then work.
type stop struct {
	row, height int
	actions     []action
}

func (s *sheet) add(rows ...line) { s.rows = append(s.rows, rows...) }

// text adds a paragraph.
func (s *sheet) text(t tone, text string) { s.add(wrapped(t, text, s.width())...) }

func (s *sheet) indented(t tone, text string) { s.add(indented(t, text, s.width())...) }

// section starts a part under a heading.
func (s *sheet) section(title string) {
	if len(s.rows) > 0 {
		s.add(nil)
	}
	s.add(line{heading.span(title)})
}

func (s *sheet) addStop(rows []line, actions ...action) {
	s.stops = append(s.stops, stop{len(s.rows), len(rows), actions})
	s.add(rows...)
}

// width is what the margins leave for text.
func (s *sheet) width() int { return s.area.width - 2 }

// resize writes the sheet anew if its size has changed.
func (s *sheet) resize(area size, write func()) {
	if area != s.area {
		s.area, s.rows, s.stops = area, nil, nil
		write()
		s.at = clamp(s.at, 0, len(s.stops)-1)
		s.scroll(0)
	}
}

func (s *sheet) inSight(stop int) bool {
	return stop >= 0 && stop < len(s.stops) && s.stops[stop].row >= s.top && s.stops[stop].row < s.top+s.area.height
}

// scroll moves the text, and the choice too if it would go out of sight.
func (s *sheet) scroll(rows int) {
	s.top = clamp(s.top+rows, 0, len(s.rows)-s.area.height)
	for s.at+1 < len(s.stops) && s.stops[s.at].row < s.top && s.stops[s.at+1].row < s.top+s.area.height {
		s.at++
	}
	for s.at > 0 && s.stops[s.at].row >= s.top+s.area.height && s.stops[s.at-1].row >= s.top {
		s.at--
	}
}

// move steps to the next stop if that is in sight, and scrolls otherwise.
func (s *sheet) move(rows int) {
	if (rows == 1 || rows == -1) && s.inSight(s.at+rows) {
		s.choose(s.at + rows)
		return
	}
	if s.scroll(rows); rows == farthest {
		s.at = max(0, len(s.stops)-1)
	} else if rows == -farthest {
		s.at = 0
	}
}

// choose picks a stop and brings as much of it into sight as fits.
func (s *sheet) choose(stop int) {
	if stop < len(s.stops) {
		target := s.stops[stop]
		s.at, s.top = stop, min(max(s.top, target.row+target.height-s.area.height), target.row)
	}
}

func (s *sheet) actions() []action {
	var actions []action
	if s.inSight(s.at) {
		actions = slices.Clone(s.stops[s.at].actions)
	}
	if len(s.stops) > 1 {
		actions = append(actions, bind("tab", "choose the next item", func() { s.choose((s.at + 1) % len(s.stops)) }))
	}
	return append(actions, motions(s.move, s.area.height, wheelRows)...)
}

func (s *sheet) status() line {
	if len(s.rows) <= s.area.height {
		return nil
	}
	return line{muted.span(fmt.Sprintf("%d%%", 100*(s.top+s.area.height)/len(s.rows)))}
}

func (s *sheet) view() []line { return s.draw(true) }

func (s *sheet) draw(focused bool) []line {
	var lines []line
	for row := s.top; row < min(len(s.rows), s.top+s.area.height); row++ {
		lines = append(lines, choice(s.rows[row], focused && s.inSight(s.at) && s.stops[s.at].row == row, s.area.width))
	}
	return lines
}
