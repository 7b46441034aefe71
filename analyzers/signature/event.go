package signature

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

// eventSelector is recent events. Its kind, namespace and name are of the object that an event is about.
type eventSelector struct {
	selection `yaml:",inline"`
	Reason    stringList `yaml:"reason"`
}

func (p *eventSelector) need(*finder) analyzers.Need { return analyzers.Kind(graph.Event) }

type candidatesKey struct {
	reasons string
	window  graph.Window
}

// candidate is an event with the fields that every signature asks for.
type candidate struct {
	cluster.Event
	about   graph.Ref
	message func() string
}

// candidates returns the events in a window. Without a reason, it leaves out the events in
// which operators repeat their old conditions, because those can report a recovery.
func (p *eventSelector) candidates(g *graph.Graph, window graph.Window) []candidate {
	return graph.Memo(g, candidatesKey{fmt.Sprintf("%q", p.Reason), window}, func() (candidates []candidate) {
		events := cluster.Events(g).Reason(p.Reason...)
		if len(p.Reason) == 0 {
			events = events.Warnings()
		}
		for _, event := range events.List() {
			if (len(p.Reason) > 0 || event.Reason != statusChanged) && window.Overlaps(event.First(), event.Last()) {
				candidates = append(candidates, candidate{event, event.About(), sync.OnceValue(event.Message)})
			}
		}
		return candidates
	})
}

func (p *eventSelector) find(f *finder, pass *analyzers.Pass) []hit {
	type group struct {
		about graph.Ref
		key   string
	}
	var hits []hit
	position := map[group]int{}
	for _, event := range p.candidates(pass.Graph, pass.SettledWindow(f.window())) {
		if !p.Namespace.allow(event.Namespace) {
			continue
		}
		about := event.about
		if !p.isAbout(about) || !cmp.Or(f.While, whileUnhealthy).holds(pass, about) {
			continue
		}
		fragment, captures, ok := f.text.match(event.message())
		if !ok {
			continue
		}
		captures.fillIn(values{"reason": event.Reason})
		next := hit{
			values: captures, count: event.Count(), first: event.First(), last: event.Last(), message: event.message(),
			evidence: one(func() graph.Evidence { return event.MessageEvidence(fragment) }),
		}
		if about.Name != "" {
			next.subjects = []graph.Ref{about}
		}
		in := group{about, captures.key(f.per)}
		if at, known := position[in]; known {
			hits[at] = combined(hits[at], next)
		} else {
			position[in] = len(hits)
			hits = append(hits, next)
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool {
		lasted := h.last.Sub(h.first)
		return h.count < f.Count || lasted < f.For || float64(h.count) < f.Rate*max(1, lasted.Minutes())
	})
}

func (p *eventSelector) reads() []graph.Kind {
	return []graph.Kind{graph.EventV1, graph.ClusterVersion, graph.Pod}
}

func (p *eventSelector) names() []selectedNames {
	return append(p.selection.names(), selectedNames{"reason", "reasons", p.Reason})
}

func (p *eventSelector) isAbout(about graph.Ref) bool {
	return p.Name.allow(about.Name) && (p.Kind.allow(about.Kind.Name()) || p.Kind.allow(string(about.Kind)))
}

func (p *eventSelector) check(s *source) []mistake {
	return slices.Concat(
		require(len(p.Reason)+len(s.Literals) > 0, "a reason or literals are required", "event"),
		require(s.Minutes == 0, `"minutes" does not apply to events; use "for"`, "minutes"))
}

func (p *eventSelector) addExample(s *source, e example, gather *exampleGather) {
	kind, _ := kindNamed(p.Kind.sample("Pod"))
	last := e.ended()
	about := fields{
		"apiVersion": kind.UsualAPIVersion(), "kind": kind.Name(),
		"name": p.Name.sample(exampleNameOf(kind)), "namespace": p.Namespace.sample(exampleNamespaceOf(kind)),
	}
	gather.addObject(graph.Event, p.Namespace.sample(exampleNamespace), gather.uniqueName(), fields{
		"type": "Warning", "reason": cmp.Or(e.Reason, p.Reason.sample("Example")), "message": e.Text, "involvedObject": about,
		"count":          cmp.Or(e.Count, max(1, s.Count, int(s.Rate*max(1, s.For.Minutes())+0.999))),
		"firstTimestamp": last.Add(-s.For), "lastTimestamp": last,
	})
}
