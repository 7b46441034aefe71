package status

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/views/health"
	"mgtriage/views/page"
)

// Nodes is the state, the software and the load of each node.
type Nodes struct {
	Nodes []Node `json:"nodes,omitempty"`
	// Joining are the nodes that have pending CSRs and no Node object.
	Joining []Joining `json:"joining,omitempty"`
	// Others are the findings about this part of the cluster that mark no row.
	Others       []page.Item `json:"otherFindings,omitempty"`
	NotCollected []page.Note `json:"notCollected,omitempty"`
}

// Node is one node.
type Node struct {
	page.Item
	Name    string   `json:"name"`
	Roles   []string `json:"roles,omitempty"`
	Zone    string   `json:"zone,omitempty"`
	Address string   `json:"address,omitempty"`
	// Status is as in "oc get nodes". Since is when the Ready condition last changed, and Message is its text if the node is not ready.
	Status    string   `json:"status"`
	Since     Time     `json:"since,omitzero"`
	Message   string   `json:"message,omitempty"`
	Heartbeat Time     `json:"lastHeartbeat,omitzero"`
	Pressures []string `json:"pressures,omitempty"`
	Cordoned  bool     `json:"cordoned"`
	Taints    []string `json:"taints,omitempty"`
	Kubelet   string   `json:"kubeletVersion,omitempty"`
	OS        string   `json:"osImage,omitempty"`
	Pool      string   `json:"pool,omitempty"`
	// ConfigState is the state of the Machine Config Daemon.
	ConfigState   string `json:"configState,omitempty"`
	Machine       string `json:"machine,omitempty"`
	MachinePhase  string `json:"machinePhase,omitempty"`
	ProviderState string `json:"providerState,omitempty"`
	// LastBoot is the time of the newest Rebooted event.
	LastBoot Time `json:"lastBoot,omitzero"`
	// Load is nil if none of its pods, or not the node's allocatable resources, were collected. PendingCSRs is nil if no CSRs were.
	Load        *Load `json:"load,omitempty"`
	PendingCSRs *int  `json:"pendingCSRs,omitempty"`
}

// Joining is a node that waits for its certificate.
type Joining struct {
	page.Item
	Name        string `json:"name"`
	PendingCSRs int    `json:"pendingCSRs"`
	Since       Time   `json:"since,omitzero"`
}

func buildNodes(s source) View {
	var n Nodes
	pending := map[string][]*graph.Object{}
	for _, csr := range cluster.OutstandingCSRs(s.Graph, func(_ *graph.Graph, csr *graph.Object) bool { return cluster.CSRIsPending(csr) }) {
		pending[cluster.CSRNode(csr)] = append(pending[cluster.CSRNode(csr)], csr)
	}
	for _, node := range cluster.Nodes(s.Graph) {
		row := s.node(node)
		if s.Collected(graph.CSR) {
			row.PendingCSRs = new(len(pending[node.Name]))
		}
		n.Nodes = append(n.Nodes, row)
	}
	for _, name := range slices.Sorted(maps.Keys(pending)) {
		if oldest := pending[name][0]; name != "" && s.Get(graph.Ref{Kind: graph.Node, Name: name}) == nil {
			n.Joining = append(n.Joining, Joining{s.item(oldest.Ref, "", field(oldest, "metadata", "name")), name, len(pending[name]), Time(oldest.Created())})
		}
	}
	needed := []graph.Kind{graph.Node, graph.Pod, graph.CSR}
	if slices.ContainsFunc(n.Nodes, func(node Node) bool { return node.Machine != "" }) {
		needed = append(needed, graph.Machine)
	}
	n.Nodes, n.NotCollected = page.WorstFirst(n.Nodes), s.lacks(needed...)
	n.Others = s.unshown(slices.Concat(page.ItemsOf(n.Nodes), page.ItemsOf(n.Joining)), "node", "machine")
	return n
}

