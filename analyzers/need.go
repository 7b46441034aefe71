package analyzers

import (
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Need is data without which a check cannot run.
type Need struct {
	// Name says what the data is: "Node objects".
	Name string

	met func(*graph.Graph) bool
	// expected reports whether a cluster of this kind would have the data at all.
	expected func(*graph.Graph) bool
	collect  func(*graph.Graph) string
	// failure, if set, returns a clause that says why the collector could not get the data, or "".
	failure func(*graph.Graph) string
	// listed is the kind that collect lists, if it lists one.
	listed graph.Kind
	// kinds are those that the need is about.
	kinds    []graph.Kind
	patterns []*graph.LogPattern
	optional bool
	// alternatives are set by AnyOf.
	alternatives []Need
}

const mustGather = finding.MustGatherCommand

func always(*graph.Graph) bool { return true }
func never(*graph.Graph) bool  { return false }

func fixed(command string) func(*graph.Graph) string {
	return func(*graph.Graph) string { return command }
}

// Kind needs objects of a kind, or proof that there are none.
func Kind(kind graph.Kind) Need {
	need := Need{
		Name:     kind.Name() + " objects",
		met:      func(g *graph.Graph) bool { return g.Collected(kind) },
		expected: always,
		listed:   kind,
		kinds:    []graph.Kind{kind},
		collect:  func(g *graph.Graph) string { return cluster.CollectKind(g, kind) },
	}
	switch group := kind.Group(); {
	case kind == graph.Event:
		need.met = func(g *graph.Graph) bool { return g.Collected(kind) || g.Collected(graph.EventV1) }
	case kind == graph.Secret:
		// A must-gather leaves out the values of Secrets, and "oc get" does not.
		need.expected, need.collect = cluster.IsOpenShift, fixed(mustGather)
	case strings.HasSuffix(group, "openshift.io"), strings.HasSuffix(group, "coreos.com"), strings.HasSuffix(group, "operatorframework.io"):
		need.expected = cluster.IsOpenShift
	case strings.HasSuffix(group, "cattle.io"):
		need.expected = cluster.IsRancher
	}
	return need
}

// Document needs a document of one of the roles that a must-gather holds.
func Document(role graph.Role) Need {
	return Need{
		Name:     string(role),
		met:      func(g *graph.Graph) bool { return len(g.Documents(role)) > 0 },
		expected: cluster.IsOpenShift,
		collect: func(g *graph.Graph) string {
			if role == graph.EtcdInfo {
				return cluster.CollectFrom(g, cluster.EtcdNamespace)
			}
			return mustGather
		},
	}
}

// Alerts needs the state of the cluster's alerts.
func Alerts() Need {
	need := AnyOf(Document(graph.AlertRules), Document(graph.AlertList))
	need.Name, need.alternatives = "alerts", nil
	need.failure = func(g *graph.Graph) string {
		if message := cluster.AlertCollectionError(g); message != "" {
			return ", because the command that collects them failed with “" + message + "”"
		}
		return ""
	}
	return need
}

// Log has the loader count a pattern, and needs at least one log in its scope.
func Log(pattern *graph.LogPattern) Need {
	need := Need{
		met:      func(g *graph.Graph) bool { return g.HasLogIn(pattern) },
		expected: cluster.IsOpenShift,
		collect:  func(g *graph.Graph) string { return cluster.CollectFrom(g, pattern.Scopes[0].Namespace) },
		patterns: []*graph.LogPattern{pattern},
	}
	switch scope := pattern.Scopes[0]; {
	case scope.Unit != "":
		need.Name = "the " + scope.Unit + " journal"
	case scope.Namespace != "":
		need.Name = "pod logs of " + scope.Namespace
	default:
		need.Name = "pod logs"
	}
	return need
}

// AnyOf is met when one of the needs is. A report asks for the first one that the cluster would have.
func AnyOf(needs ...Need) Need {
	either := Need{
		met: func(g *graph.Graph) bool { return slices.ContainsFunc(needs, func(n Need) bool { return n.met(g) }) },
		expected: func(g *graph.Graph) bool {
			return slices.ContainsFunc(needs, func(n Need) bool { return n.expected(g) })
		},
		collect: needs[0].collect, alternatives: needs,
	}
	for _, need := range needs {
		either.patterns, either.kinds = append(either.patterns, need.patterns...), append(either.kinds, need.kinds...)
	}
	either.Name = strings.Join(list.Distinct(list.Map(needs, Need.String)), " or ")
	return either
}

// AnyOfKinds needs objects of one of the kinds.
func AnyOfKinds(kinds ...graph.Kind) Need { return AnyOf(list.Map(kinds, Kind)...) }

// OrWhen returns a need that is also met by data that nobody would be asked to collect for it.
func (n Need) OrWhen(met func(*graph.Graph) bool) Need {
	usual := n.met
	n.met = func(g *graph.Graph) bool { return usual(g) || met(g) }
	return n
}

// toCollect returns the need or, of its alternatives, the one to ask for.
func (n Need) toCollect(g *graph.Graph) Need {
	for _, alternative := range n.alternatives {
		if alternative.expected(g) {
			return alternative.toCollect(g)
		}
	}
	return n
}

// String is the need as the catalogue lists it.
func (n Need) String() string {
	if n.optional {
		return n.Name + " (optional)"
	}
	return n.Name
}

// Met reports whether a cluster has the data.
func (n Need) Met(g *graph.Graph) bool { return n.met(g) }

// partlyMissing says why a need for logs, although it is met, does not cover everything. It returns "" if it does.
// The unhealthy objects are the subjects of the other findings.
func (n Need) partlyMissing(g *graph.Graph, unhealthy []graph.Ref) (reason, collect string) {
	covers := func(source graph.LogSource) bool {
		return slices.ContainsFunc(n.patterns, func(pattern *graph.LogPattern) bool { return pattern.Covers(source) })
	}
	for _, gap := range g.Gaps {
		if gap.Log != nil && covers(gap.Log.LogSource) {
			return "the log of " + gap.Log.Label() + " was not collected", cluster.CollectFrom(g, gap.Log.Namespace)
		}
	}
	if !g.Collector.Full || !covers(graph.LogSource{Kind: graph.Journal, Unit: graph.AllUnits}) {
		return "", ""
	}
	// By default, a must-gather has the journals of systemd units only for the control-plane nodes.
	for _, node := range cluster.Nodes(g) {
		// The journals are read through the kubelet, so they cannot be collected from a node that has stopped reporting.
		if node.IsControlPlane() || !slices.Contains(unhealthy, node.Ref) || node.Condition("Ready").Status == "Unknown" {
			continue
		}
		if !slices.ContainsFunc(g.Logs(), func(log *graph.Log) bool {
			return covers(log.LogSource) && (log.Node == node.Name || strings.Contains(log.File.Path, "host_service_logs/workers/"))
		}) {
			return "the journals of the worker nodes were not collected", mustGather + " -- gather_service_logs worker"
		}
	}
	return "", ""
}

// Optional is for data that a check uses when it is there.
func (n Need) Optional() Need {
	n.optional = true
	return n
}

// IfPresent is for data that many healthy clusters lack. Without it the check says nothing.
func (n Need) IfPresent() Need {
	n.expected = never
	return n
}

// CollectedBy names the command that collects the data, where the usual one does not.
func (n Need) CollectedBy(command string) Need {
	n.collect, n.listed, n.alternatives = fixed(command), "", nil
	return n
}

// Where limits a check to the inputs for which a condition holds. It says nothing about other inputs.
func Where(name string, holds func(*graph.Graph) bool) Need {
	return Need{Name: name, met: holds, expected: never, collect: fixed("")}
}

// Patterns returns the log patterns that the loader has to count for the checks.
func Patterns(checks []Analyzer) []*graph.LogPattern {
	var patterns []*graph.LogPattern
	for _, check := range checks {
		for _, need := range check.Needs {
			patterns = append(patterns, need.patterns...)
		}
	}
	return list.Distinct(patterns)
}
