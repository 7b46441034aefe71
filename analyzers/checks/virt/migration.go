package virt

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

func migrationFailing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "virt/migration-failing",
		Title: "The live migration of a virtual machine fails",
		Explanation: "The latest migration of a running virtual machine failed within the last day, or its target pod cannot start. " +
			"The virtual machine keeps running where it is, and that node cannot be drained.",
		Remedy:   "Correct what the error reports. The logs of the two virt-launcher pods, and of virt-handler on both nodes, have more detail.",
		Severity: finding.Warning,
		Role:     analyzers.Symptom,
		Needs:    needs(graph.VirtualMachineInstance),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run:      analyzers.ForEach(failingMigrations, describeMigration),
	}
}

// migration is the attempts to move one machine since the last one that succeeded, the newest first.
type migration struct {
	machine
	attempts []*graph.Object
}

func failingMigrations(pass *analyzers.Pass) []migration {
	attempts := map[graph.Ref][]*graph.Object{}
	for _, attempt := range pass.List(graph.VMMigration) {
		instance := graph.Ref{Kind: graph.VirtualMachineInstance, Namespace: attempt.Namespace, Name: attempt.Text("spec", "vmiName")}
		attempts[instance] = append(attempts[instance], attempt)
	}
	var failing []migration
	for _, instance := range pass.List(graph.VirtualMachineInstance) {
		own := list.Filter(attempts[instance.Ref], func(attempt *graph.Object) bool { return !attempt.Created().Before(instance.Created()) })
		slices.SortStableFunc(own, func(a, b *graph.Object) int { return b.Created().Compare(a.Created()) })
		if at := slices.IndexFunc(own, func(attempt *graph.Object) bool { return attempt.Text("status", "phase") == "Succeeded" }); at >= 0 {
			own = own[:at]
		}
		if m := (migration{machineNamed(pass.Graph, instance.Namespace, instance.Name), own}); instance.Text("status", "phase") == "Running" && m.fails() {
			failing = append(failing, m)
		}
	}
	return failing
}

func (m migration) fails() bool {
	const history = 24 * time.Hour
	failed, _ := graph.Field[bool](m.instance, "status", "migrationState", "failed")
	canceled, _ := graph.Field[bool](m.instance, "status", "migrationState", "abortRequested")
	if failed && m.instance.Age(m.instance.Time("status", "migrationState", "endTimestamp")) < history {
		return !canceled
	}
	return slices.ContainsFunc(m.attempts, func(attempt *graph.Object) bool {
		// A migration that is Pending only waits for its turn, unless a quota refuses its pod.
		phase := attempt.Text("status", "phase")
		waits := phase == "Scheduling" || phase == "PreparingTarget" || attempt.Condition("migrationRejectedByResourceQuota").True()
		return phase == "Failed" && attempt.Age(attempt.Created()) < history || waits && cluster.Elapsed(attempt, attempt.Created(), failureGrace) == cluster.Yes
	})
}

func (m migration) errors(pass *analyzers.Pass, targets []cluster.Pod) []statement {
	var statements []statement
	for _, object := range append([]*graph.Object{m.instance}, m.attempts...) {
		path := []string{"status", "migrationState", "failureReason"}
		if reason := object.Text(path...); reason != "" {
			statements = append(statements, statement{reason, object.Evidence(path...).Noting(object.String())})
		}
	}
	return slices.Concat(statements, warnings(pass, append(cluster.Refs(m.attempts), m.instance.Ref)...), loggedErrors(pass, targets),
		errorsAbout(pass, m.instance.Ref, "virt-handler"))
}

func describeMigration(pass *analyzers.Pass, m migration) analyzers.Diagnosis {
	g, pods := pass.Graph, m.launchers(pass.Graph)
	d := analyzers.Diagnosis{
		Title:    m.main().String() + " cannot be live migrated",
		Summary:  "It keeps running on node " + m.node().Name + ".",
		Subjects: append(cluster.Refs(m.objects()), cluster.Refs(m.attempts)...),
	}
	if m.isBeingDrained(g) {
		d.Severity, d.Affects = finding.Critical, m.waitingForEviction(g)
		d.Summary += " That node cannot be drained until the virtual machine has moved."
	}
	targets := list.Filter(pods, func(pod cluster.Pod) bool { return cluster.NodeOf(pod.Object) != m.node() })
	waiting := list.Filter(targets, func(pod cluster.Pod) bool { return pod.Phase() == corev1.PodPending })
	best, known := bestStatement(g, m.errors(pass, targets))
	if missing, found := m.unmetByTargets(g, waiting); found && (len(waiting) > 0 || !known) {
		missing.explain(&d)
		known = true
	} else {
		best.explain(&d)
	}
	for _, pod := range targets {
		if known || pod.Phase() != corev1.PodPending {
			d.Affects = append(d.Affects, pod.Ref)
		} else {
			d.DependsOn = append(d.DependsOn, pod.Ref)
		}
	}
	if !known {
		d.DependsOn = append(d.DependsOn, brokenPods(g, anywhere, "virt-handler", "virt-controller")...)
	}
	for _, attempt := range m.attempts {
		d.Evidence, d.Since = append(d.Evidence, attempt.Evidence("status", "phase").Noting(attempt.String())), attempt.Created()
	}
	d.Evidence = append(d.Evidence, m.instance.Evidence("status", "nodeName").Noting(m.instance.String()))
	return d
}

// unmetByTargets finds what no other node offers. Without a target pod, it compares the CPU of the machine's node with those of the others.
func (m migration) unmetByTargets(g *graph.Graph, waiting []cluster.Pod) (requirement, bool) {
	others := list.Filter(cluster.Nodes(g), func(node cluster.Node) bool { return node.Ref != m.node() })
	if len(waiting) > 0 {
		return unmet(conditionStatement(waiting[0].Object, "PodScheduled"), waiting[0].NodeSelector(), others)
	}
	source := g.Get(m.node())
	if model := setting[string](m.machine, "domain", "cpu", "model"); source == nil || model != "" && model != "host-model" {
		return requirement{}, false
	}
	selector := map[string]string{}
	for key := range source.Labels() {
		if model, found := strings.CutPrefix(key, "host-model-cpu.node.kubevirt.io/"); found {
			selector["cpu-model-migration.node.kubevirt.io/"+model] = "true"
		} else if feature, found := strings.CutPrefix(key, "host-model-required-features.node.kubevirt.io/"); found {
			selector["cpu-feature.node.kubevirt.io/"+feature] = "true"
		}
	}
	return firstRequirement(statement{evidence: source.Evidence("metadata", "labels").Noting(source.String())}, selector, missingLabels(selector, others))
}
