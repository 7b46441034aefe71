package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// probeKill returns the newest event in which the kubelet restarted the container for a failed probe.
func (p podProblem) probeKill(pass *analyzers.Pass) (cluster.Event, bool) {
	prefix := "Container " + p.container.Name + " failed "
	for _, event := range cluster.Events(pass.Graph).About(p.pod.Ref).Reason("Killing").NewestFirst() {
		// The reason for a present loop does not depend on the user's window.
		recent := event.Age(event.Last()) <= time.Hour
		if p.state == restarted {
			recent = pass.Window(time.Hour).Overlaps(event.First(), event.Last())
		}
		if recent && prose.ContainsAny(event.Message(), prefix+"liveness probe", prefix+"startup probe") {
			return event, true
		}
	}
	return cluster.Event{}, false
}

func isKilledByProbe(pass *analyzers.Pass, p podProblem) bool {
	// Once the kubelet has removed the exited container, only the event tells when it was killed.
	keepsRestarting := p.state == restarted && p.container.RestartCount >= minLoopRestarts && (p.since.IsZero() || p.restartedWithin(pass, time.Hour))
	if p.state != crashLooping && !keepsRestarting {
		return p.pod.Partial() && p.container.RestartCount > 0 && p.wasKilledByWrongProbe(pass)
	}
	event, killed := p.probeKill(pass)
	return killed && (p.state == crashLooping || restartsOften(pass, p) ||
		event.Count() >= minLoopRestarts && !event.Last().Before(cluster.InstalledAt(pass.Graph)))
}

// wasKilledByWrongProbe reports whether the container was just killed by a probe that can never pass, so that more restarts will follow.
func (p podProblem) wasKilledByWrongProbe(pass *analyzers.Pass) bool {
	event, killed := p.probeKill(pass)
	if !killed || event.Age(event.Last()) > backOffCycle {
		return false
	}
	probe, _ := cluster.EvaluateProbe(pass.Graph, p.container, p.probeFailures(pass.Graph, "Liveness", "Startup").message())
	lasting := []cluster.ProbeFault{cluster.ProbePortUndefined, cluster.ProbeWrongPort, cluster.ProbeWrongScheme, cluster.ProbeWrongProtocol}
	return slices.Contains(lasting, probe.Fault)
}

func probeRestarts(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/probe-failures-restart-container",
		Title:       "The kubelet keeps restarting a container that fails its probe",
		Explanation: "The kubelet kills and restarts a container that fails its liveness or startup probe. Only repeated restarts are reported.",
		Remedy: "Check that the probe uses the port and path that the application serves. If the application is only slow, give the probe more time. " +
			"If other pods on the same node also fail their probes, check the load on that node.",
		Severity: finding.Critical,
		Needs:    needPodsOrEvents(),
		Role:     analyzers.Symptom,
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: podEvents{
			reason: "Killing", matches: func(message string) bool { return strings.Contains(message, " probe") },
			present: "keeps restarting because it fails a probe", past: "kept restarting because it failed a probe",
		}.after(analyzers.ForEach(pods, describeProbeKill)),
	}
}

func describeProbeKill(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
	event, _ := p.probeKill(pass)
	probe := "liveness"
	if strings.Contains(event.Message(), "startup probe") {
		probe = "startup"
	}
	failures := p.probeFailures(pass.Graph, prose.Capitalize(probe))
	summary := p.exitSummary() + failures.quoting("The latest probe failure is")
	d := analyzers.Diagnosis{
		Title:     fmt.Sprintf("%s keeps being restarted", p.owner),
		PastTitle: fmt.Sprintf("%s kept restarting because it failed its %s probe", p.owner, probe),
		Summary:   "The kubelet kills the container each time that it fails its " + probe + " probe. " + summary, PastSummary: summary,
		Commands: []string{p.logsCommand(pass.Graph)},
		Evidence: append([]graph.Evidence{event.MessageEvidence(""), p.container.Evidence("restartCount")}, failures.evidence()...),
	}
	p.explainProbe(pass.Graph, failures, &d)
	if d.Error == "" && d.Remedy == "" {
		d.Title += " because it fails its " + probe + " probe"
	}
	d = p.diagnosis(pass, d)
	d.LastSeen = cmp.Or(d.LastSeen, event.Last())
	return d
}
