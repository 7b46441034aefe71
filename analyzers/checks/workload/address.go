package workload

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/prose"
)

func serviceAddressWrong() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "workload/service-address-wrong",
		Title: "A workload calls a Service or a port that does not exist",
		Explanation: "A container crashes or is not ready, and its error, its environment or its arguments name a Service that does not exist, " +
			"or a port that the Service does not have. A healthy workload is reported only if " +
			"an environment variable is evidently meant for a Service of its namespace.",
		Remedy:   "Correct the address in the workload's configuration, or create the Service or the port that it names.",
		Severity: finding.Warning,
		Needs:    append(needPods(), analyzers.Kind(graph.Service).IfPresent()),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: func(pass *analyzers.Pass) {
			for rule := range podRules() {
				for _, p := range indexPods(pass).groups[rule] {
					if ran := p.container.State.Waiting == nil || p.state == crashLooping; ran && p.outOfService() && p.state != onDownNode && p.container.Name != "" {
						reportWrongAddress(pass, p)
					}
				}
			}
			reportMistakenAddresses(pass)
		},
	}
}

// reportMistakenAddresses finds a wrong address whether or not the pod fails, because most applications stay ready while their calls fail.
func reportMistakenAddresses(pass *analyzers.Pass) {
	g, seen := pass.Graph, map[graph.Ref]bool{}
	for _, pod := range cluster.Pods(g) {
		if cluster.IsPlatformNamespace(pod.Namespace) || len(g.ListIn(graph.Service, pod.Namespace)) == 0 || pod.Phase() != corev1.PodRunning {
			continue
		}
		owner := cluster.StableOwner(g, pod.Ref)
		if seen[owner] || cluster.OperatorManages(g, pod.Object) {
			continue
		}
		seen[owner] = true
		for _, container := range pod.Containers() {
			for _, variable := range container.Spec().Env {
				if address, mistaken := cluster.MistakenAddress(g, pod.Namespace, variable.Name, variable.Value); mistaken {
					d := podGroup{podProblem: podProblem{pod: pod, owner: owner, container: container}}.describeWrongAddress(g, address)
					d.Subjects, d.Suspected = []graph.Ref{owner, pod.Ref}, true
					pass.Report(d)
				}
			}
		}
	}
}

func isWrong(g *graph.Graph, address cluster.ServiceAddress) bool {
	return address.IsAbsent(g) || len(address.OtherPorts(g)) > 0
}

func reportWrongAddress(pass *analyzers.Pass, p podGroup) {
	g, logged := pass.Graph, p.lastError(pass.Graph)
	line := logfold.Message(logged.Excerpt)
	err := failure.Read(g, line, p.pod.Ref)
	if err.Class != nil {
		if called, found := calledAddress(g, err, p.pod.Namespace); found && isWrong(g, called) {
			d := p.describeWrongAddress(g, called)
			d.Evidence = slices.Insert(d.Evidence, 0, logged)
			pass.Report(p.diagnosis(pass, d))
		}
		return
	}
	// An operator configures optional components that may not be installed, and an address explains only an error about a connection.
	if cluster.OperatorManages(g, p.pod.Object) || line != "" && !prose.ContainsAny(strings.ToLower(line), "connect", "resolv", "host", "time", "wait", "reach") {
		return
	}
	for _, setting := range p.container.Settings(g) {
		for _, address := range list.Filter(cluster.ServiceAddressesIn(setting.Value), func(a cluster.ServiceAddress) bool { return isWrong(g, a) }) {
			d := p.diagnosis(pass, p.describeWrongAddress(g, address))
			d.Suspected = d.Suspected || !strings.Contains(line, address.Host)
			pass.Report(d)
		}
	}
}

// calledAddress returns the Service that an error is about, if a wrong address can lead to that error.
func calledAddress(g *graph.Graph, err failure.Failure, namespace string) (cluster.ServiceAddress, bool) {
	address := cluster.ServiceAddress{Host: err.Host, Port: err.Port}
	if service, named := cluster.ServiceNamed(g, err.Host, namespace); named && err.Is("name-not-found") {
		address.Service = service
		return address, g.Get(service) == nil
	}
	if !err.Is("refused", "timed-out", "no-route", "deadline-exceeded") || err.Target.Place != failure.Service || len(err.Target.Objects) == 0 {
		return address, false
	}
	address.Service = err.Target.Objects[0]
	return address, g.Get(address.Service) != nil
}

func (p podGroup) describeWrongAddress(g *graph.Graph, address cluster.ServiceAddress) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title: fmt.Sprintf("%s calls %s, which does not exist", p.owner, address.Service),
		Summary: p.container.String() + " uses the host name " + address.Host + ", but the cluster has no such Service." +
			cluster.Reference{Ref: address.Service}.Alternatives(g),
		DependsOn: []graph.Ref{address.Service},
	}
	where, fix := "the configuration of the application", "Create the Service, or correct the host name in "
	if ports := address.OtherPorts(g); len(ports) > 0 {
		offered := prose.Choose(len(ports), "port ", "ports ") + prose.List(ports, len(ports))
		d.Title = fmt.Sprintf("%s calls port %s of %s, which has only %s", p.owner, address.Port, address.Service, offered)
		d.Summary, d.DependsOn = "A Service forwards only the ports that it lists, whichever ports its pods listen on.", nil
		d.Evidence = []graph.Evidence{g.Get(address.Service).Evidence("spec", "ports", "0", "port").Noting(address.Service.String())}
		fix = "Add port " + address.Port + " to the Service, or use " + offered + " in "
	}
	settings := p.container.Settings(g)
	for _, wanted := range []string{address.Host + ":" + address.Port, address.Host} {
		at := slices.IndexFunc(settings, func(s cluster.Setting) bool { return strings.Contains(s.Value, wanted) })
		if at >= 0 {
			where, d.Evidence = settings[at].Where, append(d.Evidence, settings[at].Evidence.Noting("The address is set in "+settings[at].Where))
			break
		}
	}
	d.Actions = changeAction(p.owner, 0, fix+where+".")
	return d
}
