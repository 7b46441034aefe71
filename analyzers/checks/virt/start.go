package virt

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func notRunning() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "virt/vm-not-running",
		Title: "A virtual machine cannot start or run",
		Explanation: "The virtual machine should be running, but it has failed, is paused by an I/O error, or has been waiting for longer than a start takes. " +
			"The error is taken from its conditions, its events or the log of its virt-launcher pod.",
		Remedy:     "Correct what the error reports. The events of the virtual machine, and the logs of its virt-launcher pod and of virt-handler, have more detail.",
		Severity:   finding.Critical,
		Role:       analyzers.Symptom,
		References: []finding.Reference{finding.Runbook("openshift-virtualization-operator/VirtualMachineStuckInUnhealthyState")},
		Needs:      needs(graph.VirtualMachine, graph.VirtualMachineInstance),
		Reads:      []graph.Kind{analyzers.AnyKind},
		Run: func(pass *analyzers.Pass) {
			for _, m := range machines(pass.Graph) {
				if problem := m.problem(pass.Graph); problem != "" {
					pass.Report(describeMachine(pass, m, problem))
				}
			}
		},
	}
}

// status is the printable status of the VirtualMachine, or else the phase of the instance.
func (m machine) status() (string, graph.Evidence) {
	field := "printableStatus"
	if m.vm == nil {
		field = "phase"
	}
	return m.main().Text("status", field), m.main().Evidence("status", field).Noting(m.main().String())
}

// since is when the machine began to wait or to fail.
func (m machine) since() time.Time {
	if deleted := m.objects()[len(m.objects())-1].Deleted(); !deleted.IsZero() {
		return deleted
	}
	ready, holder := m.condition("Ready")
	return graph.Latest(ready.Since(), holder.Created())
}

const cannotStart = "cannot start"

// problem completes a title, and is empty for a machine that runs, is switched off or is still within its grace period.
func (m machine) problem(g *graph.Graph) string {
	status, _ := m.status()
	lasted := func(grace time.Duration) bool { return cluster.Elapsed(m.main(), m.since(), grace).Possibly() }
	paused, _ := m.condition("Paused")
	switch _, unschedulable := m.unmetRequirement(g); {
	case unschedulable:
		// The check virt/vm-unschedulable reports this.
	case paused.True() && paused.Reason == "PausedIOError":
		return "is paused"
	case status == "Terminating" || status == "Stopping":
		if cluster.Elapsed(m.main(), m.since(), time.Hour+startGrace) == cluster.Yes {
			return "does not stop"
		}
	case status == "CrashLoopBackOff":
		return "keeps failing after it starts"
	case status == "Running" || status == "Migrating" || status == "Paused" || status == "Succeeded":
	case status == "Failed":
		if m.main().Age(m.since()) < 24*time.Hour {
			return "has failed"
		}
	case len(m.conditionErrors()) > 0 || strings.Contains(status, "Err") || status == "ImagePullBackOff":
		if lasted(failureGrace) || m.instance != nil && status == "Starting" {
			return cannotStart
		}
	case slices.Contains([]string{"Starting", "Provisioning", "WaitingForVolumeBinding", "Pending", "Scheduling", "Scheduled"}, status):
		if lasted(startGrace) && !m.awaitsDisk(g) {
			return cannotStart
		}
	}
	return ""
}

// awaitsDisk reports whether a disk of the machine is being filled or waits for its first use, and nothing says that this fails.
func (m machine) awaitsDisk(g *graph.Graph) bool {
	volumes := list.Filter(list.Map(m.disks(g), g.Get), func(disk *graph.Object) bool { return disk != nil && disk.Kind == graph.DataVolume })
	status, _ := m.status()
	if len(volumes) == 0 {
		return status == "Provisioning"
	}
	return !slices.ContainsFunc(volumes, isFailing) && slices.ContainsFunc(volumes, func(volume *graph.Object) bool {
		return volume.Text("status", "phase") != "Succeeded" && (m.instance == nil || isInProgress(volume))
	})
}

