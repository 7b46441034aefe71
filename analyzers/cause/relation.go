package cause

import (
	"maps"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// maxPerCheck bounds the findings of one check that are considered as causes through
// one object. The rest could only lose to them, and it keeps linking linear.
const maxPerCheck = 4

// maxExcerptsRead bounds the evidence in which the names of other objects are looked for.
const maxExcerptsRead = 5

// relation is how two findings are related through their objects. A greater one is better proof.
type relation int

const (
	// anywhere is for a cause that a rule declares to affect the whole cluster.
	anywhere relation = iota + 1
	// sameNamespace is for a cause in a namespace to which the symptom's object has an edge.
	sameNamespace
	// byEdge is for a cause about an object to which the symptom's object has an edge.
	byEdge
	// byName is for a cause about an object that the symptom's evidence names.
	byName
	// byTarget is for a cause about the target of the symptom's error.
	byTarget
	// byDependency is for a relation that one of the two checks states, in Affects or DependsOn.
	byDependency
	sameObject
)

// relatedCause is a finding that is related to a symptom.
type relatedCause struct {
	cause    *report
	relation relation
	// partial is set if the cause's check reports only some of the symptom's subjects of a kind.
	partial bool
}

// shortlist holds the best causes of each check.
type shortlist []*report

func (s shortlist) with(r *report) shortlist {
	same := 0
	for _, known := range s {
		if known == r {
			return s
		}
		if known.Check == r.Check {
			same++
		}
	}
	if same == maxPerCheck {
		return s
	}
	return append(s, r)
}

// reportIndex indexes findings by the objects through which they can be a cause.
type reportIndex struct {
	graph       *graph.Graph
	bySubject   map[graph.Ref]shortlist
	byAffected  map[graph.Ref]shortlist
	byNamespace map[string]shortlist
	widespread  shortlist
	aboutPods   map[*report]bool
	kinds       map[graph.Kind]bool
}

// newReportIndex takes findings with the best causes first.
func newReportIndex(g *graph.Graph, reports []*report) *reportIndex {
	index := &reportIndex{
		graph: g, bySubject: map[graph.Ref]shortlist{}, byAffected: map[graph.Ref]shortlist{},
		byNamespace: map[string]shortlist{}, aboutPods: map[*report]bool{}, kinds: map[graph.Kind]bool{},
	}
	for _, r := range reports {
		for _, subject := range r.Subjects {
			index.bySubject[subject] = index.bySubject[subject].with(r)
			index.kinds[subject.Kind] = true
			index.aboutPods[r] = index.aboutPods[r] || subject.Kind == graph.Pod
		}
		if namespace := namespaceOf(r); namespace != "" {
			index.byNamespace[namespace] = index.byNamespace[namespace].with(r)
		}
		for _, affected := range r.Affects {
			index.byAffected[affected] = index.byAffected[affected].with(r)
		}
		if r.clusterWide && r.Severity != finding.Info {
			index.widespread = index.widespread.with(r)
		}
	}
	return index
}

// namespaceOf is that of a finding's first subject, unless it is also about another namespace.
func namespaceOf(r *report) string {
	if len(r.Subjects) == 0 || slices.ContainsFunc(r.Subjects, func(s graph.Ref) bool { return s.Namespace != "" && s.Namespace != r.Subjects[0].Namespace }) {
		return ""
	}
	return r.Subjects[0].Namespace
}

// relatedTo returns the set of the findings that a symptom's objects lead to.
func (index *reportIndex) relatedTo(symptom *report) map[relatedCause]bool {
	related := map[relatedCause]bool{}
	add := func(relation relation, causes shortlist) {
		for _, cause := range causes {
			related[relatedCause{cause: cause, relation: relation}] = true
		}
	}
	maps.Copy(related, followSubjects(symptom, sameObject, func(subject graph.Ref) shortlist {
		// Two findings about a workload's pods concern each other only if they share a pod.
		if cluster.IsWorkload(subject.Kind) && index.aboutPods[symptom] {
			return slices.DeleteFunc(slices.Clone(index.bySubject[subject]), func(r *report) bool { return index.aboutPods[r] })
		}
		return index.bySubject[subject]
	}))
	own := map[graph.Ref]bool{}
	for _, subject := range symptom.Subjects {
		add(byDependency, index.byAffected[subject])
		own[subject] = true
	}
	for _, dependency := range symptom.DependsOn {
		add(byDependency, index.bySubject[dependency])
	}
	var namespaces []string
	for dependency := range followSubjects(symptom, byEdge, func(subject graph.Ref) (causes shortlist) {
		for _, target := range index.dependencies(subject) {
			if causes = append(causes, index.bySubject[target]...); target.Kind == graph.Namespace {
				namespaces = append(namespaces, target.Name)
			}
		}
		return causes
	}) {
		// One pod on a dead node does not explain its siblings.
		if !dependency.partial {
			related[dependency] = true
		}
	}
	namespaces = list.Distinct(namespaces)
	for _, namespace := range namespaces {
		add(sameNamespace, index.byNamespace[namespace])
	}
	for _, evidence := range symptom.Evidence[:min(len(symptom.Evidence), maxExcerptsRead)] {
		for _, named := range cluster.MentionedIn(index.graph, evidence.Excerpt, namespaces...) {
			if !own[named] {
				add(byName, index.bySubject[named])
			}
		}
	}
	add(byTarget, index.aboutTarget(symptom))
	add(anywhere, index.widespread)
	return related
}

// followSubjects follows each of a symptom's subjects to findings, and notes the checks that only some of one kind lead to.
func followSubjects(symptom *report, relation relation, follow func(subject graph.Ref) shortlist) map[relatedCause]bool {
	type route struct {
		kind  graph.Kind
		check *analyzers.Analyzer
	}
	subjects, reached, found := map[graph.Kind]int{}, map[route]int{}, map[route]shortlist{}
	for _, subject := range symptom.Subjects {
		subjects[subject.Kind]++
		var counted []*analyzers.Analyzer
		for _, cause := range follow(subject) {
			via := route{subject.Kind, cause.Check}
			found[via] = found[via].with(cause)
			if !slices.Contains(counted, cause.Check) {
				counted = append(counted, cause.Check)
				reached[via]++
			}
		}
	}
	related := map[relatedCause]bool{}
	for via, causes := range found {
		for _, cause := range causes {
			related[relatedCause{cause, relation, reached[via] < subjects[via.kind]}] = true
		}
	}
	return related
}

// dependencies follows an object's edges, and on through Services to their pods.
func (index *reportIndex) dependencies(ref graph.Ref) []graph.Ref {
	object := index.graph.Get(ref)
	if object == nil {
		return nil
	}
	// Decoding the volumes of thousands of pods is wasted unless a finding is about something that they mount.
	if ref.Kind == graph.Pod && !index.kinds[graph.PVC] && !index.kinds[graph.ConfigMap] && !index.kinds[graph.Secret] {
		return []graph.Ref{cluster.NodeOf(object)}
	}
	var targets []graph.Ref
	for _, edge := range index.graph.Edges(object) {
		// A ClusterOperator relates to far more than it depends on.
		if edge.Relation == graph.OwnedBy || edge.Relation == graph.RelatedTo && edge.To.Kind != graph.Namespace {
			continue
		}
		targets = append(targets, edge.To)
		if edge.Relation == graph.SendsTo {
			targets = append(targets, index.dependencies(edge.To)...)
		}
	}
	return targets
}

// aboutTarget returns the findings about the target of a symptom's error that can lead to that error.
func (index *reportIndex) aboutTarget(symptom *report) shortlist {
	err := symptom.Failure
	if err.Class == nil || symptom.callsItself() {
		return nil
	}
	var causes shortlist
	for _, provider := range err.Target.Providers {
		causes = append(causes, index.bySubject[provider]...)
	}
	for _, target := range err.Target.Objects {
		for _, cause := range index.bySubject[target] {
			// A node has many faults that do not make it unreachable.
			down := err.Class.Unreachable && (target.Kind != graph.Node || cause.explainsAnything)
			sameWebhook := err.Webhook != "" && (target.Kind == graph.ValidatingWebhook || target.Kind == graph.MutatingWebhook)
			named := err.Class.About == failure.AboutObject && target == err.Target.Objects[0] || err.Class.Certificate && target.Kind == graph.Secret
			if down && !cause.contradicts(symptom) || sameWebhook || named {
				causes = causes.with(cause)
			}
		}
	}
	return causes
}
