package release

import (
	"maps"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/shell"
)

// adminGates is the ConfigMap that lists the changes that an administrator has to acknowledge.
func adminGates() graph.Ref {
	return graph.Ref{Kind: graph.ConfigMap, Namespace: "openshift-config-managed", Name: "admin-gates"}
}

// adminAcks is the ConfigMap that holds the acknowledgments.
func adminAcks() graph.Ref {
	return graph.Ref{Kind: graph.ConfigMap, Namespace: cluster.ConfigNamespace, Name: "admin-acks"}
}

// AdminGate is a change in the next minor version that an administrator has yet to acknowledge.
type AdminGate struct {
	Key, Text string
	// Answer is the value in admin-acks, where only the exact text "true" counts.
	Answer   string
	Evidence []graph.Evidence
}

// Command acknowledges the gate.
func (a AdminGate) Command() string {
	return shell.Command("oc -n openshift-config patch configmap admin-acks --type=merge -p %s", `{"data":{"`+a.Key+`":"true"}}`)
}

// RemovesAPIs reports whether the gate is about removed APIs. A minor version can also have gates for other changes.
func (a AdminGate) RemovesAPIs() bool { return strings.Contains(a.Key, "api-removals") }

var gateKey = lazy.Regexp(`^ack-[45]\.\d+-[^-]`)

// OpenGates returns the unacknowledged gates of the current minor version, and whether the input can tell.
func OpenGates(g *graph.Graph) (open []AdminGate, known bool) {
	gates, presence := g.Lookup(adminGates())
	acks, acksPresence := g.Lookup(adminAcks())
	if gates == nil || acksPresence == graph.NotCollected || !Current(g).Known() {
		return nil, presence == graph.Absent
	}
	texts, _ := graph.Field[map[string]string](gates, "data")
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if !gateKey().MatchString(key) || MinorOf(key) != Current(g) {
			continue
		}
		gate := AdminGate{Key: key, Text: texts[key], Evidence: []graph.Evidence{gates.Evidence("data", key).Noting("Gate " + key)}}
		if acks != nil && acks.Has("data", key) {
			gate.Answer = acks.Text("data", key)
			gate.Evidence = append(gate.Evidence, acks.Evidence("data", key).Noting("The value in admin-acks"))
		}
		if gate.Answer != "true" {
			open = append(open, gate)
		}
	}
	return open, true
}

// APIRemovalArticles returns the articles on the APIs that are removed after the given minor versions. Without arguments it returns all.
func APIRemovalArticles(after ...Minor) []finding.Reference {
	var references []finding.Reference
	for _, article := range []struct {
		minor  int
		number string
	}{{8, "6329921"}, {11, "6955381"}, {12, "6958394"}, {13, "6958395"}, {15, "7031404"}, {18, "7112216"}, {19, "7130599"}} {
		if len(after) == 0 || slices.Contains(after, Minor{4, article.minor}) {
			url := "https://access.redhat.com/articles/" + article.number
			references = append(references, finding.Reference{Title: "KCS " + article.number, URL: url})
		}
	}
	return references
}
