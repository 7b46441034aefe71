package detail

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// rejectedHAProxyLine follows the line number in HAProxy's alert to the Route whose backend holds that line.
func rejectedHAProxyLine() detail {
	position := lazy.Regexp(`haproxy\.config:(\d+)\]`)
	pattern := &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: cluster.RouterNamespace, Container: "router"}},
		Literals: []string{"/conf/haproxy.config:"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			return graph.LogDetail{}, bytes.Contains(line, []byte("[ALERT]")) && position().Match(line)
		},
	}
	return detail{checks: []string{"ingress/router-reload-failed"}, pattern: pattern, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		tally := pass.Window(15 * time.Minute).Tally(pass.Matches(pattern)...)
		found := position().FindStringSubmatch(tally.Latest.Text)
		if found == nil {
			return
		}
		_, reason, _ := strings.Cut(tally.Latest.Text, found[0])
		addSentence(d, cmp.Or(prose.Quoting("HAProxy reports", strings.TrimLeft(reason, " :")), "HAProxy rejects a line of its configuration."),
			tally.Latest.Evidence())
		config := cluster.DocumentAbout(pass.Graph, graph.HAProxyConfig, tally.Latest.Log.PodRef())
		if config == nil {
			return
		}
		number, _ := strconv.Atoi(found[1])
		if lines := list.Filter(cluster.HAProxyLines(config), func(l cluster.HAProxyLine) bool { return l.Line == number && l.Route.Name != "" }); len(lines) > 0 {
			// The router writes the file again with every change, so its lines can have moved since the alert.
			route := lines[0].Route
			d.Title, d.Subjects = d.Title+", probably because of "+route.String(), append(d.Subjects, route)
			addSentence(d, "In the collected haproxy.config, that line belongs to "+route.String()+".", lines[0].Noting("The line that the alert names"))
			d.Remedy = "Check the annotations and the TLS settings of " + route.String() + ", and correct the value that HAProxy rejects."
		}
	}}
}

// staleReservations counts only the pods that are known not to exist, which a must-gather shows for the namespaces that it collects.
func staleReservations() detail {
	const kind graph.Kind = "IPPool.whereabouts.cni.cncf.io"
	type allocation struct {
		Pod string `json:"podref"`
	}
	return detail{checks: []string{"network/whereabouts-range-exhausted"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, pool := range pass.List(kind) {
			addresses := pool.Text("spec", "range")
			if addresses == "" || !slices.ContainsFunc(d.Evidence, func(e graph.Evidence) bool { return strings.Contains(e.Excerpt, " "+addresses) }) {
				continue
			}
			allocations, _ := graph.Field[map[string]allocation](pool, "spec", "allocations")
			stale := list.Filter(slices.Sorted(maps.Keys(allocations)), func(offset string) bool {
				namespace, name, _ := strings.Cut(allocations[offset].Pod, "/")
				_, presence := pass.Lookup(graph.Ref{Kind: graph.Pod, Namespace: namespace, Name: name})
				return presence == graph.Absent
			})
			sentence := pool.String() + " has " + prose.Count(len(allocations), "reservation")
			if len(stale) == 0 {
				addSentence(d, sentence+".", pool.Evidence("spec", "range"))
				return
			}
			d.Title += " because addresses are still reserved for deleted pods"
			addSentence(d, fmt.Sprintf("%s, of which %d %s for pods that no longer exist.", sentence, len(stale), prose.Choose(len(stale), "is", "are")),
				pool.Evidence("spec", "allocations", stale[0], "podref").Noting("This pod does not exist"))
			d.Remedy = "Check that the Whereabouts reconciler runs, because it releases the addresses of deleted pods."
			return
		}
	}}
}

func clusterScale() detail {
	return detail{checks: []string{"network/ovs-long-poll-interval"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, document := range pass.Documents(graph.ClusterScale) {
			var counts []string
			for line := range document.Lines() {
				if noun, number, found := strings.Cut(line.Excerpt, " amount: "); found {
					counts, d.Evidence = append(counts, number+" "+noun), append(d.Evidence, line)
				}
			}
			if len(counts) > 0 {
				d.Summary += " The cluster has " + prose.List(counts, len(counts)) + "."
				return
			}
		}
	}}
}

func ovnUsage() detail {
	return detail{checks: []string{"network/ovn-port-binding-timeout"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		nodes := map[graph.Ref]bool{}
		for _, ref := range d.Subjects {
			if object := pass.Get(ref); object != nil && ref.Kind == graph.Pod {
				ref = cluster.NodeOf(object)
			}
			nodes[ref] = true
		}
		for _, document := range pass.Documents(graph.OVNUsage) {
			for line := range document.Lines() {
				cells := strings.Fields(line.Excerpt)
				if len(cells) != 4 || cells[1] != "ovn-controller" {
					continue
				}
				if pod := pass.Get(graph.Ref{Kind: graph.Pod, Namespace: "openshift-ovn-kubernetes", Name: cells[0]}); pod != nil && nodes[cluster.NodeOf(pod)] {
					addSentence(d, "When the data was collected, ovn-controller on that node used "+cells[2]+" of CPU and "+cells[3]+" of memory.", line)
					return
				}
			}
		}
	}}
}

// competingChassis finds the nodes behind the chassis names in the log. A node's annotation has the name of its record in the OVN database.
func competingChassis() detail {
	const annotation = "k8s.ovn.org/node-chassis-id"
	names := lazy.Regexp(` from (\S+) to (\S+)\.`)
	return detail{checks: []string{"network/ovn-port-thrashing"}, reads: []graph.Kind{graph.Node}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		found, nodes := names().FindStringSubmatch(d.Evidence[0].Excerpt), pass.List(graph.Node)
		if found == nil || !slices.ContainsFunc(nodes, func(node *graph.Object) bool { return node.Annotation(annotation) != "" }) {
			return
		}
		for _, name := range found[1:] {
			if at := slices.IndexFunc(nodes, func(node *graph.Object) bool { return node.Annotation(annotation) == name }); at >= 0 {
				addSentence(d, "Chassis "+name+" is "+nodes[at].String()+".", nodes[at].Evidence("metadata", "annotations", annotation))
			} else {
				addSentence(d, "Chassis "+name+" belongs to none of the collected nodes, so its record is probably left over from an earlier one.")
			}
		}
	}}
}

// ipsecTunnels is not a separate check, because a tunnel to a node that is restarting is also inactive.
func ipsecTunnels() detail {
	totals := lazy.Regexp(`Total IPsec connections: loaded (\d+),.* active (\d+)`)
	checks := []string{"network/connectivity-check-failing", "network/node-unreachable"}
	return detail{checks: checks, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		var pods []string
		var evidence []graph.Evidence
		for _, document := range pass.Documents(graph.IPsecStatus) {
			for line := range document.Lines() {
				if found := totals().FindStringSubmatch(line.Excerpt); found != nil && found[1] != found[2] {
					pods, evidence = append(pods, document.About.Name), append(evidence, line)
				}
			}
		}
		if len(pods) > 0 {
			addSentence(d, "The cluster uses IPsec, and some of the tunnels of "+prose.List(pods, maxNamed)+" are not active.",
				evidence[:min(len(evidence), maxNamed)]...)
		}
	}}
}
