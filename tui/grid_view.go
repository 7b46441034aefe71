package tui

import "slices"

const (
	columnGap  = 2
	widestCell = 400
	// narrowestCut is the least that a column is cut to, to make room for others.
	narrowestCut = 16
	// rowMargin holds the pointer and the sign of trouble.
	rowMargin = 3
)

func (g *grid[T]) layout(area size) {
	g.area = area
	height := area.height - 1
	if g.captionRows > 0 {
		height -= g.captionRows + 1
	}
	g.resize(len(g.shown), height)
}

func (g *grid[T]) status() line {
	var status line
	if g.filling.running() || g.arranging.running() {
		status = append(status, warning.span("working… "))
	}
	if g.onlyTrouble {
		status = append(status, warning.span("only ! "))
	}
	return join(status, position(g.filter, g.at, len(g.shown)))
}

func (g *grid[T]) view() []line {
	switch {
	case len(g.shown) > 0:
	case g.filling.running() || g.arranging.running():
		return message("Working…", g.area.width)
	case len(g.all) > 0:
		return message("No row passes the filter.", g.area.width)
	default:
		return message(g.empty, g.area.width)
	}
	widths := g.fittedWidths()
	lines := append([]line{g.headings(widths)}, exactly(g.cursor.view(g.area.width, func(at int) line { return g.drawRow(g.shown[at], widths) }), g.height)...)
	if g.captionRows > 0 {
		caption := firstRows(g.caption(g.shown[g.at].item), g.area.width-2, g.captionRows)
		lines = slices.Concat(lines, []line{rule(nil, nil, g.area.width)}, hanging(line{blank(1)}, caption))
	}
	return lines
}

// fittedWidths narrows the widest columns until all fit, or none can give more.
func (g *grid[T]) fittedWidths() []int {
	widths := slices.Clone(g.widths)
	if g.sortBy > 0 {
		widths[g.sortBy-1] = max(widths[g.sortBy-1], len(g.columns[g.sortBy-1])+1)
	}
	inSight := widths[g.firstColumn:]
	excess := rowMargin - columnGap - g.area.width
	for _, width := range inSight {
		excess += width + columnGap
	}
	// Free text in the last column is what the user came to read, so it gives way last.
	last, kept := len(inSight)-1, 0
	if g.lastCell != nil {
		kept = min(inSight[last], g.area.width/3)
	}
	for inSight[last] -= kept; excess > 0; excess-- {
		column := slices.Index(inSight, slices.Max(inSight))
		if inSight[column] <= narrowestCut {
			break
		}
		inSight[column]--
	}
	inSight[last] += kept
	return widths
}

func (g *grid[T]) headings(widths []int) line {
	headings := line{blank(rowMargin)}
	for column := g.firstColumn; column < len(g.columns); column++ {
		name := line{strong.span(g.columns[column])}
		if column == g.sortBy-1 {
			name = line{heading.span(g.columns[column] + map[bool]string{false: "↑", true: "↓"}[g.reversed])}
		}
		headings = join(headings, gapBefore(column > g.firstColumn), name.elide(widths[column]).pad(widths[column]))
	}
	return headings
}

func gapBefore(wanted bool) line {
	if !wanted {
		return nil
	}
	return line{blank(columnGap)}
}

func (g *grid[T]) drawRow(r *row[T], widths []int) line {
	drawn, rowTone := line{blank(rowMargin - 1)}, plain
	if r.trouble {
		drawn, rowTone = line{{"! ", critical}}, warning
	}
	for column := g.firstColumn; column < len(g.columns); column++ {
		var cell line
		if column == len(g.columns)-1 && g.lastCell != nil {
			cell = g.lastCell(r.item, widths[column])
		} else {
			cell = line{rowTone.span(r.cells[column].Text)}.elide(widths[column])
		}
		drawn = join(drawn, gapBefore(column > g.firstColumn), cell.pad(widths[column]))
	}
	return drawn
}
