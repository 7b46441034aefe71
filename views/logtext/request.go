package logtext

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/nearest"
	"mgtriage/internal/prose"
	"mgtriage/views/query"
)

// Request asks for the logs of pods, or for the journal of a node, as "oc logs" does.
type Request struct {
	// Target is a pod, an object that has pods, or a node. A pod or a node without a name stands for those that Selector picks.
	Target    query.Target
	Namespace string
	Selector  *query.Selector
	// AllPods asks for every pod of a workload, and not only for one.
	AllPods bool
	// Container defaults to the one that oc would choose.
	Container     string
	AllContainers bool
	Instance      graph.Instance
	// Unit is the systemd unit, if the target is a node.
	Unit    string
	Excerpt Excerpt
	// Note receives remarks that are not part of the log, such as which pod was chosen.
	Note func(sentence string)
}

// Entry is a line in the answer to a Request. It is the documented JSON format of logs.
type Entry struct {
	Time time.Time `json:"time,omitzero"`
	Source
	File string `json:"file"`
	Line int    `json:"line"`
	// Text is the line without its line break, and Break is that line break as it was collected.
	Text  string `json:"text"`
	Break string `json:"-"`
}

// Source says what wrote a line: a container, or a unit of a node.
type Source struct {
	Namespace string `json:"namespace,omitempty"`
	Pod       string `json:"pod,omitempty"`
	Container string `json:"container,omitempty"`
	Node      string `json:"node,omitempty"`
	Unit      string `json:"unit,omitempty"`
}

// Prefix is what oc puts before a line to name its source.
func (s Source) Prefix() string {
	if s.Pod == "" {
		return "[node/" + s.Node + "/" + s.Unit + "] "
	}
	return "[pod/" + s.Pod + "/" + s.Container + "] "
}

func (l Line) entry(source Source) Entry {
	text := strings.TrimSuffix(strings.TrimSuffix(l.Text, "\n"), "\r")
	return Entry{Time: prose.Dated(l.Time), Source: source, File: l.Log.File.Path, Line: l.Number, Text: text, Break: l.Text[len(text):]}
}

// Interleaves reports whether the request is for several pods, whose lines are merged by time.
func (r Request) Interleaves() bool {
	kind := r.Target.BuiltinKind()
	return r.AllPods || r.Target.Name == "" || kind == graph.ClusterOperator || kind == graph.Namespace
}

// Each chooses the pods and their containers, or the journal, and passes their lines to use.
func (r Request) Each(ctx context.Context, g *graph.Graph, use func(Entry) error) error {
	if r.Target.BuiltinKind() == graph.Node {
		return r.eachOfNodes(ctx, g, use)
	}
	pods, err := r.choosePods(g)
	switch {
	case err != nil:
		return err
	case r.Interleaves():
		return r.eachOfPods(ctx, g, pods, use)
	case len(pods) > 1:
		r.Note(fmt.Sprintf("Found %d pods, using pod/%s. Use --all-pods to read all of them.", len(pods), pods[0].Name))
	case r.Target.BuiltinKind() == graph.Pod && pods[0].Name != r.Target.Name:
		r.Note("Using pod/" + pods[0].Name)
	}
	containers, err := r.chooseContainers(g, pods[0])
	if err != nil {
		return err
	}
	return r.eachOfContainers(ctx, g, pods[0], containers, use)
}

// Last returns the last lines of the whole answer, whereas Excerpt.Tail applies to each log.
func (r Request) Last(ctx context.Context, g *graph.Graph, count int) ([]Entry, error) {
	// Where times are out of order, merging only the ends of the logs would give another order for each count.
	if r.Excerpt.Tail = count; r.Interleaves() {
		r.Excerpt.Tail = -1
	}
	var last []Entry
	err := r.Each(ctx, g, func(entry Entry) error {
		if last = append(last, entry); len(last) == 2*count {
			last = slices.Delete(last, 0, count)
		}
		return nil
	})
	return last[max(0, len(last)-count):], err
}

