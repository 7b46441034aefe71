// Package host reads what a sosreport says about a node: its units, disks, memory, clock, network and containers.
// A reader returns nothing for output that it does not understand, such as the error of a command that failed.
package host

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
)

// Roles lists the roles of the documents that a sosreport has.
func Roles() []graph.Role {
	return []graph.Role{
		graph.HostName, graph.HostDate, graph.HostUnits, graph.HostUnitStatus, graph.HostDisks, graph.HostInodes,
		graph.HostMemory, graph.HostClock, graph.HostAddresses, graph.HostRoutes, graph.HostContainers,
	}
}

// Host is the sosreport of one node.
type Host struct {
	// Node need not have been collected, and need not exist.
	Node      graph.Ref
	Collected time.Time

	documents map[graph.Role][]*graph.Document
	journals  []*graph.Log
}

type hostsKey struct{}

// All returns the newest sosreport of each node, by name.
func All(g *graph.Graph) []*Host {
	return graph.Memo(g, hostsKey{}, func() []*Host {
		byNode := map[string]*Host{}
		for _, role := range Roles() {
			for _, document := range g.Documents(role) {
				h, collected := byNode[document.Node], document.Clock().Now
				if h == nil || collected.After(h.Collected) {
					h = &Host{Node: graph.Ref{Kind: graph.Node, Name: document.Node}, Collected: collected, documents: map[graph.Role][]*graph.Document{}}
					byNode[document.Node] = h
				}
				if collected.Equal(h.Collected) {
					h.documents[role] = append(h.documents[role], document)
				}
			}
		}
		for _, log := range g.Logs() {
			if h := byNode[log.Node]; h != nil && log.Kind == graph.Journal && log.File.Clock.Now.Equal(h.Collected) {
				h.journals = append(h.journals, log)
			}
		}
		return slices.SortedFunc(maps.Values(byNode), func(a, b *Host) int { return cmp.Compare(a.Node.Name, b.Node.Name) })
	})
}

// Alone reports whether the input has only sosreports, and so shows nothing of the cluster's API.
func Alone(g *graph.Graph) bool { return g.Collector.Host && g.Len() == 0 }

// Has reports whether the sosreport has a document with the role.
func (h *Host) Has(role graph.Role) bool { return len(h.documents[role]) > 0 }

// lines returns the lines that are not blank of the documents with a role.
func (h *Host) lines(role graph.Role) []graph.Evidence {
	var lines []graph.Evidence
	for _, document := range h.documents[role] {
		lines = slices.AppendSeq(lines, document.Lines())
	}
	return lines
}

// field returns the value of the first "name: value" line that has one of the names.
func (h *Host) field(role graph.Role, names ...string) (string, graph.Evidence) {
	for _, line := range h.lines(role) {
		if name, value, _ := strings.Cut(line.Excerpt, ":"); slices.Contains(names, strings.TrimSpace(name)) {
			return strings.TrimSpace(value), line
		}
	}
	return "", graph.Evidence{}
}

// Name returns the host name in the output of hostname, or "".
func Name(document *graph.Document) string {
	if words := strings.Fields(string(document.Raw())); len(words) == 1 {
		return words[0]
	}
	return ""
}

// Name returns the name that the host gives itself, which can differ from that of its Node.
func (h *Host) Name() (string, graph.Evidence) {
	if !h.Has(graph.HostName) {
		return "", graph.Evidence{}
	}
	return Name(h.documents[graph.HostName][0]), h.lines(graph.HostName)[0]
}

// SameShortName reports whether one name is the first label of the other.
func SameShortName(one, other string) bool {
	oneLabel, _, _ := strings.Cut(one, ".")
	otherLabel, _, _ := strings.Cut(other, ".")
	return strings.EqualFold(oneLabel, other) || strings.EqualFold(one, otherLabel)
}

// Synchronized says whether the clock follows a time source. Either chrony's or the kernel's word is enough,
// because a node that uses PTP has no source in chrony, and chrony tells the kernel only if rtcsync is set.
func (h *Host) Synchronized() (synchronized bool, evidence []graph.Evidence) {
	leap, ofChrony := h.field(graph.HostClock, "Leap status")
	kernel, ofKernel := h.field(graph.HostClock, "System clock synchronized", "NTP synchronized")
	evidence = slices.DeleteFunc([]graph.Evidence{ofChrony, ofKernel}, func(e graph.Evidence) bool { return e.File == "" })
	return kernel == "yes" || leap != "" && leap != "Not synchronised", evidence
}
