package cause

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func sharedNode() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/node",
			Title:       "Several workloads fail on one node only",
			Explanation: "Unrelated workloads fail on the same node while their pods on other nodes are ready, so the node is the likely cause.",
			Remedy: "Read the node's kubelet, CRI-O and kernel journals from the time when the failures began, " +
				"and compare its disk, memory and network with those of a healthy node.",
			Severity: finding.Warning,
			Needs:    []analyzers.Need{analyzers.Kind(graph.Pod).IfPresent()},
		},
		key: func(_ *graph.Graph, r *report) string {
			if len(r.nodes) != 1 || r.Subjects[0].Kind == graph.Node || r.Check.Role != analyzers.Symptom && r.Check.Area() != "workload" {
				return ""
			}
			return r.nodes[0]
		},
		describe: func(g *graph.Graph, node string, members []*report) (analyzers.Diagnosis, bool) {
			const minWorkloads, minHealthyElsewhere = 3, 2
			healthyElsewhere := list.Filter(members, func(r *report) bool {
				return slices.ContainsFunc(cluster.PodsOf(g, r.Subjects[0]), func(pod cluster.Pod) bool {
					return pod.Ready() == cluster.Yes && cluster.NodeOf(pod.Object).Name != node
				})
			})
			return analyzers.Diagnosis{
				Title:     prose.Count(len(members), "workload") + " fail only on node " + node,
				Summary:   "The failing pods of " + firstSubjects(members) + " all run on this node, and pods of the same workloads are ready on other nodes.",
				Commands:  []string{shell.Command("oc adm node-logs %s -u kubelet -u crio", node)},
				Subjects:  []graph.Ref{{Kind: graph.Node, Name: node}},
				Suspected: true,
			}, len(members) >= minWorkloads && len(healthyElsewhere) >= minHealthyElsewhere && beganTogether(members)
		},
	}
}

func sharedZone() factor {
	zoneOf := func(node *graph.Object) string { return node.Label(corev1.LabelTopologyZone) }
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/zone",
			Title:       "All nodes of one zone are down",
			Explanation: "Every node of one zone is down while the other zones have ready nodes, so the zone's infrastructure is the likely cause.",
			Remedy:      "Check the provider's status for the zone, and the zone's subnet, routing tables and firewall rules.",
			Severity:    finding.Warning,
			Needs:       []analyzers.Need{analyzers.Kind(graph.Node).IfPresent()},
		},
		key: func(g *graph.Graph, r *report) string {
			if node := g.Get(r.Subjects[0]); node != nil && node.Kind == graph.Node && cluster.AsNode(node).Down() {
				return zoneOf(node)
			}
			return ""
		},
		describe: func(g *graph.Graph, zone string, members []*report) (analyzers.Diagnosis, bool) {
			ready := list.Filter(cluster.Nodes(g), func(node cluster.Node) bool { return !node.Down() })
			readyInZone := slices.ContainsFunc(ready, func(node cluster.Node) bool { return zoneOf(node.Object) == zone })
			nodes := nodesOfAll(members)
			return analyzers.Diagnosis{
				Title:     "All nodes of zone " + zone + " are down",
				Summary:   "The nodes " + prose.List(nodes, maxNodesNamed) + " are not ready, while nodes in other zones are.",
				Suspected: true,
			}, len(nodes) > 1 && len(ready) > 0 && !readyInZone && beganTogether(members)
		},
	}
}

func sharedImage() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/image",
			Title:       "Every container that uses one image fails",
			Explanation: "Several workloads crash in containers with the same image, and no container runs well with it, so the image is the likely cause.",
			Remedy:      "Check whether the image or its tag changed when the failures began. If it did, go back to the previous image.",
			Severity:    finding.Warning,
			Needs:       []analyzers.Need{analyzers.Kind(graph.Pod).IfPresent()},
		},
		key: func(g *graph.Graph, r *report) string {
			for _, pod := range objectsOf(g, r, graph.Pod) {
				if failing, found := cluster.AsPod(pod).FirstContainer(cluster.Container.NotReady); found && failing.RestartCount > 0 && !r.Check.Role.IsSpecific() {
					return failing.Image
				}
			}
			return ""
		},
		describe: func(g *graph.Graph, image string, members []*report) (analyzers.Diagnosis, bool) {
			// A general image, such as a shell or a language runtime, fails for a different reason in each workload.
			endings := list.Distinct(list.Map(members, func(r *report) string { return r.Failure.Ending }))
			return analyzers.Diagnosis{
				Title:     "Every container that uses the image " + image + " fails",
				Summary:   "This image is used by " + firstSubjects(members) + `, which all end with the error "` + endings[0] + `".`,
				Suspected: true,
			}, len(endings) == 1 && endings[0] != "" && !readyImages(g)[image]
		},
	}
}

type readyImagesKey struct{}

func readyImages(g *graph.Graph) map[string]bool {
	return graph.Memo(g, readyImagesKey{}, func() map[string]bool {
		ready := map[string]bool{}
		for _, pod := range cluster.Pods(g) {
			for _, container := range pod.Containers() {
				ready[container.Image] = ready[container.Image] || !container.NotReady()
			}
		}
		return ready
	})
}

func sharedVolumeBackend() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/volume-backend",
			Title:       "The volumes of one storage backend fail",
			Explanation: "Several workloads cannot attach or mount volumes of the same CSI driver or NFS server, so that backend is the likely cause.",
			Remedy:      "Check the health of the storage system, the network between it and the nodes, and the logs of its CSI driver.",
			Severity:    finding.Warning,
			Needs:       []analyzers.Need{analyzers.Kind(graph.PV).IfPresent()},
		},
		key: func(g *graph.Graph, r *report) string {
			if !(Patterns{"storage/volume-attach-failed", "storage/volume-mount-failed"}).Match(r.Check.ID) {
				return ""
			}
			return backendOf(g, r)
		},
		describe: func(_ *graph.Graph, backend string, members []*report) (analyzers.Diagnosis, bool) {
			return analyzers.Diagnosis{
				Title:     "Volumes from " + backend + " cannot be attached or mounted",
				Summary:   "The volumes that fail for " + firstSubjects(members) + " all come from this backend. " + members[0].Summary,
				Suspected: true,
			}, beganTogether(members)
		},
	}
}

// backendOf names the CSI driver or the NFS server behind the first persistent volume of a report's pods.
func backendOf(g *graph.Graph, r *report) string {
	for _, pod := range objectsOf(g, r, graph.Pod) {
		for _, edge := range g.Edges(pod) {
			pvc := g.Get(edge.To)
			if pvc == nil || pvc.Kind != graph.PVC {
				continue
			}
			switch pv := g.Get(graph.Ref{Kind: graph.PV, Name: pvc.Text("spec", "volumeName")}); {
			case pv == nil:
			case pv.Has("spec", "csi"):
				return "the CSI driver " + pv.Text("spec", "csi", "driver")
			case pv.Has("spec", "nfs"):
				return "the NFS server " + pv.Text("spec", "nfs", "server")
			}
		}
	}
	return ""
}

// objectsOf returns the collected subjects of a report that are of one kind.
func objectsOf(g *graph.Graph, r *report, kind graph.Kind) []*graph.Object {
	var objects []*graph.Object
	for _, subject := range r.Subjects {
		if subject.Kind == kind && g.Get(subject) != nil {
			objects = append(objects, g.Get(subject))
		}
	}
	return objects
}
