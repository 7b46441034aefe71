package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/view/kinds"
)

// session is the user's work on one cluster of the bundle. It is the chrome of that cluster's screens.
type session struct {
	ui    *frame
	graph *graph.Graph
	// result is not masked: it must still name the bundle's files and objects exactly.
	result   finding.Cluster
	problems []finding.Problem
	// all holds a session for each cluster, this one included.
	all       []*session
	kindNames []string

	// namespace narrows tables of resources. It is empty for all.
	namespace string
	ticket    ticket
	// opened keeps the first screen of each section, so that it is as the user left it.
	opened      [sectionCount]screen
	findingLogs task
}

type section int

const (
	findingsSection section = iota
	resourcesSection
	logsSection
	searchSection
	timelineSection
	ticketSection
	uncheckedSection
	sectionCount
)

func (s section) String() string {
	return [...]string{"Findings", "Resources", "Logs", "Search", "Timeline", "Ticket", "Unchecked"}[s]
}

func (s section) key() string { return strconv.Itoa(int(s) + 1) }

// newSessions reads each cluster's CRDs, so it belongs off the input loop.
func newSessions(ui *frame, analysis Analysis) []*session {
	all := make([]*session, len(analysis.Bundle.Clusters))
	for i, g := range analysis.Bundle.Clusters {
		all[i] = &session{ui: ui, graph: g, result: analysis.Result.Clusters[i], problems: analysis.Result.Problems, all: all, kindNames: kinds.Names(g)}
		all[i].ticket.marked = map[string]bool{}
	}
	return all
}

// enter replaces whatever is shown with this cluster's findings.
func (s *session) enter() {
	s.ui.chrome = s
	s.show(findingsSection)
}

// show goes to a section. Esc leads from any of them to the findings.
func (s *session) show(wanted section) {
	s.ui.unwind(0)
	s.ui.push(s.first(findingsSection))
	if wanted != findingsSection {
		s.ui.push(s.first(wanted))
	}
}

func (s *session) first(of section) screen {
	if s.opened[of] != nil {
		return s.opened[of]
	}
	switch of {
	case resourcesSection:
		s.opened[of] = newKindsScreen(s)
	case logsSection:
		s.opened[of] = newLogListScreen(s, "Logs", s.graph.Logs())
	case searchSection:
		s.opened[of] = newSearchScreen(s)
	case timelineSection:
		s.opened[of] = newTimelineScreen(s, graph.Ref{})
	case ticketSection:
		s.opened[of] = newTicketScreen(s)
	case uncheckedSection:
		s.opened[of] = &uncheckedScreen{session: s}
	default:
		s.opened[of] = newFindingsScreen(s)
	}
	return s.opened[of]
}

func (s *session) current() section {
	if len(s.ui.stack) < 2 {
		return findingsSection
	}
	if _, isResources := s.ui.stack[1].(*resourcesScreen); isResources {
		return resourcesSection
	}
	return section(max(0, slices.Index(s.opened[:], s.ui.stack[1])))
}

func (s *session) actions() []action {
	actions := []action{bind(":", "open a kind, as in :pods, :co or :mcp; a namespace may follow", s.askCommand)}
	for each := range sectionCount {
		actions = append(actions, bind(each.key(), strings.ToLower(each.String()), func() { s.show(each) }))
	}
	actions = append(actions, bind("s", "search all logs and objects", func() { s.showSearch().ask() }))
	if len(s.all) > 1 {
		actions = append(actions, bind("C", "switch to another cluster", s.openClusters))
	}
	return actions
}

func (s *session) showSearch() *searchScreen {
	s.show(searchSection)
	return s.opened[searchSection].(*searchScreen)
}

func (s *session) header(width int) []line {
	left := line{badge.span(" mgtriage "), strong.span(" " + release(s.result.Identity))}
	if update := s.result.Update; update != nil {
		left = append(left, warning.span(" → "+update.To))
	}
	if len(s.all) > 1 {
		left = join(left, line{muted.span(fmt.Sprintf("  cluster %d of %d", slices.Index(s.all, s)+1, len(s.all)))}, hint("C", "switch"))
	}
	return []line{spread(left, append(tally(s.result.Findings), blank(1)), width), s.tabs(width)}
}

func (s *session) tabs(width int) line {
	var tight, roomy line
	for each := range sectionCount {
		name := each.String()
		if count := s.ticket.len(); each == ticketSection && count > 0 {
			name += fmt.Sprintf("(%d)", count)
		}
		tab := line{accent.span(" " + each.key()), muted.span(" " + name)}
		if each == s.current() {
			tab[1] = heading.span(" " + strings.ToUpper(name))
		}
		tight, roomy = join(tight, tab), join(roomy, tab, line{blank(1)})
	}
	if roomy.width() > width {
		return tight
	}
	return roomy
}

func release(cluster finding.Identity) string {
	return cmp.Or(strings.TrimSpace(cluster.Distribution+" "+cluster.Version), "Unknown version")
}

// tally counts findings by severity.
func tally(findings []finding.Finding) line {
	if len(findings) == 0 {
		return line{good.span("no findings")}
	}
	var counts [4]int
	for i := range findings {
		counts[findings[i].Severity.Rank()]++
	}
	var parts line
	for _, severity := range []finding.Severity{finding.Critical, finding.Warning, finding.Info} {
		count := counts[severity.Rank()]
		text := fmt.Sprintf("%d %s", count, severity)
		if severity == finding.Warning {
			text = prose.Count(count, "warning")
		}
		if count > 0 {
			parts = append(parts, blank(2), severityTone(severity).span(text))
		}
	}
	return parts
}
