package graph

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/internal/parallel"
)

// Relation reads as "From <relation> To".
type Relation string

// The relations between objects.
const (
	OwnedBy   Relation = "owned by"
	RunsOn    Relation = "runs on"
	Uses      Relation = "uses"
	MayUse    Relation = "may use"
	Selects   Relation = "selects"
	SendsTo   Relation = "sends to"
	BoundTo   Relation = "bound to"
	BackedBy  Relation = "backed by"
	MemberOf  Relation = "member of"
	RelatedTo Relation = "related to"
	Installs  Relation = "installs"
	Creates   Relation = "creates"
	About     Relation = "about"
)

// Edge leads from an object to another, which may be absent or not collected.
type Edge struct {
	From     Ref
	Relation Relation
	To       Ref
}

// edgeSet gathers the edges that leave one object.
type edgeSet struct {
	graph *Graph
	from  *Object
	edges []Edge
}

// Edges returns the edges that leave an object. They are worked out when asked for.
func (g *Graph) Edges(from *Object) []Edge {
	set := edgeSet{graph: g, from: from}
	if from.Kind != Event {
		for _, owner := range from.Owners() {
			set.add(OwnedBy, g.ownerRef(from, owner))
		}
	}
	set.addKubernetes()
	set.addOpenShift()
	set.addRancher()
	set.addKubeVirt()
	return set.edges
}

type edgesInto struct{ from Kind }

// EdgesInto returns the edges that lead to an object from objects of the given kinds, or of any.
// The first call for a kind works out the edges of all its objects.
func (g *Graph) EdgesInto(to Ref, from ...Kind) []Edge {
	if len(from) == 0 {
		from = g.Kinds()
	}
	var edges []Edge
	for _, kind := range from {
		edges = append(edges, Memo(g, edgesInto{kind}, func() map[Ref][]Edge {
			index := map[Ref][]Edge{}
			for _, leaving := range parallel.Map(g.List(kind), g.Edges) {
				for _, edge := range leaving {
					index[edge.To] = append(index[edge.To], edge)
				}
			}
			return index
		})[to]...)
	}
	return edges
}

// Controller returns the owner that manages an object, or else its first.
func (g *Graph) Controller(object *Object) (Ref, bool) {
	owners := object.Owners()
	if len(owners) == 0 {
		return Ref{}, false
	}
	managing := slices.IndexFunc(owners, func(owner Owner) bool { return owner.Controller })
	return g.ownerRef(object, owners[max(managing, 0)]), true
}

// ownerRef works out the namespace, which an owner reference leaves out.
func (g *Graph) ownerRef(owned *Object, owner Owner) Ref {
	ref := Ref{Kind: KindOf(owner.APIVersion, owner.Kind), Namespace: owned.Namespace, Name: owner.Name}
	others := g.byKind[ref.Kind]
	if ref.Kind == Node || ref.Kind == ClusterVersion || len(others) > 0 && others[0].Namespace == "" {
		ref.Namespace = ""
	}
	return ref
}

func (s *edgeSet) add(relation Relation, to Ref) {
	edge := Edge{From: s.from.Ref, Relation: relation, To: to}
	if to.Name != "" && !slices.Contains(s.edges, edge) {
		s.edges = append(s.edges, edge)
	}
}

// addNeighbor adds an edge to an object of the same namespace.
func (s *edgeSet) addNeighbor(relation Relation, kind Kind, name string) {
	s.add(relation, Ref{Kind: kind, Namespace: s.from.Namespace, Name: name})
}

func (s *edgeSet) addAll(relation Relation, targets []*Object) {
	for _, target := range targets {
		s.edges = append(s.edges, Edge{From: s.from.Ref, Relation: relation, To: target.Ref})
	}
}

func (s *edgeSet) selector(path ...string) *metav1.LabelSelector {
	selector, _ := Field[*metav1.LabelSelector](s.from, path...)
	return selector
}
