package layout

import (
	"path"
	"strings"

	"mgtriage/graph"
)

// rancherLogs reads the paths of the Rancher logs collector, which runs on one node.
func rancherLogs(parts []string) (Meaning, bool) {
	meaning, ok := below(parts, graph.RancherLogs, func(directory string, rest []string) (Meaning, bool) {
		switch directory {
		case "rke2", "k3s", "rke", "kubeadm", "pod":
			return inDistribution(rest)
		case "journald":
			return journal("", rest[0]), len(rest) == 1
		case "systemlogs":
			return journal("", path.Base(rest[len(rest)-1])), len(rest) <= 2
		}
		return Meaning{}, false
	})
	if meaning.Log.Unit == "kubelet" {
		meaning.Log.Node, _ = SplitRootName(meaning.Root)
	}
	return meaning, ok
}

func inDistribution(rest []string) (Meaning, bool) {
	if len(rest) < 2 || len(rest) > 4 {
		return Meaning{}, false
	}
	switch rest[0] {
	case "kubectl":
		return kubectlOutput(rest[1:]), true
	case "podlogs":
		return rancherPodLog(rest[1:]), true
	case "agent-logs", "server-logs":
		unit, _, _ := strings.Cut(strings.Replace(rest[1], "-2", ".", 1), ".")
		return journal("", unit), true
	case "pod-manifests", "certs", "crictl", "directories":
		// A static pod's manifest is not the pod.
		return Meaning{Content: Ignored}, true
	}
	return Meaning{}, false
}

func kubectlOutput(rest []string) Meaning {
	switch rest[0] {
	case "pods", "nodes", "jobs", "events":
		return Meaning{Content: Table, Kind: KindCalled(rest[0]), Exhaustive: true}
	case "nodes.json":
		return Meaning{Content: Objects, Kind: graph.Node, Exhaustive: true}
	case "rancher-prov":
		return Meaning{}
	}
	return Meaning{Content: Ignored}
}

// rancherPodLog reads "<namespace>-<pod>[-previous]" or, from a node whose API was down,
// the runtime's own "<namespace>_<pod>_<uid>/<container>/<restart>.log".
func rancherPodLog(rest []string) Meaning {
	if names := strings.Split(rest[0], "_"); len(rest) == 3 && len(names) == 3 {
		return containerLog(names[0], names[1], rest[1], false)
	}
	name, previous := strings.CutSuffix(rest[0], "-previous")
	meaning := containerLog("", "", "", previous)
	meaning.JoinedName = name
	return meaning
}
