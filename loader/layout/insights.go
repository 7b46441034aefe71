package layout

import (
	"path"
	"strings"

	"mgtriage/graph"
)

// insightsLog reads the conditional logs of an Insights archive, whose paths also hold "namespaces".
func insightsLog(parts []string) (Meaning, bool) {
	return below(parts, graph.Insights, func(directory string, rest []string) (Meaning, bool) {
		if directory != "conditional" || len(rest) != 8 || rest[0] != "namespaces" || rest[4] != "containers" {
			return Meaning{}, false
		}
		return containerLog(rest[1], rest[3], rest[5], strings.Contains(rest[6], "previous")), true
	})
}

// insights reads the rest of an Insights archive. Most of its objects leave out their kind.
func insights(parts []string) (Meaning, bool) {
	return below(parts, graph.Insights, func(directory string, rest []string) (Meaning, bool) {
		name, isJSON := strings.CutSuffix(rest[len(rest)-1], ".json")
		switch directory {
		case "config":
			if isJSON {
				return insightsObject(rest, name)
			}
			return insightsText(rest)
		case "insights-operator":
			return Meaning{Content: Ignored}, len(rest) == 1 && name == "gathers"
		case "events":
			// troubleshoot.sh has the same names one level down.
			return Meaning{Content: Objects, Collector: unproven, Kind: graph.Event, Namespace: name, Name: name}, isJSON && len(rest) == 1 &&
				(len(parts) < 3 || parts[len(parts)-3] != "cluster-resources")
		case "machinesets":
			return Meaning{Collector: unproven, Kind: graph.MachineSet}, isJSON && len(rest) == 2
		}
		return Meaning{}, false
	})
}

func insightsObject(rest []string, name string) (Meaning, bool) {
	if len(rest) == 1 {
		switch name {
		case "alerts":
			return Meaning{Content: Document, Role: graph.AlertList}, true
		case "version":
			return Meaning{Content: Objects, Kind: graph.ClusterVersion}, true
		}
		kind, known := map[string]string{
			"apiserver": "APIServer", "authentication": "Authentication", "featuregate": "FeatureGate", "image": "Image",
			"infrastructure": "Infrastructure", "ingress": "Ingress", "network": "Network", "oauth": "OAuth", "proxy": "Proxy",
		}[name]
		return Meaning{Collector: unproven, Kind: graph.KindOf("config.openshift.io/", kind)}, known
	}
	switch directory := path.Join(rest[:len(rest)-1]...); {
	case directory == "clusteroperator":
		return Meaning{Content: Objects, Kind: graph.ClusterOperator}, true
	case rest[0] == "clusteroperator":
		return Meaning{Name: name}, true
	case rest[0] == "certificatesigningrequests":
		return Meaning{Content: Objects, Kind: graph.CSR, Mend: lowerCaseCSRKeys}, true
	case directory == "storage/storageclasses":
		return Meaning{Kind: graph.StorageClass}, true
	case rest[0] == "secrets", rest[0] == "configmaps":
		return Meaning{Content: Ignored, Collector: unproven}, len(rest) == 4
	}
	kind, known := map[string]graph.Kind{
		"node": graph.Node, "pod": graph.Pod, "pdbs": graph.PDB, "crd": graph.CRD, "persistentvolumes": graph.PV,
		"machines": graph.Machine, "machineconfigpools": graph.MachineConfigPool, "machineconfigs": graph.MachineConfig,
		"mutatingwebhookconfigurations": graph.MutatingWebhook, "validatingwebhookconfigurations": graph.ValidatingWebhook,
		"securitycontextconstraint": "SecurityContextConstraints.security.openshift.io",
		"clusterrolebinding":        "ClusterRoleBinding.rbac.authorization.k8s.io",
	}[rest[0]]
	return Meaning{Collector: unproven, Kind: kind}, known && len(rest) <= 3
}

func insightsText(rest []string) (Meaning, bool) {
	name, isLog := strings.CutSuffix(rest[len(rest)-1], ".log")
	switch {
	case len(rest) == 1 && rest[0] == "id":
		return Meaning{Content: Ignored}, true
	case isLog && len(rest) == 3 && rest[0] == "node":
		return journal(name, "kubelet"), true
	case isLog && len(rest) == 5 && rest[0] == "pod" && rest[2] == "logs":
		container, instance, named := strings.Cut(name, "_")
		if !named {
			container = ""
		}
		return containerLog(rest[1], rest[3], container, instance == "previous"), true
	}
	return Meaning{}, false
}

// lowerCaseCSRKeys is needed because Insights writes a CSR with the names of Go fields.
func lowerCaseCSRKeys(text []byte) []byte {
	return []byte(strings.NewReplacer(
		`"ObjectMeta":`, `"metadata":`, `"Spec":`, `"spec":`, `"Status":`, `"status":`,
		`"Username":`, `"username":`, `"Usages":`, `"usages":`, `"Conditions":`, `"conditions":`,
	).Replace(string(text)))
}