func (s source) node(node cluster.Node) Node {
	ready := node.Condition("Ready")
	n := Node{
		Name: node.Name, Roles: rolesOf(node), Status: health.NodeStatus(node.Object), Cordoned: node.Cordoned(),
		Zone:  cmp.Or(node.Label(corev1.LabelTopologyZone), node.Label(corev1.LabelFailureDomainBetaZone)),
		Since: Time(ready.Since()), Message: only(node.Down(), ready.Message), Heartbeat: Time(ready.LastHeartbeatTime.Time),
		Taints:  list.Map(node.Taints(), func(taint corev1.Taint) string { return taint.ToString() }),
		Kubelet: node.Text("status", "nodeInfo", "kubeletVersion"), OS: node.Text("status", "nodeInfo", "osImage"),
		Pool: cluster.PoolName(s.Graph, node.Object), ConfigState: node.Annotation(cluster.MachineConfigAnnotation + "state"),
	}
	for _, condition := range node.Conditions() {
		if condition.Type != "Ready" && health.IsBad(condition) {
			n.Pressures = append(n.Pressures, condition.Type)
		}
	}
	mark := map[cluster.Answer]page.Health{cluster.Yes: page.Healthy, cluster.No: page.Failing, cluster.Unknown: page.Unknown}[node.Ready()]
	if node.InTransition(s.Graph) {
		mark = page.Warning
	}
	mark = mark.Or(page.Warning.When(len(n.Pressures) > 0 || n.Cordoned && !node.Updating()))
	if n.Item = s.item(node.Ref, mark, conditionOf(node.Object, "Ready")); s.brief {
		return n
	}
	addresses, _ := graph.Field[[]corev1.NodeAddress](node, "status", "addresses")
	if at := slices.IndexFunc(addresses, func(a corev1.NodeAddress) bool { return a.Type == corev1.NodeInternalIP }); at >= 0 {
		n.Address = addresses[at].Address
	}
	// The Lease is renewed every few seconds, and the condition only every few minutes.
	if lease := s.Get(graph.Ref{Kind: graph.Lease, Namespace: corev1.NamespaceNodeLease, Name: node.Name}); lease != nil {
		n.Heartbeat = Time(graph.Latest(ready.LastHeartbeatTime.Time, cluster.Lease{Object: lease}.Renewed()))
	}
	for _, edge := range list.Filter(s.Edges(node.Object), func(edge graph.Edge) bool { return edge.To.Kind == graph.Machine }) {
		if n.Machine = edge.To.Name; s.Get(edge.To) != nil {
			n.MachinePhase, n.ProviderState = s.Get(edge.To).Text("status", "phase"), s.Get(edge.To).Annotation(cluster.InstanceStateAnnotation)
		}
	}
	if reboot, found := cluster.Events(s.Graph).About(node.Ref).Reason("Rebooted").Newest(); found {
		n.LastBoot = Time(reboot.Last())
	}
	n.Load = LoadOf(s.Graph, node)
	return n
}

// rolesOf gives the role "master" its newer name, because most such nodes have both.
func rolesOf(node cluster.Node) []string {
	return list.Distinct(list.Map(node.Roles(), func(role string) string { return cmp.Or(only(role == "master", "control-plane"), role) }))
}

// Summary implements View.
func (n Nodes) Summary() Summary {
	if len(n.Nodes) == 0 {
		return Summary{NodesName, page.Unknown.Or(page.Worst(n.Others)), prose.Join(", ", notCollected, otherFindings(n.Others))}
	}
	ready, pending := count(n.Nodes, func(node Node) bool { return strings.HasPrefix(node.Status, "Ready") }), 0
	for _, node := range n.Nodes {
		pending += *cmp.Or(node.PendingCSRs, new(0))
	}
	for _, node := range n.Joining {
		pending += node.PendingCSRs
	}
	mark := page.Worst(n.Nodes).Or(page.Worst(n.Joining)).Or(page.Worst(n.Others))
	return Summary{NodesName, mark, prose.Join(", ", fmt.Sprintf("%d of %d ready", ready, len(n.Nodes)),
		counted(count(n.Nodes, func(node Node) bool { return node.Cordoned }), "cordoned"),
		counted(count(n.Nodes, func(node Node) bool { return len(node.Pressures) > 0 }), "under pressure"),
		only(pending > 0, prose.Count(pending, "pending CSR")),
		counted(count(n.Nodes, func(node Node) bool { return len(node.Findings) > 0 }), "with findings"), otherFindings(n.Others))}
}