func (r Request) choosePods(g *graph.Graph) ([]graph.Ref, error) {
	if r.Target.Name != "" {
		return query.FindPods(g, r.Target, r.Namespace)
	}
	return r.selected(g)
}

func (r Request) selected(g *graph.Graph) ([]graph.Ref, error) {
	asked := query.Query{Targets: []query.Target{r.Target}, Namespace: r.Namespace, Selector: r.Selector}
	groups, err := asked.Run(g)
	if err == nil && len(query.Objects(groups)) == 0 {
		err = errors.New(strings.Join(asked.WhyEmpty(g, groups), "\n"))
	}
	return cluster.Refs(query.Objects(groups)), err
}

func (r Request) chooseContainers(g *graph.Graph, pod graph.Ref) ([]string, error) {
	all, preferred := query.Containers(g, pod)
	switch {
	case r.AllContainers:
		return all, nil
	case r.Container == "" && len(all) > 1:
		r.Note(fmt.Sprintf("Defaulted container %q out of: %s", preferred, strings.Join(all, ", ")))
	case r.Container != "" && preferred != "" && !slices.Contains(all, r.Container):
		hint := cmp.Or(nearest.Hint(nearest.Matches(r.Container, all)), "; it has "+prose.List(all, len(all)))
		return nil, fmt.Errorf("pod %s has no container %q%s", pod.Path(), r.Container, hint)
	}
	return []string{cmp.Or(r.Container, preferred)}, nil
}

// Sources returns the logs of the pods' containers, for Merge. Without a container in the request, it takes the one that oc would choose
// or, if that one wrote nothing, the one that wrote most.
func (r Request) Sources(g *graph.Graph, pods []graph.Ref) [][]*graph.Log {
	var sources [][]*graph.Log
	for _, pod := range pods {
		all, preferred := query.Containers(g, pod)
		sizes := map[string]int64{}
		for _, container := range all {
			for _, log := range query.ContainerLogs(g, pod, container, r.Instance) {
				sizes[container] += log.Size
			}
		}
		containers := list.Filter(all, func(container string) bool { return sizes[container] > 0 })
		switch wanted := cmp.Or(r.Container, preferred); {
		case r.AllContainers, len(containers) == 0:
		case slices.Contains(containers, wanted):
			containers = []string{wanted}
		case r.Container != "":
			containers = nil
		default:
			containers = []string{slices.MaxFunc(containers, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })}
		}
		for _, container := range containers {
			// A file with the output of a whole pod counts for each container.
			if logs := query.ContainerLogs(g, pod, container, r.Instance); len(sources) == 0 || sources[len(sources)-1][0] != logs[0] {
				sources = append(sources, logs)
			}
		}
	}
	return sources
}

func (r Request) eachOfPods(ctx context.Context, g *graph.Graph, pods []graph.Ref, use func(Entry) error) error {
	sources := r.Sources(g, pods)
	what := Run(r.Instance) + " log of " + prose.Count(len(pods), "pod")
	if r.Container != "" {
		what += ", container " + r.Container + ","
	}
	if len(sources) == 0 {
		return fmt.Errorf("the %s is empty or was not collected", what)
	}
	read := list.Distinct(list.Map(sources, func(logs []*graph.Log) graph.Ref { return logs[0].PodRef() }))
	if without := list.Filter(pods, func(pod graph.Ref) bool { return !slices.Contains(read, pod) }); len(without) > 0 {
		r.Note("The log is empty or was not collected for " + prose.List(cluster.Paths(without), 3) + ".")
	}
	found := false
	err := r.Excerpt.Merge(ctx, g, sources, func(line Line) error {
		found = true
		return use(line.entry(Source{Namespace: line.Log.Namespace, Pod: line.Log.Pod, Container: line.Log.Container}))
	})
	if err == nil && !found {
		r.explainNoLines(what, slices.Concat(sources...))
	}
	return err
}

// eachOf passes on the lines of logs that follow each other, and reports whether there were any.
func (r Request) eachOf(ctx context.Context, g *graph.Graph, logs []*graph.Log, source Source, use func(Entry) error) (found bool, err error) {
	err = r.Excerpt.each(ctx, g, logs, func(lines []Line) error {
		for _, line := range lines {
			found = true
			if err := use(line.entry(source)); err != nil {
				return err
			}
		}
		return nil
	})
	return found, err
}

