package cluster

import (
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Names returns the names of objects.
func Names(objects []*graph.Object) []string {
	return list.Map(objects, func(object *graph.Object) string { return object.Name })
}

// Refs returns the references of objects.
func Refs(objects []*graph.Object) []graph.Ref {
	return list.Map(objects, func(object *graph.Object) graph.Ref { return object.Ref })
}

// Paths returns "namespace/name" for each reference.
func Paths(refs []graph.Ref) []string { return list.Map(refs, graph.Ref.Path) }

// SubjectOf returns a reference in the form that results have.
func SubjectOf(ref graph.Ref) finding.Subject {
	return finding.Subject{Group: ref.Kind.Group(), Kind: ref.Kind.Name(), Namespace: ref.Namespace, Name: ref.Name}
}

// RefOf is the reverse of SubjectOf.
func RefOf(subject finding.Subject) graph.Ref {
	return graph.Ref{Kind: graph.KindOf(subject.Group+"/", subject.Kind), Namespace: subject.Namespace, Name: subject.Name}
}
