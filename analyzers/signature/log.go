package signature

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/logline"
	"mgtriage/internal/prose"
)

// statusChanged marks an operator's record of its old and new conditions, which can report a recovery.
const statusChanged = "OperatorStatusChanged"

// logSelector is the logs of some containers.
type logSelector struct {
	Namespace stringList `yaml:"namespace"`
	Pod       stringList `yaml:"pod"`
	Container stringList `yaml:"container"`
}

// journalSelector is the journals of some units.
type journalSelector struct {
	Unit stringList `yaml:"unit"`
}

func (p *logSelector) need(f *finder) analyzers.Need {
	var scopes []graph.LogScope
	for _, namespace := range p.Namespace {
		for _, pod := range p.Pod.orAny() {
			for _, container := range p.Container.orAny() {
				scopes = append(scopes, graph.LogScope{Namespace: namespace, Pod: pod, Container: container})
			}
		}
	}
	return f.scan(scopes)
}

func (p *journalSelector) need(f *finder) analyzers.Need {
	var scopes []graph.LogScope
	for _, unit := range p.Unit {
		scopes = append(scopes, graph.LogScope{Unit: unit})
	}
	return f.scan(scopes)
}

func (p *logSelector) reads() []graph.Kind {
	return []graph.Kind{graph.ClusterVersion, graph.Pod}
}

func (p *journalSelector) reads() []graph.Kind {
	return []graph.Kind{graph.ClusterVersion, graph.Node}
}

func (p *logSelector) names() []selectedNames {
	names := []selectedNames{{"namespace", "namespaces", p.Namespace}}
	// The containers of other namespaces can have any name.
	if slices.ContainsFunc(p.Namespace, func(namespace string) bool { return slices.Contains(knownNames()["namespaces"], namespace) }) {
		names = append(names, selectedNames{"container", "containers", p.Container})
	}
	return names
}

func (p *journalSelector) names() []selectedNames { return []selectedNames{{"unit", "units", p.Unit}} }

// scan sets up the source's pattern.
func (f *finder) scan(scopes []graph.LogScope) analyzers.Need {
	f.pattern = &graph.LogPattern{Scopes: scopes, Literals: slices.Clone(f.Literals)}
	for _, literal := range f.Literals {
		if strings.Contains(literal, `"`) {
			f.pattern.Literals = append(f.pattern.Literals, strings.ReplaceAll(literal, `"`, `\"`))
		}
	}
	f.pattern.Refine = func(line []byte) (graph.LogDetail, bool) {
		if bytes.Contains(line, []byte(statusChanged)) {
			return graph.LogDetail{}, false
		}
		if f.Regexp == "" && len(f.Unless) == 0 {
			return graph.LogDetail{}, true
		}
		_, captures, ok := f.text.match(messageOf(string(line)))
		return graph.LogDetail{Key: captures.key(f.per)}, ok
	}
	return analyzers.Log(f.pattern)
}

// messageOf undoes the escaping of quotes in structured logs, so that one expression serves every format.
func messageOf(line string) string { return strings.ReplaceAll(logline.Message(line), `\"`, `"`) }

func (p *logSelector) find(f *finder, pass *analyzers.Pass) []hit {
	hits := f.findInLogs(pass)
	if f.readsExits {
		hits = append(hits, p.findInExits(f, pass, hits)...)
	}
	return hits
}

func (p *journalSelector) find(f *finder, pass *analyzers.Pass) []hit { return f.findInLogs(pass) }

// logOrigin is one container, or one unit on one node, and the key of its lines.
type logOrigin struct {
	subject   graph.Ref
	name, key string
}

