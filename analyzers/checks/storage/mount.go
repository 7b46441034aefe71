package storage

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
)

func volumeMultiAttach() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/volume-multi-attach",
		Title:       "A volume is still attached to another node",
		Explanation: "A ReadWriteOnce volume must be detached from one node before another node can use it. A wait of a few minutes is normal and is not reported.",
		Remedy:      stopOtherPod,
		Severity:    finding.Warning,
		Needs:       needs(graph.Event),
		Reads:       []graph.Kind{graph.ConfigMap, graph.Node, graph.Pod, graph.Secret, graph.VolumeAttachment},
		Run:         analyzers.ForEach(mountsFailingWith(attachedElsewhere), describeMultiAttach),
	}
}

const stopOtherPod = "Stop the pod that uses the volume on the other node. A Deployment with such a volume needs one replica and the Recreate strategy."

func describeMultiAttach(pass *analyzers.Pass, f mountFailure) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:     fmt.Sprintf("The volume of %s is attached to another node", f.owner),
		PastTitle: fmt.Sprintf("The volume of %s was attached to another node", f.owner),
		Summary:   "The volume can be attached to only one node at a time.",
		Actions:   []analyzers.Action{{Text: stopOtherPod, Risks: analyzers.RestartsPod}},
	}
	if attachment := otherAttachment(pass.Graph, f); attachment != nil {
		node := graph.Ref{Kind: graph.Node, Name: attachment.Text("spec", "nodeName")}
		d.Summary += " It is attached to node " + node.Name + "."
		d.DependsOn = []graph.Ref{node, attachment.Ref}
		d.Evidence = []graph.Evidence{attachment.Evidence("spec", "nodeName").Noting("The volume's attachment")}
		if object := pass.Get(node); object != nil && cluster.AsNode(object).Down() {
			d.Remedy = "Node " + node.Name + " is down and cannot release the volume, so return it to service if you can."
			d.Caution = "Do not force the volume to detach while node " + node.Name + " might still be running, because that can corrupt the data."
			d.Actions = []analyzers.Action{{
				Text:  "If node " + node.Name + " cannot be recovered, confirm that it is powered off, and then add the taint node.kubernetes.io/out-of-service to it.",
				Risks: analyzers.RebootsNode, On: node,
			}}
		}
	}
	return f.diagnosis(pass.Graph, d)
}

func otherAttachment(g *graph.Graph, f mountFailure) *graph.Object {
	for _, attachment := range volume.AttachmentsOf(g, volumeIn(f.event)) {
		if attachment.Text("spec", "nodeName") != nodeOf(g, f.event) {
			return attachment
		}
	}
	return nil
}

func volumeAttachFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/volume-attach-failed",
		Title:       "A pod's volume cannot be attached to its node",
		Explanation: "The storage system does not attach the disk to the node, so the pod stays in ContainerCreating.",
		Remedy:      "Check that the disk still exists, that the driver's credentials allow it to be attached, and that the node is below its volume limit.",
		Severity:    finding.Warning,
		Needs:       needs(graph.Event),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.ConfigMap, graph.Pod, graph.Secret},
		Run: analyzers.ForEach(mountsFailingWith(attachError), func(pass *analyzers.Pass, f mountFailure) analyzers.Diagnosis {
			return f.diagnosis(pass.Graph, analyzers.Diagnosis{
				Title:     fmt.Sprintf("The volume of %s cannot be attached", f.owner),
				PastTitle: fmt.Sprintf("The volume of %s could not be attached", f.owner),
				Error:     f.event.Message(),
			})
		}),
	}
}

func volumeMountFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/volume-mount-failed",
		Title:       "A pod's volume cannot be mounted",
		Explanation: "The node cannot mount a volume for a pod that is still Pending. The usual causes are permissions, the network and the file system.",
		Remedy:      "Search the kubelet's journal and the log of the storage driver on the pod's node for the volume's name. The kubelet retries automatically.",
		Severity:    finding.Warning,
		Needs:       needs(graph.Event),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.ConfigMap, graph.Pod, graph.Secret},
		Run:         analyzers.ForEach(mountsFailingWith(mountError, timedOut), describeMountError),
	}
}

func describeMountError(pass *analyzers.Pass, f mountFailure) analyzers.Diagnosis {
	d := analyzers.Diagnosis{Title: "A volume of " + f.owner.String() + " cannot be mounted"}
	d.PastTitle = "A volume of " + f.owner.String() + " could not be mounted"
	if f.reason == timedOut {
		d.Summary = "The kubelet timed out while waiting for it, and no event says why."
	} else {
		d.Error = f.event.Message()
	}
	return f.diagnosis(pass.Graph, d)
}
