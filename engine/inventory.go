package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
)

// takeInventory records the facts whose change between two collections is worth reporting.
func takeInventory(g *graph.Graph) *finding.Inventory {
	inventory := &finding.Inventory{Items: []finding.Item{}, Coverage: coverage(g), OtherHosts: otherHosts(g)}
	for _, kind := range g.Kinds() {
		read := factsOf(kind)
		if read == nil {
			continue
		}
		for _, object := range g.List(kind) {
			known := read(object)
			maps.DeleteFunc(known, func(_, value string) bool { return value == "" })
			inventory.Items = append(inventory.Items, finding.Item{Subject: cluster.SubjectOf(object.Ref), Facts: known})
		}
	}
	return inventory
}

func otherHosts(g *graph.Graph) []string {
	hosts := map[string]bool{}
	if !g.Complete(graph.Node, "") {
		for _, pod := range g.List(graph.Pod) {
			if node := cluster.NodeOf(pod); node.Name != "" && g.Get(node) == nil {
				hosts[node.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(hosts))
}

type facts = map[string]string

func factsOf(kind graph.Kind) func(*graph.Object) facts {
	switch kind {
	case graph.Node:
		return nodeFacts
	case graph.ClusterOperator:
		return operatorFacts
	case graph.Subscription:
		return func(o *graph.Object) facts {
			return fields(o, "spec.channel", "spec.source", "spec.installPlanApproval", "status.installedCSV")
		}
	case graph.MachineConfigPool:
		return func(o *graph.Object) facts {
			return fields(o, "spec.paused", "spec.maxUnavailable", "spec.configuration.name")
		}
	case graph.Infrastructure:
		return func(o *graph.Object) facts { return fields(o, "spec", "status") }
	case "KubeletConfig.machineconfiguration.openshift.io", "ContainerRuntimeConfig.machineconfiguration.openshift.io":
	default:
		if kind.Group() != graph.ClusterVersion.Group() && !cluster.IsOperatorConfig(kind) {
			return nil
		}
	}
	return specFacts
}

// specFacts leaves out the observed configuration, which an operator derives from the other settings and from the cluster's state.
func specFacts(object *graph.Object) facts {
	known := fields(object, "spec")
	maps.DeleteFunc(known, func(path, _ string) bool { return strings.HasPrefix(path, "spec.observedConfig") })
	return known
}

func nodeFacts(node *graph.Object) facts {
	roles := strings.Join(cluster.AsNode(node).Roles(), ",")
	known := facts{"roles": roles, "Ready": node.Condition("Ready").Status, "hostname": node.Label("kubernetes.io/hostname")}
	for _, field := range []string{"kubeletVersion", "osImage", "bootID"} {
		known[field] = node.Text("status", "nodeInfo", field)
	}
	addresses, _ := node.JSON("status", "addresses")
	var names []string
	for _, address := range gjson.GetBytes(addresses, "#.address").Array() {
		names = append(names, address.Str)
	}
	slices.Sort(names)
	known["addresses"] = strings.Join(slices.Compact(names), " ")
	maps.Copy(known, fields(node, "spec.unschedulable"))
	return known
}

func operatorFacts(operator *graph.Object) facts {
	known := facts{}
	for _, condition := range []string{"Available", "Degraded", "Progressing", "Upgradeable"} {
		known[condition] = operator.Condition(condition).Status
	}
	known["version"] = cluster.AsOperator(operator).Version()
	return known
}

// fields lists every value beneath the paths. A list is one value.
func fields(object *graph.Object, paths ...string) facts {
	known := facts{}
	var add func(path string, value gjson.Result)
	add = func(path string, value gjson.Result) {
		if value.IsObject() {
			for key, inner := range value.Map() {
				add(path+"."+key, inner)
			}
		} else if value.IsArray() && len(value.Array()) > 0 {
			known[path] = value.Get(`@pretty:{"sortKeys":true}|@ugly`).Raw
		} else if !value.IsArray() {
			known[path] = value.String()
		}
	}
	for _, path := range paths {
		data, _ := object.JSON(strings.Split(path, ".")...)
		add(path, gjson.ParseBytes(data))
	}
	return known
}
