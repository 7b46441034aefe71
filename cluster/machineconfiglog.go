package cluster

import (
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/logline"
)

// DaemonTerminationUnit is the unit of the log that a Machine Config Daemon saves on its node when it is stopped.
const DaemonTerminationUnit = "machine-config-daemon-termination"

// LastDaemonError returns the latest error at the end of the log that a node's Machine Config Daemon saved.
func LastDaemonError(g *graph.Graph, node string) (last graph.LogLine, found bool) {
	for _, log := range g.Logs() {
		if log.Unit != DaemonTerminationUnit || log.Node != node {
			continue
		}
		for _, line := range log.Tail() {
			line.Time = logline.Parse([]byte(line.Text)).Time
			// The API server is away for a moment in every update.
			if message := logline.Message(line.Text); (strings.HasPrefix(message, "E") || strings.HasPrefix(message, "F")) &&
				!logline.Parse([]byte(message)).Time.IsZero() && !strings.Contains(message, "reflector.go") && !line.Time.Before(last.Time) {
				last, found = line, true
			}
		}
	}
	return last, found
}

// NodeOfLine names the node that a log line is about, or returns "".
func NodeOfLine(g *graph.Graph, line graph.LogLine) string {
	if before, _, timedOut := strings.Cut(line.Text, ": drain exceeded timeout"); timedOut {
		return before[strings.LastIndexByte(before, ' ')+1:]
	}
	if daemon := g.Get(line.Log.PodRef()); daemon != nil && line.Log.Container == "machine-config-daemon" {
		return NodeOf(daemon).Name
	}
	return line.Log.Node
}

// MachineConfigLogs selects the logs of the Machine Config Controller and of the daemons.
func MachineConfigLogs() []graph.LogScope {
	const namespace = "openshift-machine-config-operator"
	return []graph.LogScope{{Namespace: namespace, Container: "machine-config-controller"}, {Namespace: namespace, Container: "machine-config-daemon"}}
}
