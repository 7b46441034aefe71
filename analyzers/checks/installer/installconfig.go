package installer

import (
	"fmt"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"mgtriage/graph"
)

const (
	controlPlaneField = "controlPlane.platform.gcp.type"
	defaultField      = "platform.gcp.defaultMachinePlatform.type"
)

// setting is a field of an install-config that names a machine type.
type setting struct {
	// field is its path as it appears in the installer's errors.
	field, name string
	role        role
	evidence    graph.Evidence
	// fromCluster is set for the copy that a cluster keeps of its install-config.
	fromCluster bool
}

type gcpMachines struct {
	Type string `json:"type"`
}

type machinePool struct {
	Platform struct {
		GCP gcpMachines `json:"gcp"`
	} `json:"platform"`
}

// installConfig declares no other fields, so that the pull secret is never held.
type installConfig struct {
	ControlPlane machinePool   `json:"controlPlane"`
	Compute      []machinePool `json:"compute"`
	Platform     struct {
		GCP struct {
			Default gcpMachines `json:"defaultMachinePlatform"`
		} `json:"gcp"`
	} `json:"platform"`
}

func clusterConfig() graph.Ref {
	return graph.Ref{Kind: graph.ConfigMap, Namespace: "kube-system", Name: "cluster-config-v1"}
}

type settingsKey struct{}

// gcpSettings returns the machine types of the supplied install-configs or, without one, of the cluster's copy.
func gcpSettings(g *graph.Graph) []setting {
	return graph.Memo(g, settingsKey{}, func() []setting {
		if len(g.Documents(graph.InstallConfig)) == 0 {
			return clusterSettings(g)
		}
		var settings []setting
		for _, document := range g.Documents(graph.InstallConfig) {
			config, _ := graph.Decode[installConfig](document)
			settings = append(settings, config.settings(func(_ string, path []string) graph.Evidence { return document.Evidence(path...) })...)
		}
		return settings
	})
}

func clusterSettings(g *graph.Graph) []setting {
	configMap := g.Get(clusterConfig())
	var config installConfig
	if configMap == nil || !configMap.Mentions("gcp") || yaml.Unmarshal([]byte(configMap.Text("data", "install-config")), &config) != nil {
		return nil
	}
	settings := config.settings(func(name string, _ []string) graph.Evidence { return configMap.Quote(name, "data", "install-config") })
	for i := range settings {
		settings[i].fromCluster = true
	}
	return settings
}

func (c installConfig) settings(locate func(name string, path []string) graph.Evidence) []setting {
	var settings []setting
	add := func(field string, machines gcpMachines, r role, path ...string) {
		if machines.Type == "" {
			return
		}
		evidence := locate(machines.Type, path).Noting(field)
		// In flow style or JSON the pull secret may share the line.
		if !strings.HasPrefix(evidence.Excerpt, "type:") || strings.Contains(evidence.Excerpt, ",") {
			evidence.Excerpt = machines.Type
		}
		settings = append(settings, setting{field: field, name: machines.Type, role: r, evidence: evidence})
	}
	add(controlPlaneField, c.ControlPlane.Platform.GCP, controlPlane(), "controlPlane", "platform", "gcp", "type")
	for i, pool := range c.Compute {
		add(fmt.Sprintf("compute[%d].platform.gcp.type", i), pool.Platform.GCP, compute(), "compute", strconv.Itoa(i), "platform", "gcp", "type")
	}
	defaultRole := controlPlane()
	if c.ControlPlane.Platform.GCP.Type != "" {
		defaultRole = compute()
	}
	add(defaultField, c.Platform.GCP.Default, defaultRole, "platform", "gcp", "defaultMachinePlatform", "type")
	return settings
}

// settingFor returns the setting that applies to a field, or the default if the field is not set.
func settingFor(settings []setting, field string) (setting, bool) {
	for _, wanted := range []string{field, defaultField} {
		for _, s := range settings {
			if s.field == wanted {
				return s, true
			}
		}
	}
	return setting{}, false
}

func (s setting) invalid() bool { return len(gcpViolations(s.name)) > 0 }
