package signature

import (
	"cmp"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

// containerSelector is the reason and message with which a container is waiting now.
type containerSelector struct {
	Namespace stringList `yaml:"namespace"`
	Pod       stringList `yaml:"pod"`
	Reason    stringList `yaml:"reason"`
}

func (p *containerSelector) need(*finder) analyzers.Need { return analyzers.Kind(graph.Pod) }

func (p *containerSelector) find(f *finder, pass *analyzers.Pass) []hit {
	var hits []hit
	for _, pod := range cluster.NotablePodsOf(pass.Graph).Waiting {
		if !p.Namespace.allow(pod.Namespace) || !p.Pod.allow(pod.Name) {
			continue
		}
		containers := pod.Containers()
		for i := range containers {
			container := &containers[i]
			waiting := container.State.Waiting
			if waiting == nil || !p.Reason.allow(waiting.Reason) {
				continue
			}
			if fragment, captures, ok := f.text.match(waiting.Message); ok && cluster.Elapsed(pod, pod.Created(), f.For).Possibly() {
				captures.fillIn(values{"container": container.Name, "image": container.Image, "reason": waiting.Reason})
				evidence := func() graph.Evidence { return waitingEvidence(*container, fragment) }
				hits = append(hits, hit{subjects: []graph.Ref{pod.Ref}, values: captures, evidence: one(evidence)})
			}
		}
	}
	return hits
}

func waitingEvidence(container cluster.Container, fragment string) graph.Evidence {
	waiting, field := container.Waiting(), "message"
	if strings.TrimSpace(waiting.Message) == "" {
		field = "reason"
	}
	return container.Pod.Quote(fragment, container.Path("state", "waiting", field)...).
		Noting(container.String() + " of " + container.Pod.String() + ": " + waiting.Reason)
}

func (p *containerSelector) reads() []graph.Kind { return nil }

func (p *containerSelector) names() []selectedNames {
	return []selectedNames{{"namespace", "namespaces", p.Namespace}, {"reason", "reasons", p.Reason}}
}

func (p *containerSelector) check(s *source) []mistake {
	return append(s.checkState(), require(len(p.Reason)+len(s.Literals) > 0, "a reason or literals are required", "container")...)
}

func (p *containerSelector) addExample(s *source, e example, gather *exampleGather) {
	pod := gather.addObject(graph.Pod, p.Namespace.sample(exampleNamespace), p.Pod.sample(exampleName), fields{"status": fields{"containerStatuses": []fields{{
		"name": "app", "image": "registry.example.com/shop/app:1.4",
		"state": fields{"waiting": fields{"reason": cmp.Or(e.Reason, p.Reason.sample("Example")), "message": e.Text}},
	}}}})
	pod["creationTimestamp"] = e.began(s)
}
