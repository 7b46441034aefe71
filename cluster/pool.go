package cluster

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Pool is a view of a MachineConfigPool, with the node counts of its status.
type Pool struct {
	*graph.Object `json:"-"`

	Machines            int `json:"machineCount"`
	UpdatedMachines     int `json:"updatedMachineCount"`
	UnavailableMachines int `json:"unavailableMachineCount"`
	DegradedMachines    int `json:"degradedMachineCount"`
}

// AsPool returns the view of a MachineConfigPool.
func AsPool(object *graph.Object) Pool {
	pool, _ := graph.Field[Pool](object, "status")
	pool.Object = object
	return pool
}

// Pools returns the collected MachineConfigPools, by name.
func Pools(g *graph.Graph) []Pool { return list.Map(g.List(graph.MachineConfigPool), AsPool) }

// Paused reports whether the pool is kept from updating its nodes.
func (p Pool) Paused() bool {
	paused, _ := graph.Field[bool](p, "spec", "paused")
	return paused
}

// Degraded reports whether the pool cannot render its configuration, or cannot apply it to a node.
func (p Pool) Degraded() bool {
	return p.Condition("Degraded").True() || p.Condition("NodeDegraded").True() || p.Condition("RenderDegraded").True()
}

// Updating reports whether the pool is rolling out a configuration.
func (p Pool) Updating() bool { return p.Condition("Updating").True() }

// MaxUnavailable is how many of the pool's nodes may be out of service at once.
func (p Pool) MaxUnavailable() int {
	limit, _ := graph.Field[*intstr.IntOrString](p, "spec", "maxUnavailable")
	nodes, _ := intstr.GetScaledValueFromIntOrPercent(limit, p.Machines, false)
	return max(nodes, 1)
}

// PoolName names a node's pool. It falls back on the name of the node's config, which is "rendered-POOL-HASH". The node may be nil.
func PoolName(g *graph.Graph, node *graph.Object) string {
	if node == nil {
		return ""
	}
	if pool := g.PoolOf(node); pool != nil {
		return pool.Name
	}
	config := strings.TrimPrefix(node.Annotation(MachineConfigAnnotation+"desiredConfig"), "rendered-")
	return config[:max(0, strings.LastIndexByte(config, '-'))]
}
