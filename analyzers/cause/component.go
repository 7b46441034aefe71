package cause

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
)

//go:embed components.yaml
var componentsYAML []byte

// These components of the table have rules of their own, because they are not a set of pods that is either up or down.
const (
	nodesComponent   = "nodes"
	workersComponent = "workers"
	networkComponent = "network"
	egressComponent  = "egress"
)

// component is a part of the platform. components.yaml describes the fields.
type component struct {
	Name       string
	Owner      string
	Needs      []string
	Operators  []string
	Namespaces []string
	Checks     Patterns
	Workloads  []string
	Outages    Patterns
	Probes     Patterns
	Errors     []string
	Places     []failure.Place
	PerNode    bool `yaml:"perNode"`
	Unrelated  bool
	Impact     string

	// level is the position in the table, and below holds everything that the component needs, directly or not.
	level int
	below map[string]bool
}

var components = sync.OnceValue(func() []*component {
	all := embedded.Decode[[]*component](componentsYAML)
	for i, c := range all {
		c.level, c.below = i, map[string]bool{}
		for _, lower := range all[:i] {
			if slices.Contains(c.Needs, lower.Name) {
				c.below[lower.Name] = true
				maps.Copy(c.below, lower.below)
			}
		}
	}
	return all
})

// componentOf returns the component that a report is about, or nil.
func componentOf(r *report) *component {
	if r.isAboutShard() {
		return nil
	}
	at := slices.IndexFunc(components(), func(c *component) bool { return c.Checks.Match(r.Check.ID) })
	if at < 0 && len(r.Subjects) > 0 {
		subject := r.Subjects[0]
		at = slices.IndexFunc(components(), func(c *component) bool {
			return subject.Kind == graph.ClusterOperator && slices.Contains(c.Operators, subject.Name) || slices.Contains(c.Namespaces, subject.Namespace)
		})
	}
	if at < 0 {
		return nil
	}
	return components()[at]
}

// isAboutShard reports whether a report is only about additional IngressControllers, on which the platform does not depend.
func (r *report) isAboutShard() bool {
	main := cluster.IngressControllerRef("default")
	isRouter := func(ref graph.Ref) bool {
		return ref.Kind == graph.IngressController || ref.Kind == graph.Deployment && ref.Namespace == cluster.RouterNamespace
	}
	return slices.ContainsFunc(r.Subjects, isRouter) && !slices.Contains(r.Subjects, main) && !slices.Contains(r.Subjects, cluster.RouterOf(main))
}

// showsOutage reports whether a report shows that its component does not work at all.
func (r *report) showsOutage(g *graph.Graph) bool {
	c := r.component
	switch {
	case c.Outages.Match(r.Check.ID):
		return r.Severity == finding.Critical
	case r.Check.ID == "common/pod-network":
		return r.Subjects[0].Kind != graph.Node
	case c.Name == workersComponent || c.Name == nodesComponent:
		return cluster.HasUsableWorker(g) == cluster.No
	case len(r.Subjects) == 0:
		return false
	}
	subject := r.Subjects[0]
	if operator := g.Get(subject); operator != nil && subject.Kind == graph.ClusterOperator {
		return cluster.AsOperator(operator).Unavailable()
	}
	return cluster.IsWorkload(subject.Kind) && slices.Contains(c.Workloads, subject.Path()) && cluster.Down(g, subject) == cluster.Yes
}
