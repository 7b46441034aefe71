package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/logerror"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/prose"
)

// probeFailures returns the newest failure of one of the container's probes of the given kinds, such as "Liveness".
func (p podProblem) probeFailures(g *graph.Graph, kinds ...string) warnings {
	events := list.Filter(cluster.Events(g).About(p.pod.Ref).Reason("Unhealthy").NewestFirst(), func(event cluster.Event) bool {
		kind, _, _ := strings.Cut(event.Message(), " ")
		field := cmp.Or(event.Text("involvedObject", "fieldPath"), event.Text("regarding", "fieldPath"))
		return slices.Contains(kinds, kind) && (field == "" || p.container.Name == "" || strings.HasSuffix(field, "{"+p.container.Name+"}"))
	})
	return events[:min(len(events), 1)]
}

// explainProbe says why a probe fails: by the error that the container keeps logging, by a fault of the probe, or by the probe's own output.
func (p podProblem) explainProbe(g *graph.Graph, failures warnings, d *analyzers.Diagnosis) {
	probe, shown := cluster.EvaluateProbe(g, p.container, failures.message())
	cause, remedy := p.probeAdvice(g, probe)
	mayWait := slices.Contains([]cluster.ProbeFault{cluster.ProbeUnexplained, cluster.ProbeRefused, cluster.ProbeTooEarly, cluster.ProbeTimesOut}, probe.Fault)
	switch logged := p.repeatedError(g); {
	case logged.File != "" && (mayWait || cause == ""):
		d.Error, d.Evidence = logfold.Message(logged.Excerpt), slices.Insert(d.Evidence, 0, logged)
		d.Summary += prose.Quoting("The container keeps logging", d.Error)
	case cause != "":
		d.Title, d.Suspected = d.Title+" because "+cause, probe.Fault == cluster.ProbeTooEarly || probe.Fault == cluster.ProbeWrongProtocol && probe.GRPC != nil
		d.Remedy = remedy
		d.Evidence = append(d.Evidence, p.pod.Evidence(p.container.SpecPath(probe.Kind+"Probe")...).Noting("The "+probe.Kind+" probe"))
	case shown && probe.Exec != nil && failure.Classify(failures.message()).Class != nil:
		d.Error = failures.message()
	}
}

