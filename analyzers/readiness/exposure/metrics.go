package exposure

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/graph"
)

// source rebuilds one metric. Only those that objects determine exactly have one: a guess is worse than "unknown".
type source struct {
	// data names what it is read from.
	data string
	// read returns the series, and whether they are all that the cluster has in the namespace ("" for any).
	read func(g *graph.Graph, namespace string) (samples vector, whole bool)
}

func sourceOf(metric string) (source, bool) {
	found, known := map[string]source{
		"cluster_infrastructure_provider": {"the Infrastructure", provider},
		"cluster_installer":               {"the openshift-install ConfigMap", installer},
		"cluster_version":                 {"the ClusterVersion", versions},
		"cluster_version_capability":      {"the ClusterVersion", capabilities},
		"cluster_feature_set":             {"the FeatureGate", featureSet},
		"cluster_proxy_enabled":           {"the Proxy", proxies},
		"cluster_operator_conditions":     perObject(graph.ClusterOperator, nameAs("name")),
		"csv_succeeded":                   perObject(graph.CSV, csvSucceeded),
		"csv_count":                       {"some ClusterServiceVersion objects", csvCount},
		"kube_node_labels":                perObject(graph.Node, nodeLabels),
		"kube_node_role":                  perObject(graph.Node, nodeRoles),
		"kube_secret_info":                perObject(graph.Secret, nameAs("secret")),
		"kube_configmap_info":             perObject(graph.ConfigMap, nameAs("configmap")),
		"kube_deployment_spec_replicas":   perObject(graph.Deployment, replicas),
	}[metric]
	return found, known
}

func series(with labels, value float64, object *graph.Object, path ...string) sample {
	return sample{labels: with, value: value, origins: []origin{{object, path}}}
}

func boolValue(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func provider(g *graph.Graph, _ string) (vector, bool) {
	platform := cluster.Platform(g)
	if platform == "" {
		return nil, false
	}
	return vector{series(labels{"type": platform}, 1, cluster.Config(g, graph.Infrastructure), "status", "platformStatus", "type")}, true
}

func installer(g *graph.Graph, _ string) (vector, bool) {
	for _, name := range []string{"openshift-install", "openshift-install-manifests"} {
		if record := g.Get(graph.Ref{Kind: graph.ConfigMap, Namespace: "openshift-config", Name: name}); record != nil {
			return vector{series(labels{"invoker": record.Text("data", "invoker")}, 1, record, "data", "invoker")}, true
		}
	}
	return nil, false
}

func versions(g *graph.Graph, _ string) (vector, bool) {
	history := cluster.History(g)
	if len(history) == 0 {
		return nil, false
	}
	entry := func(role string, at int) sample {
		return series(labels{"type": role, "version": history[at].Version}, 1, cluster.ClusterVersion(g), "status", "history", strconv.Itoa(at), "version")
	}
	return vector{entry("initial", len(history)-1), entry("current", 0)}, true
}

func capabilities(g *graph.Graph, _ string) (vector, bool) {
	cv := cluster.ClusterVersion(g)
	if cv == nil {
		return nil, false
	}
	var samples vector
	known, enabled := release.Capabilities(cv)
	for _, name := range known {
		samples = append(samples, series(labels{"name": name}, boolValue(slices.Contains(enabled, name)), cv, "status", "capabilities", "enabledCapabilities"))
	}
	return samples, true
}

func featureSet(g *graph.Graph, _ string) (vector, bool) {
	gate := cluster.Config(g, graph.FeatureGate)
	if gate == nil {
		return nil, false
	}
	name := gate.Text("spec", "featureSet")
	return vector{series(labels{"name": name}, boolValue(name == ""), gate, "spec", "featureSet")}, true
}

func proxies(g *graph.Graph, _ string) (vector, bool) {
	proxy := cluster.Config(g, graph.Proxy)
	if proxy == nil {
		return nil, false
	}
	var samples vector
	for _, scheme := range []string{"http", "https"} {
		// The evidence points beside the address, which may hold a password.
		samples = append(samples, series(labels{"type": scheme}, boolValue(proxy.Text("spec", scheme+"Proxy") != ""), proxy, "metadata", "name"))
	}
	return samples, true
}

func perObject(kind graph.Kind, describe func(*graph.Object) vector) source {
	return source{"some " + kind.Name() + " objects", func(g *graph.Graph, namespace string) (vector, bool) {
		objects := g.List(kind)
		if namespace != "" {
			objects = g.ListIn(kind, namespace)
		}
		var samples vector
		for _, object := range objects {
			samples = append(samples, describe(object)...)
		}
		return samples, g.Complete(kind, namespace)
	}}
}

func nameAs(label string) func(*graph.Object) vector {
	return func(object *graph.Object) vector {
		return vector{series(labels{"namespace": object.Namespace, label: object.Name}, 1, object, "metadata", "name")}
	}
}

func csvSucceeded(csv *graph.Object) vector {
	samples := nameAs("name")(csv)
	samples[0].value = boolValue(csv.Text("status", "phase") == "Succeeded")
	return samples
}

func csvCount(g *graph.Graph, _ string) (vector, bool) {
	if !g.Collected(graph.CSV) {
		return nil, false
	}
	return vector{{value: float64(len(g.List(graph.CSV)))}}, true
}

func replicas(deployment *graph.Object) vector {
	count, _ := graph.Field[float64](deployment, "spec", "replicas")
	return vector{series(labels{"namespace": deployment.Namespace, "deployment": deployment.Name}, count, deployment, "spec", "replicas")}
}

func nodeLabels(node *graph.Object) vector {
	flattened := labels{"node": node.Name}
	flatten := strings.NewReplacer(".", "_", "/", "_", "-", "_")
	for name, value := range node.Labels() {
		flattened["label_"+flatten.Replace(name)] = value
	}
	return vector{series(flattened, 1, node, "metadata", "name")}
}

func nodeRoles(node *graph.Object) vector {
	var samples vector
	for _, name := range slices.Sorted(maps.Keys(node.Labels())) {
		if role, isRole := strings.CutPrefix(name, "node-role.kubernetes.io/"); isRole {
			samples = append(samples, series(labels{"node": node.Name, "role": role}, 1, node, "metadata", "labels", name))
		}
	}
	return samples
}