func (r Request) eachOfContainers(ctx context.Context, g *graph.Graph, pod graph.Ref, containers []string, use func(Entry) error) error {
	var read []*graph.Log
	foundAny := false
	for _, container := range containers {
		logs := query.ContainerLogs(g, pod, container, r.Instance)
		if len(logs) == 0 || slices.Contains(read, logs[0]) {
			continue
		}
		found, err := r.eachOf(ctx, g, logs, Source{Namespace: pod.Namespace, Pod: pod.Name, Container: container}, use)
		if err != nil {
			return err
		}
		read, foundAny = append(read, logs...), foundAny || found
	}
	what := Run(r.Instance) + " log of pod " + pod.Path()
	if len(containers) == 1 && containers[0] != "" {
		what += ", container " + containers[0] + ","
	}
	if len(read) == 0 {
		return fmt.Errorf("the %s was not collected%s", what, otherRuns(g, pod, containers))
	}
	if !foundAny {
		r.explainNoLines(what, read)
	}
	return nil
}

// otherRuns ends an error message with the logs of the containers that were collected.
func otherRuns(g *graph.Graph, pod graph.Ref, containers []string) string {
	var runs []string
	for _, log := range g.PodLogs(pod) {
		if log.Size > 0 && (log.Container == "" || slices.Contains(containers, log.Container)) {
			runs = list.Distinct(append(runs, Run(log.Instance)))
		}
	}
	if len(runs) == 0 {
		return ""
	}
	return "; the input has only its " + prose.List(runs, len(runs)) + " log"
}

// eachOfNodes passes on the journal of the named node, or those of the selected nodes one after another.
func (r Request) eachOfNodes(ctx context.Context, g *graph.Graph, use func(Entry) error) error {
	if r.Target.Name != "" {
		return r.eachOfJournal(ctx, g, use)
	}
	nodes, err := r.selected(g)
	failures := []error{err}
	for _, node := range nodes {
		r.Target.Name = node.Name
		failures = append(failures, r.eachOfJournal(ctx, g, use))
	}
	return errors.Join(failures...)
}

func (r Request) eachOfJournal(ctx context.Context, g *graph.Graph, use func(Entry) error) error {
	node := query.FindNode(g, r.Target.Name)
	// A journal may name a host whose Node is gone, so an unknown name is an error only if it has no lines.
	var unknown error
	if len(g.List(graph.Node)) > 0 {
		_, unknown = query.One(g, query.Target{Kind: r.Target.Kind, Name: node}, "")
	}
	logs, err := query.Journals(g, node, r.Unit)
	if err != nil {
		return cmp.Or(unknown, err)
	}
	if slices.ContainsFunc(logs, namesHosts) {
		r.Excerpt.Node = node
	} else if unknown != nil && logs[0].Node == "" {
		return unknown
	}
	what := logs[0].Unit + " journal of node " + node
	switch found, err := r.eachOf(ctx, g, logs, Source{Node: node, Unit: logs[0].Unit}, use); {
	case err != nil || found:
		return err
	case unknown != nil:
		return unknown
	case r.Excerpt.Node != "" && r.Excerpt.Window == graph.Window{} && r.Excerpt.Tail != 0:
		return fmt.Errorf("the %s was not collected: the input has only the lines of other nodes", what)
	}
	r.explainNoLines(what, logs)
	return nil
}

func (r Request) explainNoLines(what string, logs []*graph.Log) {
	switch newest := slices.MaxFunc(logs, func(a, b *graph.Log) int { return cmp.Or(a.Last.Compare(b.Last), cmp.Compare(a.Size, b.Size)) }); {
	case r.Excerpt.Tail == 0:
	case newest.Size == 0:
		r.Note("The " + what + " is empty.")
	default:
		r.Note("The " + what + " has no lines in that time range. It ends at " + prose.Time(newest.Last) + ".")
	}
}