// probeAdvice returns a clause that can follow "because", and the remedy. Both are empty if the probe itself is not to blame.
func (p podProblem) probeAdvice(g *graph.Graph, probe cluster.Probe) (cause, remedy string) {
	// A probe that a vendor wrote, or that another replica passes, is right.
	if probe.Fault == cluster.ProbeUnexplained || cluster.OperatorManages(g, p.pod.Object) || p.hasHealthyReplica(g) {
		return "", ""
	}
	its, field := "its "+probe.Kind+" probe", probe.Kind+"Probe"
	switch probe.Fault {
	case cluster.ProbePortUndefined:
		return fmt.Sprintf("%s uses the port name %s, which the container does not define", its, probe.Port),
			fmt.Sprintf("Use a port number in the %s, or give one of the container's ports the name %s.", field, probe.Port) +
				prose.Quoting("The container's port names are", strings.Join(probe.Named, ", "))
	case cluster.ProbeWrongPort:
		served := prose.Choose(len(probe.Served), "port ", "ports ") + prose.List(probe.Served, 4)
		return fmt.Sprintf("%s uses port %s, but the container serves %s", its, probe.Port, served),
			fmt.Sprintf("Set the port of the %s to the one on which the application serves its health check, "+
				"or make the application listen on port %s.", field, probe.Port)
	case cluster.ProbeLoopbackOnly:
		return "it listens on port " + probe.Port + " only at the loopback address",
			"Make the application listen on all addresses (0.0.0.0). The kubelet and Services connect to the pod's IP address."
	case cluster.ProbeTooEarly:
		return fmt.Sprintf("%s allows it only %s to start listening on port %s", its, prose.Duration(probe.Allowance()), probe.Port),
			"If the log shows that the application is still starting when it is killed, " +
				"give it a startupProbe whose failureThreshold and periodSeconds cover its start."
	case cluster.ProbeRefused:
		return fmt.Sprintf("nothing listens on port %s, which %s uses", probe.Port, its),
			fmt.Sprintf("Read the container's log to see whether it has finished starting and which port it listens on. "+
				"If that is not %s, correct the %s.", probe.Port, field)
	case cluster.ProbeWrongScheme:
		uses, serves := "HTTP", "HTTPS"
		if probe.HTTPGet.Scheme == "HTTPS" {
			uses, serves = serves, uses
		}
		return fmt.Sprintf("%s uses %s, but port %s serves %s", its, uses, probe.Port, serves), "Set httpGet.scheme of the " + field + " to " + serves + "."
	case cluster.ProbeWrongProtocol:
		uses, serves, action := "HTTP", "gRPC", "grpc"
		if probe.GRPC != nil {
			uses, serves, action = serves, uses, "httpGet"
		}
		return fmt.Sprintf("%s uses the wrong protocol: it sends %s, but port %s serves %s", its, uses, probe.Port, serves),
			"Use the " + action + " action in the " + field + "."
	case cluster.ProbePathNotFound:
		return fmt.Sprintf("%s requests the path %s, which the application does not serve (HTTP 404)", its, probe.HTTPGet.Path),
			"Set httpGet.path of the " + field + " to the path of the application's health check."
	case cluster.ProbeNeedsLogin:
		return fmt.Sprintf("the application denies %s access to the path %s", its, probe.HTTPGet.Path),
			"Let the application serve this path without authentication, or set httpGet.path of the " + field + " to a path that it serves to anyone."
	}
	return fmt.Sprintf("it does not answer %s within the timeout of %ds", its, cmp.Or(probe.TimeoutSeconds, 1)),
		"Check whether the container is hung or is throttled by its CPU limit. If it is only slow, raise timeoutSeconds of the " + field + "."
}

// hasHealthyReplica reports whether a pod from the same template is ready and has never restarted.
func (p podProblem) hasHealthyReplica(g *graph.Graph) bool {
	template := func(pod cluster.Pod) string {
		return pod.Label("pod-template-hash") + pod.Label("controller-revision-hash")
	}
	return slices.ContainsFunc(cluster.PodsOf(g, p.owner), func(other cluster.Pod) bool {
		return other.Ref != p.pod.Ref && template(other) == template(p.pod) && other.Ready() == cluster.Yes && !other.Mentions("exitCode")
	})
}

// repeatedError returns the last of a container's log lines if several of its final lines are errors of one known class.
// A single error proves little about a container that keeps running. It is the zero value if there is none.
func (p podProblem) repeatedError(g *graph.Graph) graph.Evidence {
	const nearEnd, minRepeats = 20, 3
	if p.container.Pod.Object == nil {
		return graph.Evidence{}
	}
	lines := p.container.LogTails(g)
	lines = list.Filter(lines[max(0, len(lines)-nearEnd):], func(line graph.LogLine) bool {
		return levelOf(line.Text) > logerror.Routine && !logerror.IsNoise(line.Text)
	})
	classOf := func(line graph.LogLine) *failure.Class { return failure.Classify(logfold.Message(line.Text)).Class }
	for _, same := range list.GroupBy(lines, classOf) {
		if last := same[len(same)-1]; len(same) >= minRepeats && 2*len(same) > len(lines) && classOf(last) != nil {
			return last.Evidence().Noting("From the end of the log of " + last.Log.Label())
		}
	}
	return graph.Evidence{}
}

// lastError returns the line that best explains why a container has exited or does not become ready.
func (p podProblem) lastError(g *graph.Graph) graph.Evidence {
	if p.container.State.Running != nil && p.state != crashLooping {
		return p.repeatedError(g)
	}
	return p.crashMessage(g)
}
