package paste

import (
	"cmp"
	"slices"
	"strings"

	discoveryv1 "k8s.io/api/discovery/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// objectIndex finds the fullest view of each object, and the events about it.
type objectIndex struct {
	views  map[graph.Ref]*object
	events map[graph.Ref][]*object
	// workloads holds those of this text and of other inputs.
	workloads map[graph.Ref]bool
}

// infer fills in the fields that the client does not print but that follow from the rest of the text.
func (p *Paste) infer(others []*graph.Object) {
	k := objectIndex{make(map[graph.Ref]*object, len(p.objects)), map[graph.Ref][]*object{}, map[graph.Ref]bool{}}
	for _, other := range others {
		if cluster.IsWorkload(other.Kind) {
			k.workloads[other.Ref] = true
		}
	}
	for _, o := range p.objects {
		if o.about != nil {
			k.events[o.subjectRef()] = append(k.events[o.subjectRef()], o)
		} else if o.described || k.views[o.ref()] == nil {
			if k.views[o.ref()] = o; cluster.IsWorkload(o.kind.Kind) {
				k.workloads[o.ref()] = true
			}
		}
	}
	for _, o := range p.objects {
		if o.about != nil || k.views[o.ref()] != o {
			continue
		}
		k.inferCreation(o)
		switch o.kind.Kind {
		case graph.Pod:
			if node := p.placements[o.ref()]; node != nil && o.root.get("spec", "nodeName") == nil {
				o.root.put(node, "spec", "nodeName")
			}
			k.inferOwner(o)
			k.inferFromTemplate(o)
			k.inferScheduling(o)
			k.inferContainers(o)
		case graph.ReplicaSet:
			k.inferOwner(o)
			k.inferReplicaFailure(o)
		case graph.Service:
			k.inferTargetPort(o)
		case graph.Job:
			k.inferOwner(o)
			k.inferJobResult(o)
		case graph.EndpointSlice:
			o.inferService()
		case graph.Namespace:
			o.inferDeletion()
		}
	}
	for _, e := range p.Excerpts {
		if containers := k.views[e.Source.PodRef()].containers(); e.Source.Container == "" && len(containers) > 0 {
			e.Source.Container = containers[0].get("name").String()
		}
	}
}

// containers returns the containers of a described pod, which may be nil.
func (o *object) containers() []*field {
	if o == nil {
		return nil
	}
	return o.root.get("spec", "containers").items()
}

// newestEvent returns the latest event about an object that has one of the reasons, or nil.
func (k objectIndex) newestEvent(o *object, accept func(message string) bool, reasons ...string) *field {
	var newest *field
	seen := func(event *field) int64 { return cmp.Or(event.get("lastTimestamp"), &field{}).when }
	for _, event := range k.events[o.ref()] {
		message := event.root.get("message").String()
		if message != "" && slices.Contains(reasons, event.root.get("reason").String()) && (accept == nil || accept(message)) &&
			(newest == nil || seen(event.root) <= seen(newest)) {
			newest = event.root
		}
	}
	return newest
}

// inferCreation gives a described object a lower bound for its age. A table's AGE column, if there is one, replaces it.
func (k objectIndex) inferCreation(o *object) {
	if !o.described || o.root.get("metadata", "creationTimestamp") != nil {
		return
	}
	oldest := o.root.get("status", "startTime")
	for _, event := range k.events[o.ref()] {
		if first := event.firstSeen(); first != nil && (oldest == nil || oldest.shape == age && first.when > oldest.when) {
			oldest = first
		}
	}
	if oldest != nil {
		o.root.put(new(*oldest).estimated(), "metadata", "creationTimestamp")
	}
}

// isGenerated reports whether text has a length within the bounds, and only the characters that Kubernetes uses for random names and hashes.
func isGenerated(text string, shortest, longest int) bool {
	return shortest <= len(text) && len(text) <= longest && strings.Trim(text, "bcdfghjklmnpqrstvwxz2456789") == ""
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func cutLast(name string) (before, last string) {
	at := strings.LastIndexByte(name, '-')
	return name[:max(0, at)], name[at+1:]
}

// inferOwner gives the row of a table the owner that its name implies.
func (k objectIndex) inferOwner(o *object) {
	const scheduledTimeLength = 8
	parent, suffix := cutLast(o.name)
	if o.described || parent == "" {
		return
	}
	grandparent, hash := cutLast(parent)
	exists := func(kind graph.Kind, name string) bool {
		return k.workloads[graph.Ref{Kind: kind, Namespace: o.namespace, Name: name}]
	}
	var owner graph.Kind
	switch random := o.kind.Kind == graph.Pod && isGenerated(suffix, 5, 5); {
	case o.kind.Kind == graph.ReplicaSet && (isGenerated(suffix, 8, 10) || isGenerated(suffix, 1, 10) && exists(graph.Deployment, parent)):
		owner = graph.Deployment
	case o.kind.Kind == graph.Job && isNumber(suffix) && len(suffix) == scheduledTimeLength:
		owner = graph.CronJob
	case o.kind.Kind == graph.Pod && isNumber(suffix) && exists(graph.StatefulSet, parent):
		owner = graph.StatefulSet
	case !random:
		return
	case exists(graph.DaemonSet, parent):
		owner = graph.DaemonSet
	case exists(graph.ReplicationController, parent):
		owner = graph.ReplicationController
	case exists(graph.Job, parent), isNumber(hash) && len(hash) == scheduledTimeLength && hash[0] <= '3':
		owner = graph.Job
	case exists(graph.ReplicaSet, parent), grandparent != "" && (isGenerated(hash, 8, 10) || exists(graph.Deployment, grandparent)):
		owner = graph.ReplicaSet
	default:
		return
	}
	o.root.put(readReference(owner.Name()+"/"+parent, true, o.first), "metadata", "ownerReferences")
}

// inferFromTemplate gives the row of a pod the labels and the spec of the described template that it was made from.
func (k objectIndex) inferFromTemplate(pod *object) {
	owners := pod.root.get("metadata", "ownerReferences").items()
	if pod.described || len(owners) == 0 || len(k.workloads) == 0 {
		return
	}
	name := owners[0].get("name").String()
	owner := k.views[graph.Ref{Kind: kindCalled(owners[0].get("kind").String()).Kind, Namespace: pod.namespace, Name: name}]
	parent, _ := cutLast(name)
	if deployment := k.views[graph.Ref{Kind: graph.Deployment, Namespace: pod.namespace, Name: parent}]; deployment != nil && deployment.newReplicaSet == name {
		owner = deployment
	}
	// The pods of a StatefulSet or a DaemonSet can be from an earlier template.
	if owner == nil || !owner.described || owner.kind.Kind == graph.StatefulSet || owner.kind.Kind == graph.DaemonSet {
		return
	}
	template := owner.root.get("spec", "template")
	if labels := template.get("metadata", "labels"); labels != nil && pod.root.get("metadata", "labels") == nil {
		pod.root.put(new(*labels).estimated(), "metadata", "labels")
	}
	for _, part := range template.get("spec").items() {
		pod.root.put(new(*part).estimated(), "spec", part.key)
	}
	if containers, statuses := pod.containers(), pod.root.get("status", "containerStatuses").items(); len(containers) == 1 && len(statuses) == 1 {
		statuses[0].with("name", str(containers[0].get("name").String(), pod.first))
	}
}

// inferTargetPort completes the row of a Service that has one port, from the port of its endpoints.
func (k objectIndex) inferTargetPort(service *object) {
	endpoints := k.views[graph.Ref{Kind: graph.Endpoints, Namespace: service.namespace, Name: service.name}]
	ports := service.root.get("spec", "ports").items()
	if service.described || endpoints == nil || len(ports) != 1 {
		return
	}
	if subsets := endpoints.root.get("subsets").items(); len(subsets) == 1 && len(subsets[0].get("ports").items()) == 1 {
		ports[0].with("targetPort", new(*subsets[0].get("ports").children[0].get("port")))
	}
}

// inferService gives the row of an EndpointSlice the label of the Service that its name implies.
func (o *object) inferService() {
	if service, suffix := cutLast(o.name); !o.described && isGenerated(suffix, 5, 5) {
		o.root.put(str(service, o.first).estimated(), "metadata", "labels", discoveryv1.LabelServiceName)
	}
}

// inferDeletion dates the deletion of a namespace by a condition that is first set when the deletion starts.
func (o *object) inferDeletion() {
	began := o.root.get("status", "conditions", "type=NamespaceDeletionGroupVersionParsingFailure", "lastTransitionTime")
	if began != nil && o.root.get("status", "phase").String() == "Terminating" {
		o.root.put(new(*began).estimated(), "metadata", "deletionTimestamp")
	}
}

// showFromEvent sets a condition to what an event says. The controller writes the same message to both.
func (o *object) showFromEvent(conditionType, status, reason string, event *field) {
	message, item := event.get("message"), "type="+conditionType
	if o.root.get("status", "conditions", item, "status") == nil {
		o.root.put(str(status, message.line), "status", "conditions", item, "status")
	}
	o.root.put(str(reason, message.line), "status", "conditions", item, "reason")
	o.root.put(str(strings.TrimPrefix(message.value, "(combined from similar events): "), message.line), "status", "conditions", item, "message")
}

func (k objectIndex) inferScheduling(pod *object) {
	event := k.newestEvent(pod, nil, "FailedScheduling", "Scheduled")
	unplaced := pod.root.get("spec", "nodeName").String() == "" && pod.root.get("status", "containerStatuses").items() == nil
	if event.get("reason").String() == "FailedScheduling" && unplaced && pod.root.get("status", "phase").String() == "Pending" {
		pod.showFromEvent("PodScheduled", "False", "Unschedulable", event)
	}
}

// inferContainers finds the message with which a container waits, and the container that an event is about.
func (k objectIndex) inferContainers(pod *object) {
	for _, status := range slices.Concat(pod.root.get("status", "initContainerStatuses").items(), pod.root.get("status", "containerStatuses").items()) {
		waiting := status.get("state", "waiting")
		var prefix string
		switch waiting.get("reason").String() {
		case "CreateContainerConfigError", "CreateContainerError", "RunContainerError":
			prefix = "Error: "
		case "ErrImagePull", "ImagePullBackOff":
			prefix = `Failed to pull image "` + status.get("image").String()
		case "InvalidImageName":
			prefix = "Failed to apply default image tag"
		default:
			continue
		}
		accept := func(message string) bool {
			return strings.HasPrefix(message, prefix) && strings.Count(message, " ") > 1
		}
		if message := k.newestEvent(pod, accept, "Failed", "InspectFailed").get("message"); message != nil {
			waiting.put(str(strings.TrimPrefix(message.value, "Error: "), message.line), "message")
		}
	}
	if containers := pod.containers(); len(containers) == 1 {
		for _, event := range k.events[pod.ref()] {
			if reason := event.root.get("reason").String(); (reason == "Unhealthy" || reason == "Killing") && event.root.get("involvedObject") == nil {
				event.root.put(str("spec.containers{"+containers[0].get("name").String()+"}", event.first), "involvedObject", "fieldPath")
			}
		}
	}
}

// inferReplicaFailure also sets the condition of the Deployment, which copies that of its ReplicaSet.
func (k objectIndex) inferReplicaFailure(set *object) {
	event := k.newestEvent(set, nil, "FailedCreate")
	wanted, created := set.root.get("spec", "replicas"), set.root.get("status", "replicas")
	if event == nil || wanted == nil || created == nil || leadingInt(created.value) >= leadingInt(wanted.value) {
		return
	}
	parent, _ := cutLast(set.name)
	for _, o := range []*object{set, k.views[graph.Ref{Kind: graph.Deployment, Namespace: set.namespace, Name: parent}]} {
		if o != nil {
			o.showFromEvent("ReplicaFailure", "True", "FailedCreate", event)
			message := o.root.get("status", "conditions", "type=ReplicaFailure", "message")
			message.value = strings.TrimPrefix(message.value, "Error creating: ")
		}
	}
}

func (k objectIndex) inferJobResult(job *object) {
	if completed := job.root.get("status", "completionTime"); completed != nil && completed.shape == instant {
		job.root.put(str("True", completed.line), "status", "conditions", "type=Complete", "status")
	} else if event := k.newestEvent(job, nil, "BackoffLimitExceeded", "DeadlineExceeded"); event != nil {
		job.showFromEvent("Failed", "True", event.get("reason").String(), event)
		if when := event.get("lastTimestamp"); when != nil {
			job.root.put(new(*when), "status", "conditions", "type=Failed", "lastTransitionTime")
		}
	}
}
