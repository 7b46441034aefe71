package virt

import (
	"slices"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// machine is a VirtualMachine and its instance. One of them can be nil.
type machine struct{ vm, instance *graph.Object }

func machineNamed(g *graph.Graph, namespace, name string) machine {
	return machine{
		g.Get(graph.Ref{Kind: graph.VirtualMachine, Namespace: namespace, Name: name}),
		g.Get(graph.Ref{Kind: graph.VirtualMachineInstance, Namespace: namespace, Name: name}),
	}
}

func machines(g *graph.Graph) []machine {
	return list.Distinct(list.Map(slices.Concat(g.List(graph.VirtualMachine), g.List(graph.VirtualMachineInstance)), func(object *graph.Object) machine {
		return machineNamed(g, object.Namespace, object.Name)
	}))
}

// objects returns those that were collected, the VirtualMachine first.
func (m machine) objects() []*graph.Object {
	return list.Filter([]*graph.Object{m.vm, m.instance}, func(object *graph.Object) bool { return object != nil })
}

func (m machine) main() *graph.Object { return m.objects()[0] }

// condition returns a condition of the instance, or else the copy of it that the VirtualMachine holds.
func (m machine) condition(conditionType string) (graph.Condition, *graph.Object) {
	if m.instance != nil && (m.vm == nil || m.instance.Condition(conditionType).Status != "") {
		return m.instance.Condition(conditionType), m.instance
	}
	return m.vm.Condition(conditionType), m.vm
}

// spec returns the object and the path at which a field of the instance's spec is found.
func (m machine) spec(fields ...string) (*graph.Object, []string) {
	if m.instance != nil {
		return m.instance, append([]string{"spec"}, fields...)
	}
	return m.vm, append([]string{"spec", "template", "spec"}, fields...)
}

func setting[T any](m machine, fields ...string) T {
	object, path := m.spec(fields...)
	value, _ := graph.Field[T](object, path...)
	return value
}

func (m machine) node() graph.Ref {
	if m.instance == nil {
		return graph.Ref{}
	}
	return graph.Ref{Kind: graph.Node, Name: m.instance.Text("status", "nodeName")}
}

// launchers returns the pods in which the machine runs, or to which it is being migrated.
func (m machine) launchers(g *graph.Graph) []cluster.Pod {
	instance := graph.Ref{Kind: graph.VirtualMachineInstance, Namespace: m.main().Namespace, Name: m.main().Name}
	return list.Map(g.EdgesInto(instance, graph.Pod), func(edge graph.Edge) cluster.Pod { return cluster.AsPod(g.Get(edge.From)) })
}