func (m machine) disks(g *graph.Graph) []graph.Ref {
	var refs []graph.Ref
	for _, edge := range g.Edges(m.main()) {
		if edge.Relation == graph.Uses {
			refs = append(refs, edge.To)
		}
	}
	return refs
}

func (m machine) conditionErrors() []statement {
	var statements []statement
	if m.vm != nil && m.vm.Condition("Failure").True() {
		statements = append(statements, conditionStatement(m.vm, "Failure"))
	}
	for _, conditionType := range []string{"Synchronized", "Paused"} {
		if c, holder := m.condition(conditionType); c.Type == "Synchronized" && c.False() || c.Reason == "PausedIOError" {
			statements = append(statements, conditionStatement(holder, conditionType))
		}
	}
	return statements
}

func describeMachine(pass *analyzers.Pass, m machine, problem string) analyzers.Diagnosis {
	g, pods := pass.Graph, m.launchers(pass.Graph)
	status, evidence := m.status()
	d := analyzers.Diagnosis{
		Title: m.main().String() + " " + problem, Summary: "Its status is " + status + ".",
		Subjects: cluster.Refs(m.objects()), Since: m.since(), Evidence: []graph.Evidence{evidence},
	}
	// A healthy virt-launcher logs errors too, so they count only if no condition gives one.
	statements := m.conditionErrors()
	if len(statements) == 0 {
		statements = slices.Concat(warnings(pass, d.Subjects...), loggedErrors(pass, pods), errorsAbout(pass, m.main().Ref, "virt-handler", "virt-controller"))
	}
	best, known := bestStatement(g, statements)
	if refusal, _ := m.refusal(g); refusal.message != "" {
		d.Title, d.Evidence = m.main().String()+" cannot be scheduled", append(d.Evidence, refusal.evidence)
		d.Summary += prose.Quoting("The scheduler reports", scheduling.ReadRefusal(refusal.message).Reasons)
		d.Remedy = "Provide a node that has room for the virtual machine and meets its placement rules, or change its resources, affinity or tolerations."
	} else {
		best.explain(&d)
	}
	node := m.node()
	d.DependsOn = m.disks(g)
	for _, pod := range pods {
		// A pod that has not started holds the machine up. One that has started fails with the machine.
		if pod.Phase() == corev1.PodPending || best.message == "" {
			d.DependsOn = append(d.DependsOn, pod.Ref)
		} else {
			d.Affects = append(d.Affects, pod.Ref)
		}
		if node.Name == "" {
			node = cluster.NodeOf(pod.Object)
		}
	}
	if !known {
		onNode := func(pod cluster.Pod) bool { return cluster.NodeOf(pod.Object) == node }
		d.DependsOn = slices.Concat(d.DependsOn, brokenPods(g, onNode, "virt-handler"), brokenPods(g, anywhere, "virt-controller", "virt-api"))
		if object := g.Get(node); object != nil && cluster.AsNode(object).Down() {
			d.DependsOn = append(d.DependsOn, node)
		}
	}
	if status == "ErrorPvcNotFound" {
		m.nameMissingDisks(g, &d)
	}
	return d
}

func (m machine) nameMissingDisks(g *graph.Graph, d *analyzers.Diagnosis) {
	missing := list.Filter(m.disks(g), func(disk graph.Ref) bool {
		return disk.Kind == graph.PVC && g.Get(disk) == nil && g.Get(graph.Ref{Kind: graph.DataVolume, Namespace: disk.Namespace, Name: disk.Name}) == nil
	})
	if len(missing) > 0 && analyzers.ReadError(g, d.Error).Class == nil {
		d.Title, d.Error = d.Title+" because its PVC "+prose.List(cluster.Paths(missing), 3)+" does not exist", ""
		d.Remedy = "Create or restore the PVC or the DataVolume in the namespace of the virtual machine, or correct its name in spec.template.spec.volumes."
	}
}