func (n Node) row() page.Row {
	// Every control-plane node has its taint, so the column is enough for that.
	unusual := slices.ContainsFunc(n.Taints, func(taint string) bool { return !strings.HasPrefix(taint, "node-role.kubernetes.io/") })
	return rowOf(n.Item, n.Message, only(unusual, "Taints: "+strings.Join(n.Taints, ", ")))
}

// Page implements View.
func (n Nodes) Page() page.Page {
	name, plain := long("NODE", page.Essential, func(n Node) string { return n.Name }), func(n Node) page.Row { return rowOf(n.Item) }
	loaded := list.Filter(n.Nodes, func(n Node) bool { return n.Load != nil })
	leftOut := only(len(loaded) < len(n.Nodes), " A node is left out if none of its pods was collected.")
	load := func(heading string, priority page.Priority, cell int) column[Node] {
		return short(heading, priority, func(n Node) string { return n.Load.Cells()[cell] })
	}
	return page.New("Nodes", others(n.Others),
		page.Section{Title: only(len(n.Nodes) > 0, "State (times in UTC)"), Notes: n.NotCollected, Table: tableOf(n.Nodes, Node.row, name,
			short("STATUS", page.Essential, func(n Node) string {
				return prose.Join(",", strings.Replace(n.Status, "SchedulingDisabled", "Cordoned", 1), strings.Join(n.Pressures, ","))
			}),
			short("SINCE", page.Essential, func(n Node) string { return n.Since.String() }),
			long("ROLES", page.Essential, func(n Node) string { return strings.Join(n.Roles, ",") }),
			short("HEARTBEAT", page.Useful, func(n Node) string { return n.Heartbeat.String() }),
			short("ADDRESS", page.Useful, func(n Node) string { return n.Address }),
			short("ZONE", page.Useful, func(n Node) string { return n.Zone }),
			short("PENDING CSRS", page.Extra, func(n Node) string { return only(n.PendingCSRs != nil, number(n.PendingCSRs)) }),
			long("TAINTS", page.Extra, func(n Node) string { return strings.Join(n.Taints, ", ") }))},
		page.Section{Title: "Nodes that wait for a certificate", Table: tableOf(n.Joining, func(j Joining) page.Row { return rowOf(j.Item) },
			long("NODE", page.Essential, func(j Joining) string { return j.Name }),
			short("PENDING CSRS", page.Essential, func(j Joining) string { return strconv.Itoa(j.PendingCSRs) }),
			short("SINCE (UTC)", page.Essential, func(j Joining) string { return j.Since.String() }))},
		page.Section{Title: "Machines and software", Table: tableOf(n.Nodes, plain, name,
			long("POOL", page.Essential, func(n Node) string { return n.Pool }),
			short("MCD", page.Essential, func(n Node) string { return n.ConfigState }),
			short("MACHINE", page.Essential, func(n Node) string { return n.MachinePhase }),
			short("PROVIDER", page.Useful, func(n Node) string { return n.ProviderState }),
			short("KUBELET", page.Useful, func(n Node) string { return n.Kubelet }),
			short("LAST BOOT (UTC)", page.Useful, func(n Node) string { return n.LastBoot.String() }),
			long("OS", page.Extra, func(n Node) string { return strings.TrimPrefix(n.OS, "Red Hat Enterprise Linux ") })),
			Notes: noteIf(slices.ContainsFunc(n.Nodes, func(n Node) bool { return n.LastBoot.String() == "" }), "The last boot is known only if an event records it.")},
		page.Section{Title: "Requests and limits, as a share of allocatable", Notes: noteIf(len(loaded) > 0, LoadNote+leftOut), Table: tableOf(loaded, plain, name,
			load("PODS", page.Essential, 0), load("CPU REQ.", page.Essential, 1), load("CPU LIMITS", page.Useful, 2),
			load("MEMORY REQ.", page.Essential, 3), load("MEM. LIMITS", page.Useful, 4))})
}
