package analyzers

import (
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/cluster/host"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// Identify says which cluster a graph shows, and when its data was collected.
func Identify(g *graph.Graph) finding.Identity {
	dated := !prose.Dated(g.Now()).IsZero()
	identity := finding.Identity{
		Version:      cluster.Version(g),
		Platform:     cluster.Platform(g),
		Topology:     cluster.Topology(g),
		Objects:      g.Len(),
		Nodes:        len(g.List(graph.Node)),
		Collector:    g.Collector.Name,
		TimeInferred: g.TimeInferred && dated,
		Complete:     len(g.Gaps) == 0 && (g.Len() > 0 || !g.Collector.Full),
	}
	if identity.Complete && g.Collector.Full {
		identity.Absent = absentLogs(g)
	}
	context := cluster.ContextOf(g)
	if identity.Phase = string(context.Phase); context.Offering.Managed() {
		identity.ManagedService = string(context.Offering)
	}
	for _, h := range host.All(g) {
		identity.Sosreports = append(identity.Sosreports, h.Node.Name)
	}
	if dated {
		identity.CollectedAt = g.Now().UTC().Format(time.RFC3339)
		identity.Support = release.SupportOf(g)
	}
	if version := cluster.ClusterVersion(g); version != nil {
		identity.ID = version.Text("spec", "clusterID")
	}
	if update, underWay := cluster.UpdateUnderWay(g); underWay {
		identity.Update = &finding.Update{To: update.Version, Started: update.StartedTime.UTC()}
	}
	if network := cluster.Config(g, graph.NetworkConfig); network != nil {
		identity.NetworkType = network.Text("status", "networkType")
	}
	for _, node := range g.List(graph.Node) {
		if cluster.AsNode(node).IsControlPlane() {
			identity.ControlPlane++
		}
	}
	if cluster.IsOpenShift(g) {
		identity.Distribution = "OpenShift"
	} else if identity.Nodes > 0 {
		identity.Distribution, identity.Version = "Kubernetes", g.List(graph.Node)[0].Text("status", "nodeInfo", "kubeletVersion")
	}
	return identity
}

// absentLogs names the logs that the default must-gather image collects, and of which the input has no file.
func absentLogs(g *graph.Graph) []string {
	containers := 0
	for _, pod := range cluster.Pods(g) {
		logs := g.PodLogs(pod.Ref)
		lacksLog := func(container string) bool {
			return !slices.ContainsFunc(logs, func(log *graph.Log) bool { return log.Container == container && log.Instance == graph.Current })
		}
		if cluster.IsPlatformNamespace(pod.Namespace) && slices.ContainsFunc(pod.ContainerNames(), lacksLog) {
			containers += len(list.Filter(pod.Containers(), func(c cluster.Container) bool { return c.State.Running != nil && lacksLog(c.Name) }))
		}
	}
	var absent []string
	if containers > 0 {
		absent = append(absent, prose.Count(containers, "container log"))
	}
	for _, unit := range []string{"kubelet", "crio"} {
		collected := slices.ContainsFunc(g.Logs(), func(log *graph.Log) bool { return log.Kind == graph.Journal && log.Unit == unit })
		if !collected && len(g.List(graph.Node)) > 0 {
			absent = append(absent, "the "+unit+" journal")
		}
	}
	return absent
}
