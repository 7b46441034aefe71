package signature

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/graph"
)

// containerPlace is the reason and message with which a container is waiting now.
type containerPlace struct {
	Namespace words `yaml:"namespace"`
	Pod       words `yaml:"pod"`
	Reason    words `yaml:"reason"`
}

func (p *containerPlace) need(*finder) analyzers.Need { return analyzers.Kind(graph.Pod) }

type waitingPodsKey struct{}

func waitingPods(g *graph.Graph) []*graph.Object {
	return graph.Memo(g, waitingPodsKey{}, func() []*graph.Object {
		return slices.DeleteFunc(slices.Clone(g.List(graph.Pod)), func(pod *graph.Object) bool { return !pod.Mentions("waiting:", `"waiting"`) })
	})
}

func (p *containerPlace) find(f *finder, pass *analyzers.Pass) []hit {
	var hits []hit
	for _, pod := range waitingPods(pass.Graph) {
		if !p.Namespace.allow(pod.Namespace) || !p.Pod.allow(pod.Name) || !pass.MayHaveOutlasted(pod.Created(), f.For) {
			continue
		}
		for _, list := range []string{"initContainerStatuses", "containerStatuses"} {
			statuses, _ := graph.Field[[]corev1.ContainerStatus](pod, "status", list)
			for _, status := range statuses {
				waiting := status.State.Waiting
				if waiting == nil || !p.Reason.allow(waiting.Reason) {
					continue
				}
				if fragment, captures, ok := f.text.match(waiting.Message); ok {
					captures.fillIn(values{"container": status.Name, "image": status.Image, "reason": waiting.Reason})
					hits = append(hits, hit{subjects: []graph.Ref{pod.Ref}, values: captures, evidence: one(func() graph.Evidence {
						field := "message"
						if strings.TrimSpace(waiting.Message) == "" {
							field = "reason"
						}
						return pod.Quote(fragment, "status", list, "name="+status.Name, "state", "waiting", field).
							Noting("Container " + status.Name + " of " + pod.String() + ": " + waiting.Reason)
					})})
				}
			}
		}
	}
	return hits
}

func (p *containerPlace) check(s *source) []mistake {
	return append(s.checkState(), require(len(p.Reason)+len(s.Literals) > 0, "a reason or literals are required", "container")...)
}

func (p *containerPlace) plant(s *source, e example, gather *exampleGather) {
	pod := gather.addObject(graph.Pod, p.Namespace.sample(exampleNamespace), p.Pod.sample(exampleName), fields{"status": fields{"containerStatuses": []fields{{
		"name": "app", "image": "registry.example.com/shop/app:1.4",
		"state": fields{"waiting": fields{"reason": cmp.Or(e.Reason, p.Reason.sample("Example")), "message": e.Text}},
	}}}})
	pod["creationTimestamp"] = e.began(s)
}