func (f *finder) findInLogs(pass *analyzers.Pass) []hit {
	var logOrigins []logOrigin
	matches := map[logOrigin][]*graph.LogMatch{}
	for _, match := range pass.Matches(f.pattern) {
		origin := logOrigin{match.Log.PodRef(), match.Log.Container, match.Key}
		if match.Log.Kind == graph.Journal {
			origin.subject, origin.name = pass.NodeOfHost(match.Host), match.Log.Unit
		}
		if matches[origin] == nil {
			logOrigins = append(logOrigins, origin)
		}
		matches[origin] = append(matches[origin], match)
	}
	var hits []hit
	window := pass.SettledWindow(f.window())
	for _, origin := range logOrigins {
		tally := tallyOf(window, matches[origin])
		if tally.Count < max(1, f.Count, f.Minutes) || tally.Minutes() < f.Minutes && !tally.Last.IsZero() ||
			float64(tally.Count) < f.Rate*minutesCovered(window, matches[origin]) || !f.While.holds(pass, origin.subject) {
			continue
		}
		_, captures, _ := f.text.match(messageOf(tally.Latest.Text))
		h := hit{values: values{}, count: tally.Count, first: tally.First, last: tally.Last, evidence: func() []graph.Evidence {
			return []graph.Evidence{tally.Latest.Evidence().Noting(origin.note(tally))}
		}}
		h.message = messageOf(tally.Latest.Text)
		h.values.fillIn(captures)
		h.values.fillIn(values{"container": tally.Latest.Log.Container, "unit": tally.Latest.Log.Unit})
		if origin.subject.Name != "" {
			h.subjects = []graph.Ref{origin.subject}
		}
		hits = append(hits, h)
	}
	return hits
}

// tallyOf adds up a container's runs. A node's journal may have been collected twice, so there the fuller copy counts.
func tallyOf(window graph.Window, matches []*graph.LogMatch) graph.Tally {
	if matches[0].Log.Kind == graph.ContainerLog {
		return window.Tally(matches...)
	}
	var fullest graph.Tally
	for _, match := range matches {
		if tally := window.Tally(match); tally.Count > fullest.Count {
			fullest = tally
		}
	}
	return fullest
}

// minutesCovered is how much of the window the logs span, and at least 1.
func minutesCovered(window graph.Window, matches []*graph.LogMatch) float64 {
	var first, last time.Time
	for _, match := range matches {
		first, last = graph.Earliest(first, match.Log.First), graph.Latest(last, match.Log.Last)
	}
	if first.Before(window.From) {
		first = window.From
	}
	return max(1, graph.Earliest(last, window.To).Sub(first).Minutes())
}

func (o logOrigin) note(tally graph.Tally) string {
	where := strings.TrimSpace(o.name + " log")
	if o.subject.Name != "" {
		where += " of " + o.subject.String()
	}
	if tally.Count == 1 {
		return "The " + where
	}
	return "The latest of " + prose.Count(tally.Count, "matching line") + " in the " + where
}

func (p *logSelector) check(s *source) []mistake {
	return append(s.checkLogText(), require(len(p.Namespace) > 0, `a namespace is required; use "*" for all namespaces`, "log")...)
}

func (p *journalSelector) check(s *source) []mistake {
	return append(s.checkLogText(), require(len(p.Unit) > 0, "a unit is required", "journal")...)
}

func (s *source) checkLogText() []mistake {
	short := slices.ContainsFunc(s.Literals, func(literal string) bool { return len(literal) < graph.ShortestLiteral })
	return slices.Concat(
		require(len(s.Literals) > 0 && !short, fmt.Sprintf("a log source needs literals of at least %d bytes", graph.ShortestLiteral), "literals"),
		require(s.For == 0, `"for" does not apply to logs; use "minutes"`, "for"))
}

func (p *logSelector) addExample(s *source, e example, gather *exampleGather) {
	container := p.Container.sample("app")
	directory := "namespaces/" + p.Namespace.sample(exampleNamespace) + "/pods/" + p.Pod.sample(exampleName) + "/" + container + "/" + container
	gather.addLines(directory+"/logs/current.log", time.RFC3339Nano+" ", "", s, e)
}

func (p *journalSelector) addExample(s *source, e example, gather *exampleGather) {
	unit := p.Unit.sample("kubelet")
	gather.addLines("host_service_logs/masters/"+unit+"_service.log", "Jan 02 15:04:05.000000 ", exampleNameOf(graph.Node)+" "+unit+"[2314]: ", s, e)
}

// addLines writes an example as often, and over as many minutes, as the source asks for.
func (g *exampleGather) addLines(path, layout, prefix string, s *source, e example) {
	minutes := max(1, s.Minutes)
	var text strings.Builder
	count := cmp.Or(e.Count, max(minutes, s.Count, int(math.Ceil(s.Rate*float64(minutes)))))
	for i := range count {
		when := e.ended().Add(-time.Duration((count-1-i)*minutes/count) * time.Minute)
		text.WriteString(when.Format(layout) + prefix + strings.TrimSpace(e.Text) + "\n")
	}
	g.files[path] += text.String()
}
